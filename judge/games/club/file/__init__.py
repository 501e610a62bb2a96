"""Reads a rules file into a `Scenario`, and lists its faults."""
