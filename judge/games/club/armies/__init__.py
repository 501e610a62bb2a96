"""Pieces on the map: how they march, what they take, and what they need."""
