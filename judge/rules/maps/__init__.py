"""What a game wants drawn, and where things lie on its map."""
