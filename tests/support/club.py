"""A club on 127.0.0.1 with a clock that tests set, and members on terminals that are memory."""

import asyncio
import re
from contextlib import asynccontextmanager
from datetime import timedelta

from spite_tui.bots.levels import choose
from spite_tui.play.game import history
from spite_tui.rules.notation import format_action
from spite_tui.rules.view import view
from spite_tui.server.addresses import LOOPBACK
from spite_tui.server.club.club import Club
from spite_tui.server.club.home import club_file
from spite_tui.server.club.organiser import Organiser
from spite_tui.server.options import ListenOptions
from spite_tui.storage.games import SavedGames
from spite_tui.ui.club.app import MemberApp
from tests.support.do_anything import AtScreen, MemoryTerminal
from tests.support.profiles import SetClock, until
from tests.support.sitting import OpenGate

# A member's own preset, whose games take a few turns.
SHORT = {"presets": {"short": {"payoff-size": 5}}}


class ByLines:
    """One visit in line mode."""

    def __init__(self, terminal):
        self.terminal = terminal
        self._taken = 0

    @property
    def everything(self):
        return "".join(self.terminal.output)

    def take(self):
        """What has been said since the last time."""
        said = self.everything[self._taken :]
        self._taken += len(said)
        return said

    async def until(self, text):
        try:
            await until(lambda: text in self.everything[self._taken :])
        except TimeoutError:
            raise AssertionError(f"{text!r} was not said in: {self.take()}") from None
        return await self.settled()

    async def settled(self):
        await until(lambda: self.terminal.is_reading or self.terminal.has_ended)
        for _ in range(20):
            await asyncio.sleep(0)
        return self.take()

    async def type(self, *lines):
        """What is said in answer."""
        said = ""
        for line in lines:
            self.terminal.type(line)
            said += await self.settled()
        return said

    async def deal(self, words):
        """Deal a game and sit at it. Returns its number."""
        said = await self.type(f"new {words}", "quit")
        number = re.search(r"Saved as game (\d+)", said)
        assert number, said
        await self.type(f"resume {number[1]}")
        return int(number[1])

    async def leave(self):
        self.terminal.end_input()
        await until(lambda: self.terminal.has_ended)


class OpenClub:
    """`club` is the one that is open now."""

    def __init__(self, names, **options):
        self.clock = SetClock("2027-03-01T12:00+01:00")
        self.organiser = Organiser(club_file())
        self.codes = {name: self.organiser.invite(name).code for name in names}
        self.games = SavedGames(self.organiser.database)
        self.turns = []
        self.complaints = []
        self._options = options
        self._apps = {}

    async def open(self):
        self.club = Club(
            club_file(),
            ListenOptions(bind=(LOOPBACK,), port=0),
            self._show,
            clock=self.clock,
            complain=self.complaints.append,
            **{"on_turn": self.turns.append, **self._options},
        )
        self._serving = asyncio.create_task(self.club.serve())
        await until(lambda: self.club.listener.entrance)

    async def close(self):
        self.club.close()
        # They came by no transport, which would have ended them.
        for terminal in list(self.club.attendance.terminals.values()):
            terminal.lost()
        await self._serving

    async def restart(self):
        await self.close()
        await self.open()

    def shift(self, **time):
        self.clock.time += timedelta(**time)

    async def keep_house(self):
        self.club._keep_house()
        await asyncio.sleep(0)

    async def _show(self, terminal, membership):
        app = MemberApp(terminal, membership)
        app.ordered_input.gate = OpenGate()
        self._apps[terminal] = app
        await app.attend()

    async def enter(self, name):
        """In line mode. `welcome` is what was said on arrival."""
        terminal = MemoryTerminal(full_screen=False)
        self.club.attendance.admit(terminal, self.codes[name])
        visit = ByLines(terminal)
        visit.welcome = await visit.settled()
        if not terminal.has_ended:
            self.membership(name).profile.preferences.change(SHORT)
        return visit

    async def enter_screen(self, name, size=(80, 24)):
        terminal = MemoryTerminal(full_screen=True)
        terminal.open_window(*size)
        self.club.attendance.admit(terminal, self.codes[name])
        await until(lambda: terminal in self._apps and len(self._apps[terminal].screen_stack) > 1)
        visit = AtScreen(self._apps.pop(terminal))
        visit.terminal = terminal
        await visit.settle()
        return visit

    def membership(self, name):
        return self.club.visits[self.organiser.member(name).id]

    def state(self, game_id):
        return history(self.games.load(game_id))[-1].state

    def mover(self, game_id):
        return self.games.load(game_id).setup.seats[self.state(game_id).to_move].name

    async def play_turn(self, game_id, visit):
        """The mover's whole turn. The visit is theirs, in line mode, and at that table."""
        turn = self.state(game_id).turn
        while (state := self.state(game_id)).turn == turn and not state.outcome:
            move = choose("casual", view(state, state.to_move))
            said = await visit.type(format_action(move))
            assert self.state(game_id) != state, said

    async def play_turns(self, game_id, visits, turns=1000):
        """`visits` are by name. A bot's turn is waited for."""
        names = [seat.name for seat in self.games.load(game_id).setup.seats]
        for _ in range(turns):
            await until(lambda: self.state(game_id).outcome or self.mover(game_id) in visits)
            if self.state(game_id).outcome:
                return
            await self.play_turn(game_id, visits[names[self.state(game_id).to_move]])

    def standings(self):
        return {one.name: (one.won, one.drawn, one.lost) for one in self.organiser.standings()}


@asynccontextmanager
async def open_club(names=("Ann", "Sam", "Bob"), **options):
    """Any screen or table that fails meanwhile fails the test, unless that takes its traceback."""
    club = OpenClub(names, **options)
    await club.open()
    try:
        yield club
    finally:
        await club.close()
    failure = club_file().parent.parent / "hosting" / "last-failure.txt"
    assert not failure.exists(), failure.read_text()
