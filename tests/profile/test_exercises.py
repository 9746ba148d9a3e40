"""Puzzles and the lesson, as they are set and scored."""

import pytest

from spite_tui.coach.puzzles.book import shipped
from spite_tui.coach.puzzles.puzzle import MINE, Puzzle
from spite_tui.profile.answers import Refused
from spite_tui.rules.actions import Resign
from tests.support.profiles import new_profile
from tests.support.tables import Player


@pytest.fixture
def one_of_mine(games):
    first = shipped()[0]
    games.puzzles.add_own([Puzzle(first.goal, MINE, first.position).text])


def sit(puzzle):
    return Player(puzzle.table.sit_at_keyboard())


def solve(puzzle):
    player = sit(puzzle)
    while not player.now.over:
        player.make(player.now.brief.answer[0])
    assert puzzle.solved


def take_hint(puzzle):
    player = sit(puzzle)
    assert player.client.note_hint(player.now.revision) is None


def test_a_puzzle_is_solved_with_its_last_move(games):
    solve(new_profile(games).puzzles.start("easy"))
    assert new_profile(games).puzzles.book().score("easy") == "1 of 80 solved"


def test_a_hint_is_a_miss_at_once_however_the_player_leaves(games):
    take_hint(new_profile(games).puzzles.start("easy"))
    puzzles = new_profile(games).puzzles
    puzzle = puzzles.start("easy")
    came = []
    for _ in range(4):
        came.append(puzzle.entry.number)
        solve(puzzle)
        puzzle = puzzles.next(puzzle)
    assert came == [2, 3, 4, 1]
    assert puzzles.book().score("easy") == "4 of 80 solved"


@pytest.mark.usefixtures("one_of_mine")
def test_coming_straight_back_to_the_only_puzzle_of_a_set_does_not_count(games):
    take_hint(new_profile(games).puzzles.start(MINE))
    puzzles = new_profile(games).puzzles
    puzzle = puzzles.start(MINE)
    solve(puzzle)
    assert not puzzles.is_solved(puzzle)
    came = []
    for _ in range(4):
        puzzle = puzzles.next(puzzle)
        came.append(puzzle.entry.in_set)
        solve(puzzle)
    assert came == ["easy", "easy", "easy", MINE]
    assert puzzles.is_solved(puzzle)


def test_a_second_go_does_not_count_and_a_skipped_puzzle_waits(games):
    puzzles = new_profile(games).puzzles
    missed = puzzles.start(None)
    sit(missed).make(Resign())
    again = puzzles.again(missed)
    solve(again)
    assert not puzzles.is_solved(again)
    assert puzzles.next(puzzles.next(again)).entry.number == 3


def test_a_set_with_no_puzzle_is_refused(games):
    assert isinstance(new_profile(games).puzzles.start(MINE), Refused)


def test_the_answer_of_a_puzzle_solves_it(games):
    puzzle = new_profile(games).puzzles.start("hard")
    player = sit(puzzle).make(*(move for _, move in puzzle.answer()))
    if not player.now.over:
        player.make(*player.now.brief.answer)
    assert puzzle.solved


async def test_finishing_the_lesson_ends_being_a_newcomer(games):
    profile = new_profile(games)
    table = profile.lesson.open()
    player = Player(table.sit_at_keyboard())
    while not player.now.over:
        assert profile.overview().newcomer
        player.make(*player.now.brief.answer)
        await table.play_bots()
    assert not profile.overview().newcomer
