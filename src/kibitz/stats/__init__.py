"""Results, ratings and each game's measures, derived from the records in the store."""
