"""What a player has seen, and the deals that fit it."""
