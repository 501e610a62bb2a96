"""The board, the routes across it, and where its things are drawn."""
