"""How a terminal plays at a table, on this computer or on a server. No screen in here."""
