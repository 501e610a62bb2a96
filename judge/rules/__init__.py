"""What games are made of: the Game protocol, dice, battles, boards and order reading."""
