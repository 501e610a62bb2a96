"""How games arise, are briefed, are diced and take effect."""
