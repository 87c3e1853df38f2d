"""Kibitz in a terminal: the commands, the full-screen app and plain lines."""
