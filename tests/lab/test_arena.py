import json
import re
import shlex
import sys
from functools import partial
from pathlib import Path

import pytest
from hypothesis import given

from spite_tui.bots.levels import choose, next_moves
from spite_tui.lab import LabError, arena
from spite_tui.lab.arena import DealResult, Fixture, play, play_deal
from spite_tui.lab.protocol import encode, serve
from spite_tui.lab.report import interval, report
from spite_tui.rules.house_rules import Rules
from spite_tui.rules.legality import legal_moves
from spite_tui.rules.notation import format_action
from spite_tui.rules.presets import preset_rules
from tests.support.playouts import SHORT, any_table, mover_view, random_game, seeds
from tests.support.positions import position


def engine(code):
    return f"cmd:{shlex.join([sys.executable, '-c', code])}"


def played(fixture, jobs=1):
    return report(fixture.names, list(play(fixture, jobs)))


def test_a_level_against_itself_scores_exactly_half_because_each_deal_is_played_from_both_seats():
    result = played(Fixture(("casual", "casual"), 6, rules=SHORT), jobs=2)
    assert (result["score"], result["wins"], result["games"]) == (0.5, result["losses"], 12)


def test_an_engine_plays_the_games_of_its_level_on_any_number_of_cores():
    outside = f"cmd:{shlex.quote(sys.executable)} -m spite_tui engine expert"
    results = (
        played(Fixture(("expert", "beginner"), 4, rules=SHORT), 2),
        played(Fixture((outside, "beginner"), 4, rules=SHORT)),
    )
    assert len({(result["wins"], result["draws"], result["losses"]) for result in results}) == 1


def test_the_example_engine_in_the_docs_plays():
    page = (Path(__file__).parents[2] / "docs" / "engines.md").read_text(encoding="utf-8")
    assert (
        played(Fixture((engine(re.search(r"```python\n(.*?)```", page, re.S)[1]), "beginner"), 2))[
            "games"
        ]
        == 4
    )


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
    monkeypatch.setattr(arena, "MOST_TURNS", 3)
    assert play_deal("long", Rules(), [partial(next_moves, "casual")] * 2).winners == (None, None)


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
    assert (
        play_deal("round", rules, [partial(chooser, who) for who in range(seats)]).winners
        == (1,) * seats
    )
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


@given(seeds, any_table)
def test_a_line_of_the_protocol_carries_all_that_a_level_needs(seed, table):
    views = [
        mover_view(state) for state, _ in list(random_game(seed, *table, resigning=0.02))[-2::-15]
    ]
    requests = [json.loads(encode(view)) for view in views]
    lines = [json.dumps(request | {"news": 1}).encode() for request in requests]
    assert list(serve("master", lines)) == [format_action(choose("master", view)) for view in views]
    for request, view in zip(requests, views, strict=True):
        assert ("set_aside" in request) == (view.rules.recycle == "when-empty")
        assert request["opponent"] == request["opponents"][0]
        assert [them["payoff_top"] for them in request["opponents"]] == [
            str(p.payoff_top) for p in view.opponents
        ]


def test_a_line_in_the_form_of_the_first_release_is_answered():
    view = mover_view(position("hand: A 5"))
    request = json.loads(encode(view))
    del (
        request["opponents"],
        request["seats"],
        request["rules"]["packs"],
        request["rules"]["jokers"],
    )
    assert list(serve("master", [json.dumps(request).encode()])) == [
        format_action(choose("master", view))
    ]


@pytest.mark.parametrize(
    "change",
    [
        {"hand": []},
        {"hand": ["1x"]},
        {"center": [[]]},
        {"stock": -1},
        {"you": 3},
        {"opponents": []},
        {"seats": 5},
        {"stock": 104},
    ],
)
def test_a_bad_line_is_named(change):
    line = json.dumps(json.loads(encode(mover_view(position("hand: 5")))) | change)
    with pytest.raises(LabError, match="Line 2 is not a position"):
        list(serve("casual", [b"\n", line.encode()]))
