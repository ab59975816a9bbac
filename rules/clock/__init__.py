"""Deadlines, nudges and absences. The time is always given, never read."""
