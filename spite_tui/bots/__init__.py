"""Computer players. They are handed views, so they cannot see a hidden card.

The modules that `lab.compiled` lists keep to the Python that numba compiles (integers, tuples,
lists), so training runs the very code that plays.
"""

from threading import Event


class Cancelled(Exception):  # noqa: N818  It is no error.
    """The caller no longer wants the move."""


def stop_if_set(cancel: Event | None) -> None:
    if cancel is not None and cancel.is_set():
        raise Cancelled
