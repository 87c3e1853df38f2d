"""Network tables: the HTTP and WebSocket protocol, and the page that speaks it."""
