"""What results add up to: standings, ratings and their figures. It needs no database."""
