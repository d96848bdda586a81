"""Showing a game: in English, as a table of text, and as a picture."""
