"""Mau-Mau for the coach: reasons and lessons."""
