"""`spite stats` and `spite puzzles`."""

import json
import subprocess
import sys

import pytest

from spite_tui.coach.puzzles.attempt import Attempt
from spite_tui.coach.puzzles.book import Book
from spite_tui.play.game import advance
from spite_tui.rules.notation import format_action
from spite_tui.rules.presets import preset_rules
from spite_tui.rules.reducer import Step
from tests.support.playouts import bot_game, stored


def answer_to(entry):
    attempt, lines = Attempt(entry.puzzle, entry.title), []
    steps = [Step(attempt.start, ())]
    while (brief := attempt.brief(steps)).solved is None:
        lines.append(format_action(brief.answer[0]))
        steps.append(advance(steps[-1].state, brief.answer[0]))
    return lines


def test_stats_give_the_rating_that_the_review_does_and_the_mistakes_become_puzzles(spite, games):
    assert json.loads(spite("stats", "--json"))["rating"] is None
    assert "None of your mistakes" in spite("puzzles", "mine", "--plain", status=1)
    stored(games, bot_game("review", ("beginner", "casual"), preset_rules("standard", 2)))
    rating = json.loads(spite("stats", "--json"))["rating"]
    assert rating["rating"] == json.loads(spite("review", 1, "--json"))["players"][0]["rating"]
    assert f"Rating     {rating['rating']}, nearest to {rating['plays_like']}" in (
        said := spite("stats")
    )
    assert f"Play next  {rating['play_next'].capitalize()}" in said
    assert "Your own mistake 1" in by_lines("mine")


def by_lines(in_set, *lines):
    command = [sys.executable, "-m", "spite_tui", "puzzles", in_set, "--plain"]
    done = subprocess.run(
        command, input="\n".join(lines), capture_output=True, text=True, timeout=60, check=False
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_puzzles_are_played_by_lines_one_after_another(games):
    first, second, *_ = Book({}).entries("medium")
    said = by_lines("medium", *answer_to(first), "next", "resign", "yes", "next", "quit")
    assert all(f"Medium puzzle {number}" in said for number in (1, 2, 3))
    assert said.count("Type help") == 1
    assert "Solved." in said and "That one will come back. Puzzles: 1 of " in said
    assert {text: result.solved for text, result in games.puzzles.all().items()} == {
        first.puzzle.text: True,
        second.puzzle.text: False,
    }


@pytest.mark.parametrize(
    ("arguments", "status", "cause"), [((), 1, "needs a terminal"), (("tricky",), 2, "easy")]
)
def test_puzzles_that_cannot_be_set_get_one_clear_line(spite, arguments, status, cause):
    assert cause in spite("puzzles", *arguments, status=status)
