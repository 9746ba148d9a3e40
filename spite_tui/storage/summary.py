"""A saved game as lists show it. There is no room here for the deal code of an unfinished game."""

from datetime import datetime
from typing import Any, NamedTuple

from spite_tui.play.record import Match, Setup
from spite_tui.rules.outcome import Ending, Outcome
from spite_tui.words.names import Voice
from spite_tui.words.news import headline


class Summary(NamedTuple):
    id: int
    updated: float
    setup: Setup
    actions: int
    turn: int
    payoff_left: tuple[int, int]
    outcome: Outcome | None
    deal_code: str | None
    match: Match | None  # with this game's result, if it has one
    practice: bool
    hints: int
    imported: bool

    @property
    def when(self) -> str:
        return datetime.fromtimestamp(self.updated).strftime("%Y-%m-%d %H:%M")

    @property
    def standing(self) -> str:
        if self.outcome is None:
            return f"turn {self.turn}, {self._both(self.payoff_left, ' v ')} left"
        margin = f" by {self.outcome.points}" if self.outcome.points else ""
        return headline(self.outcome, Voice(self.setup.names)) + margin

    @property
    def remarks(self) -> str:
        resigned = self.outcome is not None and self.outcome.ending == Ending.RESIGNED
        flags = {"resigned": resigned, "practice": self.practice, "hints": self.hints, "imported": self.imported}
        match = [f"match {self._both(self.match.points, '-')} to {self.match.target}"] if self.match else []
        return ", ".join(match + [word for word, applies in flags.items() if applies])

    def _both(self, figures: tuple[int, int], joint: str) -> str:
        """In the order of the title, where a person comes before a bot."""
        first = self.setup.human or 0
        return f"{figures[first]}{joint}{figures[1 - first]}"

    def as_json(self) -> dict[str, Any]:
        outcome, match = self.outcome, self.match
        return {
            "id": self.id,
            "finished": outcome is not None,
            "actions": self.actions,
            "turn": self.turn,
            "updated": datetime.fromtimestamp(self.updated).astimezone().isoformat(timespec="seconds"),
            "names": self.setup.names,
            "bot": self.setup.bot,
            "rules": self.setup.rules.by_key(),
            "payoff_left": self.payoff_left,
            "practice": self.practice,
            "hints": self.hints,
            "imported": self.imported,
            "match": match and {"target": match.target, "points": match.points},
        } | (
            {"deal": self.deal_code, "ending": outcome.ending, "winner": outcome.winner, "points": outcome.points}
            if outcome
            else {}
        )
