"""What working out par costs the start menu: its first frame, a key, and quitting."""

import os
import time
from statistics import median
from tempfile import TemporaryDirectory

from spite_tui.play.record import daily_code
from spite_tui.profile.daily_result import Score
from spite_tui.rules.house_rules import STANDARD
from spite_tui.storage.folders import database_file
from spite_tui.storage.games import SavedGames
from tests.support.playouts import bot_game, stored
from tests.support.profiles import keep_par, new_profile
from tests.support.terminal import Terminal

ROUNDS, KEYS = 7, 8


def until_written(terminal, wanted):
    seen = b""
    while wanted not in seen:
        seen += terminal.child.read_nonblocking(65536, 30)
    return time.perf_counter()


def timings(*, par_is_known):
    with TemporaryDirectory() as os.environ["SPITE_HOME"]:
        games = SavedGames(database_file())
        stored(games, bot_game(daily_code(), rules=STANDARD))
        if par_is_known:
            keep_par(games, Score("won", 1, 40))
        began = time.perf_counter()
        with Terminal() as terminal:
            start, keys = until_written(terminal, b"Quit") - began, []
            for _ in range(KEYS):
                terminal.read(0.04)
                began = time.perf_counter()
                terminal.send("j")
                keys.append(until_written(terminal, "►".encode()) - began)
            assert par_is_known or new_profile(games).daily.result().par is None, (
                "par was found before the keys were timed"
            )
            began = time.perf_counter()
            terminal.send("q")
            while terminal.child.isalive():
                terminal.read(0.001)
            return start, median(keys), max(keys), time.perf_counter() - began


if __name__ == "__main__":
    rounds = [(timings(par_is_known=True), timings(par_is_known=False)) for _ in range(ROUNDS)]
    print(f"{'ms':18}{'start':>8}{'key':>8}{'slowest':>8}{'quit':>8}")
    for name, runs in zip(("par known", "working out par"), zip(*rounds, strict=True), strict=True):
        print(
            f"{name:18}"
            + "".join(f"{median(times) * 1000:8.1f}" for times in zip(*runs, strict=True))
        )
