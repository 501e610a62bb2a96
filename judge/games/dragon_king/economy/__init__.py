"""Gold and supplies, and the random events that cut them off."""
