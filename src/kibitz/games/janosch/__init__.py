"""Janosch and Yaniv: shed cards, then call with the lowest hand."""
