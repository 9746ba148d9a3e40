"""Hosting a table over SSH. It draws nothing: a guest's full screen is handed in."""


class HostError(Exception):
    """A table cannot be hosted as asked. The message names the cause."""
