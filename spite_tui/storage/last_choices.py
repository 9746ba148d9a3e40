"""What the new-game screen remembers."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, replace

from spite_tui.play.record import Match, Record, Setup, seat_names
from spite_tui.play.store import StoreError
from spite_tui.rules.house_rules import STANDARD, Rules
from spite_tui.storage.games import SavedGames
from spite_tui.storage.settings import Settings

FRIEND = "friend"
_NOTE = "new-game"


@dataclass(frozen=True)
class LastChoices:
    opponent: str
    name: str
    friend: str
    hints_allowed: bool = True
    target: int | None = None
    rules: Rules = STANDARD

    @classmethod
    def recall(cls, games: SavedGames, settings: Settings) -> "LastChoices":
        fresh = cls(settings.bot, settings.name, seat_names(settings.name)[1])
        try:
            kept = json.loads(games.note(_NOTE) or "null")
        except StoreError:
            return fresh
        if kept is None:
            return fresh
        name, bot = kept.pop("settings")
        choices = cls(**kept | {"rules": STANDARD.with_keys(kept["rules"].items())})
        # A setting changed since then is the later choice.
        return replace(
            choices,
            name=choices.name if name == settings.name else settings.name,
            opponent=choices.opponent if bot == settings.bot else settings.bot,
        )

    def keep(self, games: SavedGames, settings: Settings) -> None:
        note = asdict(self) | {"rules": self.rules.by_key(), "settings": (settings.name, settings.bot)}
        # The table says so if nothing can be saved.
        with suppress(StoreError):
            games.keep_note(_NOTE, json.dumps(note))

    @property
    def own_name(self) -> str:
        return seat_names(self.name)[0] if self.opponent == FRIEND else self.name

    def record(self) -> Record:
        if self.opponent == FRIEND:
            setup = Setup.hot_seat(self.own_name, self.friend, self.rules, hints_allowed=self.hints_allowed)
        else:
            setup = Setup.against(self.opponent, self.name, self.rules)
        return Record(setup, match=Match(self.target) if self.target else None)
