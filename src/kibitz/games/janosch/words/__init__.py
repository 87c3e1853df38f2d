"""Janosch for screens: its table, its events and its rules in words."""
