"""The commands that work in every game: the players' and the GM's."""
