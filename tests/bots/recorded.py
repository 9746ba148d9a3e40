"""A set of every level's moves, so that no change to the search or the habits passes unseen.

After a change that is meant, record them again: `python -m tests.bots.recorded LEVEL...`.
"""

import json
import sys
from functools import cache
from pathlib import Path
from random import Random

from spite_tui.bots.levels import choose
from spite_tui.play.game import advance
from spite_tui.rules.deal import deal
from spite_tui.rules.legality import legal_moves
from spite_tui.rules.notation import format_action
from spite_tui.rules.presets import preset_rules
from tests.support.playouts import mover_view

FILE = Path(__file__).with_name("recorded.json")
# Preset, seats and house rules.
TABLES = {
    "standard": ("standard", 2, {}),
    "quick": ("quick", 2, {}),
    "family": ("family", 2, {}),
    "long": ("long", 2, {}),
    "three seats": ("standard", 3, {}),
    "four seats": ("family", 4, {}),
    "strict": ("quick", 2, {"king-starts": "no", "stock-out": "fewer-wins"}),
    "thin stock": ("quick", 3, {"packs": 2, "payoff-size": 20, "stock-out": "fewer-wins"}),
}
VIEWS_A_TABLE = 50


@cache
def views(table):
    """Spread over one game of random plays and discards, which no level has a hand in."""
    preset, seats, changes = TABLES[table]
    random = Random(table)
    state = deal(table, preset_rules(preset, seats, changes.items()), seats)
    seen = []
    while state.outcome is None:
        seen.append(mover_view(state))
        moves = sorted(legal_moves(seen[-1]), key=format_action)
        plays = [move for move in moves if not move.is_discard]
        if plays and random.random() < 0.85:
            moves = plays
        state = advance(state, moves[int(random.random() * len(moves))]).state
    return [seen[(len(seen) - 1) * at // (VIEWS_A_TABLE - 1)] for at in range(VIEWS_A_TABLE)]


def moves_of(level, table):
    return ", ".join(format_action(choose(level, view)) for view in views(table))


def recorded():
    return json.loads(FILE.read_text())


if __name__ == "__main__":
    fresh = {level: {table: moves_of(level, table) for table in TABLES} for level in sys.argv[1:]}
    FILE.write_text(json.dumps(recorded() | fresh, indent=1) + "\n")
