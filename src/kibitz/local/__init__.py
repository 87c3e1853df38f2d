"""Games on this computer: who sits where, saving, resuming and replaying. No screen in here."""
