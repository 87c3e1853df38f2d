"""Janosch for the coach: reasons and lessons."""
