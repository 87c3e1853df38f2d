"""The page, and its calls as plain functions. They need no server."""
