"""Pages to look things up in: the rules and keys, the log, and every stack in full."""

from collections.abc import Iterable, Sequence

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from spite_tui.rules.cards import Pile
from spite_tui.rules.events import Event
from spite_tui.rules.house_rules import Rules
from spite_tui.rules.view import View
from spite_tui.ui.dialogs.facts import Facts
from spite_tui.ui.dialogs.frame import text
from spite_tui.ui.dialogs.reference import Reference
from spite_tui.ui.drawing.faces import suit_ink
from spite_tui.ui.touch import help_title, is_touch_only
from spite_tui.words.cards import face, nth
from spite_tui.words.commands import Keys
from spite_tui.words.log import Turn, deeds, turns
from spite_tui.words.names import Voice
from spite_tui.words.rulebook import house_rules, rulebook

_MOUSE = (
    "Click a card and then its target, or drag it there. A double click plays it to the center, "
    "and a click on bare felt puts it back. Everything in the bottom bar can be clicked."
)
_FINGER = (
    "Tap a card and then its target, or drag it there. A double tap plays it to the center, and a "
    "tap on bare felt puts it back. A bar lies under each card that can be played. Tap a stack "
    "that says +2, or the like, to see every card in it."
)


class HelpDialog(Reference):
    """The keys and the rules. `guide` pairs other keys than the table's with what they do."""

    rows_wanted = 50

    def __init__(
        self, rules: Rules, seats: int, keys: Keys, guide: Sequence[tuple[str, str]] = ()
    ) -> None:
        super().__init__("Rules and keys", keys.of["help"])
        self._rules = rules
        self._seats = seats
        self._guide = guide or keys.guide()

    def on_mount(self) -> None:
        self.frame.border_title = help_title(self.app)

    def body(self) -> ComposeResult:
        if is_touch_only(self.app):
            yield text("Moving a card", "heading")
            yield text(_FINGER, "said")
            yield from _rules_in_full(self._rules, self._seats)
            return
        yield text("Keys", "heading")
        guide = {keys: Content(does) for keys, does in self._guide}
        yield Facts(guide, ink="$gold", classes="said")
        yield from _rules_in_full(self._rules, self._seats)
        yield text("The mouse", "heading")
        yield text(_MOUSE, "said")


class RulesDialog(Reference):
    def __init__(self, rules: Rules, seats: int) -> None:
        super().__init__("The rules of that game", "?")
        self._rules = rules
        self._seats = seats

    def body(self) -> ComposeResult:
        yield from _rules_in_full(self._rules, self._seats)


def _rules_in_full(rules: Rules, seats: int) -> ComposeResult:
    sections = {"House rules in this game": house_rules(rules, seats), **rulebook(rules, seats)}
    for title, paragraphs in sections.items():
        if paragraphs:
            yield text(title, "heading")
            yield text("\n".join(paragraphs), "said")


class LogDialog(Reference):
    def __init__(self, log: Iterable[Event], voice: Voice, keys: Keys) -> None:
        super().__init__("Moves, latest first", keys.of["log"])
        self._turns = turns(log)
        self._voice = voice

    def body(self) -> ComposeResult:
        if self._turns:
            yield Static(Content("\n").join(map(self._line, reversed(self._turns))))
        else:
            yield text("No moves yet.")

    def _line(self, turn: Turn) -> Content:
        ink = "bold $good" if self._voice.is_you(turn.seat) else "bold $sky"
        return Content.assemble(
            (f"{turn.number}. ", "$soft"),
            (f"{self._voice.who(turn.seat)} ", ink),
            Content(deeds(turn, self._voice)).highlight_regex(r"payoff \w+", style="bold $gold"),
        )


class StacksDialog(Reference):
    def __init__(self, view: View, names: Sequence[str], keys: Keys) -> None:
        super().__init__("Every stack, top card first", keys.of["stacks"])
        sides = (
            (f"Side stacks: {name}", player.sides)
            for name, player in zip(names, view.players, strict=True)
        )
        self._groups = [("Center", view.center), *sides]

    def body(self) -> ComposeResult:
        for title, piles in self._groups:
            yield text(title, "heading")
            rows = {nth(number): _chips(pile, number) for number, pile in enumerate(piles)}
            yield Facts(rows, ink="$soft")


def _chips(pile: Pile, number: int) -> Content:
    if not pile:
        return Content.styled("empty", "$soft")
    paper = "buried" if number % 2 else "card"
    chips = [
        (f"{face(card):>3} ", f"bold ${suit_ink(card)} on ${paper}") for card in reversed(pile)
    ]
    return Content.assemble(*chips)
