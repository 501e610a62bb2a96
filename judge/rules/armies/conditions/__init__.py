"""Orders that depend on the position, or on how the moves come out."""
