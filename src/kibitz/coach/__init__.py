"""Teaches the games: lessons, hints, reviews and drills. It knows no particular game."""
