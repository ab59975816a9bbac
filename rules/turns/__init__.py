"""The phases of a turn, and what people may do in each."""
