"""Won, drawn and lost at each kind of table."""

from collections.abc import Mapping, Sequence

from rich.cells import set_cell_size
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from spite_tui.storage.statistics import KINDS, LEGEND, NO_GAMES, Tally
from spite_tui.ui.dialogs import text
from spite_tui.ui.table.reference import Reference
from spite_tui.words.names import shortened

_WIDTH = 72


class StatisticsDialog(Reference):
    def __init__(self, tallies: Mapping[str, Sequence[Tally]]) -> None:
        super().__init__("Statistics", "s")
        self._tallies = {kind: of_kind for kind, of_kind in tallies.items() if of_kind}

    def body(self) -> ComposeResult:
        for kind, tallies in self._tallies.items():
            yield text(KINDS[kind], "heading")
            yield Static(Content("\n\n").join(map(_lines, tallies)), classes="said")
        yield text(LEGEND if self._tallies else NO_GAMES, "aside")


def _lines(tally: Tally) -> Content:
    room = _WIDTH - len(tally.score)
    return Content.assemble(
        (set_cell_size(shortened(tally.title, room - 2), room), "bold"),
        f"{tally.score}\n",
        *zip(tally.bar(_WIDTH), ("$good", "$soft", "$alarm"), strict=True),
        (f"\n{tally.details}", "$soft"),
    )
