"""A finished game in sentences: its replay with every hand open, and one seat's review."""

from collections.abc import Iterator
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING

from spite_tui.play.background import OnProgress
from spite_tui.play.client import FinishedGame
from spite_tui.rules.reducer import events_of
from spite_tui.rules.view import view
from spite_tui.words import spoken_table
from spite_tui.words.log import deeds, turns

if TYPE_CHECKING:
    from spite_tui.line_mode.reports import SpokenReview

NO_MORE = "There are no more mistakes to tell."


def replay(game: FinishedGame, seat: int) -> Iterator[str]:
    """Each turn, with the hand that it began with."""
    voice = game.setup.voice(seat)
    first_state = {step.state.turn: step.state for step in reversed(game.steps)}
    for turn in turns(events_of(game.steps)):
        hand = spoken_table.hand(view(first_state[turn.number], turn.seat))
        yield f"Turn {turn.number}: {hand} {voice.who(turn.seat)} {deeds(turn, voice)}"


def review(
    game: FinishedGame,
    seat: int,
    folder: Path | None,
    cancel: Event,
    progress: OnProgress,
) -> "SpokenReview":
    # The coach is slow to import, which would delay the first line.
    from spite_tui.coach.review.stored import review_of
    from spite_tui.line_mode.reports import own_review

    return own_review(review_of(game, folder, cancel, progress), seat)
