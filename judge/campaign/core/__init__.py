"""A home, a campaign in it, and whoever acts on it. Nothing here writes mail."""
