"""Wizard: bid your tricks, then take exactly that many."""
