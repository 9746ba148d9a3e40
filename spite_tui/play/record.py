"""What is kept of a game: who plays, the deal code and the actions. Everything else follows."""

import secrets
from contextlib import suppress
from datetime import date

from msgspec import Struct, field
from msgspec.structs import replace

from spite_tui.play.seats import Match, NamedEngine, Seat, Setup
from spite_tui.rules.actions import Action
from spite_tui.rules.outcome import Outcome
from spite_tui.words.deal_codes import without_secret
from spite_tui.words.names import YOU


def secret_code() -> str:
    return "-".join(secrets.token_hex(2) for _ in range(4))


def daily_code(day: date | None = None) -> str:
    """The deal code of that day, or of today by this machine's own date."""
    return f"daily {day or date.today()}"


def day_of(deal_code: str) -> date | None:
    """The day whose deal that is. A typed code may look like a day's and be none."""
    # Lists ask this of every game, and an exception is slow.
    if not deal_code.startswith("daily "):
        return None
    with suppress(ValueError):
        public = without_secret(deal_code)
        day = date.fromisoformat(public.removeprefix("daily "))
        if public == daily_code(day):
            return day
    return None


class Record(Struct, frozen=True):
    setup: Setup
    deal_code: str = field(default_factory=secret_code)
    actions: tuple[Action, ...] = ()
    match: Match | None = None  # as it stood when this game was dealt
    practice: bool = False
    hints: int = 0
    # Where a hint was given, and where an undo went back to, as counts of the actions before.
    hinted: frozenset[int] = frozenset()
    undone: frozenset[int] = frozenset()
    imported: bool = False
    series_id: str | None = None  # which a hosted game shares with its rematches
    deal_chosen: bool = False  # by the host
    # The commands are saved, but never exported. That the player agreed to them is not saved.
    engines: tuple[NamedEngine, ...] = ()
    may_run_engines: bool = False
    # The store gives these. The revision counts changes to the actions, undo included.
    id: int | None = None
    revision: int = 0

    def with_hint(self) -> "Record":
        return replace(self, hints=self.hints + 1, hinted=self.hinted | {len(self.actions)})

    def taken_back_to(self, actions: int) -> "Record":
        """Only its first actions. Notes on the later ones move to where the game now stands."""
        hinted = frozenset(min(at, actions) for at in self.hinted)
        undone = frozenset(min(at, actions) for at in self.undone)
        return replace(
            self, actions=self.actions[:actions], hinted=hinted, undone=undone | {actions}
        )

    def match_goes_on(self, outcome: Outcome | None) -> bool:
        """Whether the game is one of a match that is undecided even with that outcome."""
        return self.match is not None and self.match.after(outcome).winner is None

    def rematch(self, outcome: Outcome) -> "Record":
        """A new deal: the match's next game, or else a fresh start on the same terms."""
        match = self.match and self.match.after(outcome)
        if match and match.winner is not None:
            match = Match(match.target, match.seats)
        return Record(
            self.setup,
            match=match,
            series_id=self.series_id,
            engines=self.engines,
            may_run_engines=self.may_run_engines,
        )

    def again(self, *, other_seat: bool = False, actions: int = 0) -> "Record":
        """The same deal as a practice game at this keyboard, with its first actions made.

        Where only bots played, the player takes the first seat.
        """
        seats = [seat._replace(guest=False) for seat in self.setup.seats]
        if not self.setup.people:
            seats[0] = Seat(YOU)
        setup = replace(self.setup, seats=tuple(seats))
        return Record(
            setup.rotated() if other_seat else setup,
            self.deal_code,
            self.actions[:actions],
            practice=True,
            engines=self.engines,
            may_run_engines=self.may_run_engines,
        )
