"""Serving players who are elsewhere. It draws nothing: a guest's full screen is handed in.

A transport (`ssh`, `web`) turns a connection into a `Terminal`, if the `Entrance` lets its code
in. `Attendance` runs something on each person's terminal. `HostedTable` makes that a seat.
"""

from spite_tui import SpiteError


class HostError(SpiteError):
    """A table or a club cannot be hosted as asked."""
