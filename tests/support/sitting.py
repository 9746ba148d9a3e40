"""A player sitting at the app, with no terminal."""

import asyncio
from contextlib import asynccontextmanager
from functools import partial
from unittest.mock import patch

from textual import events
from textual.geometry import Offset
from textual.widgets import OptionList

from spite_tui.cli.home import _describe_listening
from spite_tui.play.table import Table
from spite_tui.profile.clock import local_time
from spite_tui.storage.folders import database_file
from spite_tui.storage.games import SavedGames
from spite_tui.storage.settings import Settings
from spite_tui.ui.input.intent import Gate, Intent
from spite_tui.ui.local_app import LocalApp
from spite_tui.ui.touch import mark_touch_only
from tests.support.profiles import new_profile
from tests.support.seeing import point_at_text, point_of

PATIENCE = 30


class OpenGate(Gate):
    """Takes every press as meant, since a test is quicker than any player."""

    def judge(self, event, *, harmless=False):  # noqa: ARG002
        if isinstance(event, events.MouseDown):
            self.last_click = event.screen_offset
        return Intent.MEANT


def key_event(name):
    return events.Key(name, " " if name == "space" else name if len(name) == 1 else None)


def mouse_event(kind, point, button=1):
    return kind(None, *point, 0, 0, button, False, False, False)


class Sitter:
    def __init__(self, pilot):
        self.pilot = pilot
        self.app = pilot.app

    @property
    def screen(self):
        return self.app.screen

    @property
    def table(self):
        return self.app.seating.table

    @property
    def games(self):
        return self.app.profile._games

    @property
    def hosted(self):
        return self.app.hosting.hosted

    def play(self, record):
        """Sit down to that game, from wherever the player is."""
        self.app.seating.sit(
            self.app.profile.tables.open(record), self.app.menus.games.surroundings
        )

    @property
    def update(self):
        """The one on show."""
        return self.app.table_screen.update

    @property
    def made(self):
        return list(self.table.record.actions)

    @property
    def strips(self):
        return self.screen._compositor.render_strips()

    @property
    def lines(self):
        return [strip.text for strip in self.strips]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def words(self):
        """The text without line breaks or frames. A dialog's comes first, clear of the rest."""
        frames = (frame.region for frame in self.screen.query("#frame"))
        framed = [
            strip.crop(at.x, at.right).text
            for at in frames
            for strip in self.strips[at.y : at.bottom]
        ]
        return " ".join(" ".join([*framed, *self.lines]).replace("│", " ").split())

    async def settle(self):
        """Until all input is handled and the screen shows the result, however long it takes."""
        async with asyncio.timeout(PATIENCE):
            for _ in range(2):
                handled = asyncio.Event()
                self.app.call_later(handled.set)
                await handled.wait()
                while self.app.ordered_input.is_busy:
                    await asyncio.sleep(0.001)
                await self.pilot.pause(0)

    async def send(self, *burst):
        """Events as the terminal's driver sends them, all at once."""
        for event in burst:
            self.app.post_message(event)
        await self.settle()

    async def press(self, *keys):
        await self.send(*map(key_event, keys))

    async def mouse(self, *steps):
        await self.send(*(mouse_event(kind, point) for kind, point in steps))

    def point(self, thing):
        """Where a text, a card in hand or a place on the table is."""
        if isinstance(thing, Offset):
            return thing
        return (
            point_at_text(self.lines, thing)
            if isinstance(thing, str)
            else point_of(self.lines, self.update.view, thing)
        )

    async def click(self, thing, times=1):
        point = self.point(thing)
        await self.mouse(*[(events.MouseDown, point), (events.MouseUp, point)] * times)

    async def drag(self, source, target):
        start = self.point(source)
        end = self.point(target)
        await self.mouse((events.MouseDown, start), (events.MouseMove, end), (events.MouseUp, end))

    async def pick(self, label):
        """Choose an item of the focused list with the arrows."""
        menu = self.app.focused
        assert isinstance(menu, OptionList), self.text
        for _ in menu.options:
            if label in str(menu.highlighted_option.prompt):
                return await self.press("enter")
            await self.press("down")
        raise AssertionError(f"no item {label!r} in\n{self.text}")

    async def until(self, condition):
        """`condition` is a text to appear, or a function."""
        try:
            async with asyncio.timeout(PATIENCE):
                while not (condition in self.words if isinstance(condition, str) else condition()):
                    await asyncio.sleep(0.005)
        except TimeoutError:
            raise AssertionError(f"waited in vain for {condition!r}:\n{self.text}") from None
        await self.settle()

    async def my_turn(self):
        await self.until(
            lambda: self.update.over or self.update.view.to_move in self.update.setup.people
        )


def new_app(
    games, first=None, *, gate=None, depth="truecolor", clock=local_time, touch=False, **settings
):
    """`first` is a record, a table, or None for the menu."""
    settings = Settings(**{"speed": "instant"} | settings)
    profile = new_profile(
        games, settings, clock=clock, describe_listening=partial(_describe_listening, ())
    )
    if isinstance(first, Table):
        # A drawn position is no game that a profile could open, so its table is handed in.
        with patch.object(profile.tables, "_make_table", return_value=first):
            profile.tables.open(first.record)
    elif first:
        first = profile.tables.open(first)
    app = LocalApp(profile, table=first, depth=depth)
    app.ordered_input.gate = gate or OpenGate()
    if touch:
        mark_touch_only(app)
    return app


@asynccontextmanager
async def sitting(first=None, size=(80, 24), **options):
    # Where Python can, Textual starts a real app's tasks eagerly, but not those of one under test.
    asyncio.get_running_loop().set_task_factory(getattr(asyncio, "eager_task_factory", None))
    # With no interfaces, whatever the monkey hosts is on 127.0.0.1.
    with patch("spite_tui.server.addresses.interfaces", list):
        games = SavedGames(database_file())
        async with new_app(games, first, **options).run_test(size=size) as pilot:
            sitter = Sitter(pilot)
            await sitter.settle()
            yield sitter
        await sitter.app.hosting.see_guests_out()
