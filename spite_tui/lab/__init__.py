"""Measuring and training bots. The game never imports this."""

# Marks a contestant that is a command line, and no level.
OUTSIDE = "cmd:"


class LabError(Exception):
    """A run that cannot go on, with a message for the person who started it."""
