"""A full club and a large one, each against an empty one. See docs/figures.md.

`python -m tests.bench.club.load --help` has the options for a smaller run. It needs Linux.
"""

import asyncio
import gc
import os
import sqlite3
import time
from collections import defaultdict
from contextlib import ExitStack, closing
from itertools import count, cycle
from pathlib import Path
from random import Random
from statistics import median, quantiles

import click

from spite_tui.play.game import advance
from spite_tui.rules.notation import parse_action
from spite_tui.server.club.home import club_file
from tests.bench.club.connections import ByLink, BySsh
from tests.bench.club.opening import ANY_PORTS, Opened
from tests.bench.club.stocking import Stock, played, quick_move
from tests.bench.measuring import RIGHT, against, megabytes, new_home
from tests.support.playouts import last_state, mover_view
from tests.support.seeing import asks_first, direct_keys
from tests.support.terminal import PATIENCE

SECONDS_FOR_A_MOVE = 3
MOVES_BEFORE = 60
# Seconds for which a screen has been still before a key is timed, so that no frame of motion
# passes for its answer. It is longer than any pause within a bot's turn.
STILL = 0.6
BETWEEN_KEYS = 0.2
BELL = "\a"  # it rings once a screen has caught up with its own turn
# They ask at once, so that a review is always waiting. Each has an hour's allowance of games.
REVIEWERS = 3
GAMES_TO_REVIEW = 30
DEALS_STORED = 100
FIRST_SCREENS = 15
KINDS = ("a cursor key", "the key that plays a card")


class Seats:
    """Two people at one table. They read its game from the club's file, which they never lock."""

    def __init__(self, record, members, file):
        self.record = record
        self.members = members
        self.visits = []
        self._state = last_state(record)
        self._turn = self._state.turn
        self._made = len(record.actions)
        self._file = file
        self._random = Random(record.id)

    async def sit_down(self, club, ways):
        for member in self.members:
            visit = await next(ways)().open(club.opening, club.codes[member])
            self.visits.append(visit)
            await visit.until("Standings")
            await visit.quiet_for(0.05)
            await visit.send("1")
            await visit.until("payoff")

    async def play(self, times, *, begin, end, interval):
        """Add to `times` until the end. Returns the people's moves and the bot's."""
        moves = 0
        made_before = self._made
        due = begin
        while due < end:
            await asyncio.sleep(due - time.perf_counter())
            await self._catch_up(lambda: self._state.outcome or self._state.to_move < 2)
            if self._state.outcome or time.perf_counter() > end:
                break
            await self._move(self.visits[self._state.to_move], times)
            moves += 1
            due += interval
        return moves, self._made - made_before - moves

    async def _move(self, visit, times):
        seen = mover_view(self._state)
        move = quick_move(self._state, self._random)
        keys = direct_keys(seen, move)
        if asks_first(seen, move):
            keys.append("\r")
        if self._state.turn != self._turn:
            self._turn = self._state.turn
            await visit.until(BELL)
        await visit.quiet_for(STILL)
        made = self._made
        times[KINDS[0]].append(await visit.seconds_to_answer(RIGHT))
        # A club that is far behind takes a key for one that was pressed before the turn had come.
        while b"oo early" in visit.output:
            await visit.quiet_for(STILL)
            times[KINDS[0]].append(await visit.seconds_to_answer(RIGHT))
        for key in keys:
            await asyncio.sleep(BETWEEN_KEYS)
            seconds = await visit.seconds_to_answer(key)
        times[KINDS[1]].append(seconds)
        try:
            await self._catch_up(lambda: self._made > made)
        except TimeoutError:
            raise AssertionError(f"{keys} made no move: {bytes(visit.output)}") from None

    async def _catch_up(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not condition():
                await asyncio.sleep(0.1)
                try:
                    query = "SELECT actions FROM moves WHERE game = ?"
                    ((actions,),) = self._file.execute(query, (self.record.id,)).fetchall()
                except sqlite3.OperationalError:
                    continue
                for action in actions.splitlines()[self._made :]:
                    self._state = advance(self._state, parse_action(action)).state
                    self._made += 1


async def ask_for_reviews(club, member, games, done):
    visit = await ByLink().open(club.opening, club.codes[member], window=None)
    try:
        for game in games:
            said = await visit.type(f"review {game.id}", patience=None)
            assert "Ask again" not in said, said
            done.append(game)
    finally:
        await visit.close()


def processor_seconds(process):
    fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def workers_of(process):
    return Path(f"/proc/{process}/task/{process}/children").read_text().split()


def _lasting_deal(table, seats):
    """A code whose game outlasts the moves that are made beforehand."""
    codes = (f"table {table}.{attempt}" for attempt in count())
    return next(code for code in codes if not played(code, seats, 2 * MOVES_BEFORE)[1].outcome)


def full_club(tables, seconds):
    with new_home(), ExitStack() as stack:
        with Stock() as stock:
            games = []
            for number in range(tables):
                members = [stock.member(), stock.member()]
                bots = ["master"] if number % 3 == 2 else []
                code = _lasting_deal(number, len(members) + len(bots))
                record = stock.game(members, code, moves=MOVES_BEFORE, bots=bots)
                games.append((record, members))
            opponent = stock.member()
            reviews = {}
            for number in range(REVIEWERS):
                member = stock.member()
                codes = [f"review {number} {game}" for game in range(GAMES_TO_REVIEW)]
                reviews[member] = [stock.game([member, opponent], code) for code in codes]
        file = stack.enter_context(closing(sqlite3.connect(club_file(), timeout=0)))
        club = stack.enter_context(Opened(*ANY_PORTS))
        club.codes = stock.codes
        all_seats = [Seats(record, members, file) for record, members in games]
        # This program's own pauses would count as the club's.
        gc.freeze()
        asyncio.run(_fill(club, all_seats, reviews, seconds))
        club.stop()


async def _fill(club, all_seats, reviews, seconds):
    process = club.server.process.pid
    ways = cycle((BySsh, ByLink))
    await (await ByLink().open(club.opening, club.codes[next(iter(reviews))], None)).close()
    opened = megabytes(process)
    await all_seats[0].sit_down(club, ways)
    empty = defaultdict(list)
    now = time.perf_counter()
    await all_seats[0].play(empty, begin=now, end=now + seconds / 2, interval=1)

    for seats in all_seats[1:]:
        await seats.sit_down(club, ways)
    reviewed = []
    reviewers = [
        asyncio.create_task(ask_for_reviews(club, member, games, reviewed))
        for member, games in reviews.items()
    ]
    full = defaultdict(list)
    random = Random(0)
    spent = processor_seconds(process)
    now = time.perf_counter()
    made = await asyncio.gather(
        *(
            seats.play(
                full,
                begin=now + random.uniform(0, SECONDS_FOR_A_MOVE),
                end=now + seconds,
                interval=SECONDS_FOR_A_MOVE,
            )
            for seats in all_seats
        )
    )
    share = (processor_seconds(process) - spent) / (time.perf_counter() - now)
    grown = megabytes(process) - opened
    workers = [megabytes(worker) for worker in workers_of(process)]
    for reviewer in reviewers:
        assert not reviewer.done() or reviewer.result(), "a reviewer ran out of games"
        reviewer.cancel()
    await asyncio.gather(*reviewers, return_exceptions=True)
    for seats in all_seats:
        for visit in seats.visits:
            await visit.close()

    people = 2 * len(all_seats)
    by_people, by_master = map(sum, zip(*made, strict=True))
    planned = len(all_seats) * seconds // SECONDS_FOR_A_MOVE
    print(f"{people} people for {seconds} s: {by_people} moves of {planned} planned, ", end="")
    print(f"{by_master} more by master, {len(reviewed)} reviews; {share:.0%} of a core")
    for kind in KINDS:
        _print_times(kind, empty[kind], full[kind])
    each = grown / people
    print(f"memory: {opened:.0f} MB when opened, {each:.2f} MB for each person,", against(each, 4))
    print(f"beside {len(workers)} workers, of {sum(workers):.0f} MB together")


def _print_times(kind, empty, full):
    usual = median(empty)
    slow = quantiles(full, n=20, method="inclusive")[-1]
    print(
        f"{kind}: empty {usual * 1000:.1f} ms of {len(empty)}; full {median(full) * 1000:.1f} ms, "
        f"95th percentile {slow * 1000:.1f}, worst {max(full) * 1000:.0f}; "
        f"ratio {slow / usual:.1f},",
        against(slow / usual, 10),
    )


def large_club(members, games):
    """A tenth of the games are unfinished. Each visit is another member's first."""
    with ExitStack() as stack:
        clubs = []
        for size, stored in ((FIRST_SCREENS + 1, 0), (members, games)):
            stack.enter_context(new_home())
            random = Random(0)
            with Stock() as stock:
                roll = [stock.member() for _ in range(size)]
                for number in range(stored):
                    moves = MOVES_BEFORE if number % 10 == 9 else None
                    code = f"stored {number % DEALS_STORED}"
                    stock.game(random.sample(roll, 2), code, moves=moves)
            clubs.append(stack.enter_context(Opened(*ANY_PORTS)))
            clubs[-1].codes = list(stock.codes.values())
        new, large = asyncio.run(_first_screens(clubs))
        sizes = [megabytes(club.server.process.pid) for club in clubs]
        file = club_file().stat().st_size / 2**20
    print(
        f"first screen: {new * 1000:.0f} ms in a new club, {large * 1000:.0f} ms with {members} "
        f"members and {games} games ({file:.0f} MB); ratio {large / new:.2f},",
        against(large / new, 1.5),
    )
    print(f"memory afterwards: {sizes[0]:.1f} MB and {sizes[1]:.1f} MB")


async def _first_screens(clubs):
    """The median for each club, from connecting by ssh to the menu. The first visit is left out."""
    times = [[] for _ in clubs]
    for number in range(FIRST_SCREENS + 1):
        for club, taken in zip(clubs, times, strict=True):
            began = time.perf_counter()
            visit = await BySsh().open(club.opening, club.codes[number])
            await visit.until("Standings")
            taken.append(time.perf_counter() - began)
            await visit.close()
            await asyncio.sleep(0.25)
    return [median(taken[1:]) for taken in times]


@click.command()
@click.option("--tables", default=30, help="Of two people each; every third has master too.")
@click.option("--seconds", default=60, help="For which they play; 0 leaves the full club out.")
@click.option("--members", default=500, type=click.IntRange(FIRST_SCREENS + 1))
@click.option("--games", default=20_000, help="In the large club; 0 leaves it out.")
def main(tables, seconds, members, games):
    if seconds:
        full_club(tables, seconds)
    if games:
        large_club(members, games)


if __name__ == "__main__":
    main()
