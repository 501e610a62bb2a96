"""Telling what a sender typed from what he quoted."""
