"""Today's deal as an event: your result, par, your streak of days, and a line to share."""

import json
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

from spite_tui.bots.levels import choose
from spite_tui.play.history import advance
from spite_tui.play.record import daily_code
from spite_tui.play.seats import Setup
from spite_tui.play.store import StoreError
from spite_tui.rules.deal import deal
from spite_tui.rules.outcome import Ending, Outcome
from spite_tui.rules.presets import DEFAULT_PRESET, preset_of
from spite_tui.rules.view import view
from spite_tui.storage.games import SavedGames
from spite_tui.storage.summary import Summary
from spite_tui.words.cards import counted, listed

PAR_LEVEL = "master"
_NOTE = "daily-par"
_DAY = timedelta(days=1)


class Score(NamedTuple):
    """How one seat did."""

    verdict: str  # won, lost, drew or resigned
    points: int
    turns: int

    @classmethod
    def of(cls, outcome: Outcome, seat: int, turns: int) -> "Score":
        if outcome.winner in (seat, None):
            return cls("won" if outcome.winner == seat else "drew", outcome.points, turns)
        return cls(
            "resigned" if outcome.ending == Ending.RESIGNED else "lost", outcome.points, turns
        )

    @property
    def margin(self) -> str:
        return (
            f"{self.verdict} by {self.points}" if self.verdict in ("won", "lost") else self.verdict
        )

    @property
    def lead(self) -> int:
        return self.points if self.verdict == "won" else -self.points

    def __str__(self) -> str:
        return f"{self.margin} {'after' if self.verdict == 'resigned' else 'in'} {counted(self.turns, 'turn')}"


class Today(NamedTuple):
    deal_code: str
    game: Summary | None  # your first try at it against bots, which is the one that stands
    streak: int
    par: Score | None = None

    @classmethod
    def read(cls, games: SavedGames) -> "Today":
        code = daily_code()
        game = min(filter(_is_own, games.of_deal(code)), key=lambda game: game.id, default=None)
        today = cls(code, game, streak(games.finished_dailies(), _day(code)))
        with suppress(ValueError, TypeError):
            kept_for, par = json.loads(games.note(_NOTE) or "")
            if game and kept_for == [code, game.id]:
                return today._replace(par=Score(*par))
        return today

    @property
    def day(self) -> date:
        return _day(self.deal_code)

    @property
    def score(self) -> Score | None:
        """None until the game is over."""
        game = self.game
        return (
            Score.of(game.outcome, game.setup.people[0], game.turn)
            if game and game.outcome
            else None
        )

    @property
    def terms(self) -> str:
        """The opponents, and whatever else bears on the result."""
        assert self.game
        setup = self.game.setup
        preset = preset_of(setup.rules, len(setup.seats))
        marks = {
            f"{preset or 'house'} rules": preset != DEFAULT_PRESET,
            counted(self.game.hints, "hint"): self.game.hints,
            "as practice": self.game.practice,
        }
        bots = listed([seat.bot for seat in setup.seats if seat.bot])
        return ", ".join([f"against {bots}", *(mark for mark, applies in marks.items() if applies)])

    @property
    def against_par(self) -> str:
        if not (self.score and self.par):
            return ""
        ahead = self.score.lead - self.par.lead
        return (
            f"{abs(ahead)} {'better' if ahead > 0 else 'worse'} than par"
            if ahead
            else "level with par"
        )

    @property
    def line_to_share(self) -> str:
        """It names no card and no player."""
        parts = (
            f"{self.score} {self.terms}",
            self.against_par,
            f"{self.streak}-day streak" if self.streak > 1 else "",
        )
        return f"Spite & Malice {self.day}: {', '.join(filter(None, parts))}"

    def keep_par(self, games: SavedGames) -> bool:
        """Returns whether it could be saved."""
        assert self.game
        with suppress(StoreError):
            games.keep_note(_NOTE, json.dumps([[self.deal_code, self.game.id], self.par]))
            return True
        return False


def play_for_par(deal_code: str, setup: Setup) -> Score:
    """How master does in the person's seat, against the same bots."""
    state = deal(deal_code, setup.rules, len(setup.seats))
    while state.outcome is None:
        level = setup.seats[state.to_move].bot or PAR_LEVEL
        state = advance(state, choose(level, view(state, state.to_move))).state
    return Score.of(state.outcome, setup.people[0], state.turn)


def streak(finished: Iterable[Summary], today: date) -> int:
    """Days in a row, up to today or yesterday, whose deal was finished on the day or the one after."""
    days = set()
    for game in filter(_is_own, finished):
        # A typed deal code may look like a day's and be no date.
        with suppress(ValueError):
            day = _day(game.deal_code or "")
            if (datetime.fromtimestamp(game.updated, UTC).date() - day).days in (0, 1):
                days.add(day)
    last, run = today if today in days else today - _DAY, 0
    while last - run * _DAY in days:
        run += 1
    return run


def _is_own(game: Summary) -> bool:
    return game.readable and not (game.imported or game.hosted) and game.setup.solo is not None


def _day(deal_code: str) -> date:
    return date.fromisoformat(deal_code.removeprefix("daily "))
