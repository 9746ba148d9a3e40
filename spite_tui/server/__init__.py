"""Serving players who are elsewhere. It draws nothing: a guest's full screen is handed in.

A transport (`ssh`, `web`) turns a connection into a `Terminal`, if the `Entrance` lets its code
in. `Attendance` runs something on each person's terminal. `HostedTable` makes that a seat.
"""


class HostError(Exception):
    """A table cannot be hosted as asked. The message names the cause.

    `advice` names the options that would help. It is for the command line, since a menu has none.
    """

    def __init__(self, cause: str, *, advice: str = "") -> None:
        super().__init__(cause)
        self.advice = advice
