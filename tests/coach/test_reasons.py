"""Hints and reasons. `make bench-coach` runs the same checks over 2,000 positions."""

from itertools import islice
from random import Random
from threading import Event

import pytest

from spite_tui.bots import Cancelled
from spite_tui.bots.decoded.survey import shows_hoarder
from spite_tui.bots.levels import choose
from spite_tui.bots.master.judgement import seems_to_hoard
from spite_tui.bots.master.network import load
from spite_tui.coach.analysis.odds import odds
from spite_tui.coach.analysis.turn import TurnAnalysis
from spite_tui.coach.explain.facts import Kind
from spite_tui.coach.explain.phrases import describe
from spite_tui.coach.explain.reasons import Comparison
from spite_tui.coach.explain.themes import THEME_OF, Theme
from spite_tui.coach.hint import hint
from spite_tui.play.game import advance
from spite_tui.rules.presets import preset_rules
from spite_tui.ui.drawing.spans import wrapped
from tests.support.facts import comparisons, holds
from tests.support.playouts import mover_view, random_game, reshuffled
from tests.support.positions import attempt, position
from tests.support.tables import seated

SETUP = seated("Ann", "master")


def plan_of(analysis, state, moves):
    events = []
    for move in moves.split(", "):
        state, happened = attempt(state, move)
        events += happened
    return analysis.plan_of(events)


def compared(drawing, better, worse, *, played=True, **rules):
    """Two given plans, so that no wording depends on the weights."""
    state = position(drawing, **rules)
    analysis = TurnAnalysis(mover_view(state))
    analysis.best = analysis.masters = plan_of(analysis, state, better)
    comparison = Comparison(analysis, SETUP, plan_of(analysis, state, worse), played=played)
    assert all(holds(state, comparison, fact) for fact in comparison.facts)
    return (
        comparison,
        f"{describe(analysis.view, analysis.best)} {' '.join(comparison.sentences())}",
    )


def test_every_fact_is_true_of_one_plan_and_false_of_the_other_and_few_mistakes_lack_one():
    kinds, mistakes = set(), []
    for state, hinted, reviewed in islice(comparisons("test"), 300):
        mistakes += [reviewed] if reviewed else []
        for comparison in filter(None, (hinted, reviewed)):
            assert all(holds(state, comparison, fact) for fact in comparison.facts), (
                comparison.facts
            )
            assert [fact.size for fact in comparison.facts] == sorted(
                (f.size for f in comparison.facts), reverse=True
            )
            kinds |= {fact.kind for fact in comparison.facts}
        if reviewed:
            view = mover_view(state)
            assert describe(view, reviewed.better) != describe(view, reviewed.worse)
    assert len(kinds) >= 24
    assert sum(not mistake.facts for mistake in mistakes) <= 0.1 * len(mistakes)


@pytest.mark.parametrize(
    ("drawing", "better", "worse", "said"),
    [
        (
            "center: 5 - -; hand: 6 T; their payoff: 7 2 2",
            "T side1",
            "6 center1, T side1",
            "Put the 10 on an empty side stack. "
            "Playing the 6 opens Master's payoff 7 to their face-up cards.",
        ),
        (
            "center: 6 9 9; hand: 7 8 2; their payoff: 7 2 2",
            "7 center1, 2 side1",
            "2 side1",
            "Holding the 7 leaves Master's payoff 7 open to their face-up cards; "
            "playing it blocks it.",
        ),
        (
            "center: T 4 4; hand: K 7; payoff: Q 2; their payoff: 3 2 2",
            "7 side1",
            "K center1, payoff center1",
            "Going for your payoff Queen",
        ),
        (
            "center: 4 9 9; hand: 5 6 K 2; payoff: 8 2 2",
            "5 center1, 6 center1, K center1, payoff center1",
            "2 side1",
            "Play 5, 6 and King (as 7), then your payoff 8. "
            "Your payoff 8 is within reach, and your plan passes it up. "
            "Reaching it is worth a King.",
        ),
        (
            "hand: 9 9h 4; sides: T",
            "9 side1",
            "4 side2",
            "Discarding the 4 leaves two 9s clogging your hand.",
        ),
        (
            "hand: 3 J; sides: 7 | Q",
            "J side2",
            "J side1",
            "Putting the Jack on your 7 buries a 7 that you need",
        ),
        (
            "hand: K 3; sides: 7",
            "3 side2",
            "K side2",
            "Discarding the King takes a wild card out of your hand",
        ),
        (
            "center: 8 - -; payoff: 9; hand: 3",
            "payoff center1",
            "3 side1",
            "wins the game on the spot.",
        ),
        (
            "center: 5 2 2; hand: 6; payoff: Q 2 3 4; stock: 2 3 4",
            "6 side1",
            "6 center1",
            "Your plan runs the stock out, and the game is drawn.",
        ),
        (
            "center: 5 2 2; hand: 6; payoff: Q 2 3 4; stock: 2 3 4",
            "6 center1",
            "6 side1",
            "The better plan runs the stock out for a draw, while your plan plays on.",
        ),
        (
            "center: J 2 2; hand: 6; sides: Q; stock: 2 3 4 5 6 7",
            "side1 center1, 6 side2",
            "6 side2",
            "Playing the side Queen finishes a stack, which tops up a stock that is down to 6.",
        ),
        (
            "hand: 5; sides: Q 9 J T 9 | Q",
            "5 side2",
            "5 side1",
            "(1st stack) gets in the way of five cards, instead of one.",
        ),
    ],
)
def test_a_reason_names_the_difference(drawing, better, worse, said):
    assert said in compared(drawing, better, worse)[1]


def test_odds_are_given_for_both_plans_and_depend_on_who_is_next():
    drawing = "center: 6 - -; hand: 7 Q; their payoff: 9 2 2; their hand: 3 4"
    comparison, said = compared(drawing, "Q side1", "7 center1, Q side1")
    assert "Playing the 7 lets Master reach their payoff 9 " in said and ", not one in " in said
    view = comparison._analysis.view
    left = comparison.worse.end
    assert comparison.facts[0].worse == odds(view, left, "master") != odds(view, left, "beginner")


def test_playing_only_the_payoff_card_is_not_blamed_for_plays_that_can_follow_it():
    state = position("center: A - -; payoff: 2 9 9; hand: A 2 7 J")
    analysis = TurnAnalysis(mover_view(state))
    analysis.masters = longer = plan_of(analysis, state, "A center2, 2 center2, payoff center1")
    alone = plan_of(analysis, state, "payoff center1")
    assert (analysis.cost(alone), analysis.best) == (0, alone)
    said = Comparison(analysis, SETUP, longer, played=False).sentences()[0]
    assert said == "Playing Ace and 2 first is hasty: see your next payoff card, and then decide."


def test_two_kings_spent_on_the_way_to_the_payoff_card_are_explained_by_that_card():
    _, said = compared(
        "center: 5 - -; hand: K Kd; payoff: 8 2 2", "K center1, Kd center1", "K side1"
    )
    assert said.startswith(
        "Play King (as 6) and King (as 7), then draw five and go on to your payoff 8. "
        "The better plan opens the way to your payoff 8; your plan does not. "
        "Reaching it is worth two Kings."
    )


def test_plans_with_the_same_ranks_are_told_apart_by_where_a_card_comes_from():
    drawing = "center: 7 - -; hand: K 9 T 3 4; sides: 9; payoff: 6 2 2; their payoff: 5 2 2"
    plans = (
        "K center1, 9 center1, T center1, 3 side2",
        "K center1, side1 center1, T center1, 3 side2",
    )
    assert (
        "Playing the 9 (from hand) gets you four new cards next turn"
        in compared(drawing, *plans)[1]
    )
    assert (
        "Playing the side 9 leaves you three empty side stacks"
        in compared(drawing, *plans[::-1])[1]
    )


def test_a_card_from_hand_that_follows_a_side_card_cannot_be_taken_for_another():
    drawing = "center: 7 - -; hand: 9 T 3; sides: 8; payoff: J 2 2"
    plan = "side1 center1, 9 center1, T center1, payoff center1"
    _, said = compared(drawing, plan, "3 side2")
    assert said.startswith("Play side 8, the 9 and 10, then your payoff Jack.")


def test_a_card_that_is_discarded_is_not_said_to_be_held():
    drawing = "center: A 9 9; hand: 2 Q; their payoff: 4 2 2; their hand: 9"
    _, said = compared(drawing, "2 side1", "2 center1, Q side1", played=False)
    assert (
        said.startswith("Put the 2 on an empty side stack. Playing the 2 to the center ")
        and "old" not in said
    )


def test_with_no_fact_only_plans_of_like_worth_are_called_close():
    comparison, said = compared(
        "center: 9 9 9; hand: 5 6; payoff: Q 2 2", "5 side1", "6 side1", played=False
    )
    assert not comparison.facts
    assert said.startswith(
        "Put the 5 on an empty side stack. It is a close call: discarding the 6 "
    )
    far, _ = compared(
        "center: 4 9 9; hand: 5 K 3; payoff: 6 2 2", "5 center1, payoff center1", "K side1"
    )
    far.facts = []
    assert "close" not in far.sentences()[0]


def test_a_joker_is_called_one():
    _, said = compared(
        "center: 6 - -; hand: Kj 2; payoff: 8 2 2",
        "Kj center1, payoff center1",
        "2 side1",
        jokers=True,
    )
    assert "Play the joker (as 7)" in said and "King" not in said


def test_every_kind_of_fact_points_to_a_kind_of_mistake():
    assert set(THEME_OF) == set(Kind)


def test_a_turn_that_opens_their_card_is_not_a_wasted_king():
    drawing = "center: 4 9 9; hand: K Kd Q; payoff: 3 2 2; their payoff: 7 2 2; their sides: 5"
    comparison, said = compared(drawing, "Q side1", "K center1, Kd center1, Q side1")
    assert comparison.theme is Theme.HELPED_THEM
    assert said.index("opens Master's payoff 7") < said.index("wild cards")


@pytest.mark.parametrize(("preset", "seats"), [("standard", 2), ("family", 3), ("long", 4)])
def test_a_hint_is_legal_fits_two_lines_and_does_not_change_when_hidden_cards_are_reshuffled(
    preset, seats
):
    setup = seated("Ann", *["@" + "李" * 20] * (seats - 1), rules=preset_rules(preset, seats))
    for state, _ in list(islice(random_game(4, setup.rules, seats, resigning=0.01), 160))[:-1:8]:
        given = hint(mover_view(state), setup)
        assert given == hint(mover_view(reshuffled(state, state.to_move, Random(1))), setup)
        assert len(wrapped(f"Hint: {given.text}", 78)) <= 2
        analysis = TurnAnalysis(mover_view(state))
        # Master acts on a guess that the next player hoards, and the coach waits until it is sure.
        if seems_to_hoard(load(), analysis.start.context) == shows_hoarder(analysis.start):
            assert analysis.masters.moves(analysis.view)[0] == choose("master", analysis.view)
        assert analysis.cost(analysis.best) == 0
        for move in given.moves:
            state = advance(state, move).state


def test_a_hint_can_be_cancelled():
    cancel = Event()
    cancel.set()
    with pytest.raises(Cancelled):
        hint(mover_view(position("")), SETUP, cancel)


def test_filling_the_last_empty_side_stack_says_what_there_is_none_of():
    drawing = "center: 9 9 9; hand: 2 2h 3 4 8; payoff: Q 2 2; sides: 9 | 3 | J"
    _, said = compared(drawing, "8 side1", "2 side4", played=False)
    assert "leaves you no stack to spare" in said
