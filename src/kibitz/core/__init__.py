"""What every game stands on: cards, chance, options, state, view, match and record."""
