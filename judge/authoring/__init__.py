"""Writing and trying out games and scenarios. None of it needs a home."""
