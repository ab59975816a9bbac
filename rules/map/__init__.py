"""The grid, and what the players may see on it."""
