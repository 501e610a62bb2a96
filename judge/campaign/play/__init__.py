"""What happens to a campaign: its founding, its orders and phases, and its players."""
