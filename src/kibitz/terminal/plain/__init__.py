"""Games in plain lines, for any terminal, a screen reader or a pipe."""
