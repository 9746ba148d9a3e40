"""Measuring and training bots. The game never imports this."""


class LabError(Exception):
    """A run that cannot go on, with a message for the person who started it."""
