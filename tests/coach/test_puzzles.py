from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from spite_tui.coach.analysis.turn import TurnAnalysis
from spite_tui.coach.puzzles.attempt import Attempt
from spite_tui.coach.puzzles.book import Book, shipped
from spite_tui.coach.puzzles.making import from_mistake, make, position_of
from spite_tui.coach.puzzles.puzzle import GRADES, MINE, Goal, Puzzle
from spite_tui.play.client import Objection
from spite_tui.play.record import Record
from spite_tui.play.table import Table
from spite_tui.rules.actions import Payoff, Resign
from spite_tui.rules.legality import legal_moves
from tests.support.facts import can_pay, cards_short, reachable, to_move
from tests.support.playouts import mover_view, reshuffled
from tests.support.positions import attempt, position
from tests.support.tables import Player

REACH = "center: 4 9 -; hand: 5 K T 2; sides: 6 | 5; payoff: 8 2 2"
BLOCK = "center: 5 - -; hand: 6 7 8 Q; their payoff: 8 2 2; their sides: 6 7; payoff: 3 2 2"


def made(goal, drawing, **rules):
    found = make(goal, mover_view(position(drawing, **rules)))
    return found and found.puzzle


def sit_at(puzzle):
    exercise = Attempt(puzzle, "Puzzle")
    table = Table(Record(exercise.setup, practice=True), exercise=exercise)
    return exercise, table, Player(table.sit_at_keyboard())


def can_be_met(goal, state):
    """By a full search through the reducer, with the mover's hand as it is."""
    later = reachable(to_move(state, 0, state.players[0].hand))
    return (
        any(map(can_pay, later))
        if goal == Goal.REACH
        else any(cards_short(to_move(s, 1, ()), 1) for s in later)
    )


def test_two_hundred_or_more_are_shipped_of_both_kinds_from_easy_to_hard():
    puzzles = shipped()
    assert len(set(puzzles)) == len(puzzles) >= 200
    assert [puzzle.grade for puzzle in puzzles] == sorted(
        (puzzle.grade for puzzle in puzzles), key=GRADES.index
    )
    shelves = Counter((puzzle.goal, puzzle.grade) for puzzle in puzzles)
    assert len(shelves) == 6 and min(shelves.values()) >= 20


def test_every_shipped_puzzle_is_solved_by_its_hints_and_not_by_doing_nothing():
    for puzzle in shipped():
        exercise, table, player = sit_at(puzzle)
        assert not (
            can_pay(exercise.start)
            if puzzle.goal == Goal.REACH
            else cards_short(to_move(exercise.start, 1, ()), 1)
        )
        while player.now.brief.solved is None:
            player.make(*player.now.brief.answer)
        state = table._game.state
        met = (
            len(state.players[0].payoff) == 9
            if puzzle.goal == Goal.REACH
            else cards_short(to_move(state, 1, ()), 1)
        )
        assert exercise.solved and met, puzzle


def test_a_move_is_accepted_exactly_when_a_full_search_still_finds_a_way():
    random, verdicts = Random(1), Counter()
    for puzzle in shipped()[::8]:
        exercise, table, player = sit_at(puzzle)
        while exercise.solved is None and len(player.now.view.hand) > 1:
            plays = [move for move in legal_moves(player.now.view) if not move.is_discard]
            if not plays or isinstance((move := random.choice(plays)).source, Payoff):
                break
            player.make(move)
            verdicts[exercise.solved] += 1
            assert (exercise.solved is None) == can_be_met(puzzle.goal, table._game.state), puzzle
    assert verdicts[False] > 5 and verdicts[None] > 5


@pytest.mark.parametrize(
    "moves",
    [
        ["5 center1", "side1 center1", "K center1"],
        ["side2 center1", "side1 center1", "T center2", "K center1"],
    ],
)
def test_every_right_answer_is_accepted(moves):
    exercise, _, player = sit_at(made(Goal.REACH, REACH))
    assert player.make(*moves, "payoff center1").now.brief.solved is exercise.solved is True


@pytest.mark.parametrize(
    ("move", "said"),
    [("K center2", "no way leads"), ("2 side3", "ended your turn"), (Resign(), "gave")],
)
def test_a_miss_is_told_at_once_and_taking_it_back_does_not_mend_it(move, said):
    exercise, _, player = sit_at(made(Goal.REACH, REACH))
    assert said in player.make(move).now.brief.instruction
    player.client.undo()
    assert (player.now.brief.solved, exercise.solved) == (
        False if move == Resign() else None,
        False,
    )


async def test_after_a_failed_block_the_rival_shows_the_way_that_was_left():
    exercise, table, player = sit_at(made(Goal.BLOCK, BLOCK))
    player.make("Q side1")
    await table.play_bots()
    assert (player.now.brief.solved, exercise.solved, len(player.now.view.center[0])) == (
        False,
        False,
        8,
    )
    assert (
        sit_at(exercise.puzzle)[2]
        .make("6 center1", "7 center1", "8 center1", "Q side1")
        .now.brief.solved
    )


def test_cards_drawn_on_the_way_neither_prove_nor_solve_a_puzzle():
    drawing = "center: 4 - -; hand: 5; sides: 6; payoff: 7 2 2; stock: " + "K " * 12
    assert made(Goal.REACH, drawing + "; payoff: 8 2 2") is None
    exercise, table, player = sit_at(made(Goal.REACH, drawing))
    exercise.start = replace(exercise.start, stock=position(drawing).stock)
    player = Player(Table(table.record, exercise=exercise).sit_at_keyboard()).make("5 center1")
    assert isinstance(player.attempt("K center1"), Objection)
    assert player.make("side1 center1", "payoff center1").now.brief.solved


def test_a_puzzle_holds_no_hidden_card_and_keeps_the_rules_and_seats_that_matter():
    drawing = BLOCK + "; third payoff: T 2; third sides: 9"
    exercise, _, player = sit_at(made(Goal.BLOCK, drawing))
    assert (
        "payoff 8 or payoff 10" in player.make("6 center1", "7 center1").now.brief.instruction
        and exercise.solved is False
    )
    state = position(drawing + "; third sides: 4", king_starts=False)
    puzzle = make(Goal.BLOCK, mover_view(state)).puzzle
    assert (
        puzzle
        == make(Goal.BLOCK, mover_view(reshuffled(state, 0, Random(1)))).puzzle
        == Puzzle.parse(puzzle.text)
    )
    assert (len(position_of(puzzle).players), position_of(puzzle).rules.king_starts) == (3, False)


@pytest.mark.parametrize(
    ("drawing", "best", "played", "goal"),
    [
        (REACH, "5 center1, side1 center1, K center1, payoff center1", "2 side3", Goal.REACH),
        (BLOCK, "6 center1, 7 center1, 8 center1, Q side1", "Q side1", Goal.BLOCK),
        (REACH, "T side3", "2 side3", None),
    ],
)
def test_a_mistake_makes_a_puzzle_only_if_it_missed_a_goal(drawing, best, played, goal):
    def plan(moves):
        later, events = state, []
        for move in moves.split(", "):
            later, happened = attempt(later, move)
            events += happened
        return analysis.plan_of(events)

    state = position(drawing)
    analysis = TurnAnalysis(mover_view(state))
    puzzle = from_mistake(analysis.view, plan(played), plan(best))
    assert (puzzle and puzzle.goal) == goal


def test_own_mistakes_come_first_and_a_missed_puzzle_comes_back_until_it_is_solved(games):
    own = made(Goal.REACH, REACH)
    games.puzzles.add_own([own.text, "from a later version"])
    games.puzzles.add_own([own.text])
    came = []
    for solved in (False, True, True, True, False, True, True, True, True, True, True, True, True):
        entry = Book(games.puzzles.all()).next(None)
        games.puzzles.note_attempt(entry.puzzle.text, solved=solved)
        came.append("own" if entry.puzzle == own else entry.number)
    assert came == ["own", 1, 2, 3, "own", 4, 5, 6, "own", 7, 8, 9, 10]
    book = Book(games.puzzles.all())
    assert (book.score(MINE), book.next("hard").number) == ("1 of 1 solved", 1)
