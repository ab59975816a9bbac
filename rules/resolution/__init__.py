"""The draft: what the declarations, reactions and rulings of a turn come to."""
