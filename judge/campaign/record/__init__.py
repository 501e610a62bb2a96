"""A campaign's public past, and the checking of it."""
