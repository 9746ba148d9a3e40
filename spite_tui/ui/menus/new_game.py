"""A new game: who sits down, a preset, Deal. The rest is one step further."""

from functools import partial

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from spite_tui.bots.roster import LEVELS
from spite_tui.play.record import Record
from spite_tui.play.seats import Seat
from spite_tui.ui.dialogs.frame import text
from spite_tui.ui.menus.dealing import DealPanel
from spite_tui.ui.menus.draft import Draft
from spite_tui.ui.menus.form import Form, Link, Picker, Row, TypeIn
from spite_tui.ui.menus.new_game_more import MoreDialog, preset_label
from spite_tui.words.cards import counted
from spite_tui.words.names import clean_name
from spite_tui.words.rulebook import in_brief


class NewGameDialog(Form[Record]):
    """It closes with the game to deal. The `draft` keeps every choice, for opening it again."""

    AUTO_FOCUS = ".deal Link"

    def __init__(self, draft: Draft) -> None:
        super().__init__(draft.title)
        self._draft = draft
        chairs = range(len(draft.chairs))
        self._names = [Link("", partial(self._ask_name, chair), "name") for chair in chairs]
        self._seat_rows = [self._seat_row(chair) for chair in chairs]
        self._presets = Picker(self._preset_labels, draft.choices.preset, self._pick_preset)
        self._preset_row = Row("p", "Preset", self._presets, classes="preset")
        self._rules = Static(classes="rules")
        self._deal = DealPanel(draft, self.finish)

    def _seat_row(self, chair: int) -> Row:
        draft = self._draft
        picker = Picker(draft.sitters(chair), draft.kind_in(chair), partial(self._seat, chair))
        row = Row(str(chair + 1), f"Seat {chair + 1}", picker, self._names[chair])
        return row.set_class(not draft.MAY_RENAME, "members", update=False)

    @property
    def _preset_labels(self) -> dict[str, str]:
        return {preset: preset_label(preset) for preset in self._draft.presets.names}

    def body(self) -> ComposeResult:
        yield text("Who sits down", "heading first")
        yield from self._seat_rows
        yield text("Rules", "heading")
        yield self._preset_row
        yield self._rules
        more = Link("Choose…", self._open_more)
        yield Row("m", "More", more, remark="a match, deal code, single rules")
        yield self._deal

    def on_mount(self) -> None:
        if (chair := self._draft.FIRST_CHOICE) is not None:
            self.set_focus(self._seat_rows[chair].query_one(Picker))

    def on_screen_resume(self) -> None:
        self._show()

    def _show(self) -> None:
        draft = self._draft
        for chair in range(len(draft.chairs)):
            self._show_seat(chair)
        self._presets.show(draft.choices.preset, self._preset_labels)
        changes = len(draft.choices.changes)
        self._preset_row.remark(f"with {counted(changes, 'change')}" if changes else "")
        self._rules.update(Content(in_brief(draft.rules)))
        self._deal.show()

    def _show_seat(self, chair: int) -> None:
        seat = self._draft.sitter(chair)
        row = self._seat_rows[chair]
        name = self._names[chair]
        name.display = seat is not None and seat.bot is None and self._draft.MAY_RENAME
        if seat and seat.bot:
            row.remark(LEVELS[seat.bot])
        elif seat and name.display:
            name.show(seat.name)
            row.remark("rename")
        else:
            row.remark("")

    def _seat(self, chair: int, kind: Seat | None) -> None:
        self._draft.seat(chair, kind)
        self._show()

    def _ask_name(self, chair: int) -> None:
        seat = self._draft.sitter(chair)
        assert seat

        def rename(name: str | None) -> None:
            if name is not None:
                self._draft.seat(chair, seat._replace(name=name))
                self._show()

        self.app.push_screen(TypeIn("Name", seat.name, clean_name), rename)

    def _pick_preset(self, preset: str) -> None:
        self._draft.pick_preset(preset)
        self._show()

    def _open_more(self) -> None:
        def pass_on(record: Record | None) -> None:
            if record:
                self.finish(record)

        self.app.push_screen(MoreDialog(self._draft), pass_on)
