"""What working out par costs the start menu: its first frame, a key, and quitting."""

from statistics import median

from spite_tui.play.record import daily_code
from spite_tui.profile.daily_result import Score
from spite_tui.rules.house_rules import STANDARD
from spite_tui.storage.folders import database_file
from spite_tui.storage.games import SavedGames
from tests.bench.measuring import (
    TimedTerminal,
    compile_bytecode,
    medians,
    menu_keys,
    milliseconds,
    new_home,
    print_table,
    seconds_to_quit,
    until_written,
)
from tests.support.playouts import bot_game, stored
from tests.support.profiles import keep_par, new_profile

ROUNDS = 7
KEYS = 8


def timings(*, par_is_known):
    with new_home():
        games = SavedGames(database_file())
        stored(games, bot_game(daily_code(), rules=STANDARD))
        if par_is_known:
            keep_par(games, Score("won", 1, 40))
        with TimedTerminal() as terminal:
            start = until_written(terminal, b"Quit") - terminal.launched
            keys = menu_keys(terminal, KEYS)
            assert par_is_known or new_profile(games).daily.result().par is None, (
                "par was found before the keys were timed"
            )
            return start, median(keys), max(keys), seconds_to_quit(terminal)


def main():
    compile_bytecode()
    rounds = [(timings(par_is_known=True), timings(par_is_known=False)) for _ in range(ROUNDS)]
    known, working = zip(*rounds, strict=True)
    rows = [
        ("Par is known", *map(milliseconds, medians(known))),
        ("Working out par", *map(milliseconds, medians(working))),
    ]
    print_table(("", "Start", "Key", "Slowest key", "Quit"), rows)


if __name__ == "__main__":
    main()
