"""A new game out of the words after `new`."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from spite_tui.bots.roster import LEVELS
from spite_tui.line_mode.moves import BadLineError
from spite_tui.play.record import Record
from spite_tui.play.seats import LARGEST_TARGET, Match, Seat, Setup
from spite_tui.rules.deal import clean_deal_code
from spite_tui.rules.house_rules import SEAT_COUNTS
from spite_tui.rules.presets import DEFAULT_PRESET, Presets
from spite_tui.storage.settings import Settings
from spite_tui.words.cards import listed

_DEAL = re.compile(r"(?:^|\s)deal\b", re.IGNORECASE)
_COMMAND_WORDS = frozenset((*LEVELS, "match", "deal"))


def read_new_game(typed: str, settings: Settings, members: Sequence[Seat] | None = None) -> Record:
    """Levels, a preset and `match POINTS` in any order, and last `deal CODE`. Each is optional.

    In a club, `members` are those who were named, if any. Raises BadLineError or BadRuleError.
    """
    own, rest = _take_own_preset(typed, settings.presets)
    terms, *deal = _DEAL.split(rest, maxsplit=1)
    words = terms.lower().split()
    target = _take_target(words)
    levels = [word for word in words if word in LEVELS]
    others = [*(members or ()), *map(Seat.of_bot, levels)] or [Seat.of_bot(settings.bot)]
    seats = (Seat(settings.name), *others)
    if len(seats) not in SEAT_COUNTS:
        kind = "others" if members else "bots"
        raise BadLineError(f"A table has room for {max(SEAT_COUNTS) - 1} {kind} at most.")
    preset = " ".join(own + [word for word in words if word not in LEVELS]) or DEFAULT_PRESET
    if not settings.presets.find(preset):
        kinds = "level" if members is None else "member, level"
        raise BadLineError(
            f"There is no {kinds} or preset {preset}. The levels are {listed(list(LEVELS))}. "
            f"The presets are {listed(settings.presets.names)}."
        )
    rules = settings.presets.rules(preset, len(seats)).checked(len(seats))
    record = Record(Setup(seats, rules), match=Match(target, len(seats)) if target else None)
    if not deal:
        return record
    if not deal[0].strip():
        raise BadLineError("After deal, type its code: any text.")
    return replace(record, deal_code=clean_deal_code(deal[0]))


def _take_own_preset(typed: str, presets: Presets) -> tuple[list[str], str]:
    """Take out a preset whose name has a word of the command in it, such as "Dad's deal".

    Returns the words of its name, if one was typed, and the rest of the line.
    """
    for name in sorted(presets.own, key=len, reverse=True):
        words = re.split(r"\W+", name.lower())
        if name.lower() in _COMMAND_WORDS or _COMMAND_WORDS.isdisjoint(words):
            continue
        spaced = r"\s+".join(map(re.escape, name.split()))
        found = re.search(rf"(?<!\S){spaced}(?!\S)", typed, re.IGNORECASE)
        if found and not _DEAL.search(typed[: found.start()]):
            return name.split(), typed[: found.start()] + typed[found.end() :]
    return [], typed


def _take_target(words: list[str]) -> int | None:
    """Remove `match POINTS` from the words."""
    if "match" not in words:
        return None
    at = words.index("match")
    points = "".join(words[at + 1 : at + 2])
    if not (points.isdecimal() and 1 <= int(points) <= LARGEST_TARGET):
        raise BadLineError(f"After match, type its points, from 1 to {LARGEST_TARGET}.")
    del words[at : at + 2]
    return int(points)
