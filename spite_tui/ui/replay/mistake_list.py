"""The review's list of mistakes, and the reader's place in it."""

from typing import ClassVar, NamedTuple

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets.option_list import Option

from spite_tui.coach.review import report
from spite_tui.coach.review.findings import Misplay, Mistake, Review
from spite_tui.ui.dialogs.menu import PanelList

_CURSOR = "► "
_NO_CURSOR = "  "


class Bookmark(NamedTuple):
    """Where the reader is in a review."""

    seat: int
    misplay: Misplay | None = None  # None at the overview
    by_turn: bool = False
    shows_all: bool = False  # or only the key mistakes


class Section(NamedTuple):
    heading: str
    mistakes: list[Mistake]


def sections(review: Review, bookmark: Bookmark) -> list[Section]:
    """The key mistakes, and the rest by kind if they are wanted or the reader is at one of them."""
    player = review.players[bookmark.seat]
    key = player.key_mistakes
    found = [Section("Mattered most", key)] if key else []
    if bookmark.shows_all or bookmark.misplay not in (None, *(each.worst for each in key)):
        for theme, mistakes in player.other_mistakes.items():
            found.append(Section(report.heading(review, theme), mistakes))
    if bookmark.by_turn:
        for section in found:
            section.mistakes.sort(key=lambda mistake: mistake.worst.at)
    return found


def listed_mistakes(review: Review, bookmark: Bookmark) -> list[Mistake]:
    return [mistake for section in sections(review, bookmark) for mistake in section.mistakes]


class MistakeList(PanelList):
    """The overview, and then mistakes under headings, which the cursor passes over."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("j,n,N,tab", "cursor_down"),
        Binding("k,shift+tab", "cursor_up"),
    ]

    def __init__(self, review: Review) -> None:
        super().__init__()
        self._review = review
        self._mistakes: dict[int, Mistake] = {}  # by row
        self._labels: dict[int, str] = {}  # of the rows that the cursor can be on

    @property
    def mistake(self) -> Mistake | None:
        """The one under the cursor."""
        return self._mistakes.get(self.highlighted or 0)

    def show(self, bookmark: Bookmark) -> None:
        self._mistakes = {}
        self._labels = {0: "Overview"}
        options = [Option("")]
        for heading, mistakes in sections(self._review, bookmark):
            options.append(Option(Content.styled(f" {heading}", "bold $gold"), disabled=True))
            for mistake in mistakes:
                self._mistakes[len(options)] = mistake
                self._labels[len(options)] = self._label(mistake.worst)
                options.append(Option(""))
        self.set_options(options)
        rows = (row for row, each in self._mistakes.items() if each.worst == bookmark.misplay)
        self.highlighted = next(rows, 0)
        self._draw_cursor()

    def watch_highlighted(self, highlighted: int | None) -> None:
        super().watch_highlighted(highlighted)
        if highlighted is not None:
            self._draw_cursor()

    def _draw_cursor(self) -> None:
        """It shows without colour too."""
        for row, label in self._labels.items():
            cursor = _CURSOR if row == self.highlighted else _NO_CURSOR
            self.replace_option_prompt_at_index(row, Content(cursor + label))

    def _label(self, misplay: Misplay) -> str:
        loss = misplay.loss
        size = f"{loss.cards:4.1f}"
        if loss.in_chances:
            size = loss.briefly.replace("% to ", "→").rjust(6)
        return f"{misplay.turn:>3} {size} {misplay.theme.label(self._review.wild_card)}"
