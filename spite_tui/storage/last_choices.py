"""What the new-game screen remembers: who sat down, the preset with its changes, and the terms."""

from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from spite_tui.bots.roster import LEVELS
from spite_tui.play.seats import GUEST, Seat, Setup, usual_names
from spite_tui.play.store import StoreError
from spite_tui.rules.house_rules import SEAT_COUNTS, STANDARD, RuleValue, parse_rule
from spite_tui.rules.outcome import STANDARD_TARGETS
from spite_tui.rules.presets import DEFAULT_PRESET, Presets, RuleChanges
from spite_tui.storage.games import SavedGames
from spite_tui.storage.settings import Settings
from spite_tui.words.names import clean_name

# A person goes by the usual name until given another.
PERSON = Seat("")
TARGETS = tuple(STANDARD_TARGETS.values())
_NOTE_KEYS = {False: "new-game", True: "new-hosted-game"}


class _Note(msgspec.Struct):
    seats: tuple[tuple[str, str | None, bool], ...]
    preset: str
    changes: dict[str, RuleValue]
    target: int | None
    hints_allowed: bool
    settings: tuple[str, str]  # the player's name and the usual level, as they then were


class _FirstNote(msgspec.Struct):
    """As release 1.0 stored it, with one opponent and every rule."""

    name: str
    opponent: str
    friend: str
    rules: dict[str, RuleValue]
    target: int | None
    hints_allowed: bool
    settings: tuple[str, str]

    def upgraded(self) -> _Note:
        own = PERSON if self.name == self.settings[0] else Seat(self.name)
        other = Seat(self.friend) if self.opponent == "friend" else Seat.of_bot(self.opponent)
        return _Note(
            seats=(own, other),
            preset=DEFAULT_PRESET,
            changes=STANDARD.with_keys(self.rules.items()).differences(STANDARD),
            target=self.target,
            # Hints could be turned off only between friends.
            hints_allowed=self.hints_allowed or other.bot is not None,
            settings=self.settings,
        )


class LastChoices(Struct, frozen=True):
    seats: tuple[Seat, ...]
    preset: str = DEFAULT_PRESET
    changes: RuleChanges = field(default_factory=dict)
    target: int | None = None  # of a match, before it is scaled to the scoring
    hints_allowed: bool = True

    def setup(self, settings: Settings) -> Setup:
        """The table, with a name for everyone. Its stock may be too small."""
        here = Setup(self.seats).at_keyboard
        usual = dict(zip(here, usual_names(settings.name, len(here)), strict=True))
        named = tuple(
            seat._replace(name=seat.name or usual[at]) for at, seat in enumerate(self.seats)
        )
        rules = settings.presets.rules(self.preset, len(named), self.changes.items())
        setup = Setup(named, rules, self.hints_allowed)
        return setup.named_for_guests() if setup.hosted else setup

    def keep(self, games: SavedGames, settings: Settings, *, hosting: bool = False) -> None:
        note = _Note(
            seats=self.seats,
            preset=self.preset,
            changes=dict(self.changes),
            target=self.target,
            hints_allowed=self.hints_allowed,
            settings=(settings.name, settings.bot),
        )
        # The table says so if nothing can be saved.
        with suppress(StoreError):
            games.keep_note(_NOTE_KEYS[hosting], msgspec.json.encode(note).decode())

    @classmethod
    def recall(
        cls, games: SavedGames, settings: Settings, *, hosting: bool = False
    ) -> "LastChoices":
        """The usual choices stand in for a note that is missing or cannot be read."""
        with suppress(StoreError, ValueError, TypeError):
            note = _decode(games.note(_NOTE_KEYS[hosting]) or "")
            return _following_settings(_read(note, settings.presets), note, settings)
        opponent = GUEST if hosting else Seat.of_bot(settings.bot)
        return cls((PERSON, opponent), hints_allowed=not hosting)


def _decode(text: str) -> _Note:
    fields = msgspec.json.decode(text, type=dict[str, Any])
    if "seats" in fields:
        return msgspec.convert(fields, _Note)
    return msgspec.convert(fields, _FirstNote).upgraded()


def _read(note: _Note, presets: Presets) -> LastChoices:
    seats = tuple(Seat(name and clean_name(name), bot, guest) for name, bot, guest in note.seats)
    if len(seats) not in SEAT_COUNTS or any(seat.bot not in (None, *LEVELS) for seat in seats):
        raise ValueError(f"no table seats {seats}")
    if note.target not in (None, *TARGETS):
        raise ValueError(f"no match is to {note.target}")
    choices = LastChoices(seats, target=note.target, hints_allowed=note.hints_allowed)
    preset = presets.find(note.preset)
    if preset is None:
        # It has been taken out of the settings since.
        return choices
    changes = dict(parse_rule(key, value) for key, value in note.changes.items())
    return replace(choices, preset=preset, changes=changes)


def _following_settings(choices: LastChoices, note: _Note, settings: Settings) -> LastChoices:
    """A name or a level changed in the settings since the note is the later choice."""
    name, bot = note.settings
    seats = list(choices.seats)
    if name != settings.name:
        for at in Setup(choices.seats).at_keyboard[:1]:
            seats[at] = PERSON
    if bot != settings.bot:
        seats = [Seat.of_bot(settings.bot) if seat.bot else seat for seat in seats]
    return replace(choices, seats=tuple(seats))
