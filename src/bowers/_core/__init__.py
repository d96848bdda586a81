"""Cards, moves, their notation, and errors: the words that every layer shares."""
