"""What every game must keep, tried on random matches. The tests and `kibitz check` run it."""
