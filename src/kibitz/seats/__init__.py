"""Sitting at a table on a server, as the protocol describes it. No screen in here."""
