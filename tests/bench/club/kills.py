"""Kill a club at random moments, and look for every move, line and result that it had shown.

`python -m tests.bench.club.kills [KILLS]`. Four members play short games at two tables, by link.
"""

import asyncio
import gc
import json
import os
import re
import signal
import sys
import time
import traceback
from collections import Counter
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from random import Random

from spite_tui.cli.spite import spite
from spite_tui.play.game import advance
from spite_tui.rules.legality import legal_moves
from spite_tui.rules.notation import format_action
from spite_tui.server.club.home import club_file
from spite_tui.server.club.organiser import Organiser
from spite_tui.storage.club.members import Roll
from spite_tui.storage.games import SavedGames
from spite_tui.ui.club.app import import_ahead
from tests.bench.club.connections import ByLink, ConnectionEndedError
from tests.bench.club.opening import ANY_PORTS, OPEN, check_nothing_failed
from tests.bench.measuring import new_home
from tests.support.club import SHORT
from tests.support.playouts import last_state, mover_view

KILLS = 200
PAIRS = (("Ann", "Sam"), ("Bob", "Kim"))
MOST_DEEDS_IN_A_LIFE = 12
# Imported once here, and not by each club after its fork.
_SERVER = (
    "spite_tui.cli.club",
    "spite_tui.server.web.server",
)


class Trial:
    def __init__(self):
        self.organiser = Organiser(club_file())
        self.games = SavedGames(self.organiser.database)
        self.codes = {name: self.organiser.invite(name).code for pair in PAIRS for name in pair}
        for member in self.organiser.members():
            Roll(self.organiser.database).keep_settings(member, SHORT)
        self.random = Random(1)
        self.playing = {}  # each pair's latest game
        # What some member has been shown
        self.moves = []
        self.lines = []
        self.results = []
        self._deeds_left = 0
        self._seconds_for_a_deed = 0.01

    def one_life(self):
        reading, writing = os.pipe()
        if not (club := os.fork()):
            _be_the_club(writing)
        os.close(writing)
        with os.fdopen(reading) as output:
            try:
                asyncio.run(self._play_until_killed(json.loads(output.readline()), club))
            finally:
                os.kill(club, signal.SIGKILL)
                assert os.WIFSIGNALED(os.waitpid(club, 0)[1]), "the club ended by itself"
        check_nothing_failed()

    async def _play_until_killed(self, opening, club):
        visits = {
            name: await ByLink().open(opening, code, window=None)
            for name, code in self.codes.items()
        }
        self._club = club
        self._killing = None
        self._deeds_left = self.random.randint(1, MOST_DEEDS_IN_A_LIFE)
        await asyncio.gather(*(self._play(pair, visits) for pair in PAIRS))
        assert self._killing, "the club hung up before it was killed"
        for visit in visits.values():
            await visit.close()

    async def _play(self, pair, visits):
        seats = [visits[name] for name in pair]
        with suppress(ConnectionEndedError):
            while True:
                record = await self._sit_down(pair, seats)
                await self._play_out(record, seats)
                for visit in seats:
                    await visit.type("quit")

    async def _sit_down(self, pair, seats):
        game = self.playing.get(pair)
        if game is None or last_state(self.games.load(game)).outcome:
            said = await seats[0].type(f"new {pair[1]} short", "quit")
            game = int(re.search(r"Saved as game (\d+)", said)[1])
            self.playing[pair] = game
        for visit in seats:
            await visit.type(f"resume {game}")
        return self.games.load(game)

    async def _play_out(self, record, seats):
        state = last_state(record)
        made = len(record.actions)
        while not state.outcome:
            mover = seats[state.to_move]
            chance = self.random.random()
            if chance < 0.3:
                text = f"line {self.random.getrandbits(40)}"
                await self._do(mover, f"say {text}", seats, {"lines": (record.series_id, text)})
            elif chance < 0.36:
                await mover.type("resign")
                await self._do(mover, "yes", seats, {"results": (record.id, 1 - state.to_move)})
                return
            else:
                move = min(legal_moves(mover_view(state)), key=lambda move: move.is_discard)
                state = advance(state, move).state
                facts = {"moves": (record.id, made, move)}
                if state.outcome:
                    facts["results"] = (record.id, state.outcome.winner)
                await self._do(mover, format_action(move), seats, facts)
                made += 1

    async def _do(self, visit, line, seats, facts):
        """It counts as shown if either seat is sent a single byte after it."""
        for seat in seats:
            await seat.type()
            await seat.until("list.")
        for seat in seats:
            seat.output.clear()
        self._deeds_left -= 1
        if self._deeds_left == 0:
            delay = self.random.uniform(0, 1.5 * self._seconds_for_a_deed)
            loop = asyncio.get_running_loop()
            self._killing = loop.call_later(delay, os.kill, self._club, signal.SIGKILL)
        began = time.perf_counter()
        await visit.send(f"{line}\n")
        answers = await asyncio.gather(*(seat.until() for seat in seats), return_exceptions=True)
        if any(seat.output for seat in seats):
            for kind, fact in facts.items():
                getattr(self, kind).append(fact)
        for failure in filter(None, answers):
            raise failure
        self._seconds_for_a_deed = time.perf_counter() - began

    def lost(self):
        """A shown thing that was lost stays so, or has another in its place."""
        games = {game.id: self.games.load(game.id) for game in self.games.summaries()}
        outcomes = {number: last_state(record).outcome for number, record in games.items()}
        lost = [move for move in self.moves if games[move[0]].actions[move[1] :][:1] != move[2:]]
        for series_id, text in self.lines:
            if text not in [line.text for line in self.games.series.load(series_id).chat]:
                lost.append(text)
        for number, winner in self.results:
            if not (outcomes[number] and outcomes[number].winner == winner):
                lost.append(f"the result of game {number}")
        places = [move[:2] for move in self.moves] + [result[:1] for result in self.results]
        lost += [place for place, times in Counter(places).items() if times > 1]
        ended = sum(map(bool, outcomes.values()))
        if sum(standing.games for standing in self.organiser.standings()) != 2 * ended:
            lost.append("the standings")
        return lost


def _be_the_club(output):
    try:
        os.dup2(output, 1)
        sys.stdout = open(1, "w", closefd=False)  # noqa: SIM115
        spite.main([*OPEN, *ANY_PORTS], standalone_mode=False)
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(1)


def run(kills):
    """The counts, and what was lost."""
    for module in _SERVER:
        import_module(module)
    import_ahead()
    gc.freeze()
    trial = Trial()
    in_mid_write = 0
    for _ in range(kills):
        trial.one_life()
        in_mid_write += Path(f"{club_file()}-journal").exists()
    counts = {
        "kills": kills,
        "in mid-write": in_mid_write,
        "moves shown": len(trial.moves),
        "lines of chat": len(trial.lines),
        "results": len(trial.results),
    }
    return counts, trial.lost()


if __name__ == "__main__":
    with new_home():
        counts, lost = run(int(sys.argv[1]) if sys.argv[1:] else KILLS)
    print(", ".join(f"{name}: {count}" for name, count in counts.items()))
    print(f"lost: {len(lost)}", *lost, sep="\n")
    raise SystemExit(bool(lost))
