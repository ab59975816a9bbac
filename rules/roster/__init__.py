"""Who is in the fight, and their numbers."""
