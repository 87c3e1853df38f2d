"""Texts, errors, files and spelling. Nothing here knows of cards."""
