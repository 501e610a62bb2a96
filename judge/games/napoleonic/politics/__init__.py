"""Who is on whose side, who owns what, and who is winning."""
