import pytest

from spite_tui.rules.deal import deal
from spite_tui.rules.house_rules import STANDARD, BadRuleError, Rules
from spite_tui.rules.legality import Why
from spite_tui.rules.outcome import Ending, Outcome
from tests.support.positions import after, attempt, card, heights, position


def test_payoff_size_and_center_stacks_shape_the_deal():
    state = deal("x", Rules(payoff_size=26, center_stacks=4))
    assert (len(state.players[1].payoff), len(state.stock), len(state.center)) == (26, 42, 4)


def test_without_king_starts_a_king_cannot_be_an_ace_but_is_anything_else():
    state = position("center: - 4 -; hand: K 2", king_starts=False)
    assert attempt(state, "K center1").why == Why.KING_CANNOT_START
    assert heights(after(state, "K center2")) == [0, 5, 0]


@pytest.mark.parametrize("ace", ["hand: A 5", "hand: 5; sides: A", "hand: 5; payoff: A 2"])
def test_a_forced_ace_bars_the_discard(ace):
    assert attempt(position(ace, forced_aces=True), "5 side2").why == Why.ACE_MUST_BE_PLAYED


@pytest.mark.parametrize(
    "drawing", ["hand: K 5", "hand: 5; sides: 3 A", "center: 2 2 2; hand: A 5"]
)
def test_kings_and_aces_that_cannot_be_played_are_not_forced(drawing):
    assert after(position(drawing, forced_aces=True), "5 side2").to_move == 1


def test_with_when_empty_finished_stacks_wait_until_a_draw_finds_no_stock():
    state = after(
        position("center: J - -; hand: Q 5; their hand: 2 3; stock: Kd", recycle="when-empty"),
        "Q center1",
    )
    assert (len(state.stock), len(state.set_aside)) == (1, 12)
    state = after(state, "5 side1")
    assert (len(state.stock), state.set_aside, state.outcome) == (10, (), None)
    assert card("Kd") in state.players[1].hand


def test_with_when_empty_the_stock_has_run_out_only_when_both_are_empty():
    assert (
        after(position("stock:", recycle="when-empty"), "Qh side1").outcome.ending
        == Ending.STOCK_OUT
    )


@pytest.mark.parametrize(
    ("payoff", "winner", "points"), [("2", 0, 2), ("2 3 4", None, 0), ("2 3 4 5", 1, 1)]
)
def test_with_fewer_wins_the_smaller_pile_scores_the_difference(payoff, winner, points):
    state = after(position(f"payoff: {payoff}; stock:", stock_out="fewer-wins"), "Qh side1")
    assert state.outcome == Outcome(Ending.STOCK_OUT, winner, points)


def test_rules_are_read_as_people_write_them():
    typed = [
        ("Payoff-Size ", " 10"),
        ("king-starts", "No"),
        ("forced-aces", True),
        ("recycle", "When Empty"),
    ]
    assert STANDARD.with_keys(typed) == Rules(10, 3, False, True, "when-empty")


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("payoff-size", 4, "5 to 30, not 4"),
        ("center-stacks", True, "3, 4 or 5"),
        ("partners", "yes", "no house rule 'partners'"),
    ],
)
def test_a_bad_rule_is_named(key, value, message):
    with pytest.raises(BadRuleError, match=message):
        STANDARD.with_keys([(key, value)])
