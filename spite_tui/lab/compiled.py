"""Makes the bots' own code callable from numba, for training and for long matches."""

from collections.abc import Callable
from inspect import isfunction
from typing import Any, TypeVar, cast

from numba import njit
from numba.extending import overload, register_jitable

from spite_tui.bots import (
    features,
    heuristic,
    judgement,
    position,
    route,
    search,
    stop_if_set,
    threat,
    verdict,
)
from spite_tui.bots.network import opponent_kind
from spite_tui.rules import cards

F = TypeVar("F", bound=Callable[..., Any])


def compiled(function: F) -> F:
    """For a function that Python calls."""
    return cast("F", njit(nogil=True)(function))


def compilable(function: F) -> F:
    """For a function that compiled code calls. Called from Python, it stays plain."""
    return cast("F", register_jitable(error_model="numpy")(function))


def vectorised(function: F) -> F:
    """For compiled loops over weights, whose sums may be reordered."""
    return cast(
        "F", register_jitable(fastmath=True, error_model="numpy", forceinline=True)(function)
    )


# Compiled searches are too short to need cancelling.
overload(stop_if_set)(lambda cancel: lambda cancel: None)  # noqa: ARG005

compilable(cards.fits)
compilable(opponent_kind)
for _module in (position, route, search, threat, verdict, heuristic, features, judgement):
    for _function in vars(_module).values():
        if isfunction(_function) and _function.__module__ == _module.__name__:
            compilable(_function)
