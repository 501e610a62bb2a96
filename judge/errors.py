"""The one kind of error that people are meant to read."""


class Refusal(Exception):
    """Something cannot be done. The message names the cause and the cure, in a line or two."""
