"""The war at sea, and the war on trade."""
