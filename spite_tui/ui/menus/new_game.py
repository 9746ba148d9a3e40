"""A new game: who sits down, a preset, Deal. The rest is one step further."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from spite_tui.bots.levels import LEVELS
from spite_tui.play.match import Match
from spite_tui.play.record import Record, secret_code
from spite_tui.play.seats import GUEST, Seat, Setup
from spite_tui.rules.deal import clean_deal_code
from spite_tui.rules.house_rules import HOUSE_RULES, LEAST_STOCK_PER_SEAT, SEAT_COUNTS, RuleValue
from spite_tui.rules.outcome import suggested_target
from spite_tui.rules.presets import PRESETS, preset_rules
from spite_tui.storage.games import SavedGames
from spite_tui.storage.last_choices import PERSON, TARGETS, LastChoices
from spite_tui.storage.settings import Settings
from spite_tui.ui.dialogs import text
from spite_tui.ui.menus.form import Form, Link, Picker, Row, TypeIn, in_words, spelled
from spite_tui.words.cards import counted
from spite_tui.words.names import clean_name, printable, shortened

_SITTERS = {
    "person": PERSON,
    "guest": GUEST,
    **{level: Seat.of_bot(level) for level in LEVELS},
    "nobody": None,
}
_LENGTHS: dict[int | None, str] = {
    None: "One game",
    **{target: f"Match to {target}" for target in TARGETS},
}
_RULE_KEYS = dict(zip(HOUSE_RULES, "pcnowafstugbi", strict=True))


@dataclass
class _Draft:
    """The game as chosen so far, which both steps change."""

    choices: LastChoices
    own_name: str
    hosting: bool
    deal_code: str = ""

    @property
    def setup(self) -> Setup:
        return self.choices.setup(self.own_name)

    @property
    def record(self) -> Record:
        match = Match(self.choices.target, len(self.choices.seats)) if self.choices.target else None
        chosen = self.hosting and bool(self.deal_code)
        return Record(self.setup, self.deal_code or secret_code(), match=match, deal_chosen=chosen)

    @property
    def objection(self) -> str | None:
        """Why it cannot be dealt."""
        setup = self.setup
        rules, seats = setup.rules, len(setup.seats)
        if self.hosting and not setup.hosted:
            return "Give a seat to a guest."
        if self.hosting and len(setup.at_keyboard) > 1:
            return "One person plays at this keyboard. Make the others guests."
        if not setup.people:
            return "Give a seat to a person."
        stock, least = rules.stock_size(seats), LEAST_STOCK_PER_SEAT * seats
        if stock < least:
            left = (
                f"The stock would have {counted(stock, 'card')}"
                if stock >= 0
                else "The cards would not go round"
            )
            return f"{left}, and {seats} seats need a stock of {least}. Raise Packs or lower Payoff cards."
        return None


class _Step(Form[None]):
    """What the two steps share: they end with Deal, above the stock or why there can be no deal."""

    AUTO_FOCUS = ".deal Link"

    def __init__(self, title: str, draft: _Draft, deal: Callable[[], None]) -> None:
        super().__init__(title)
        self._draft = draft
        self._deal_row = Row("d", "", Link("Deal", deal), classes="deal")
        self._stock = Static(classes="stock")

    def show(self) -> None:
        draft, objection = self._draft, self._draft.objection
        setup = draft.setup
        table = setup.title if cell_len(setup.title) <= 26 else f"{len(setup.seats)} seats"
        terms = [table, _LENGTHS[draft.choices.target].lower()]
        terms += ["no hints"] * (not setup.hints_allowed) + ["your deal code"] * bool(
            draft.deal_code
        )
        self._deal_row.remark("" if objection else ", ".join(terms))
        stock = f"The deal leaves {setup.rules.stock_size(len(setup.seats))} cards in the stock."
        self._stock.update(
            Content.styled(objection or stock, "bold $alarm" if objection else "$soft")
        )

    def on_screen_resume(self) -> None:
        self.show()

    def _choose(self, **changes: Any) -> None:
        self._draft.choices = replace(self._draft.choices, **changes)
        self.show()


class NewGameDialog(_Step):
    """`deal` is given the game, and the dialog stays open in case the player thinks again.

    With `hosting`, a seat can be a guest's, and one must be. Those choices are remembered apart.
    """

    def __init__(
        self,
        games: SavedGames,
        settings: Settings,
        deal: Callable[[Record], object],
        *,
        hosting: bool = False,
    ) -> None:
        choices = LastChoices.recall(games, settings, hosting=hosting)
        super().__init__(
            "Host a game" if hosting else "New game",
            _Draft(choices, settings.name, hosting),
            self._deal,
        )
        self._games, self._settings, self._hand_over = games, settings, deal
        # An empty chair may stand between two taken ones.
        self._chairs: list[Seat | None] = [
            *choices.seats,
            *[None] * (max(SEAT_COUNTS) - len(choices.seats)),
        ]
        self._names = [
            Link("", partial(self._ask_name, chair)) for chair in range(len(self._chairs))
        ]
        self._seat_rows = list(map(self._seat_row, range(len(self._chairs))))
        presets = Picker(
            {preset: preset.capitalize() for preset in PRESETS}, choices.preset, self._pick_preset
        )
        self._preset_row, self._rules = Row("p", "Preset", presets), Static(classes="rules")

    def _seat_row(self, chair: int) -> Row:
        left_out = {"guest": not self._draft.hosting, "nobody": chair < min(SEAT_COUNTS)}
        labels = {
            sitter: sitter.capitalize() + " bot" * (sitter in LEVELS)
            for sitter in _SITTERS
            if not left_out.get(sitter)
        }
        picker = Picker(
            labels, _sitter(self._chairs[chair]), lambda sitter: self._seat(chair, _SITTERS[sitter])
        )
        return Row(
            str(chair + 1), f"Seat {chair + 1}", picker, self._names[chair].add_class("name")
        )

    def body(self) -> ComposeResult:
        yield text("Who sits down", "heading first")
        yield from self._seat_rows
        yield text("Rules", "heading")
        yield from (self._preset_row, self._rules)
        yield Row(
            "m", "More", Link("Choose…", self._open_more), remark="a match, deal code, single rules"
        )
        yield from (self._deal_row, self._stock)

    def show(self) -> None:
        super().show()
        setup, choices = self._draft.setup, self._draft.choices
        seats = iter(setup.seats)
        for chair, row, name in zip(self._chairs, self._seat_rows, self._names, strict=True):
            seat, name.display = chair and next(seats), _sitter(chair) in ("person", "guest")
            name.show(shortened(seat.name, 24) if seat else "")
            remarks = {"person": "rename", "guest": "rename", "nobody": ""}
            row.remark(LEVELS[seat.bot].blurb if seat and seat.bot else remarks[_sitter(seat)])
        self._preset_row.remark(
            f"with {counted(len(choices.changes), 'change')}" if choices.changes else ""
        )
        self._rules.update(Content(_describe(setup)))

    def _seat(self, chair: int, seat: Seat | None) -> None:
        self._chairs[chair] = seat
        self._choose(seats=tuple(filter(None, self._chairs)))

    def _ask_name(self, chair: int) -> None:
        seat = self._draft.setup.seats[sum(map(bool, self._chairs[:chair]))]
        self.app.push_screen(
            TypeIn(
                "Name",
                seat.name,
                lambda typed: self._seat(chair, seat._replace(name=clean_name(typed))),
            )
        )

    def _pick_preset(self, preset: str) -> None:
        self._choose(preset=preset, changes={})

    def _open_more(self) -> None:
        self.app.push_screen(_MoreDialog(self._draft, self._deal))

    def _deal(self) -> None:
        if not self._draft.objection:
            self._draft.choices.keep(self._games, self._settings, hosting=self._draft.hosting)
            self._hand_over(self._draft.record)


class _MoreDialog(_Step):
    DEFAULT_CLASSES = "step"

    def __init__(self, draft: _Draft, deal: Callable[[], None]) -> None:
        super().__init__("New game: more", draft, deal)
        self._code = Link("", self._ask_deal_code)
        values = draft.choices.rules.by_key()
        self._pickers = {
            key: Picker(spelled(rule), values[key], partial(self._pick_rule, key))
            for key, rule in HOUSE_RULES.items()
        }
        self._rule_rows = {
            key: Row(_RULE_KEYS[key], rule.title, self._pickers[key])
            for key, rule in HOUSE_RULES.items()
        }

    def body(self) -> ComposeResult:
        choices, seats = self._draft.choices, len(self._draft.choices.seats)
        lengths = Picker(_LENGTHS, choices.target, lambda target: self._choose(target=target))
        yield Row(
            "l",
            "Length",
            lengths,
            remark=f"a match is often to {suggested_target(choices.rules, seats)}",
        )
        yield Row("e", "Deal code", self._code)
        hints = Picker(
            {True: "Allowed", False: "Off"},
            choices.hints_allowed,
            lambda on: self._choose(hints_allowed=on),
        )
        yield Row("h", "Hints", hints)
        yield text("House rules", "heading")
        yield from self._rule_rows.values()
        yield Row(
            "r",
            "Reset the rules to",
            Link(choices.preset.capitalize(), lambda: self._choose(changes={})),
        )
        yield from (self._deal_row, self._stock)

    def show(self) -> None:
        super().show()
        choices = self._draft.choices
        self._code.show(shortened(printable(self._draft.deal_code), 36) or "New and secret")
        usual = preset_rules(choices.preset, len(choices.seats)).by_key()
        for key, value in choices.rules.by_key().items():
            self._pickers[key].show(value)
            self._rule_rows[key].remark(
                "" if value == usual[key] else f"{choices.preset}: {in_words(usual[key])}"
            )

    def _pick_rule(self, key: str, value: RuleValue) -> None:
        self._choose(changes=self._draft.choices.with_rule(key, value).changes)

    def _ask_deal_code(self) -> None:
        def accept(typed: str) -> None:
            self._draft.deal_code = clean_deal_code(typed)

        said = "The same text deals the same cards. Leave it empty for a new, secret deal."
        self.app.push_screen(TypeIn("Deal code", self._draft.deal_code, accept, said))


def _sitter(seat: Seat | None) -> str:
    return "nobody" if seat is None else seat.bot or ("guest" if seat.guest else "person")


def _describe(setup: Setup) -> str:
    rules = setup.rules
    extras = {
        "jokers": rules.jokers,
        "no King starts a stack": not rules.king_starts,
        "Aces must be played": rules.forced_aces,
        "finished stacks are set aside": rules.recycle == "when-empty",
        "the smallest pile wins if the stock runs out": rules.stock_out == "fewer-wins",
    }
    sizes = f"{rules.payoff_size} payoff cards, {rules.center_stacks} center stacks, {rules.packs} packs"
    return ", ".join([sizes, *(extra for extra, applies in extras.items() if applies)])
