"""Following a real game from one seat, where nobody knows the hidden cards."""
