import json
import re
import shlex
import sys
from pathlib import Path

import pytest

from spite_tui.bots.levels import choose
from spite_tui.lab import LabError, arena
from spite_tui.lab.arena import Fixture, Tally, interval, play, play_deal
from spite_tui.lab.protocol import encode, serve
from spite_tui.rules.house_rules import Rules
from spite_tui.rules.notation import format_action
from tests.support.playouts import SHORT, mover_view, random_game
from tests.support.positions import position


def engine(code):
    return f"cmd:{shlex.join([sys.executable, '-c', code])}"


def report(fixture, jobs=1):
    return Tally(fixture, list(play(fixture, jobs))).report()


def test_a_level_against_itself_scores_exactly_half_because_each_deal_is_played_from_both_seats():
    result = report(Fixture(("casual", "casual"), 6, rules=SHORT), jobs=2)
    assert (result["score"], result["wins"], result["games"]) == (0.5, result["losses"], 12)


def test_an_engine_plays_the_games_of_its_level_on_any_number_of_cores():
    outside = f"cmd:{shlex.quote(sys.executable)} -m spite_tui engine expert"
    results = (
        report(Fixture(("expert", "beginner"), 4, rules=SHORT), 2),
        report(Fixture((outside, "beginner"), 4, rules=SHORT)),
    )
    assert len({(result["wins"], result["draws"], result["losses"]) for result in results}) == 1


def test_the_example_engine_in_the_docs_plays():
    page = (Path(__file__).parents[2] / "docs" / "engines.md").read_text(encoding="utf-8")
    assert report(Fixture((engine(re.search(r"```python\n(.*?)```", page, re.S)[1]), "beginner"), 2))["games"] == 4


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
        report(Fixture(("beginner", engine(code)), 2, patience=patience))


def test_a_game_that_goes_on_too_long_is_a_draw(monkeypatch):
    monkeypatch.setattr(arena, "MOST_TURNS", 3)
    assert play_deal("long", Rules(), [lambda view: choose("casual", view)] * 2).shares == (0.5, 0.5)


def test_the_interval_takes_the_deal_as_its_unit():
    low, high = interval([0.5] * 400)
    assert 0 < high - low < 0.01
    assert interval([0.0, 1.0] * 200) == pytest.approx((0.451, 0.549), abs=0.001)


@pytest.mark.parametrize("rules", [Rules(), Rules(7, 4, False, True, "when-empty", "fewer-wins")])
def test_a_line_of_the_protocol_carries_all_that_a_level_needs(rules):
    views = [mover_view(state) for state, _ in list(random_game(2, rules))[:-1:4]]
    lines = [json.dumps(json.loads(encode(view)) | {"news": 1}).encode() for view in views]
    assert list(serve("master", lines)) == [format_action(choose("master", view)) for view in views]
    assert (b"set_aside" in lines[0]) == (rules.recycle == "when-empty")


@pytest.mark.parametrize("change", [{"hand": []}, {"hand": ["1x"]}, {"center": [[]]}, {"stock": -1}, {"you": 3}])
def test_a_bad_line_is_named(change):
    line = json.dumps(json.loads(encode(mover_view(position("hand: 5")))) | change)
    with pytest.raises(LabError, match="Line 2 is not a position"):
        list(serve("casual", [b"\n", line.encode()]))
