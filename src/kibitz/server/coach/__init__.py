"""Runs the page's calls to the coach in worker processes."""
