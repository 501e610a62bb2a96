"""Reads a letter in plain English, where a game's grammar alone does not. `letter.py` starts it."""
