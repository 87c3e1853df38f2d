"""The tables that a server runs: their sockets, their rows, their bots and other servers."""
