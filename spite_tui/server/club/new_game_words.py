"""A game in a club, out of the words after `new`."""

from msgspec.structs import replace

from spite_tui.line_mode.menu.new_game import read_new_game
from spite_tui.line_mode.moves import BadLineError
from spite_tui.play.record import Record
from spite_tui.play.seats import Seat
from spite_tui.server.club.limits import MOST_DAYS, USUAL_DAYS
from spite_tui.server.club.membership import Membership
from spite_tui.storage.club.members import Member


def read_club_game(typed: str, membership: Membership) -> tuple[Record, int | None]:
    """The game, and its limit in days for each turn.

    It takes members' names, `hints` and `days N`, and is otherwise as `read_new_game`.
    """
    words = typed.split()
    members: list[Member] = []
    usual_words: list[str] = []
    hints = False
    days: int | None = USUAL_DAYS
    while words:
        if member := _take_member(words, membership):
            members.append(member)
            continue
        word = words.pop(0)
        match word.lower().removesuffix(","):
            case "deal":
                break
            case "hints":
                hints = True
            case "days":
                days = _take_days(words)
            case "and" | "with" | "":
                pass
            case usual:
                usual_words.append(usual)
    else:
        return _record(usual_words, members, membership, hints=hints), days
    # The code is taken as typed, since its spaces are a part of it.
    code = typed.split(maxsplit=len(typed.split()) - len(words))[-1] if words else ""
    record = _record([*usual_words, "deal", code], members, membership, hints=hints)
    return replace(record, deal_chosen=bool(members)), days


def _record(
    words: list[str], members: list[Member], membership: Membership, *, hints: bool
) -> Record:
    guests = [Seat(member.name, guest=True) for member in members]
    record = read_new_game(" ".join(words), membership.profile.settings, guests)
    return replace(record, setup=replace(record.setup, hints_allowed=hints or not members))


def _take_member(words: list[str], membership: Membership) -> Member | None:
    """Remove the longest name that the words begin with."""
    for length in range(len(words), 0, -1):
        name = " ".join(words[:length])
        if member := membership.member_named(name) or membership.member_named(name.rstrip(",")):
            del words[:length]
            return member
    return None


def _take_days(words: list[str]) -> int | None:
    number = words.pop(0) if words else ""
    if not (number.isdecimal() and int(number) <= MOST_DAYS):
        raise BadLineError(f"After days, type a number up to {MOST_DAYS}, or 0 for no limit.")
    return int(number) or None
