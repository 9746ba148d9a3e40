"""The bots' own code, compiled by numba for training and for long matches."""

from collections.abc import Callable
from inspect import isfunction
from typing import Any, TypeVar, cast

from numba import njit, types
from numba.extending import intrinsic, overload_method, register_jitable

from spite_tui.bots import features, judgement, position, route, search, thumb, verdict
from spite_tui.rules import cards

F = TypeVar("F", bound=Callable[..., Any])


def compiled(function: F) -> F:
    return cast("F", njit(nogil=True)(function))


def vectorised(function: F) -> F:
    """For loops over weights, whose sums may be reordered."""
    return cast("F", njit(nogil=True, fastmath=True, error_model="numpy")(function))


def _borrowed(_typing_context: Any, array: Any) -> Any:
    def without_owner(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        fields = context.make_array(array)(context, builder, args[0])
        fields.meminfo = fields.meminfo.type(None)
        return fields._getvalue()  # noqa: SLF001

    return array(array), without_owner


# An array without reference counting, which otherwise takes half of training's time.
# The caller's caller must keep the original alive.
borrowed = intrinsic(_borrowed)


def _append(row: Any, value: Any) -> Any:  # noqa: ARG001
    def append(row: Any, value: Any) -> Any:
        row[0] += 1
        row[row[0]] = value

    return append


# Lets an array that keeps its length in its first cell stand in for the features' list.
overload_method(types.Array, "append", inline="always")(_append)

register_jitable(cards.fits)
for _module in (position, route, search, thumb, features, verdict, judgement):
    for _function in vars(_module).values():
        if isfunction(_function) and _function.__module__ == _module.__name__:
            register_jitable(_function)
