"""What the new-game screen remembers: who sat down, the preset with its changes, and the terms of play."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from spite_tui.bots.levels import LEVELS
from spite_tui.play.seats import GUEST, Seat, Setup, usual_names
from spite_tui.play.store import StoreError
from spite_tui.rules.house_rules import SEAT_COUNTS, STANDARD, Rules, RuleValue
from spite_tui.rules.outcome import STANDARD_TARGETS
from spite_tui.rules.presets import DEFAULT_PRESET, preset_rules
from spite_tui.storage.games import SavedGames
from spite_tui.storage.settings import Settings
from spite_tui.words.names import clean_name

# A person goes by the usual name until given another.
PERSON = Seat("")
TARGETS = tuple(STANDARD_TARGETS.values())
_NOTES = {False: "new-game", True: "new-hosted-game"}


@dataclass(frozen=True)
class LastChoices:
    seats: tuple[Seat, ...]
    preset: str = DEFAULT_PRESET
    changes: Mapping[str, RuleValue] = field(default_factory=dict)
    target: int | None = None  # of a match
    hints_allowed: bool = True

    @property
    def rules(self) -> Rules:
        return preset_rules(self.preset, len(self.seats), self.changes.items())

    def with_rule(self, key: str, value: RuleValue) -> "LastChoices":
        """The preset's own value is no change, and so goes on following the number of seats."""
        changes = {other: kept for other, kept in self.changes.items() if other != key}
        is_change = value != preset_rules(self.preset, len(self.seats)).by_key()[key]
        return replace(self, changes=changes | {key: value} if is_change else changes)

    def setup(self, own_name: str) -> Setup:
        """The table, with a name for everyone. Its stock may be too small."""
        here = Setup(self.seats).at_keyboard
        usual = dict(zip(here, usual_names(own_name, len(here)), strict=True))
        named = tuple(
            seat._replace(name=seat.name or usual[at]) for at, seat in enumerate(self.seats)
        )
        setup = Setup(named, self.rules, self.hints_allowed)
        return setup.named_for_guests() if setup.hosted else setup

    def keep(self, games: SavedGames, settings: Settings, *, hosting: bool = False) -> None:
        # The table says so if nothing can be saved.
        with suppress(StoreError):
            games.keep_note(
                _NOTES[hosting],
                json.dumps(asdict(self) | {"settings": (settings.name, settings.bot)}),
            )

    @classmethod
    def recall(
        cls, games: SavedGames, settings: Settings, *, hosting: bool = False
    ) -> "LastChoices":
        """The usual choices stand in for a note that is missing or cannot be read."""
        with suppress(StoreError, ValueError, TypeError, LookupError, AttributeError):
            note = json.loads(games.note(_NOTES[hosting]) or "")
            name, bot = note["settings"]
            return _as_settings_changed(
                _read(note) if "seats" in note else _read_1_0(note), name, bot, settings
            )
        return cls(
            (PERSON, GUEST if hosting else Seat.of_bot(settings.bot)), hints_allowed=not hosting
        )


def _read(note: dict[str, Any]) -> LastChoices:
    seats = tuple(Seat(name and clean_name(name), bot, guest) for name, bot, guest in note["seats"])
    if len(seats) not in SEAT_COUNTS or any(seat.bot not in (None, *LEVELS) for seat in seats):
        raise ValueError(f"no table seats {seats}")
    rules = preset_rules(note["preset"], len(seats), note["changes"].items()).by_key()
    if note["target"] not in (None, *TARGETS):
        raise ValueError(f"no match is to {note['target']}")
    changes = {key: rules[key] for key in note["changes"]}
    return LastChoices(seats, note["preset"], changes, note["target"], bool(note["hints_allowed"]))


def _read_1_0(note: dict[str, Any]) -> LastChoices:
    """Release 1.0 kept one opponent and every rule. Hints could be turned off only between friends."""
    own = PERSON if note["name"] == note["settings"][0] else Seat(note["name"])
    other = Seat(note["friend"]) if note["opponent"] == "friend" else Seat.of_bot(note["opponent"])
    changes = {
        key: value for key, value in note["rules"].items() if value != STANDARD.by_key()[key]
    }
    hints = note["hints_allowed"] or other.bot
    return _read(
        note
        | {
            "seats": (own, other),
            "preset": DEFAULT_PRESET,
            "changes": changes,
            "hints_allowed": hints,
        }
    )


def _as_settings_changed(
    choices: LastChoices, name: str, bot: str, settings: Settings
) -> LastChoices:
    """A name or a level changed in the settings since then is the later choice."""
    seats = list(choices.seats)
    if name != settings.name:
        for at in Setup(choices.seats).at_keyboard[:1]:
            seats[at] = PERSON
    if bot != settings.bot:
        seats = [Seat.of_bot(settings.bot) if seat.bot else seat for seat in seats]
    return replace(choices, seats=tuple(seats))
