"""The rating, and won, drawn and lost at each kind of table."""

from collections.abc import Mapping, Sequence

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from spite_tui.coach.review.progress import NOT_RATED, Progress
from spite_tui.storage.statistics import KINDS, LEGEND, NO_GAMES, Tally
from spite_tui.ui.dialogs.facts import Facts
from spite_tui.ui.dialogs.frame import text
from spite_tui.ui.dialogs.reference import Reference

_BAR = 36


class StatisticsDialog(Reference):
    def __init__(
        self, tallies: Mapping[str, Sequence[Tally]], progress: Progress | None, waiting: int
    ) -> None:
        super().__init__("Statistics", "s")
        self._tallies = {kind: of_kind for kind, of_kind in tallies.items() if of_kind}
        self._rating = Facts({})
        self._waiting = Static(classes="aside")
        self.show_progress(progress, waiting)

    def show_progress(self, progress: Progress | None, waiting: int) -> None:
        lines = progress.lines() if progress else []
        self._rating.show({label: _with_bars_coloured(said) for label, said in lines})
        remark = f"Rating your games: {waiting} to go…" if waiting else NOT_RATED
        self._waiting.update(Content(remark))
        self._waiting.display = bool(waiting) or not progress

    def body(self) -> ComposeResult:
        if self._tallies:
            yield Vertical(self._rating, self._waiting, classes="row said")
        for kind, tallies in self._tallies.items():
            yield text(KINDS[kind], "heading")
            blocks = (_lines(tally, narrow=self.has_class("narrow")) for tally in tallies)
            yield Static(Content("\n\n").join(blocks), classes="said")
        yield text(LEGEND if self._tallies else NO_GAMES, "aside")


def _with_bars_coloured(said: str) -> Content:
    return Content(said).highlight_regex("[▁-█]+", style="$good")


def _lines(tally: Tally, *, narrow: bool) -> Content:
    gap = "\n" if narrow else "  "
    return Content.assemble(
        (f"{tally.title}\n", "bold"),
        *zip(tally.bar(_BAR), ("$good", "$soft", "$alarm"), strict=True),
        f"{gap}{tally.score}\n",
        (tally.details, "$soft"),
    )
