"""Measures bots against each other, and runs tournaments. No screen in here."""
