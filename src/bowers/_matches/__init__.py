"""Playing bots against each other, and measuring the result."""
