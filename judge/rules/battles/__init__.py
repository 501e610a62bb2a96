"""Battles that are fought on a table and reported by mail, or else decided by dice."""
