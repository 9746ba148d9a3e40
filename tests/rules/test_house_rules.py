import pytest

from spite_tui.play.seats import LARGEST_TARGET
from spite_tui.rules.cards import JOKER, KING
from spite_tui.rules.deal import deal, opening
from spite_tui.rules.events import Drew
from spite_tui.rules.house_rules import SEAT_COUNTS, STANDARD, BadRuleError, Rules
from spite_tui.rules.legality import Why
from spite_tui.rules.outcome import Ending, Outcome, suggested_target
from tests.support.positions import after, attempt, card, heights, position


def test_payoff_size_and_center_stacks_shape_the_deal():
    state = deal("x", Rules(payoff_size=26, center_stacks=4))
    assert (len(state.players[1].payoff), len(state.stock), len(state.center)) == (26, 42, 4)


def test_without_king_starts_a_king_cannot_be_an_ace_but_is_anything_else():
    state = position("center: - 4 -; hand: K 2", king_starts=False)
    assert attempt(state, "K center1").why == Why.WILD_CANNOT_START
    assert heights(after(state, "K center2")) == [0, 5, 0]


@pytest.mark.parametrize("ace", ["hand: A 5", "hand: 5; sides: A", "hand: 5; payoff: A 2"])
def test_a_forced_ace_bars_the_discard(ace):
    assert attempt(position(ace, forced_aces=True), "5 side2").why == Why.MUST_BE_PLAYED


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


def test_to_the_king_a_king_is_an_ordinary_card_and_finishes_the_stack():
    state = position("center: J 4 -; hand: Q K 5", top_rank="king")
    assert attempt(state, "K center2").why == Why.NO_STACK_NEEDS_IT
    state = after(state, "Q center1")
    assert heights(state) == [12, 4, 0]
    finished = after(state, "K center1")
    assert heights(finished) == [0, 4, 0]
    assert len(finished.stock) == len(state.stock) + 13


def test_to_the_king_only_a_joker_is_wild_and_king_starts_is_about_the_joker():
    drawing = "center: Q 4 -; hand: Kj K 5"
    state = position(drawing, top_rank="king", jokers=True)
    assert state.players[0].hand[-1] == JOKER
    assert heights(after(state, "Kj center1")) == [0, 4, 0]
    assert heights(after(state, "Kj center3")) == [12, 4, 1]
    state = position(drawing, top_rank="king", jokers=True, king_starts=False)
    assert attempt(state, "Kj center3").why == Why.WILD_CANNOT_START
    assert attempt(state, "K center3").why == Why.WRONG_STACK


def test_to_the_king_a_joker_starts_before_a_king_and_otherwise_they_tie():
    def tops(top_rank):
        rules = Rules(top_rank=top_rank, jokers=True)
        for code in range(600):
            state = deal(str(code), rules)
            if all(player.payoff[-1].rank == KING for player in state.players):
                yield opening(state)

    assert list(tops("queen")) == []
    openings = list(tops("king"))
    assert openings
    assert all(started.high == JOKER != started.low for started in openings)


@pytest.mark.parametrize("two", ["hand: 2 5", "hand: 5; sides: 2", "hand: 5; payoff: 2 9"])
def test_a_forced_two_bars_the_discard_only_while_it_can_be_played(two):
    refused = attempt(position(f"center: A - -; {two}", forced_twos=True), "5 side2")
    assert (refused.why, refused.card) == (Why.MUST_BE_PLAYED, card("2"))
    assert after(position(f"center: 2 - -; {two}", forced_twos=True), "5 side2").to_move == 1


def test_forced_twos_force_neither_an_ace_nor_a_wild_card():
    state = position("center: A - -; hand: A K Kj 5", forced_twos=True)
    assert after(state, "5 side2").to_move == 1


def test_after_discard_it_is_the_discarder_who_draws():
    drawing = "hand: 5 6; their hand: 2 3 4 5 6"
    state, events = attempt(position(drawing, refill="after-discard"), "5 side1")
    assert [len(player.hand) for player in state.players] == [5, 5]
    assert (events[1:], state.to_move) == ((Drew(0, 4, refill=False),), 1)


@pytest.mark.parametrize(("stock", "ends"), [("2 2 2 2", False), ("2 2 2", True)])
def test_after_discard_the_stock_runs_out_when_it_cannot_cover_that_draw(stock, ends):
    state = after(position(f"hand: 5 6; stock: {stock}", refill="after-discard"), "5 side1")
    assert state.outcome == (Outcome(Ending.STOCK_OUT, None, 0) if ends else None)


@pytest.mark.parametrize(
    ("drawing", "text", "points"),
    [
        ("payoff: A", "payoff center1", 10 + 2 * 3),
        ("payoff: 2 3 4 5", "resign", 10 + 2 * 4),
        ("payoff: 2; stock:", "Qh side1", 10 + 2 * 2),
        ("stock:", "Qh side1", 0),
    ],
)
def test_every_win_scores_the_bonus_and_the_card_points(drawing, text, points):
    state = position(drawing, win_bonus=10, card_points=2, stock_out="fewer-wins")
    assert after(state, text).outcome.points == points


def test_the_suggested_target_grows_with_the_scoring():
    def targets(**scoring):
        return [suggested_target(Rules(**scoring), seats) for seats in SEAT_COUNTS]

    assert targets() == [25, 50, 100]
    assert targets(card_points=5) == [125, 250, 500]
    assert targets(win_bonus=6)[0] == 50
    assert max(targets(win_bonus=50, card_points=5)) <= LARGEST_TARGET
