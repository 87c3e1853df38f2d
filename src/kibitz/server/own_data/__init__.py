"""The one file in which a person takes all their things along."""
