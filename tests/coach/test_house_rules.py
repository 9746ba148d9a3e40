"""The coach under the rules that change what is wild, what is forced and when cards are drawn."""

import pytest
from msgspec.structs import replace

from spite_tui.coach.analysis.decisions import decisions
from spite_tui.coach.analysis.turn import TurnAnalysis
from spite_tui.coach.explain.reasons import Comparison
from spite_tui.coach.hint import hint, tempting
from spite_tui.coach.puzzles.attempt import Attempt
from spite_tui.coach.puzzles.making import make
from spite_tui.coach.puzzles.puzzle import Goal, Puzzle
from spite_tui.coach.review import export, report
from spite_tui.coach.review.judging import assess, review
from spite_tui.play.game import advance, finished
from spite_tui.play.record import Record
from spite_tui.play.table import Table
from spite_tui.rules.actions import Resign
from spite_tui.rules.presets import preset_rules
from tests.support.facts import holds
from tests.support.playouts import bot_game, mover_view
from tests.support.positions import position
from tests.support.tables import Player, seated

TO_KING = {"top-rank": "king", "jokers": "yes"}
CHANGES = {
    "to King, with no wild card": {"top-rank": "king"},
    "to King": TO_KING | {"king-starts": "no"},
    "forced twos": {"forced-twos": "yes"},
    "refill": {"refill": "after-discard"},
    "all": TO_KING
    | {"forced-aces": "yes", "forced-twos": "yes", "refill": "after-discard", "win-bonus": 5},
}


@pytest.fixture(params=CHANGES.values(), ids=CHANGES)
def game(request):
    rules = preset_rules("quick", 2, [("payoff-size", 5), *request.param.items()])
    return finished(bot_game("house rules", ("beginner", "casual"), rules))


def test_hints_are_legal_and_their_facts_hold(game):
    for decision in list(decisions(game.steps))[::3]:
        start = state = game.steps[decision.at].state
        analysis = TurnAnalysis(decision.view)
        for move in analysis.best.moves(decision.view):
            state = advance(state, move).state
        for other in filter(None, (tempting(analysis), analysis.plan_of(decision.events))):
            comparison = Comparison(analysis, game.setup, other, played=True)
            assert all(holds(start, comparison, fact) for fact in comparison.facts)


def test_a_game_is_reviewed_and_no_king_is_called_wild_where_it_is_not(game):
    found = review(game)
    data = export.as_json(game, found)
    assert len(data["chances"]) == sum(player["turns"] for player in data["players"])
    assert assess(game, 0).performance.decisions >= found.players[0].turns
    text = " ".join(" ".join(report.as_text(game, found, in_full=True)).split())
    if not game.setup.rules.kings_are_wild:
        assert not any(words in text for words in ("King (as", "wasted King", "a King for"))


def test_a_king_is_a_step_on_the_way_where_only_jokers_are_wild():
    state = position("center: J - -; hand: Kj K 5; payoff: A", top_rank="king", jokers=True)
    state = replace(state, center=(state.center[0],) * 3)
    said = hint(mover_view(state), seated("Ann", "master", rules=state.rules)).text
    assert said.startswith("Play joker (as Queen) and King, then your payoff Ace.")


def test_a_puzzle_keeps_the_rules_that_its_answer_rests_on():
    drawing = "center: J 5 5; hand: Kj K 9; payoff: A 2; stock: " + "8 " * 12
    state = position(drawing, top_rank="king", jokers=True, forced_twos=True)
    puzzle = Puzzle.parse(make(Goal.REACH, mover_view(state)).puzzle.text)
    exercise = Attempt(puzzle, "Puzzle")
    rules = exercise.setup.rules
    assert (rules.top_rank, rules.jokers, rules.forced_twos) == ("king", True, True)
    player = Player(Table(Record(exercise.setup), exercise=exercise).sit_at_keyboard())
    assert player.make("Kj center1", "K center1", "payoff center1").now.brief.solved


def test_no_block_is_set_where_a_two_that_is_drawn_might_have_to_be_played():
    drawing = "center: 5 - -; hand: 6 7 8; their payoff: 8 2; their sides: 6 7; payoff: 3 2"
    assert make(Goal.BLOCK, mover_view(position(drawing)))
    assert make(Goal.BLOCK, mover_view(position(drawing, forced_twos=True))) is None


@pytest.mark.parametrize("moves", [0, 5, 6, 7])
def test_a_game_that_is_resigned_out_of_turn_is_reviewed(moves):
    record = bot_game("house rules", ("beginner", "casual"))
    waiting = 1 - finished(record).steps[moves].state.to_move
    game = finished(replace(record, actions=(*record.actions[:moves], Resign(waiting))))
    chances = export.as_json(game, review(game))["chances"]
    assert len(chances) == game.steps[-1].state.turn and chances[-1] == waiting
