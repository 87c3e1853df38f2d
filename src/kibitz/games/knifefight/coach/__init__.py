"""Knife Fight for the coach: reasons and lessons."""
