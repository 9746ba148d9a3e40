from collections import Counter

import pytest

from spite_tui.rules.cards import JOKER
from spite_tui.rules.deal import deal, shuffled
from spite_tui.rules.events import Discarded, Revealed
from spite_tui.rules.house_rules import SEAT_COUNTS, BadRuleError, Rules
from spite_tui.rules.legality import Why
from spite_tui.rules.outcome import Ending, Outcome
from spite_tui.rules.presets import PRESETS, preset_of, preset_rules, standard
from tests.support.positions import after, attempt, card, heights, position

THREE = "third payoff: 2 3 4 5; third hand: 6 7 8 9 T;"


@pytest.mark.parametrize(("seats", "stock", "stacks"), [(2, 54, 3), (3, 81, 4), (4, 108, 5)])
def test_the_standard_game_has_a_pack_for_each_seat_and_one_center_stack_more(seats, stock, stacks):
    state = deal("x", standard(seats), seats)
    assert [(len(player.payoff), len(player.hand)) for player in state.players] == [(20, 5)] * seats
    assert (len(state.stock), len(state.center)) == (stock, stacks)


def test_only_seats_that_tie_for_highest_turn_again_until_one_of_all_is_highest():
    untouched_starters = 0
    for code in map(str, range(150)):
        state, cards = deal(code, standard(4), 4), shuffled(standard(4).cards, code, 0)
        tops = [player.payoff[-1].rank for player in state.players]
        assert (tops[state.to_move], tops.count(max(tops))) == (max(tops), 1)
        as_dealt = [
            player.payoff == cards[20 * seat :][:20] for seat, player in enumerate(state.players)
        ]
        untouched_starters += as_dealt[state.to_move] and not all(as_dealt)
    assert untouched_starters


def test_play_goes_round_in_seat_order():
    assert after(position(THREE), "Qh side1", "2c side1").to_move == 2
    assert after(position(THREE), "Qh side1", "2c side1", "6 side1").to_move == 0


def test_the_winner_scores_every_other_payoff_pile_a_resigned_one_too():
    state = after(position(f"{THREE} payoff: A; resigned: 3"), "payoff center1")
    assert state.outcome == Outcome(Ending.PAYOFF_PLAYED, 0, 7)


def test_a_seat_that_resigns_gives_its_cards_to_the_stock_and_is_passed_over():
    state = after(position(f"{THREE} sides: 4 5 | 6"), "resign")
    assert (state.players[0].hand, any(state.players[0].sides), len(state.stock)) == (
        (),
        False,
        20 + 4 - 1,
    )
    assert after(state, "2c side1", "6 side1").to_move == 1
    assert after(state, "resign").outcome == Outcome(Ending.RESIGNED, 2, 6)


@pytest.mark.parametrize(
    ("drawing", "winner", "points"),
    [
        ("payoff: 2", 0, 5),
        ("payoff: 2 3 4", None, 0),
        ("payoff: 2 3; third payoff: 2; resigned: 3", 0, 1),
        ("payoff: 2 3; third payoff: 2 3; resigned: 3", 0, 1),
    ],
)
def test_with_fewer_wins_the_smallest_pile_still_playing_scores_its_leads(drawing, winner, points):
    state = after(position(f"{THREE} stock:; {drawing}", stock_out="fewer-wins"), "Qh side1")
    assert state.outcome == Outcome(Ending.STOCK_OUT, winner, points)


def test_a_joker_is_a_king_in_every_way():
    assert Counter(Rules(packs=3, jokers=True).cards)[JOKER] == 6
    state = position("center: - 4 -; hand: Kj 2", king_starts=False)
    assert attempt(state, "Kj center1").why == Why.WILD_CANNOT_START
    assert heights(after(state, "joker center2")) == [0, 5, 0]


def test_a_deal_that_leaves_under_five_stock_cards_a_seat_is_refused():
    assert len(deal("x", Rules(payoff_size=16), 4).stock) == 20
    with pytest.raises(BadRuleError, match="packs=2 and payoff-size=17 leave a stock of 16"):
        deal("x", Rules(payoff_size=17), 4)


@pytest.mark.parametrize("seats", SEAT_COUNTS)
@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_can_be_dealt_and_never_has_less_than_the_standard(preset, seats):
    rules = preset_rules(preset, seats).checked(seats)
    assert (rules.packs >= seats, rules.center_stacks > seats, preset_of(rules, seats)) == (
        True,
        True,
        preset,
    )


def test_a_rule_changes_a_preset_further():
    assert preset_rules("long", 4, [("packs", 3)]) == Rules(
        30, 5, recycle="when-empty", packs=3, jokers=True
    )


def test_events_of_different_kinds_differ():
    assert Discarded(0, card("5"), 2) != Revealed(0, card("5"), 2)
