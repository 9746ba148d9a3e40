"""A finished game in sentences: its replay with every hand open, and one seat's review."""

from threading import Event

from spite_tui.play.finished import FinishedGame
from spite_tui.rules.reducer import events_of
from spite_tui.rules.view import view
from spite_tui.words import spoken_table
from spite_tui.words.log import deeds, turns


def replay(game: FinishedGame, seat: int) -> list[str]:
    """Each turn, with the hand that it began with."""
    voice, began = game.setup.voice(seat), {state.turn: state for state, _ in reversed(game.steps)}
    return [
        f"Turn {at}: {spoken_table.hand(view(began[at], turn.seat))} {voice.who(turn.seat)} {deeds(turn)}"
        for at, turn in enumerate(turns(events_of(game.steps)), 1)
    ]


def review(game: FinishedGame, seat: int, cancel: Event) -> list[str]:
    # The coach needs numpy, which would delay the first line.
    from spite_tui.coach.review import report
    from spite_tui.coach.review.judging import review as reviewed

    found = reviewed(game, cancel)
    player = found.players[seat]
    mistakes = (
        f"Turn {slip.turn}, cost {slip.cost:.1f}. Played: {slip.played.text} Better: {slip.best[0].text} {slip.why}"
        for slip in player.slips
    )
    return [f"Your review: {report.totals(player)}.", report.units(found), *mistakes]
