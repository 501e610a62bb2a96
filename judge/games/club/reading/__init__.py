"""Reads orders and reports, by a grammar that has the verbs and names of the file."""
