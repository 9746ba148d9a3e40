"""Two people at one hosted table do anything at any moment, while its host is restarted.

Each comes by the full screen or by line mode, on a terminal that is only memory.
"""

import asyncio
from collections import Counter
from functools import partial
from random import Random

from textual.widgets import Static

from spite_tui.bots.levels import choose
from spite_tui.play.record import Record
from spite_tui.play.table import Table
from spite_tui.rules.notation import format_action
from spite_tui.rules.view import view
from spite_tui.server import attendance
from spite_tui.server.addresses import LOOPBACK
from spite_tui.server.hosted_table import HostedTable
from spite_tui.server.limits import Limits
from spite_tui.server.options import ListenOptions
from spite_tui.server.terminal import Terminal
from spite_tui.storage.settings import SPEEDS, Pace
from spite_tui.ui.guest.app import GuestApp, GuestScreens
from spite_tui.ui.input import ordered_input
from spite_tui.ui.table.chat import ChatDialog
from spite_tui.ui.table.result import ResultDialog
from tests.support.playouts import SHORT
from tests.support.profiles import until
from tests.support.seeing import direct_keys
from tests.support.sitting import OpenGate, key_event
from tests.support.tables import seated

# As keys, these would open the menu and resign, discard, undo, or ask for a rematch.
_WORDS = ("merry", "d9z", "up", "no", "quit", "p2x")
_TABLE_KEYS = ("?", "l", "s", "m", "h", "u", "enter", "left", "escape")
_DIALOG_KEYS = (*"vrtnwocfb", "enter", "down", "right", "escape", "escape")
_LINES = ("help", "table", "log", "chat", "hint", "undo", "replay", "review", "cancel", "next")
_NO_LIMITS = Limits(input_bytes=10**9, presses=10**9, unread_output=10**9)


class MemoryTerminal(Terminal):
    def __init__(self, *, full_screen):
        super().__init__(_NO_LIMITS)
        self.output = []
        self.is_reading = False
        if full_screen:
            self.open_window(80, 24)

    async def read(self):
        self.is_reading = True
        return await super().read()

    def type(self, line):
        self.is_reading = False
        self.feed(f"{line}\n".encode())

    def ring(self):
        pass

    def _send(self, data):
        if not self.window:
            self.output.append(data.decode())

    def _unsent(self):
        return 0

    def _ask_for_receipt(self):
        asyncio.get_running_loop().call_soon(self.take_receipt)

    def _hang_up(self, farewell):
        self.farewell = farewell


class AtScreen:
    """One visit by the full screen."""

    def __init__(self, app):
        self.app = app
        self.sights = set()
        self._painted = None
        paint = app.frame_written

        def frame_written():
            paint()
            self._note_frame()

        app.frame_written = frame_written

    def _note_frame(self):
        """Keep the words that a frame has shown, and all that a chat can be scrolled to."""
        screen = self._painted = self.app.screen
        if isinstance(screen, ChatDialog | ResultDialog):
            self.sights.update(str(text.content) for text in screen.query(Static))
        elif screen is self.app.table_screen:
            self.sights.update(remark.text for remark in screen.board.message.shown or ())

    async def settle(self):
        for _ in range(2):
            await until(self._has_painted)
            handled = asyncio.Event()
            if self.app.call_later(handled.set):
                await until(lambda: handled.is_set() or not self.app.is_running)  # noqa: B023
            await until(lambda: not (self.app.is_running and self.app.ordered_input.is_busy))

    def _has_painted(self):
        return not self.app.is_running or self._painted is self.app.screen

    def look(self):
        said = "\n".join(self.sights)
        self.sights.clear()
        return said

    @property
    def at_table(self):
        return self.app.screen is self.app.table_screen

    async def press(self, *keys):
        for key in keys:
            self.app.post_message(key_event(key))
        await self.settle()

    async def back_to_table(self, person, *, result_will_do=False):
        for _ in range(200):
            await self.settle()
            person.look()
            if self.at_table or (result_will_do and isinstance(self.app.screen, ResultDialog)):
                return
            # Esc leads out of a mistake that is tried again only by way of its menu.
            is_retry = getattr(getattr(self.app.screen, "update", None), "brief", None)
            await self.press(*(("m", "v") if is_retry else ("escape",)))
            await asyncio.sleep(0.002)
        raise AssertionError(f"no way out of {self.app.screen}")

    async def wander(self, _person, random):
        await self.press(random.choice(_TABLE_KEYS if self.at_table else _DIALOG_KEYS))

    async def move(self, person, seen, move):
        await self.back_to_table(person)
        await self.press("escape", *direct_keys(seen, move))

    async def resign(self, person):
        await self.back_to_table(person)
        await self.press("escape", "m", "r", "y")

    async def ask(self, person):
        await self.back_to_table(person)
        await self.press("enter")
        person.look()
        await self.press("n")

    async def begin_chat(self, person, start):
        await self.back_to_table(person, result_will_do=True)
        person.is_typing = True
        await self.press("tab", *start)

    async def end_chat(self, _start, rest):
        await self.press(*rest, "enter")

    async def quit(self):
        await self.press("ctrl+q")

    async def catch_up(self, person):
        """Read whatever the screen says is waiting, and no more."""
        await self.back_to_table(person)
        if any("unread" in strip.text for strip in self.app.screen._compositor.render_strips()):
            await self.press("tab")
            await self.back_to_table(person)


class AtLines:
    """One visit by line mode."""

    def __init__(self, terminal):
        self.terminal = terminal

    async def settle(self):
        for _ in range(20):
            await asyncio.sleep(0)

    def look(self):
        said = "".join(self.terminal.output)
        self.terminal.output.clear()
        return said

    async def type(self, *lines):
        """A line that waits for the turn is called off, so that the next one is read."""
        for line in (*lines, "cancel" if lines[-1] not in ("next", "quit") else "who"):
            await self.catch_up(None)
            self.terminal.type(line)
        await self.catch_up(None)
        await self.settle()

    async def wander(self, _person, random):
        await self.type(random.choice(_LINES))

    async def move(self, _person, _seen, move):
        await self.type(format_action(move))

    async def resign(self, _person):
        await self.type("resign", "yes")

    async def ask(self, _person):
        await self.type("next")

    async def begin_chat(self, person, _start):
        person.is_typing = True

    async def end_chat(self, start, rest):
        await self.type(f"say {start}{rest}")

    async def quit(self):
        await self.type("quit")

    async def catch_up(self, _person):
        await until(lambda: self.terminal.is_reading or self.terminal.has_ended)


class Person:
    def __init__(self, seat):
        self.seat = seat
        self.terminal = None
        self.visit = None
        self.is_typing = False
        self.line = ("", "")  # the part that is typed, and the rest
        self.sights = set()

    @property
    def is_here(self):
        return self.visit is not None and not self.terminal.has_ended

    def look(self):
        if self.visit:
            self.sights.add(self.visit.look())

    def has_seen(self, text):
        return any(text in sight for sight in self.sights)


class Evening:
    """`patch` is a MonkeyPatch. `on_screen` is the share of visits made by the full screen."""

    def __init__(self, seed, games, patch, on_screen):
        self.on_screen = on_screen
        self.random = Random(seed)
        self.games = games
        self.people = [Person(0), Person(1)]
        self.speed = ("instant", "normal")[seed % 2]
        self.said = []
        self.done = Counter()
        self.faults = []
        self.visits = {}
        self._watch(patch)

    def _watch(self, patch):
        act, mount = Table.act, GuestApp.attend

        def checked_act(table, seat, action):
            if table is self.hosted.table and self.people[seat].is_typing:
                self.faults.append(f"typing made the action {action}")
            return act(table, seat, action)

        def noted_attend(app):
            self.visits[app.terminal] = AtScreen(app)
            return mount(app)

        patch.setattr(Table, "act", checked_act)
        patch.setattr(GuestApp, "attend", noted_attend)
        patch.setattr(attendance, "keep_failure", self.faults.append)
        patch.setattr(ordered_input, "Gate", OpenGate)
        patch.setitem(SPEEDS, "normal", Pace(0.01, 0.01))

    # The host

    async def open(self, record):
        options = ListenOptions(bind=(LOOPBACK,), port=0)
        self.hosted = HostedTable(record, partial(Table, store=self.games), options, headless=True)
        self.serving = asyncio.create_task(self.hosted.serve(GuestScreens(self.speed)))
        self.playing = asyncio.create_task(self.hosted.table.run())
        await asyncio.sleep(0)

    async def close(self):
        for person in self.people:
            await self.drop(person)
        self.hosted.close()
        await self.serving
        assert not self.playing.done()
        self.playing.cancel()

    async def restart(self, _person):
        await self.close()
        await self.open(self.games.latest_of_series(self.hosted.table.record))

    async def deal(self, _person):
        self.hosted.table.deal_next_game()

    # The people

    async def come(self, person):
        person.look()
        terminal = person.terminal = MemoryTerminal(
            full_screen=self.random.random() < self.on_screen
        )
        person.is_typing = False
        self.hosted._attendance.admit(terminal, self.hosted.invitations()[person.seat].code)
        if terminal.window:
            await until(lambda: terminal in self.visits and self.visits[terminal].app.table_screen)
            person.visit = self.visits.pop(terminal)
            await until(lambda: person.visit.app.table_screen.is_mounted)
        else:
            person.visit = AtLines(terminal)

    async def drop(self, person):
        if person.is_here:
            await self._glance(person)
            person.terminal.lost()
        person.visit = None
        person.is_typing = False

    async def quit(self, person):
        await person.visit.quit()
        await person.terminal.ended()
        person.look()
        assert person.seat not in self.hosted.table.sit(None).take_updates()[-1].ready

    async def wander(self, person):
        await person.visit.wander(person, self.random)

    async def move(self, person):
        seen = view(self.hosted.table._game.state, person.seat)
        if seen.may_move:
            await person.visit.move(person, seen, choose("beginner", seen))

    async def resign(self, person):
        await person.visit.resign(person)

    async def ask(self, person):
        await person.visit.ask(person)

    async def chat(self, person):
        text = f"{self.random.choice(_WORDS)}{self.done.total()}y"
        cut = self.random.randrange(len(text))
        person.line = (text[:cut], text[cut:])
        await person.visit.begin_chat(person, text[:cut])

    async def end_chat(self, person):
        await person.visit.end_chat(*person.line)
        text = "".join(person.line)
        await until(lambda: text in [line.text for line in self.hosted.table.series.chat])
        person.is_typing = False
        self.said.append((person, text))

    def _choose(self, person):
        if not person.is_here:
            weights = {self.come: 6, self.deal: 1}
        elif person.is_typing:
            weights = {self.end_chat: 8, self.deal: 3, self.drop: 1}
        else:
            weights = {self.wander: 40, self.move: 24, self.chat: 10, self.ask: 8, self.resign: 4}
            weights |= {self.deal: 2, self.drop: 2, self.quit: 1, self.come: 1, self.restart: 1}
        return self.random.choices(list(weights), list(weights.values()))[0]

    async def _glance(self, person):
        if person.is_here:
            await person.visit.settle()
        person.look()

    async def step(self):
        person = self.random.choice(self.people)
        deed = self._choose(person)
        self.done[deed.__name__] += 1
        await deed(person)
        for anyone in self.people:
            await self._glance(anyone)
        assert not self.faults

    async def check_all_was_seen(self):
        for person in self.people:
            await self.come(person)
            await person.visit.catch_up(person)
            await self._glance(person)
        codes = [game.deal_code for game in self.games.summaries() if game.outcome]
        for person in self.people:
            lines = [text for speaker, text in self.said if speaker is not person]
            unseen = [text for text in (*codes, *lines) if not person.has_seen(text)]
            assert not unseen, f"seat {person.seat} never saw {unseen}"
        self.done["results"] = len(codes)


async def do_anything(seed, steps, games, patch, on_screen=0.5):
    """Returns how often each thing was done."""
    evening = Evening(seed, games, patch, on_screen)
    await evening.open(Record(seated("@Ann", "@Sam", rules=SHORT), f"evening {seed}"))
    try:
        for _ in range(steps):
            await evening.step()
        await evening.check_all_was_seen()
    finally:
        await evening.close()
    assert not evening.faults
    return evening.done
