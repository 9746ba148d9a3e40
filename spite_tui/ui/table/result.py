"""The end of a game or an exercise: what happened, the score sheet, and what to do next."""

from collections.abc import Sequence
from typing import ClassVar

from rich.cells import cell_len, set_cell_size
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Static

from spite_tui.play.client import Update
from spite_tui.play.seats import Match
from spite_tui.storage.settings import Settings
from spite_tui.ui.dialogs.choices import Choose
from spite_tui.ui.dialogs.frame import text
from spite_tui.ui.dialogs.menu import Item
from spite_tui.ui.input import intent
from spite_tui.ui.table.finale import Finale
from spite_tui.ui.touch import is_touch_only
from spite_tui.ui.workers import Flow
from spite_tui.words.briefs import worded
from spite_tui.words.deal_codes import shown_code
from spite_tui.words.names import Voice, short_name, shortened
from spite_tui.words.news import headline, story

# The games that a score sheet shows, and the width that they share with the names.
_GAMES = 8
_WIDTH = 55
_FEWER_GAMES = 5
_NARROW_WIDTH = 32
_LONGEST_CODE = 120
_CLASSES = {Finale.LOST: "lost", Finale.MATCH_LOST: "lost", Finale.DRAWN: "drawn"}


class ResultDialog(Choose[Flow]):
    """`news` tells of the other people. Tab closes it with `chat`, where there is any.

    A `missed` result is one that came while the player was away.
    """

    BOUNDARY = intent.SURPRISE
    BINDINGS: ClassVar[list[BindingType]] = [Binding("tab", "chat", priority=True)]
    FOOTER = "Esc look at the table"

    def __init__(
        self,
        update: Update,
        items: Sequence[Item[Flow]],
        settings: Settings,
        *,
        news: str = "",
        chat: Flow | None = None,
        missed: bool = False,
    ) -> None:
        if update.brief:
            title = update.brief.title
            said = update.brief.instruction
        else:
            assert update.view.outcome
            title = headline(update.view.outcome, update.voice)
            said = story(update.view, update.log, update.voice)
        if missed:
            title = f"While you were away: {title}"
        super().__init__(title, said, items)
        self.update = update
        self._ascii_only = settings.ascii_cards
        self._keys = settings.keys
        self._chat = chat
        self._news = Static(classes="told")
        self._tell(news)
        if not update.brief and (style := _CLASSES.get(Finale.of(update))):
            self.add_class(style)

    def body(self) -> ComposeResult:
        update = self.update
        if update.brief:
            said = worded(self._said, self._keys, touch=is_touch_only(self.app))
            yield text(f"\n{said}", "said")
        else:
            deal_code = shortened(f"Deal code: {shown_code(update.deal_code)}", _LONGEST_CODE)
            yield text(self._banner(), "headline")
            yield text(self._said, "told")
            yield text(deal_code, "told aside said")
        if update.match:
            yield Static(
                _score_sheet(update.match, update.voice, narrow=self.has_class("narrow")),
                classes="said",
            )
        yield self._news
        yield self.menu

    def _banner(self) -> str:
        """In large letters, unless a score sheet and a hosted table's items need the room."""
        update = self.update
        rows_needed = 24
        if update.match:
            rows_needed += len(update.setup.seats)
        if update.setup.hosted:
            rows_needed += 2
        if is_touch_only(self.app):
            rows_needed += 2 * len(self.menu.items)
        is_small = self._ascii_only or self.app.size.height < rows_needed
        return "\n".join(Finale.of(update).rows(0, in_one_row=is_small))

    def show(self, items: Sequence[Item[Flow]], news: str) -> None:
        self.menu.replace_items(items)
        self._tell(news)

    def _tell(self, news: str) -> None:
        self._news.update(Content.styled(news, "bold $gold"))
        self._news.display = bool(news)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:  # noqa: ARG002
        return action != "chat" or self._chat is not None

    def action_chat(self) -> None:
        self.finish(self._chat)


def _score_sheet(match: Match, voice: Voice, *, narrow: bool) -> Content:
    """One column a game, as on a paper pad. A long match folds its first games into the total."""
    shown = list(enumerate(match.results, 1))[-(_FEWER_GAMES if narrow else _GAMES) :]
    title = f"Match to {match.target}"
    if match.winner is not None:
        title = f"{voice.does(match.winner, 'win')} the match"
    numbers = "".join(f"{number:>4}" for number, _ in shown)
    room = (_NARROW_WIDTH if narrow else _WIDTH) - len(numbers)
    name_width = min(max(map(cell_len, (title, *voice.names))) + 1, room)
    lines = []
    if cell_len(title) > name_width:
        lines.append(Content.styled(title, "bold $gold"))
        title = ""
    corner = (set_cell_size(title, name_width), "bold $gold")
    lines.append(Content.assemble(corner, (f"{numbers}  Total", "$soft")))
    for seat, name in enumerate(voice.names):
        label = set_cell_size(short_name(name, name_width - 1), name_width)
        points = "".join(f"{game.points if game.winner == seat else '-':>4}" for _, game in shown)
        lines.append(Content.assemble(label, points, (f"{match.points[seat]:>7}", "bold")))
    return Content("\n").join(lines)
