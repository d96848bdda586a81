"""The five-card bot that plays from a strategy."""
