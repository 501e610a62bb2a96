"""Skirmishes and battles, and what follows them."""
