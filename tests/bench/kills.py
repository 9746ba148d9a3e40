"""Kill a playing process at random moments, and look for every move that it had shown."""

import os
import signal
import sys
import time
from collections import Counter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from spite_tui.play.record import Record
from spite_tui.play.table import Table
from spite_tui.rules.legality import legal_moves
from spite_tui.rules.notation import format_action
from spite_tui.storage.games import SavedGames
from tests.support.tables import Player, seated

KILLS = 1000
LONGEST_LIFE = 0.02


def play_for_ever(file, report):
    """Go on with the latest game, and report each move once the table has shown it."""
    games = SavedGames(file)
    while True:
        begun = games.resumable(1)
        table = Table(games.load(begun[0].id) if begun else Record(seated("Ann", "Sam")), games)
        player = Player(table.sit_at_keyboard())
        while not player.now.over:
            player.client.lift_curtain()
            move = legal_moves(player.now.view)[0]
            assert not player.make(move).now.unsaved_because
            os.write(
                report,
                f"{table.record.id},{len(table.record.actions)},{format_action(move)}\n".encode(),
            )


def killed_player(file, seconds):
    """The moves shown by a process that was killed that long after its first."""
    reading, report = os.pipe()
    if not (child := os.fork()):
        try:
            play_for_ever(file, report)
        finally:
            os._exit(1)
    os.close(report)
    with os.fdopen(reading) as pipe:
        first = pipe.readline()
        time.sleep(seconds)
        os.kill(child, signal.SIGKILL)
        assert os.WIFSIGNALED(os.waitpid(child, 0)[1]), "the player failed by itself"
        return [line.strip().split(",") for line in (first, *pipe)]


def run(file, kills):
    random = Random(1)
    counts = Counter(lost=0)
    for _ in range(kills):
        shown = killed_player(file, random.uniform(0, LONGEST_LIFE))
        counts["kills"] += 1
        counts["in mid-write"] += Path(f"{file}-journal").exists()
        counts["moves shown"] += len(shown)
        games = SavedGames(file)
        saved = {
            game: list(map(format_action, games.load(int(game)).actions))
            for game in {row[0] for row in shown}
        }
        counts["lost"] += sum(
            saved[game][int(count) - 1 : int(count)] != [move] for game, count, move in shown
        )
    return counts


if __name__ == "__main__":
    kills = int(sys.argv[1]) if sys.argv[1:] else KILLS
    with TemporaryDirectory() as folder:
        counts = run(Path(folder, "games.db"), kills)
    print(", ".join(f"{name}: {count}" for name, count in counts.items()))
    raise SystemExit(counts["lost"] > 0)
