"""A club's members and its organiser do anything at any moment, over weeks and restarts."""

from collections import Counter
from random import Random

from spite_tui.bots.levels import choose
from spite_tui.rules.view import view
from spite_tui.server import attendance
from spite_tui.server.club.limits import ClubLimits
from spite_tui.storage.club.standings import counts
from spite_tui.storage.settings import SPEEDS, Pace
from spite_tui.ui.menus.start import StartScreen
from spite_tui.ui.table.chat import ChatDialog
from tests.support.club import open_club
from tests.support.do_anything import AtLines, AtScreen, Person
from tests.support.playouts import last_state
from tests.support.profiles import until

_MEMBERS = ("Ann", "Sam", "Bob", "Kim")
_KEYS = (*"12nwgrteadpyhsmbuc?", "enter", "enter", "down", "escape", "escape", "escape")
_LINES = (
    *("games", "who", "watch", "standings", "decline", "claim", "resume", "today", "history"),
    *("stats", "help", "table", "chat", "hint", "undo", "replay", "review", "next", "yes"),
)
_TERMS = ("", "", "days 1", "days 0", "hints", "match 5", "beginner")
# Reviews are refused, since each would take seconds.
_LIMITS = ClubLimits(open_games=5, reviews_waiting=0)


class Member(Person):
    def __init__(self, name):
        super().__init__(seat=None)
        self.name = name

    @property
    def on_screen(self):
        return isinstance(self.visit, AtScreen)

    def look(self):
        super().look()
        if self.on_screen and self.is_here and self.visit.app.is_running:
            with self.visit.app._context():
                strips = self.visit.app.screen._compositor.render_strips()
            self.sights.add("\n".join(strip.text for strip in strips))


class Season:
    """`on_screen` is the share of visits made by the full screen."""

    def __init__(self, club, seed, on_screen):
        self.club = club
        self.on_screen = on_screen
        self.random = Random(seed)
        self.members = [Member(name) for name in _MEMBERS]
        self.said = []  # who, in which series, to whom, and what
        self.resigned = set()  # a counted game that went on, and a name
        self.done = Counter()
        self.faults = []

    def table_of(self, member):
        """The table between members at which they sit, and their seat."""
        visit = self.club.membership(member.name)
        for table in visit._held:
            if (seat := table.seat_of(visit.member.id)) is not None:
                return table, seat
        return None, None

    # Coming and going

    async def come(self, member, *, on_screen=None):
        await self.drop(member)
        if on_screen is None:
            on_screen = self.random.random() < self.on_screen
        if on_screen:
            member.visit = await self.club.enter_screen(member.name)
            member.terminal = member.visit.terminal
        else:
            visit = await self.club.enter(member.name)
            member.terminal = visit.terminal
            member.visit = AtLines(visit.terminal)

    async def drop(self, member):
        await self._glance(member)
        if member.is_here:
            member.terminal.lost()
        member.visit = None

    async def quit(self, member):
        await member.visit.quit()

    async def sit_down(self, member):
        """At the game that is the most pressing."""
        if not member.on_screen:
            await member.visit.type("resume")
            return
        if not isinstance(member.visit.app.screen, StartScreen):
            await self.come(member, on_screen=True)
        await member.visit.press("1")
        if not member.visit.app.table_screen:
            await member.visit.press("p")

    async def deal(self, member):
        await self.come(member, on_screen=False)
        others = [other.name for other in self.members if other is not member]
        names = self.random.sample(others, self.random.choice((1, 1, 2)))
        await member.visit.type(f"new {' '.join(names)} short {self.random.choice(_TERMS)}")

    async def wander(self, member):
        if member.on_screen:
            await member.visit.press(self.random.choice(_KEYS))
        else:
            await member.visit.type(self.random.choice(_LINES))

    # At a table

    async def play_turn(self, member):
        table, seat = self.table_of(member)
        for _ in range(self.random.choice((1, 9, 9))):
            seen = view(table._game.state, seat)
            if seen.may_move and self.table_of(member)[0] is table:
                await member.visit.move(member, seen, choose("beginner", seen))

    async def resign(self, member):
        await member.visit.resign(member)

    async def ask(self, member):
        await member.visit.ask(member)

    async def chat(self, member):
        """Whatever the others do meanwhile, the letters are no moves."""
        table, seat = self.table_of(member)
        text = f"d9z{self.done.total()}p2x"
        await member.visit.begin_chat(member, text[:2])
        if member.on_screen and not isinstance(member.visit.app.screen, ChatDialog):
            return
        if not self.done["chat"] % 2:
            other = self.random.choice([one for one in self.members if one is not member])
            await self._do_something(other, may_chat=False)
        game = table.record
        is_own_turn = view(table._game.state, seat).may_move
        await member.visit.end_chat(text[:2], text[2:])
        if is_own_turn:
            assert table.record.actions == game.actions, "typing made a move"
        if text in [line.text for line in table.series.chat]:
            self.said.append((member, game.series_id, game.setup.names, text))

    # The organiser, and time

    async def restart(self, _member):
        for member in self.members:
            await self.drop(member)
        await self.club.restart()

    async def wait(self, _member):
        self.club.shift(days=self.random.choice((0.5, 2, 8)))

    async def replace(self, member):
        self.club.codes[member.name] = self.club.organiser.replace(member.name).code
        await self._see_out(member)

    async def remove(self, member):
        """A newcomer takes their place."""
        self.club.organiser.remove(member.name)
        await self._see_out(member)
        newcomer = Member(f"New{self.done.total()}")
        self.members[self.members.index(member)] = newcomer
        self.club.codes[newcomer.name] = self.club.organiser.invite(newcomer.name).code

    async def _see_out(self, member):
        await self.club.keep_house()
        assert not member.is_here

    # The steps

    async def step(self):
        member = self.random.choice(self.members)
        if self.random.random() < 0.06:
            weights = {self.wait: 6, self.restart: 3, self.replace: 2, self.remove: 1}
            await self._do(weights, member)
        else:
            await self._do_something(member, may_chat=True)
        await self.club.keep_house()
        for anyone in self.members:
            await self._glance(anyone)
        for fault in self.faults:
            raise fault
        assert not self.club.complaints, self.club.complaints
        for game in self.club.games.unfinished():
            if game.hosted:
                code = self.club.games.load(game.id).deal_code
                assert not any(anyone.has_seen(code) for anyone in self.members)

    async def _do_something(self, member, *, may_chat):
        if not member.is_here:
            weights = {self.come: 4, self.deal: 1}
        elif self.table_of(member)[0] is None:
            weights = {self.sit_down: 12, self.wander: 12, self.deal: 2, self.come: 1, self.drop: 1}
        else:
            weights = {self.play_turn: 30, self.wander: 16, self.resign: 4, self.ask: 3}
            weights |= {self.come: 3, self.drop: 2, self.quit: 2, self.deal: 1}
            if may_chat:
                weights[self.chat] = 10
        await self._do(weights, member)

    async def _do(self, weights, member):
        (deed,) = self.random.choices(list(weights), list(weights.values()))
        self.done[deed.__name__] += 1
        await deed(member)
        for game in self.club.games.unfinished():
            record = self.club.games.load(game.id)
            if game.hosted and counts(record):
                players = zip(game.setup.names, last_state(record).players, strict=True)
                self.resigned |= {(game.id, name) for name, player in players if player.resigned}

    async def _glance(self, member):
        if member.is_here:
            await member.visit.settle()
        member.look()

    # At the end

    async def check(self):
        await until(lambda: not self.club.club.storage.tables.left_to_bots())
        for member in self.members:
            await self.come(member, on_screen=False)
            await self.drop(member)
        await until(lambda: not self.club.club.tables._tables)
        finished = [game for game in self.club.games.summaries() if game.outcome and game.hosted]
        self._check_chat()
        self._check_results(finished)
        self.done["results"] = len(finished)
        self.done["lines"] = len(self.said)
        self.done["turns told"] = len(self.club.turns)
        told = Counter((turn.game, turn.number, turn.deadline) for turn in self.club.turns)
        assert set(told.values()) <= {1}, told

    def _check_chat(self):
        for speaker, series_id, names, text in self.said:
            is_void = self.club.club.storage.tables.terms(series_id) is None
            for member in self.members:
                if member.name not in names:
                    assert not member.has_seen(text), f"{member.name} overheard {text}"
                elif member is not speaker and not is_void:
                    assert member.has_seen(text), f"{member.name} never saw {text}"

    def _check_results(self, finished):
        standings = self.club.standings()
        kept = {game.id for game in self.club.games.summaries()}
        resigned_void = Counter(name for game, name in self.resigned if game not in kept)
        for member in self.members:
            own = [game for game in finished if member.name in game.setup.names]
            for game in own:
                told = (game.deal_code, f"Game {game.id} ended while you were away")
                assert any(map(member.has_seen, told)), f"{member.name} missed game {game.id}'s end"
            counted = [game for game in own if counts(self.club.games.load(game.id))]
            assert sum(standings[member.name]) == len(counted) + resigned_void[member.name]


async def do_anything_in_a_club(seed, steps, patch, on_screen=0.3):
    """Returns how often each thing was done. `patch` is a MonkeyPatch."""
    patch.setitem(SPEEDS, "normal", Pace(0.01, 0.01))
    async with open_club(_MEMBERS, limits=_LIMITS) as club:
        season = Season(club, seed, on_screen)
        patch.setattr(attendance, "keep_failure", season.faults.append)
        for member in season.members[:2]:
            await season.deal(member)
        for _ in range(steps):
            await season.step()
        await season.check()
    assert not season.faults
    return season.done
