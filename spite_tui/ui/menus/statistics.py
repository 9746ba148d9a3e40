"""The rating, and won, drawn and lost at each kind of table."""

from collections.abc import Mapping, Sequence

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from spite_tui.coach.review.progress import NOT_RATED, Progress
from spite_tui.storage.statistics import KINDS, LEGEND, NO_GAMES, Tally
from spite_tui.ui.dialogs import text
from spite_tui.ui.table.reference import Reference

_BAR = 36


class StatisticsDialog(Reference):
    def __init__(
        self, tallies: Mapping[str, Sequence[Tally]], progress: Progress | None, waiting: int
    ) -> None:
        super().__init__("Statistics", "s")
        self._tallies = {kind: of_kind for kind, of_kind in tallies.items() if of_kind}
        self._rating = Static(_rating(progress, waiting), classes="said")

    def show_progress(self, progress: Progress | None, waiting: int) -> None:
        self._rating.update(_rating(progress, waiting))

    def body(self) -> ComposeResult:
        if self._tallies:
            yield self._rating
        for kind, tallies in self._tallies.items():
            yield text(KINDS[kind], "heading")
            yield Static(Content("\n\n").join(map(_lines, tallies)), classes="said")
        yield text(LEGEND if self._tallies else NO_GAMES, "aside")


def _rating(progress: Progress | None, waiting: int) -> Content:
    lines = [
        Content.assemble(
            (f"{label:11}", "bold $gold"), Content(said).highlight_regex("[▁-█]+", style="$good")
        )
        for label, said in (progress.lines() if progress else ())
    ]
    if waiting or not progress:
        lines.append(
            Content.styled(
                f"Rating your games: {waiting} to go…" if waiting else NOT_RATED, "$soft"
            )
        )
    return Content("\n").join(lines)


def _lines(tally: Tally) -> Content:
    return Content.assemble(
        (f"{tally.title}\n", "bold"),
        *zip(tally.bar(_BAR), ("$good", "$soft", "$alarm"), strict=True),
        f"  {tally.score}\n",
        (tally.details, "$soft"),
    )
