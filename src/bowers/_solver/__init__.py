"""Perfect play with every card showing."""
