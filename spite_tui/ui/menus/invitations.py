"""The host's waiting screen: how each guest gets in, and what can be done about one."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from textual import on
from textual.app import ComposeResult
from textual.containers import Container, VerticalScroll
from textual.content import Content
from textual.geometry import Size
from textual.widgets import Static

from spite_tui.server.announcements import ANY_PASSWORD, about_links
from spite_tui.server.hosted_table import HostedTable
from spite_tui.server.invitations import Invitation
from spite_tui.ui.dialogs.choices import Choose, Confirm
from spite_tui.ui.dialogs.frame import STYLES, Dialog
from spite_tui.ui.dialogs.menu import Item, Menu
from spite_tui.ui.input.intent import QUESTION
from spite_tui.ui.menus.qr_code import qr_code
from spite_tui.ui.workers import Flow, StartFlow
from spite_tui.words.names import in_a_sentence, printable

_SECONDS_BETWEEN_LOOKS = 0.2
_SEND_LINES = "Send each guest their line in private: whoever has it gets the seat."
_SEND_LINK = "Let them scan this, or send the link in private: whoever has it gets the seat."
_SEND_LINK_ALONE = "Send the link in private: whoever has it gets the seat."
_COPIED = "Copied, if your terminal allows it. If not, hold Shift and drag over it."
_FRAME = Size(2, 2)
_WIDEST = 80
# What the words and the menu need beside a QR code, or else below it.
_COLUMNS_BESIDE = 33
_ROOM_WHEN_STACKED = Size(0, 6)


class InvitationsDialog(Dialog[None]):
    """It shows one guest's link, or every guest's ssh line.

    While `waiting`, it gives way to the table once everyone has come.
    """

    BOUNDARY = QUESTION
    FOOTER = "Esc to the table"
    CSS_PATH = [*STYLES, Path(__file__).with_suffix(".tcss")]  # noqa: RUF012
    rows_wanted = 28

    def __init__(self, hosted: HostedTable, *, waiting: bool, ascii_only: bool) -> None:
        super().__init__("Waiting for your guests" if waiting else "Guests")
        self._hosted = hosted
        self._where = hosted.listener.where
        self._waiting = waiting
        self._ascii_only = ascii_only
        self._destination = self._where.destinations[0]
        self._by_link = hosted.listener.serves_web
        self._absent = hosted.absent
        self._seat_on_show = next(iter(self._absent), self._guests[0].seat)
        self._remark: Content | None = None
        self._drawn: object = None
        self._code = Static(id="code")
        self._beside = VerticalScroll(id="beside", can_focus=False)
        self._words = Static(id="words")
        self._link = Static(id="link")
        self._menu: Menu[Flow] = Menu(self._items())

    @property
    def _guests(self) -> list[Invitation]:
        return self._hosted.invitations(self._destination)

    @property
    def _guest_on_show(self) -> Invitation:
        return next(guest for guest in self._guests if guest.seat == self._seat_on_show)

    def stands_alone(self) -> bool:
        """So a picture of an invitation never shows the host's hand."""
        return True

    def body(self) -> ComposeResult:
        with Container(id="invitation"):
            yield self._code
            with self._beside:
                yield self._words
                yield self._menu
        yield self._link

    def on_mount(self) -> None:
        self._show()
        self.set_interval(_SECONDS_BETWEEN_LOOKS, self._show)

    def on_resize(self) -> None:
        self._show()

    # What it shows

    def _show(self) -> None:
        absent = self._hosted.absent
        if self._waiting and not absent and self.is_active:
            self.app.bell()
            self.finish(None)
            return
        if absent and self._seat_on_show in set(self._absent) - set(absent):
            self._seat_on_show = absent[0]
            self._remark = None
        self._absent = absent
        items = self._items()
        labels = [item.label for item in items]
        warnings = self._hosted.warnings
        state = (self._guests, absent, labels, warnings, self._remark, self.app.size)
        if state != self._drawn:
            self._drawn = state
            self._draw()
            self._menu.replace_items(items)

    def _draw(self) -> None:
        self.set_class(self._by_link, "by-link")
        self.add_class("stacked")
        if self._by_link:
            paragraphs = self._draw_link()
        else:
            self._code.display = False
            self._link.display = False
            self._beside.styles.max_height = None
            lines = [self._heading(guest) + "\n" + _card(guest.command) for guest in self._guests]
            advice = self._remark or Content(_SEND_LINES)
            paragraphs = [advice, Content("\n").join(lines), self._about_ssh()]
        paragraphs += [Content.styled(printable(said), "$alarm") for said in self._hosted.warnings]
        self._words.update(Content("\n\n").join(paragraphs))

    def _draw_link(self) -> list[Content]:
        """Returns the words that go with it."""
        guest = self._guest_on_show
        assert guest.link
        link = _card(guest.link)
        room = Size(min(self.app.size.width, _WIDEST), self.app.size.height) - _FRAME
        # Unbroken it is easier to select. If it has to be broken, the code gets its row.
        self._link.display = link.cell_length <= room.width
        self._link.update(link)
        if self._link.display:
            room -= (0, 1)
        lines = self._place_code(guest.link, room)
        # The words scroll if they must, and the code stays whole.
        rows_above = len(lines) if self.has_class("stacked") else 0
        self._beside.styles.max_height = max(room.height - rows_above, 1)
        self._code.update(Content("\n").join(lines))
        self._code.display = bool(lines)
        advice = self._remark or Content(_SEND_LINK if lines else _SEND_LINK_ALONE)
        directions = self._hosted.listener.directions
        about = Content.styled(about_links(directions), "$soft")
        if not directions.public_url or self._where.is_public:
            about = self._who_can_reach() + "\n" + about
        if not self._link.display:
            advice = advice + "\n" + Content.styled(guest.link, "$black on $card")
        return [self._heading(guest) + "\n" + advice, about]

    def _place_code(self, link: str, room: Size) -> list[Content]:
        """The code's lines, at the size that fits beside the words or else above them."""
        if self._ascii_only:
            return []
        beside = qr_code(link, room - (_COLUMNS_BESIDE, 0))
        self.set_class(not beside, "stacked")
        return beside or qr_code(link, room - _ROOM_WHEN_STACKED)

    def _heading(self, guest: Invitation) -> Content:
        state = ("  ● here", "$good")
        if guest.seat in self._absent:
            state = ("  ○ not connected", "$soft")
        return Content.assemble((guest.name, "bold $gold"), state)

    def _who_can_reach(self) -> Content:
        reach = self._where.describe(self._destination)
        if self._where.is_public:
            return Content.styled(reach, "$alarm")
        return Content(reach)

    def _about_ssh(self) -> Content:
        fingerprint = self._hosted.listener.fingerprint
        key = f"\n{ANY_PASSWORD} It should show this key:\n{fingerprint}"
        return Content.assemble(self._who_can_reach(), (key, "$soft"))

    # What the host can do

    def _items(self) -> list[Item[Flow]]:
        items = self._copying_items()
        if self._by_link and len(self._guests) > 1:
            items.insert(0, Item(self._show_next_guest, "n", "Show the next guest"))
        has_one_address = self._by_link and self._hosted.listener.directions.public_url
        if len(self._where.destinations) > 1 and not has_one_address:
            items.append(Item(self._show_next_address, "a", "Show the next address"))
        if self._hosted.listener.serves_web:
            other_way = "Show the ssh lines" if self._by_link else "Show the links"
            items.append(Item(self._show_other_way, "s", other_way))
        items.append(Item(self._replace, "r", "Replace an invitation…"))
        if self._hosted.table.public_view.outcome:
            items.append(Item(self._deal, "d", "Deal the next game now…"))
        else:
            items.append(Item(self._resign, "x", "Resign an absent seat…"))
        items.append(Item(self._go_to_table, "t", "Go to the table"))
        return items

    def _copying_items(self) -> list[Item[Flow]]:
        guests = self._guests
        if self._by_link:
            guest = self._guest_on_show
            label = f"Copy {in_a_sentence(guest.name)}'s link"
            return [Item(partial(self._copy, guest.link or ""), "c", label)]
        if len(guests) > 2:
            return [Item(self._pick_and_copy, "c", "Copy a line…")]
        keys = "c" if len(guests) == 1 else "12"
        return [
            Item(
                partial(self._copy, guest.command), key, f"Copy {in_a_sentence(guest.name)}'s line"
            )
            for key, guest in zip(keys, guests, strict=True)
        ]

    @on(Menu.Chosen)
    def _take_choice(self, message: Menu.Chosen) -> None:
        message.stop()
        self.post_message(StartFlow(message.value))

    def _say(self, remark: str | None) -> None:
        self._remark = Content.styled(remark, "$good") if remark else None
        self._drawn = None
        self._show()

    async def _go_to_table(self) -> None:
        self.finish(None)

    async def _show_next_guest(self) -> None:
        seats = [guest.seat for guest in self._guests]
        self._seat_on_show = seats[(seats.index(self._seat_on_show) + 1) % len(seats)]
        self._say(None)

    async def _show_next_address(self) -> None:
        choices = self._where.destinations
        self._destination = choices[(choices.index(self._destination) + 1) % len(choices)]
        self._say(None)

    async def _show_other_way(self) -> None:
        self._by_link = not self._by_link
        self._say(None)

    async def _copy(self, invitation: str) -> None:
        self.app.copy_to_clipboard(invitation)
        self._say(_COPIED)

    async def _pick_and_copy(self) -> None:
        if guest := await self._pick("Copy whose line?", self._guests):
            await self._copy(guest.command)

    async def _replace(self) -> None:
        guest = await self._pick("Replace whose invitation?", self._guests)
        if guest is None:
            return
        said = (
            f"{guest.name}'s invitation stops working, and whoever came in with it is sent away. "
            "The seat keeps its cards."
        )
        question = Confirm("Replace the invitation?", said, "Keep it", "Replace it", grave=True)
        self._seat_on_show = guest.seat
        await self._do_if_agreed(question, partial(self._hosted.replace_invitation, guest.seat))

    async def _resign(self) -> None:
        absent = [guest for guest in self._guests if guest.seat in self._hosted.absent]
        if not absent:
            self._say("Everyone is here.")
        elif guest := await self._pick("Resign whom?", absent):
            said = (
                f"{guest.name} loses this game when their turn comes, unless they are back by then."
            )
            question = Confirm("Resign their seat?", said, "Wait for them", "Resign it", grave=True)
            await self._do_if_agreed(question, partial(self._hosted.resign, guest.seat))

    async def _deal(self) -> None:
        said = "The next game begins, whoever has asked for it."
        question = Confirm("Deal now?", said, "Wait", "Deal", grave=True)
        await self._do_if_agreed(question, self._hosted.deal_next_game)

    async def _pick(self, title: str, guests: Sequence[Invitation]) -> Invitation | None:
        if len(guests) == 1:
            return guests[0]
        items = [Item(guest, str(number), guest.name) for number, guest in enumerate(guests, 1)]
        return await self.app.push_screen_wait(Choose(title, "", items))

    async def _do_if_agreed(self, question: Confirm, request: Callable[[], str]) -> None:
        if await self.app.push_screen_wait(question):
            self._say(request())


def _card(invitation: str) -> Content:
    return Content.styled(f" {invitation} ", "$black on $card")
