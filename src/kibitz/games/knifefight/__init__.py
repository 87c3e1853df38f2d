"""Knife Fight: the lower card wounds, and wounds bleed your deck away."""
