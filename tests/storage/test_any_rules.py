"""A game under any rules, in which anyone may resign at any time, comes back as it was."""

import pytest
from msgspec.structs import replace

from spite_tui.line_mode.afterwards import replay
from spite_tui.play.game import finished
from spite_tui.play.record import Record
from spite_tui.play.seats import Seat, Setup
from spite_tui.rules.actions import Resign
from spite_tui.rules.house_rules import SEAT_COUNTS
from spite_tui.rules.presets import preset_rules
from spite_tui.storage.records import read_record, write_record
from tests.support.playouts import random_game, stored

CHANGES = {"refill": "after-discard", "win-bonus": 25, "card-points": 5, "payoff-size": 5}


def resigned_out_of_turn(seats):
    rules = preset_rules("to-king", seats, CHANGES.items())
    setup = Setup(tuple(Seat(f"P{seat}") for seat in range(seats)), rules)
    for seed in range(50):
        *played, _ = random_game(seed, rules, seats, resigning=0.02)
        actions = tuple(action for _, action in played)
        if any(isinstance(action, Resign) and action.seat is not None for action in actions):
            return Record(setup, str(seed), actions)
    raise AssertionError("nobody resigned out of turn")


@pytest.mark.parametrize("seats", SEAT_COUNTS)
def test_it_is_saved_exported_imported_and_replayed(games, tmp_path, seats):
    record = stored(games, resigned_out_of_turn(seats))
    assert games.load(record.id) == record
    file = tmp_path / "game.toml"
    file.write_text(write_record(record))
    assert "resign seat" in file.read_text()
    assert read_record(file) == replace(record, id=None, revision=0, imported=True)
    game = finished(record)
    told = list(replay(game, 0))
    resignations = [action for action in record.actions if isinstance(action, Resign)]
    assert sum(line.endswith("resigned.") for line in told) == len(resignations)
    assert told[-1].startswith(f"Turn {game.steps[-2].state.turn}: ")
