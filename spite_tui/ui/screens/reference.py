"""Pages to look things up in: help, the move log, and every stack in full."""

from collections.abc import Iterable

from rich.cells import cell_len, set_cell_size

from spite_tui.play.record import Setup
from spite_tui.rules.cards import Pile
from spite_tui.rules.events import Event
from spite_tui.rules.house_rules import Rules
from spite_tui.rules.view import View
from spite_tui.ui.board import log_lines
from spite_tui.ui.canvas import Span, wrapped
from spite_tui.ui.screens.sheets import BLANK, SheetPage, heading, paragraph
from spite_tui.ui.widgets.faces import suit_ink
from spite_tui.ui.widgets.sheet import Row
from spite_tui.words.cards import face
from spite_tui.words.news import log
from spite_tui.words.rulebook import house_rules, rulebook

_MOUSE = (
    "Click a card and then its target, or drag it there. A double click plays it to the center. "
    "Everything in the bottom bar can be clicked."
)


class _Reference(SheetPage):
    """The key that opened one closes it too."""

    WIDTH = 80
    OPENED_BY = ""

    async def command(self, name: str) -> None:
        await super().command("escape" if name == self.OPENED_BY else name)


class HelpScreen(_Reference):
    HEADING, OPENED_BY = "Rules and keys", "help"

    def __init__(self, rules: Rules, guide: list[tuple[str, str]] | None = None) -> None:
        super().__init__()
        self._rules, self._guide = rules, guide

    def rows(self, width: int) -> list[Row]:
        guide = self._guide or self.spite.settings.keys.guide()
        indent = max(cell_len(keys) for keys, _ in guide) + 2
        rows: list[Row] = [heading("Keys")]
        for keys, does in guide:
            for at, line in enumerate(wrapped(does, width - indent)):
                rows.append((Span(set_cell_size("" if at else keys, indent), "gold"), Span(line)))
        changed = house_rules(self._rules)
        sections = ({"House rules in this game": changed} if changed else {}) | rulebook(self._rules)
        for title, paragraphs in (sections | {"The mouse": [_MOUSE]}).items():
            rows += [BLANK, heading(title), *(row for text in paragraphs for row in paragraph(text, width))]
        return rows


class LogScreen(_Reference):
    HEADING, OPENED_BY = "Moves, latest first", "log"

    def __init__(self, events: Iterable[Event], setup: Setup) -> None:
        super().__init__()
        self._turns, self._setup = list(enumerate(log(events), 1)), setup

    def rows(self, width: int) -> list[Row]:
        rows: list[Row] = [
            (Span("     " if at else f"{number:>3}  ", "soft"), *line)
            for number, turn in reversed(self._turns)
            for at, line in enumerate(log_lines([turn], self._setup, width - 5))
        ]
        return rows or paragraph("No moves yet.", width)


class StacksScreen(_Reference):
    HEADING, OPENED_BY = "Every stack, top card first", "stacks"

    def __init__(self, view: View, setup: Setup, near: int) -> None:
        super().__init__()
        self._groups = {
            f"Side stacks: {setup.names[1 - near]} ": view.players[1 - near].sides,
            "Center": view.center,
            f"Side stacks: {setup.names[near]}": view.players[near].sides,
        }

    def rows(self, width: int) -> list[Row]:
        rows: list[Row] = []
        for title, piles in self._groups.items():
            rows += [BLANK, heading(title)]
            for number, pile in enumerate(piles, 1):
                rows += _pile_rows(number, pile[::-1], (width - 3) // 4)
        return rows[1:]


def _pile_rows(number: int, cards: Pile, per_row: int) -> list[Row]:
    paper = "card" if number % 2 else "buried"
    chips = [Span(f"{face(card):>3} ", suit_ink(card, paper)) for card in cards] or [Span("empty", "soft")]
    starts = range(0, len(chips), per_row)
    return [(Span("   " if start else f"{number}  ", "soft"), *chips[start : start + per_row]) for start in starts]
