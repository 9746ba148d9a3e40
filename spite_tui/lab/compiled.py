"""Makes the bots' own code callable from numba, for training and for long matches."""

from collections.abc import Callable
from hashlib import blake2b
from inspect import getmembers, isfunction
from pathlib import Path
from typing import Any, TypeVar, cast

from numba import config, njit
from numba.extending import overload, register_jitable

from spite_tui.bots import heuristic, picking, route, search, stop_if_set, threat
from spite_tui.bots.master import (
    card_features,
    center_features,
    features,
    judgement,
    reach_features,
    ring,
    table_features,
)
from spite_tui.bots.packed import game, moves, position, rules

F = TypeVar("F", bound=Callable[..., Any])

_COMPILED_SOURCES = (
    "rules/cards.py",
    "bots/*.py",
    "bots/packed/*.py",
    "bots/master/*.py",
    "lab/*.py",
    "lab/training/*.py",
)
_PACKED = (rules, position, moves, game)
_SEARCH = (route, search, threat, picking, heuristic)
_MASTER = (
    ring,
    card_features,
    center_features,
    reach_features,
    table_features,
    features,
    judgement,
)


def _cache_folder() -> Path:
    """One for each state of the sources, since numba notices a change only in the caller's file."""
    program = Path(__file__).parents[1]
    digest = blake2b(f"optimised {config.OPT}".encode(), digest_size=8)
    for source in _COMPILED_SOURCES:
        for file in sorted(program.glob(source)):
            digest.update(file.read_bytes())
    return program / "lab" / "__pycache__" / f"numba-{digest.hexdigest()}"


config.CACHE_DIR = str(_cache_folder())


def compiled(function: F) -> F:
    """For a function that Python calls. Its machine code is kept for the next run."""
    return cast("F", njit(nogil=True, error_model="numpy", cache=True)(function))


def compilable(function: F) -> F:
    """For a function that compiled code calls. Called from Python, it is interpreted."""
    return cast("F", register_jitable(error_model="numpy", no_cfunc_wrapper=True)(function))


def vectorised(function: F) -> F:
    """For compiled loops over weights, whose sums may be reordered."""
    register = register_jitable(fastmath=True, error_model="numpy", forceinline=True)
    return cast("F", register(function))


# Compiled searches are too short to need cancelling.
overload(stop_if_set)(lambda cancel: lambda cancel: None)  # noqa: ARG005

for _module in (*_PACKED, *_SEARCH, *_MASTER):
    for _, _function in getmembers(_module, isfunction):
        if _function.__module__ == _module.__name__:
            compilable(_function)
