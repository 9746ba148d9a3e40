"""Won, drawn and lost at each kind of table."""

from collections.abc import Mapping, Sequence

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from spite_tui.storage.statistics import KINDS, LEGEND, NO_GAMES, Tally
from spite_tui.ui.dialogs import text
from spite_tui.ui.table.reference import Reference

_BAR = 36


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
    return Content.assemble(
        (f"{tally.title}\n", "bold"),
        *zip(tally.bar(_BAR), ("$good", "$soft", "$alarm"), strict=True),
        f"  {tally.score}\n",
        (tally.details, "$soft"),
    )
