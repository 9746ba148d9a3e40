import re
import shlex
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from spite_tui.bots.levels import next_moves
from spite_tui.lab import LabError
from spite_tui.lab.arena import games
from spite_tui.lab.arena.games import DealResult, play_deal
from spite_tui.lab.arena.matches import Fixture, play
from spite_tui.lab.arena.report import interval, report
from spite_tui.play.game import history
from spite_tui.rules.house_rules import Rules
from spite_tui.rules.legality import legal_moves
from spite_tui.rules.presets import preset_rules
from spite_tui.storage.records import read_record
from tests.support.playouts import SHORT


def python(*arguments):
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return f"cmd:{join([sys.executable, *arguments])}"


def engine(code):
    return python("-c", code)


def level_as_engine(level):
    return python("-m", "spite_tui", "engine", level)


def played(fixture, jobs=1):
    return report(fixture.names, list(play(fixture, jobs)))


def test_a_level_against_itself_scores_exactly_half_because_each_deal_is_played_from_both_seats():
    result = played(Fixture(("casual", "casual"), 6, rules=SHORT), jobs=2)
    assert (result["score"], result["wins"], result["games"]) == (0.5, result["losses"], 12)


def test_an_engine_plays_the_games_of_its_level_on_any_number_of_cores():
    outside = level_as_engine("expert")
    results = (
        played(Fixture(("expert", "beginner"), 4, rules=SHORT), 2),
        played(Fixture((outside, "beginner"), 4, rules=SHORT)),
    )
    assert len({(result["wins"], result["draws"], result["losses"]) for result in results}) == 1


def test_the_example_engine_in_the_docs_plays():
    page = (Path(__file__).parents[2] / "docs" / "engines.md").read_text(encoding="utf-8")
    example = re.search(r"```python\n(.*?)```", page, re.S)[1]
    assert played(Fixture((engine(example), "beginner"), 2))["games"] == 4


@pytest.mark.parametrize(
    ("code", "fault", "patience"),
    [
        ("input()", "exited without answering", 30),
        ("import time; time.sleep(600)", "gave no answer", 0.3),
        ("input(); print('resign', flush=True); input()", "answered 'resign'", 30),
    ],
)
def test_a_faulty_engine_is_named_with_the_position(code, fault, patience):
    with pytest.raises(LabError, match=f'Engine .cmd:.*{fault}.*"hand":'):
        played(Fixture(("beginner", engine(code)), 2, patience=patience))


def test_a_game_that_goes_on_too_long_is_a_draw(monkeypatch):
    monkeypatch.setattr(games, "MOST_TURNS", 3)
    result, _ = play_deal("long", Rules(), [partial(next_moves, "casual")] * 2)
    assert result.winners == (None, None)


def test_the_interval_takes_the_deal_as_its_unit():
    low, high = interval([0.5] * 400)
    assert 0 < high - low < 0.01
    assert interval([0.0, 1.0] * 200) == pytest.approx((0.451, 0.549), abs=0.001)


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_each_contestant_plays_a_deal_from_every_seat_and_is_credited_with_its_wins(seats):
    sat = [set() for _ in range(seats)]

    def chooser(who, view):
        sat[who].add(view.to_move)
        return next_moves("casual", view) if who == 1 else legal_moves(view)[-1:]

    rules = preset_rules(
        "standard", seats, [("payoff-size", 5), ("packs", 5), ("stock-out", "fewer-wins")]
    )
    result, _ = play_deal("round", rules, [partial(chooser, who) for who in range(seats)])
    assert result.winners == (1,) * seats
    assert sat == [set(range(seats))] * seats


def test_the_report_of_two_seats_has_the_keys_that_scripts_rely_on():
    figures = report("xy", [DealResult((0, None), [[0.001, 0.003], [0.002]])])
    assert figures == {
        "a": "x",
        "b": "y",
        "deals": 1,
        "games": 2,
        "wins": 1,
        "draws": 1,
        "losses": 0,
        "score": 0.75,
        "interval": (0.0, 1.0),
        "wins_by": {"a": 1, "b": 0},
        "time": {
            "a": {"mean_ms": 2.0, "p99_ms": 3.0, "max_ms": 3.0, "per_game_ms": 2.0},
            "b": {"mean_ms": 2.0, "p99_ms": 2.0, "max_ms": 2.0, "per_game_ms": 1.0},
        },
    }


def test_at_four_seats_a_draw_is_a_quarter():
    figures = report("wxyz", [DealResult((0, None, 3, 3), [[0.001]] * 4)])
    assert (figures["score"], figures["losses"], figures["wins_by"]["d"]) == (1.25 / 4, 2, 2)


def test_every_game_is_saved_as_a_record_that_holds_no_command(tmp_path):
    outside = level_as_engine("casual")
    rules = preset_rules("to-king", 3, [("payoff-size", 5)])
    fixture = Fixture(("expert", outside, "hoarder"), 2, "Seed", rules, save_in=tmp_path / "new")
    figures = played(fixture, jobs=2)
    files = sorted(fixture.save_in.iterdir())
    assert [file.name for file in files[2:4]] == ["deal-1-seat-3.toml", "deal-2-seat-1.toml"]
    records = list(map(read_record, files))
    assert records[1].setup.names == ("Hoarder", "Expert", "Engine B")
    winners = [record.setup.names[history(record)[-1].state.outcome.winner] for record in records]
    wins = [winners.count(name) for name in ("Expert", "Engine B", "Hoarder")]
    assert wins == list(figures["wins_by"].values())
    assert not any("spite_tui" in file.read_text() for file in files)


def test_saved_games_are_never_replaced_and_a_bad_folder_is_named_before_any_play(tmp_path):
    earlier = tmp_path / "deal-1-seat-1.toml"
    earlier.write_text("mine")
    for folder, fault in ((tmp_path, "already holds games"), (earlier, "cannot be made a folder")):
        with pytest.raises(LabError, match=fault):
            played(Fixture(("beginner", "beginner"), 1, save_in=folder))
    assert earlier.read_text() == "mine"
