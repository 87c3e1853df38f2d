"""Mau-Mau and its Czech cousin Prší: be the first to get rid of your cards."""
