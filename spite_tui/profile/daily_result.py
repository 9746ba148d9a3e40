"""How a day's deal went: the player's score, par, the streak, and a line to share."""

from datetime import date
from typing import NamedTuple

from spite_tui.play.game import advance
from spite_tui.play.players import think
from spite_tui.play.record import daily_code
from spite_tui.play.seats import Setup
from spite_tui.rules.deal import deal
from spite_tui.rules.outcome import Ending, Outcome
from spite_tui.rules.presets import DEFAULT_PRESET, preset_of
from spite_tui.rules.view import view
from spite_tui.storage.summary import Summary
from spite_tui.words.cards import counted, listed

PAR_LEVEL = "master"
NO_PAR = "none against an engine"


class Score(NamedTuple):
    """How one seat did."""

    verdict: str  # won, lost, drew or resigned
    points: int
    turns: int

    @classmethod
    def of(cls, outcome: Outcome, seat: int, turns: int) -> "Score":
        if outcome.winner == seat:
            verdict = "won"
        elif outcome.winner is None:
            verdict = "drew"
        elif outcome.ending == Ending.RESIGNED:
            verdict = "resigned"
        else:
            verdict = "lost"
        return cls(verdict, outcome.points, turns)

    @property
    def margin(self) -> str:
        if self.verdict in ("won", "lost"):
            return f"{self.verdict} by {self.points}"
        return self.verdict

    @property
    def lead(self) -> int:
        return self.points if self.verdict == "won" else -self.points

    def __str__(self) -> str:
        turns = counted(self.turns, "turn")
        if self.verdict == "resigned":
            return f"resigned after {turns}"
        return f"{self.margin} in {turns}"


class DailyResult(NamedTuple):
    day: date
    game: Summary | None  # the player's first try at it against bots, which is the one that stands
    streak: int
    par: Score | None = None

    @property
    def deal_code(self) -> str:
        return daily_code(self.day)

    @property
    def score(self) -> Score | None:
        """None until the game is over."""
        game = self.game
        if not (game and game.outcome):
            return None
        return Score.of(game.outcome, game.setup.people[0], game.turn)

    @property
    def awaits_par(self) -> bool:
        """A game against an engine gets none, since finding it would run the engine."""
        return bool(self.game and self.score and not (self.par or self.game.setup.engine_seats))

    @property
    def terms(self) -> str:
        """The opponents, and whatever else bears on the result."""
        assert self.game
        setup = self.game.setup
        bots = listed([seat.bot_in_words for seat in setup.seats if seat.bot_in_words])
        terms = [f"against {bots}"]
        preset = preset_of(setup.rules, len(setup.seats))
        if preset != DEFAULT_PRESET:
            terms.append(f"{preset or 'house'} rules")
        if self.game.hints:
            terms.append(counted(self.game.hints, "hint"))
        if self.game.practice:
            terms.append("as practice")
        return ", ".join(terms)

    @property
    def against_par(self) -> str:
        if not (self.score and self.par):
            return ""
        ahead = self.score.lead - self.par.lead
        if ahead > 0:
            return f"{ahead} better than par"
        if ahead < 0:
            return f"{-ahead} worse than par"
        return "level with par"

    @property
    def line_to_share(self) -> str:
        """It names no card and no player."""
        parts = [f"{self.score} {self.terms}"]
        if self.against_par:
            parts.append(self.against_par)
        if self.streak > 1:
            parts.append(f"{self.streak}-day streak")
        return f"Spite & Malice {self.day}: {', '.join(parts)}"


def play_for_par(deal_code: str, setup: Setup) -> Score:
    """How master does in the person's seat, against the same bots."""
    state = deal(deal_code, setup.rules, len(setup.seats))
    while state.outcome is None:
        level = setup.seats[state.to_move].level or PAR_LEVEL
        state = advance(state, think(level, view(state, state.to_move))).state
    return Score.of(state.outcome, setup.people[0], state.turn)
