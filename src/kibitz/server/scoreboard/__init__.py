"""Statistics and past matches for the page, of those tables that the asker may know about."""
