"""Draws a game's scene as a map."""
