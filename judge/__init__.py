"""A play-by-mail judge for wargame campaigns."""
