"""A saved game as lists show it. There is no room here for the deal code of an unfinished game."""

from datetime import UTC, datetime
from typing import Any, NamedTuple

from spite_tui.play.seats import Match, Setup
from spite_tui.rules.outcome import Ending, Outcome
from spite_tui.words.cards import listed
from spite_tui.words.news import headline


class Summary(NamedTuple):
    """What lists show of one game.

    Of a game that is not `readable`, only the id, the time and the players' names are known.
    """

    id: int
    updated: float
    setup: Setup
    actions: int = 0
    turn: int = 0
    payoff_left: tuple[int, ...] = ()
    resigned: frozenset[int] = frozenset()
    outcome: Outcome | None = None
    deal_code: str | None = None
    match: Match | None = None  # with this game's result, if it has one
    practice: bool = False
    hints: int = 0
    imported: bool = False
    daily: bool = False  # of any day
    person_moved: bool = False
    readable: bool = True
    in_club: bool = False

    @property
    def hosted(self) -> bool:
        return self.setup.hosted

    @property
    def removable(self) -> bool:
        """Whether removing it would hide no result that counts."""
        return self.readable and (
            self.imported or self.practice or not (self.person_moved or self.outcome)
        )

    @property
    def when(self) -> str:
        return self._time.strftime("%Y-%m-%d %H:%M")

    @property
    def _time(self) -> datetime:
        return datetime.fromtimestamp(self.updated, UTC).astimezone()

    @property
    def standing(self) -> str:
        if not self.readable:
            return "cannot be read by this version"
        if self.outcome is None:
            return f"turn {self.turn}, {self._in_order(self.payoff_left, ' v ')} left"
        verdict = headline(self.outcome, self.setup.voice(None))
        if self.outcome.points:
            return f"{verdict} by {self.outcome.points}"
        return verdict

    @property
    def remarks(self) -> str:
        flags = {
            "daily": self.daily,
            "hosted": self.hosted and not self.in_club,
            "practice": self.practice,
            "hints": self.hints,
            "imported": self.imported,
        }
        remarks = [word for word, applies in flags.items() if applies]
        if self.match:
            remarks.insert(0, self.match_score)
        if self.outcome and self.outcome.ending == Ending.RESIGNED:
            names = [self.setup.names[seat] for seat in sorted(self.resigned)]
            remarks.insert(0, f"{listed(names)} resigned")
        return ", ".join(remarks)

    @property
    def match_score(self) -> str:
        assert self.match
        if not any(self.match.points):
            return f"match to {self.match.target}"
        return f"{self._in_order(self.match.points, '-')} in a match to {self.match.target}"

    def _in_order(self, figures: tuple[int, ...], joint: str) -> str:
        """A figure for each seat, in the order of the title."""
        return joint.join(str(figures[seat]) for seat in self.setup.order)

    def as_json(self) -> dict[str, Any]:
        outcome = self.outcome
        match = self.match
        seats = self.setup.seats
        bots = [seat.bot for seat in seats if seat.bot]
        fields = {
            "id": self.id,
            "readable": self.readable,
            "finished": outcome is not None,
            "actions": self.actions,
            "turn": self.turn,
            "updated": self._time.isoformat(timespec="seconds"),
            "names": [seat.name for seat in seats],
            "bot": bots[0] if len(bots) == 1 else None,
            "seats": [
                seat._asdict() | {"resigned": at in self.resigned} for at, seat in enumerate(seats)
            ],
            "rules": self.setup.rules.by_key() if self.readable else {},
            "payoff_left": self.payoff_left,
            "practice": self.practice,
            "hints": self.hints,
            "imported": self.imported,
            "match": match and {"target": match.target, "points": match.points},
        }
        if outcome:
            fields |= {
                "deal": self.deal_code,
                "ending": outcome.ending,
                "winner": outcome.winner,
                "points": outcome.points,
            }
        return fields
