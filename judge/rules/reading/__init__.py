"""Reads a typed line: splits it into keywords and names, and parses each split."""
