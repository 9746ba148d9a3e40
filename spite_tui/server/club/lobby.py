"""What a member lands on: their games with other members, and what those ask of them."""

from math import ceil

from msgspec import Struct

from spite_tui.rules.presets import NO_PRESET, Presets
from spite_tui.storage.club.members import MemberNotice
from spite_tui.storage.club.shared_games import SECONDS_IN_A_DAY
from spite_tui.storage.club.tables import Place
from spite_tui.storage.summary import Summary
from spite_tui.words.cards import counted, listed
from spite_tui.words.names import in_a_sentence
from spite_tui.words.news import headline

_NAMES_SHOWN = 8


class Entry(Struct, frozen=True):
    """One of a member's tables, as it stands `now`."""

    place: Place
    game: Summary
    mover: str | None  # the name of the member whose turn it is
    now: float

    @property
    def opponents(self) -> str:
        names = self.game.setup.names
        others = [name for seat, name in enumerate(names) if seat != self.place.seat]
        return listed(others)

    @property
    def may_claim(self) -> bool:
        return self.place.may_claim(self.now)

    @property
    def has_news(self) -> bool:
        return bool(self.place.result_unseen or self.place.unread)

    @property
    def rank(self) -> int:
        """Own turns come first, then what has not been seen, and last what only waits."""
        if self.place.is_own_turn:
            return 0
        if self.has_news:
            return 1
        return 2 if self.may_claim or not self.place.under_way else 3

    @property
    def state(self) -> str:
        """Whose turn it is, or how the game ended."""
        game = self.game
        if game.outcome:
            return headline(game.outcome, game.setup.voice(self.place.seat))
        if self.place.is_own_turn:
            return "Your turn"
        return f"{self.mover}'s turn" if self.mover else "A bot's turn"

    @property
    def remarks(self) -> list[str]:
        place = self.place
        remarks = []
        if place.may_decline:
            remarks.append("new")
        if place.result_unseen:
            remarks.append("a result to see")
        if place.unread:
            remarks.append(f"{place.unread} unread")
        if time_left := self._time_left:
            remarks.append(time_left)
        if self.game.match and place.goes_on and not place.under_way:
            remarks.append("the match's next game waits")
        return remarks

    def describe(self, presets: Presets) -> str:
        """What someone who is deciding whether to play should know."""
        game = self.game
        setup = game.setup
        terms = [f"Rules: {presets.name_of(setup.rules, len(setup.seats)) or NO_PRESET}"]
        if game.match:
            terms.append(f"a match to {game.match.target}")
        terms.append("with hints" if setup.hints_allowed else "no hints")
        days = self.place.days
        terms.append(f"{counted(days, 'day')} for each turn" if days else "no limit for a turn")
        return f"{setup.title}. {', '.join(terms)}. {self.state}."

    @property
    def _time_left(self) -> str:
        deadline = self.place.deadline
        if deadline is None:
            return ""
        if self.may_claim:
            return "overdue: you can claim it"
        if self.now > deadline:
            return "overdue"
        return f"{counted(ceil((deadline - self.now) / SECONDS_IN_A_DAY), 'day')} left"


class Lobby(Struct, frozen=True):
    entries: list[Entry]  # the most pressing first
    notices: list[MemberNotice]

    @property
    def own_turns(self) -> list[Entry]:
        """The one that has waited longest is first."""
        return [entry for entry in self.entries if entry.place.is_own_turn]


def who_is_here(others: list[str], *, in_full: bool = False) -> str:
    if not others:
        return "Nobody else is here."
    names = others if in_full else list(map(in_a_sentence, others))
    if len(names) > _NAMES_SHOWN and not in_full:
        rest = len(names) - _NAMES_SHOWN + 1
        names = [*names[: _NAMES_SHOWN - 1], f"{rest} others"]
    return f"{listed(names)} {'is' if len(others) == 1 else 'are'} here."
