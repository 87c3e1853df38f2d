"""What every table does with a match, at this keyboard or on a server. No screen in here."""
