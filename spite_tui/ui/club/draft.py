"""A new game in a club, as it has been chosen so far."""

from collections.abc import Mapping, Sequence

from spite_tui.play.seats import Seat
from spite_tui.server.club.limits import USUAL_DAYS
from spite_tui.server.club.membership import Membership
from spite_tui.storage.last_choices import PERSON
from spite_tui.ui.menus.draft import Draft, Term
from spite_tui.words.cards import counted

_DAYS = (1, 2, 3, USUAL_DAYS, 14, 30, None)


class ClubDraft(Draft):
    """The member has the first seat, and the other people are members. There must be some."""

    MAY_RENAME = False
    # A deal calls on somebody, so Enter twice must not make one with whoever comes first.
    FIRST_CHOICE = 1

    def __init__(self, membership: Membership) -> None:
        super().__init__(membership.profile.preferences, hosting=True)
        self.days: int | None = USUAL_DAYS
        self._own_name = membership.member.name
        self._members = [Seat(member.name, guest=True) for member in membership.others()]
        # Whoever has left the club, and the nameless guest of a first game, gives way to a member.
        unseated = (member for member in self._members if member not in self.chairs)
        for chair, seat in enumerate(self.chairs):
            if seat and seat.guest and seat not in self._members:
                stand_in = Seat.of_bot(membership.profile.settings.bot)
                self.seat(chair, next(unseated, stand_in))

    @property
    def title(self) -> str:
        return "New game"

    def sitters(self, chair: int) -> Mapping[Seat | None, str]:
        if chair == 0:
            return {PERSON: self._own_name}
        usual = super().sitters(chair)
        members: dict[Seat | None, str] = {seat: seat.name for seat in self._members}
        return {**members, **{seat: usual[seat] for seat in usual if seat is None or seat.bot}}

    def kind_in(self, chair: int) -> Seat | None:
        return self.chairs[chair]

    @property
    def further_terms(self) -> Sequence[Term]:
        labels = {days: counted(days, "day") if days else "No limit" for days in _DAYS}
        return [Term("y", "Time for a turn", labels, self.days, self._pick_days)]

    def _pick_days(self, days: int | None) -> None:
        self.days = days

    @property
    def remarks(self) -> list[str]:
        remarks = super().remarks
        if self.days and self.setup.hosted:
            remarks.append(f"{self.days}-day turns")
        return remarks

    @property
    def seating_objection(self) -> str | None:
        members = [seat for seat in self.choices.seats if seat.guest]
        if not members:
            return "Give a seat to a member. For bots alone, go back to Play the bots."
        twice = [seat.name for seat in members if members.count(seat) > 1]
        return f"{twice[0]} can have only one seat." if twice else None
