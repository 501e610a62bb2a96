"""Moving by land and by sea."""
