"""The war on land."""
