"""A scripted fight, played through the real bot on a simulated Discord."""
