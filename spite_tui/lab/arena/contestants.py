"""Who can play in the arena: a level, or an outside program."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from spite_tui.bots.engine import OUTSIDE
from spite_tui.bots.engine.process import Engine
from spite_tui.bots.levels import choose, next_moves
from spite_tui.rules.actions import Move
from spite_tui.rules.deal import deal
from spite_tui.rules.view import View, view

# Gives the next move, and may give further ones that it has already decided on.
Chooser = Callable[[View], list[Move]]


@contextmanager
def contestant(name: str, patience: float, *, compiled: bool) -> Iterator[Chooser]:
    """The player of that name, ready to move. An engine is stopped on leaving."""
    if name.startswith(OUTSIDE):
        with Engine(name.removeprefix(OUTSIDE), patience) as engine:
            yield lambda seen: [engine.choose(seen)]
    elif compiled:
        yield _compiled_level(name)
    else:
        # One move at a time, as at a real table, so that the times are those that players see.
        yield lambda seen: [choose(name, seen)]


def _compiled_level(level: str) -> Chooser:
    # numba is an extra.
    from spite_tui.lab.fast import COMPILED

    chooser = partial(next_moves, level, planners=COMPILED)
    # The first move compiles, which must not count as thinking.
    dealt = deal("warm-up")
    chooser(view(dealt, dealt.to_move))
    return chooser
