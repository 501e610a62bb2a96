"""A club's own game, which is checked as it is loaded and played so that its faults are named."""
