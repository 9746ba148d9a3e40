from collections import Counter

import pytest
from msgspec.structs import replace

from spite_tui.rules.actions import Resign
from spite_tui.rules.events import Resigned
from spite_tui.rules.legality import Why, resignation
from spite_tui.rules.notation import format_action, parse_action
from spite_tui.rules.outcome import Ending, Outcome
from spite_tui.rules.reducer import reduce
from spite_tui.rules.view import view
from tests.support.positions import after, attempt, pile, position

THREE = """
    hand: A 5 9; sides: 6 7 | Jh
    their hand: Qc Qd Qh Qs 2s; their sides: Kc 3s | | 4s
    third payoff: 7 7 7 7; third hand: 8 8 8 8 8
"""


def test_at_two_seats_resigning_out_of_turn_ends_the_game_at_once():
    state = after(position("their payoff: 2 3 4 5"), "resign seat2")
    assert state.outcome == Outcome(Ending.RESIGNED, 0, 4)


def test_at_three_seats_the_movers_turn_goes_on_undisturbed():
    before = after(position(THREE), "A center1")
    state, events = attempt(before, "resign seat2")
    assert events == (Resigned(1, out_of_turn=True),)
    assert (state.to_move, state.turn, state.outcome) == (0, before.turn, None)
    assert (state.players[0], state.center) == (before.players[0], before.center)
    assert after(state, "5 side3").to_move == 2


@pytest.mark.parametrize(
    ("text", "returned"), [("resign", "A 5 9 6 7 Jh"), ("resign seat2", "Qc Qd Qh Qs 2s Kc 3s 4s")]
)
def test_a_resigners_cards_are_shuffled_into_the_stock(text, returned):
    """Everyone has seen the side stacks, so their place in the stock must not be known."""
    before = position(THREE)
    stocks = [after(replace(before, deal_code=str(code)), text).stock for code in range(30)]
    assert Counter(stocks[0]) == Counter(before.stock + pile(returned))
    for card in pile(returned):
        assert len({stock.index(card) for stock in stocks}) > 10


def test_only_a_seat_that_is_still_playing_can_resign_and_only_for_itself():
    state = position(THREE)
    assert reduce(state, 0, Resign(1)).why == Why.NOT_YOUR_SEAT
    assert reduce(state, 1, Resign()).why == Why.NOT_YOUR_TURN
    assert attempt(state, "resign seat4").why == Why.NOT_YOUR_SEAT
    state = after(state, "resign seat2")
    assert attempt(state, "resign seat2").why == Why.ALREADY_RESIGNED
    state = after(state, "resign seat3")
    assert state.outcome == Outcome(Ending.RESIGNED, 0, 7)
    assert attempt(state, "resign seat1").why == Why.GAME_OVER


def test_the_seat_is_written_only_out_of_turn():
    state = position(THREE)
    written = [format_action(resignation(view(state, seat))) for seat in range(3)]
    assert written == ["resign", "resign seat2", "resign seat3"]
    assert list(map(parse_action, written)) == [Resign(), Resign(1), Resign(2)]
    assert after(state, "resign seat1") == after(state, "resign")
