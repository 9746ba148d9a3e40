"""A new game as it has been chosen so far. It outlives the screens that change it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from spite_tui.bots.roster import LEVELS
from spite_tui.play.record import Record, secret_code
from spite_tui.play.seats import GUEST, LARGEST_TARGET, Match, Seat, Setup
from spite_tui.profile.preferences import Preferences
from spite_tui.rules.house_rules import LEAST_STOCK_PER_SEAT, SEAT_COUNTS, Rules, RuleValue
from spite_tui.rules.outcome import scaled_target
from spite_tui.rules.presets import DEFAULT_PRESET, Presets, standard
from spite_tui.storage.last_choices import PERSON
from spite_tui.words.cards import counted


class Term(NamedTuple):
    """One more thing to choose, with its letter key."""

    key: str
    title: str
    labels: Mapping[Any, str]
    value: object
    pick: Callable[[Any], object]


class Draft:
    """With `hosting`, a seat can be a guest's, and one must be. Such choices are kept apart."""

    MAY_RENAME = True
    # The chair at which the cursor starts, if not at Deal.
    FIRST_CHOICE: int | None = None

    def __init__(self, preferences: Preferences, *, hosting: bool = False) -> None:
        self._preferences = preferences
        self.hosting = hosting
        self.choices = preferences.last_choices(hosting=hosting)
        self.deal_code = ""
        # An empty chair may stand between two taken ones.
        self.chairs: list[Seat | None] = list(self.choices.seats)
        while len(self.chairs) < max(SEAT_COUNTS):
            self.chairs.append(None)

    def choose(self, **changes: Any) -> None:
        self.choices = replace(self.choices, **changes)

    @property
    def title(self) -> str:
        return "Host a game" if self.hosting else "New game"

    @property
    def further_terms(self) -> Sequence[Term]:
        return ()

    @property
    def remarks(self) -> list[str]:
        """The terms that are worth a word beside Deal."""
        remarks = []
        if not self.choices.hints_allowed:
            remarks.append("no hints")
        if self.deal_code:
            remarks.append("your deal code")
        return remarks

    # Who sits down

    def sitters(self, chair: int) -> Mapping[Seat | None, str]:
        """The kinds of player who can take that chair, with their labels."""
        labels: dict[Seat | None, str] = {PERSON: "Person"}
        if self.hosting:
            labels[GUEST] = "Guest"
        labels |= {Seat.of_bot(level): f"{level.capitalize()} bot" for level in LEVELS}
        if chair >= min(SEAT_COUNTS):
            labels[None] = "Nobody"
        return labels

    def kind_in(self, chair: int) -> Seat | None:
        """Which of the `sitters` is in that chair."""
        seat = self.chairs[chair]
        if seat is None:
            return None
        if seat.bot:
            return Seat.of_bot(seat.bot)
        return GUEST if seat.guest else PERSON

    @property
    def setup(self) -> Setup:
        return self.choices.setup(self._preferences.settings)

    @property
    def seats(self) -> int:
        return len(self.choices.seats)

    def seat(self, chair: int, sitter: Seat | None) -> None:
        self.chairs[chair] = sitter
        self.choose(seats=tuple(filter(None, self.chairs)))

    def sitter(self, chair: int) -> Seat | None:
        """Who is in that chair, under the name that they will have at the table."""
        if self.chairs[chair] is None:
            return None
        taken_before = [other for other in self.chairs[:chair] if other]
        return self.setup.seats[len(taken_before)]

    # The rules

    @property
    def presets(self) -> Presets:
        return self._preferences.settings.presets

    @property
    def rules(self) -> Rules:
        return self.setup.rules

    @property
    def preset_rules(self) -> Rules:
        """The rules without the changes to single ones."""
        return self.presets.rules(self.choices.preset, self.seats)

    def pick_preset(self, preset: str) -> None:
        self.choose(preset=preset, changes={})

    def set_rule(self, key: str, value: RuleValue) -> None:
        """The preset's own value is no change, and so goes on following the number of seats."""
        changes = {**self.choices.changes, key: value}
        if value == self.preset_rules.by_key()[key]:
            del changes[key]
        self.choose(changes=changes)

    def preset_name(self, typed: str) -> str:
        """The name under which the rules would be saved. Raises BadRuleError for a bad one."""
        name = " ".join(typed.split())
        existing = self.presets.find(name)
        if existing and existing in self.presets.own:
            return existing
        self.presets.changed({name: {}})
        return name

    def save_preset(self, name: str) -> None:
        """It takes effect even if this raises BadFileError, as any setting does."""
        table = self.rules.differences(standard(self.seats))
        try:
            self._preferences.change({"presets": {name: table}})
        finally:
            self.pick_preset(name)

    def delete_preset(self) -> None:
        """Delete the one that is chosen, as `save_preset` saves. Its rules stay in the draft."""
        name = self.choices.preset
        self.choose(preset=DEFAULT_PRESET, changes=self.rules.differences(standard(self.seats)))
        self._preferences.change({"presets": {name: None}})

    # Dealing

    def scaled(self, target: int) -> int:
        """A match's target under the scoring in hand."""
        return min(scaled_target(target, self.rules, self.seats), LARGEST_TARGET)

    @property
    def objection(self) -> str | None:
        """Why it cannot be dealt."""
        if self.seating_objection or self.rules.can_be_dealt(self.seats):
            return self.seating_objection
        return self._shortage

    @property
    def seating_objection(self) -> str | None:
        setup = self.setup
        if self.hosting and not setup.hosted:
            return "Give a seat to a guest."
        if self.hosting and len(setup.at_keyboard) > 1:
            return "One person plays at this keyboard. Make the others guests."
        if not setup.people:
            return "Give a seat to a person."
        return None

    @property
    def _shortage(self) -> str:
        stock = self.rules.stock_size(self.seats)
        fault = f"The stock would have {counted(stock, 'card')}"
        if stock < 0:
            fault = "The cards would not go round"
        need = f"{self.seats} seats need a stock of {LEAST_STOCK_PER_SEAT * self.seats}"
        return f"{fault}, and {need}. Raise Packs or lower Payoff cards."

    def deal(self) -> Record:
        """The game, with the choices remembered for next time."""
        self._preferences.keep_choices(self.choices, hosting=self.hosting)
        target = self.choices.target
        return Record(
            self.setup,
            self.deal_code or secret_code(),
            match=Match(self.scaled(target), self.seats) if target else None,
            deal_chosen=self.hosting and bool(self.deal_code),
        )
