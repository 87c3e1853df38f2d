"""Computer players. They get a view, and know no particular game."""
