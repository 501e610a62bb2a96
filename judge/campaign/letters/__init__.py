"""Reads each letter: who wrote it, what it says, and the answer that it gets."""
