"""Puts a campaign into words."""
