"""The host's waiting screen: each guest's line, who can reach the table, and what to do about a guest."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from spite_tui.server import HostError
from spite_tui.server.addresses import Reach
from spite_tui.server.hosted_table import HostedTable
from spite_tui.server.invitations import Invitation
from spite_tui.ui.dialogs import STYLES, Choose, Confirm, Dialog, Item, Menu, Notice, text
from spite_tui.ui.intent import QUESTION
from spite_tui.words.names import in_a_sentence, printable

_LOOK_AGAIN = 0.2
_SEND = "Send each guest their line in private: whoever has it gets the seat."
_COPIED = "Copied, if your terminal allows it. If not, hold Shift and drag over it."


class InvitationsDialog(Dialog[None]):
    """While `waiting`, it gives way to the table once everyone has come."""

    BOUNDARY = QUESTION
    FOOTER = "Esc to the table"
    CSS_PATH = [*STYLES, Path(__file__).with_suffix(".tcss")]  # noqa: RUF012

    def __init__(self, hosted: HostedTable, *, waiting: bool) -> None:
        super().__init__("Waiting for your guests" if waiting else "Guests")
        self._hosted, self._waiting, self._place = hosted, waiting, hosted.where.places[0]
        self._advice, self._lines, self._reach = (
            text(_SEND, "said advice"),
            Static(),
            Static(classes="said"),
        )
        self._menu = Menu(self._items())
        self._shown: object = None

    @property
    def _invitations(self) -> list[Invitation]:
        return self._hosted.invitations(self._place)

    def body(self) -> ComposeResult:
        yield from (self._advice, self._lines, self._reach, self._menu)

    def on_mount(self) -> None:
        self._show()
        self.set_interval(_LOOK_AGAIN, self._show)

    def _items(self) -> list[Item[str]]:
        guests = self._invitations
        copies = [
            Item(
                f"copy {guest.seat}",
                str(at) if guests[1:] else "c",
                f"Copy {in_a_sentence(guest.name)}'s line",
            )
            for at, guest in enumerate(guests, 1)
        ]
        if len(guests) > 2:
            copies = [Item("copy", "c", "Copy a line…")]
        return [
            *copies,
            *[Item("address", "a", "Show the next address")] * (len(self._hosted.where.places) > 1),
            Item("replace", "r", "Replace an invitation…"),
            Item("resign", "x", "Resign an absent seat…"),
            Item("table", "t", "Go to the table"),
        ]

    def _show(self) -> None:
        guests, absent = self._invitations, self._hosted.absent
        if self._waiting and not absent and self.is_active:
            self.app.bell()
            self.finish(None)
        elif (guests, absent) != self._shown:
            self._shown = guests, absent
            self._lines.update(
                Content("\n").join(_line(guest, here=guest.seat not in absent) for guest in guests)
                + "\n"
            )
            self._reach.update(self._who_can_reach())

    def _who_can_reach(self) -> Content:
        where = self._hosted.where
        public = where.everywhere or any(place.reach == Reach.PUBLIC for place in where.places)
        return Content.assemble(
            (where.reach(self._place), "$alarm" if public else ""),
            ("\nTheir ssh should show this key: ", "$soft"),
            (f"\n{self._hosted.fingerprint}", "$soft"),
        )

    def on_menu_chosen(self, message: Menu.Chosen) -> None:
        guests, places = self._invitations, self._hosted.where.places
        match message.value.split():
            case ["copy", *seat]:
                self._pick(
                    "Copy whose line?",
                    [g for g in guests if seat in ([], [str(g.seat)])],
                    self._copy,
                )
            case ["address"]:
                self._place = places[(places.index(self._place) + 1) % len(places)]
                self._advice.update(Content(_SEND))
                self._show()
            case ["replace"]:
                self._pick("Replace whose invitation?", guests, self._ask_to_replace)
            case ["resign"]:
                self._pick(
                    "Resign whom?",
                    [g for g in guests if g.seat in self._hosted.absent],
                    self._ask_to_resign,
                )
            case _:
                self.finish(None)

    def _pick(
        self, title: str, guests: Sequence[Invitation], then: Callable[[Invitation], None]
    ) -> None:
        items = [Item(guest, str(at), guest.name) for at, guest in enumerate(guests, 1)]
        if len(guests) > 1:
            self.app.push_screen(
                Choose(title, "", items), lambda guest: then(guest) if guest else None
            )
        elif guests:
            then(guests[0])
        else:
            self._advice.update(Content("Everyone is here."))

    def _copy(self, guest: Invitation) -> None:
        self.app.copy_to_clipboard(guest.command)
        self._advice.update(Content.styled(_COPIED, "$good"))

    def _ask_to_replace(self, guest: Invitation) -> None:
        said = f"{guest.name}'s line stops working, and whoever came in with it is sent away. The seat keeps its cards."
        replace = partial(self._do, self._hosted.replace_invitation, guest.seat)
        self.app.push_screen(
            Confirm("Replace the invitation?", said, "Keep it", "Replace it", grave=True),
            lambda agreed: replace() if agreed else None,
        )

    def _ask_to_resign(self, guest: Invitation) -> None:
        said = f"{guest.name} loses this game when their turn comes, unless they are back by then."
        resign = partial(self._do, self._hosted.resign, guest.seat)
        self.app.push_screen(
            Confirm("Resign their seat?", said, "Wait for them", "Resign it", grave=True),
            lambda agreed: resign() if agreed else None,
        )

    def _do(self, deed: Callable[[int], str], seat: int) -> None:
        try:
            self._advice.update(Content.styled(deed(seat), "$good"))
        except HostError as error:
            self.app.push_screen(Notice("That could not be done", printable(str(error))))
        self._show()


def _line(guest: Invitation, *, here: bool) -> Content:
    state = ("  ● here", "$good") if here else ("  ○ not connected", "$soft")
    return Content.assemble(
        (guest.name, "bold $gold"), state, "\n", (f" {guest.command} ", "$black on $card")
    )
