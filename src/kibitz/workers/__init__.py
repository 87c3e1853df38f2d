"""Processes that do long work: for the arena, the server and the terminal."""
