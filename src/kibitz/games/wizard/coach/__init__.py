"""Wizard for the coach: reasons and lessons."""
