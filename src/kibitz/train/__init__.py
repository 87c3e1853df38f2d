"""Teaches a network a game, by play against itself and a league."""
