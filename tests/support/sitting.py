"""A player sitting at the app, through Textual's pilot."""

import asyncio
from contextlib import asynccontextmanager, closing

from textual import events

from spite_tui.play.game import Game
from spite_tui.play.record import Record, Setup
from spite_tui.storage.folders import database_file, settings_file
from spite_tui.storage.games import SavedGames
from spite_tui.storage.settings import Settings
from spite_tui.ui.app import SpiteApp
from spite_tui.ui.screens.sheets import SheetPage
from spite_tui.ui.screens.table import TableScreen
from tests.support.seeing import point_at_text, point_of

PATIENCE = 30


def screen_lines(app):
    return [strip.text for strip in app.screen._compositor.render_strips()]


def drawn_game(state, setup=None):
    return Game(Record(setup or Setup.against("casual", "Ann", state.rules), "drawn"), dealt=state)


def mouse_event(kind, point, button=1):
    return kind(None, *point, 0, 0, button, False, False, False)


class Sitter:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def page(self):
        return self.app.screen

    @property
    def game(self):
        return next(page.game for page in self.app.screen_stack if isinstance(page, TableScreen))

    @property
    def lines(self):
        return screen_lines(self.app)

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def words(self):
        """The text with its line breaks and frames taken out."""
        return " ".join(self.text.replace("│", " ").split())

    async def settle(self):
        """Until all input is handled and the screen shows the result. Nothing here depends on the clock."""
        handled = asyncio.Event()
        self.app.call_later(handled.set)
        async with asyncio.timeout(PATIENCE):
            await handled.wait()
        for _ in range(2):
            await self.pilot.pause(0)

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.settle()

    async def mouse(self, *steps):
        """Events as the terminal's driver sends them, all in one burst."""
        for kind, point in steps:
            self.app.post_message(mouse_event(kind, point))
        await self.settle()

    def point(self, thing):
        return (
            point_at_text(self.lines, thing) if isinstance(thing, str) else point_of(self.lines, self.game.view, thing)
        )

    async def click(self, thing, times=1):
        point = self.point(thing)
        await self.mouse(*[(events.MouseDown, point), (events.MouseUp, point)] * times)

    async def drag(self, source, target):
        start, end = self.point(source), self.point(target)
        await self.mouse((events.MouseDown, start), (events.MouseMove, end), (events.MouseUp, end))

    async def pick(self, label):
        """Choose an item of a sheet with the arrows."""
        assert isinstance(self.page, SheetPage)
        for _ in self.page._items:
            if self.page._rows[self.page._cursor].label.strip().startswith(label):
                return await self.press("enter")
            await self.pilot.press("down")
        raise AssertionError(f"no item {label!r} in\n{self.text}")

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not condition():
                await asyncio.sleep(0.005)
        await self.settle()

    async def my_turn(self):
        await self.until(lambda: not self.game.bot_to_move)


def new_app(games, first=None, **settings):
    return SpiteApp(games, Settings(**{"speed": "instant"} | settings), settings_file(), first)


@asynccontextmanager
async def sitting(first=None, size=(80, 24), **settings):
    """`first` is a record, a game that is not saved, or None for the menu."""
    with closing(SavedGames(database_file())) as games:
        app = new_app(games, None if isinstance(first, Game) else first, **settings)
        async with app.run_test(size=size) as pilot:
            if isinstance(first, Game):
                app.go(TableScreen(first))
            sitter = Sitter(pilot)
            await sitter.settle()
            yield sitter
