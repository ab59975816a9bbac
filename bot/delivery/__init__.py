"""Getting what was committed into Discord, once."""
