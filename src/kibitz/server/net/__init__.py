"""Connections, each address's share of the server, and the server's own address."""
