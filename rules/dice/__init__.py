"""Dice notation, and rolls that nothing can repeat differently."""
