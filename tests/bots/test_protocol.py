import json

import pytest
from hypothesis import given

from spite_tui.bots.engine import EngineError
from spite_tui.bots.engine.protocol import encode, serve
from spite_tui.bots.levels import choose
from spite_tui.rules.notation import format_action
from tests.support.playouts import any_table, mover_view, random_game, seeds
from tests.support.positions import position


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
        {"center": [["Kd"] * 6 + ["Ad"] * 6, [], []]},
        {"heights_left": [12, 0, 0]},
        {"rules": {"top-rank": "king"}, "hand": ["Kj"]},
        {"stock": -1},
        {"you": 3},
        {"opponents": []},
        {"seats": 5},
        {"stock": 104},
    ],
)
def test_a_bad_line_is_named(change):
    line = json.dumps(json.loads(encode(mover_view(position("hand: 5")))) | change)
    with pytest.raises(EngineError, match="Line 2 is not a position"):
        list(serve("casual", [b"\n", line.encode()]))


def test_under_top_rank_king_a_stack_may_show_twelve_cards_and_a_king_is_no_joker():
    view = mover_view(position("center: Q - -; payoff: K; hand: 5", top_rank="king"))
    assert list(serve("master", [encode(view).encode()])) == ["payoff center1"]
