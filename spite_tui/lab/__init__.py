"""Measuring and training bots. The game never imports this."""

from spite_tui import SpiteError


class LabError(SpiteError):
    """A run that cannot go on, with a message for the person who started it."""
