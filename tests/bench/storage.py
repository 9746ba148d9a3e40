"""Start-up, lists and statistics with no saved game and with 10,000."""

import os
import subprocess
import time
from functools import partial
from statistics import median
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from spite_tui.rules.house_rules import STANDARD
from spite_tui.rules.view import view
from spite_tui.storage import rows
from spite_tui.storage.database import Database
from spite_tui.storage.folders import database_file
from tests.bench.speed import first_frame
from tests.support.playouts import bot_game, last_state
from tests.support.terminal import SPITE, Terminal


def command(*arguments):
    began = time.perf_counter()
    subprocess.run([SPITE, *arguments], check=True, capture_output=True)
    return time.perf_counter() - began


def fill(count):
    """Copies of one whole game. Only lists read them, and lists replay nothing."""
    record = bot_game("stored", rules=STANDARD)
    table = view(last_state(record), None)
    with Database(database_file()).writing() as connection:
        for number in range(1, count + 1):
            rows.write(connection, replace(record, id=number, deal_code=f"stored {number}"), table)


if __name__ == "__main__":
    for count in (0, 10_000):
        with TemporaryDirectory() as os.environ["SPITE_HOME"]:
            fill(count)
            timings = {
                "menu": partial(first_frame, Terminal, b"Quit"),
                "table": partial(first_frame, partial(Terminal, "play"), b" help"),
                "spite stats": partial(command, "stats"),
                "spite games": partial(command, "games"),
            }
            figures = (
                f"{name} {median(run() for _ in range(3)) * 1000:.0f} ms"
                for name, run in timings.items()
            )
            print(f"{count} games:", ", ".join(figures))
