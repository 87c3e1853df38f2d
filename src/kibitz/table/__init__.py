"""A table, the loop that runs it and what its players are told. It runs anywhere: no I/O here."""
