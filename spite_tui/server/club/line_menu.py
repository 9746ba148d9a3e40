"""The club in line mode: the usual menu, and the commands for playing other members."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import suppress
from datetime import timedelta
from functools import partial

from msgspec.structs import replace

from spite_tui.line_mode import company
from spite_tui.line_mode.console import Console
from spite_tui.line_mode.menu import sentences
from spite_tui.line_mode.menu.extras import Extras, saved_as
from spite_tui.line_mode.menu.menu import LineMenu, as_bad_line, game_number
from spite_tui.line_mode.moves import BadLineError
from spite_tui.line_mode.occasion import Leaving, Occasion
from spite_tui.line_mode.watching import watch_by_lines
from spite_tui.play.store import StoreError
from spite_tui.play.table import Table
from spite_tui.profile.answers import Refused
from spite_tui.profile.profile import Overview
from spite_tui.server.by_lines import console_on
from spite_tui.server.club.bulletin import Bulletin
from spite_tui.server.club.lobby import Entry, Lobby, who_is_here
from spite_tui.server.club.membership import Membership, News
from spite_tui.server.club.new_game_words import read_club_game
from spite_tui.server.terminal import Terminal
from spite_tui.words.cards import counted, listed
from spite_tui.words.names import printable
from spite_tui.words.news import result

_SUMMARY = "In the club there are also new NAME, games, decline, claim, who, watch and standings."
_HELP = (
    "new and the names of members deals a game with them at once, here or not, as in new Ann Sam. "
    "It takes levels, a preset, a match and a deal code too. Add hints to allow hints, and days "
    "and a number for the limit of each turn, which is otherwise 7. days 0 is no limit.",
    "resume prefers the game that has waited longest for your move.",
    "games lists your games with other members, and reads out what you have missed there.",
    "decline makes void a game that you were dealt and have not moved in. Add its number if you "
    "have several.",
    "claim resigns for a member whose turn has passed its limit. Add the game's number likewise.",
    "who tells who is here, and who else is a member.",
    "watch lists the others' games. Add a number or a name to follow one, without hands or chat.",
    "standings ranks the members, and tells how they did in today's deal and yesterday's.",
)
_AT_TABLE = (
    "In the club: quit leaves the game waiting, and next deals another at once. decline makes a "
    "game void before your first move, and claim ends a turn that has passed its limit."
)


async def visit_by_lines(terminal: Terminal, membership: Membership) -> None:
    """Until the member quits."""
    with console_on(terminal) as console:
        async with asyncio.TaskGroup() as tasks:
            running = tasks.create_task(membership.run())
            await ClubMenu(membership, console).run()
            running.cancel()


class ClubMenu:
    """Line mode's menu with a club's commands. Someone else runs the membership."""

    def __init__(self, membership: Membership, console: Console) -> None:
        self._membership = membership
        self._profile = membership.profile
        self._console = console
        self._bulletin: Bulletin | None = None
        self._last_notice_told = 0  # its id
        commands: Mapping[str, Callable[[str], Awaitable[None]]] = {
            "new": self._new,
            "resume": self._resume,
            "today": self._today,
            "games": self._games,
            "decline": self._decline,
            "claim": self._claim,
            "who": self._who,
            "watch": self._watch,
            "standings": self._standings,
        }
        extras = Extras(
            welcome=self._welcome,
            commands=commands,
            summary=[_SUMMARY],
            help=_HELP,
            occasion=self._occasion,
            after_game=self._after_game,
        )
        self._menu = LineMenu(self._profile, console, extras=extras)

    async def run(self) -> None:
        with self._profile.changes.listening(self._tell_news):
            await self._menu.run()

    # The member's games

    def _welcome(self, console: Console, overview: Overview) -> None:
        console.say(f"Welcome to the club, {self._membership.member.name}.")
        with suppress(StoreError):
            self._tell_games(self._membership.lobby())
            if self._membership.longest_waiting():
                # It is not where resume leads.
                overview = replace(overview, latest=None)
        console.say(who_is_here(self._membership.here()))
        console.tell(sentences.welcome(overview))

    async def _games(self, _rest: str) -> None:
        lobby = self._membership.lobby()
        self._tell_games(lobby)
        if not lobby.entries:
            self._console.say("You have no games with other members. Type new and a name.")

    def _tell_games(self, lobby: Lobby) -> None:
        self._bulletin = Bulletin(self._membership, lobby)
        for entry in lobby.entries:
            self._console.say(_in_brief(entry))
            if entry.has_news:
                news = self._membership.news(entry)
                self._console.tell(_missed(entry, news))
                self._console.when_heard(partial(self._membership.mark_seen, entry, news))
        self._tell_notices(lobby)
        self._console.tell(_own_turns(lobby))

    def _after_game(self, table: Table) -> Iterator[str]:
        series_id = table.record.series_id
        if series_id is None or self._membership.entry(series_id):
            yield from saved_as(table)
        yield from _own_turns(self._membership.lobby())

    def _tell_notices(self, lobby: Lobby) -> None:
        if notices := [notice for notice in lobby.notices if notice.id > self._last_notice_told]:
            self._last_notice_told = notices[-1].id
            self._console.tell(notice.text for notice in notices)
            self._console.when_heard(partial(self._membership.forget_notices, notices[-1]))

    def _tell_news(self) -> None:
        if self._bulletin is None:
            return
        lobby = self._membership.lobby()
        self._tell_notices(lobby)
        if news := self._bulletin.news(lobby):
            self._console.tell(news)
            self._console.ring()

    async def _new(self, typed: str) -> None:
        with as_bad_line():
            record, days = read_club_game(typed, self._membership)
        await self._menu.follow(self._membership.deal(record, days=days))

    async def _resume(self, which: str) -> None:
        dealer = self._profile.dealer
        game_id = game_number(which) if which else self._membership.longest_waiting()
        answer = dealer.resume_latest() if game_id is None else dealer.resume(game_id)
        if isinstance(answer, Refused) and game_id is None:
            game_id = self._membership.any_unfinished()
            answer = answer if game_id is None else dealer.resume(game_id)
        await self._menu.follow(answer)

    # Ending a game early

    async def _decline(self, which: str) -> None:
        game_id = self._chosen(which, "decline", lambda entry: entry.place.may_decline)
        self._say(self._membership.decline(game_id))

    async def _claim(self, which: str) -> None:
        game_id = self._chosen(which, "claim", lambda entry: entry.may_claim)
        self._say(self._membership.claim(game_id))

    def _chosen(self, which: str, deed: str, can: Callable[[Entry], bool]) -> int:
        """The game that is named by its number or by a player, or else the only one."""
        if which.isdecimal():
            return int(which)
        entries = [entry for entry in self._membership.lobby().entries if entry.place.under_way]
        if which:
            name = self._name(which)
            entries = [entry for entry in entries if name in entry.game.setup.names]
        # A game that it cannot be done with has a reason to give.
        games = [entry.game.id for entry in filter(can, entries)]
        if not games and len(entries) == 1:
            return entries[0].game.id
        if not games:
            raise BadLineError(f"You have no game to {deed}.")
        if len(games) > 1:
            raise BadLineError(f"Type {deed} and a number: {listed(list(map(str, games)), 'or')}.")
        return games[0]

    def _name(self, typed: str) -> str:
        member = self._membership.member_named(typed)
        if member is None:
            raise BadLineError(f"No member is called {typed}. Type who for the list.")
        return member.name

    def _say(self, answer: str | Refused) -> None:
        if isinstance(answer, Refused):
            raise BadLineError(answer.text)
        self._console.say(answer)

    def _occasion(self, table: Table) -> Occasion | None:
        if not table.record.setup.hosted:
            return None

        def at_table(deed: Callable[[int], str | Refused]) -> None:
            self._say(deed(table.record.id or 0))

        def decline() -> Leaving:
            at_table(self._membership.decline)
            return Leaving.QUIT

        return Occasion(
            commands={"decline": decline, "claim": partial(at_table, self._membership.claim)},
            help=_AT_TABLE,
            reviews_folder=self._profile.reviews_folder,
        )

    # The others

    async def _who(self, _rest: str) -> None:
        here = self._membership.here()
        self._console.say(who_is_here(here, in_full=True))
        if away := [member.name for member in self._membership.others() if member.name not in here]:
            self._console.say(f"Away: {listed(away)}.")

    async def _watch(self, which: str) -> None:
        games = self._membership.games_to_watch()
        if which and not which.isdecimal():
            name = self._name(which)
            games = [game for game in games if name in game.setup.names]
        if which.isdecimal():
            await self._follow_game(game_number(which))
        elif len(games) == 1 or (which and games):
            await self._follow_game(games[0].id)
        elif games:
            for game in games:
                self._console.say(f"Game {game.id}: {game.setup.title}, {game.standing}.")
            self._console.say("Type watch and a game's number.")
        else:
            self._console.say("There is no game to watch.")

    async def _follow_game(self, game_id: int) -> None:
        table = self._membership.watch(game_id)
        if isinstance(table, Refused):
            raise BadLineError(f"{table.text} Type watch for the list.")
        try:
            self._console.say(f"You are watching game {game_id}. Type quit to stop.")
            await watch_by_lines(self._membership.sit(table), self._console)
        finally:
            self._membership.leave(table)
        self._menu.back_at_menu()

    async def _standings(self, _rest: str) -> None:
        standings = self._membership.standings()
        ranked = [standing for standing in standings if standing.games]
        for place, one in enumerate(ranked, 1):
            results = f"{one.won} won, {one.drawn} drawn, {one.lost} lost"
            self._console.say(f"{place}. {one.name}, rating {one.rating}: {results}.")
        if unranked := [standing.name for standing in standings if not standing.games]:
            self._console.say(f"No counted game yet: {listed(unranked)}.")
        self._tell_daily_results()

    async def _today(self, rest: str) -> None:
        await self._menu.today(rest)
        if self._profile.daily.result().score:
            self._tell_daily_results()

    def _tell_daily_results(self) -> None:
        today = self._profile.daily.today
        for whose, day in (("Today's", today), ("Yesterday's", today - timedelta(days=1))):
            results = self._membership.daily_results(day)
            if results:
                self._console.say(f"{whose} deal in the club:")
            for name, daily in results:
                self._console.say(f"{name} {daily.score} {daily.terms}.")


def _missed(entry: Entry, news: News) -> Iterator[str]:
    voice = entry.game.setup.voice(entry.place.seat)
    for game in news.results:
        yield f"Game {game.id} ended while you were away."
        yield result(game.outcome, voice)
        yield f"Type review {game.id} to go over it."
    if news.chat:
        yield from company.missed_chat(news.chat, voice)


def _own_turns(lobby: Lobby) -> Iterator[str]:
    if lobby.own_turns:
        yield f"It is your turn in {counted(len(lobby.own_turns), 'game')}. Type resume to play."


def _in_brief(entry: Entry) -> str:
    facts = ", ".join([entry.state, *entry.remarks])
    return printable(f"Game {entry.game.id}, with {entry.opponents}: {facts}.")
