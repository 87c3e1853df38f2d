"""Janosch for bots: rules of thumb, and what a network is told."""
