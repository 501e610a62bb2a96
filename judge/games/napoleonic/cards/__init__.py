"""The deck, and what its cards do."""
