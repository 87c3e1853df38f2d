"""The data folder: saved games, settings, progress and the inbox."""
