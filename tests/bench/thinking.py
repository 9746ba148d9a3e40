"""How long master thinks about a move in plain Python, and how soon it stops when told to."""

import time
from statistics import fmean
from threading import Event, Timer

from spite_tui.bots import Cancelled
from spite_tui.bots.levels import choose
from spite_tui.play.game import advance
from spite_tui.rules.deal import deal
from spite_tui.rules.presets import preset_rules
from spite_tui.rules.view import view
from tests.support.positions import WORST, position

TARGET_MS = 150
DECISIONS = 3000
TABLES = [("standard", 2), ("standard", 4), ("long", 4), ("to-king", 2)]


def timed(seen):
    """The move, and the milliseconds of processor time that it took."""
    began = time.thread_time()
    move = choose("master", seen)
    return move, 1000 * (time.thread_time() - began)


def decisions(preset, seats):
    """The milliseconds of each decision, in whole games with master in every seat."""
    millis = []
    while len(millis) < DECISIONS:
        state = deal(f"thinking {len(millis)}", preset_rules(preset, seats), seats)
        while state.outcome is None:
            move, taken = timed(view(state, state.to_move))
            millis.append(taken)
            state = advance(state, move).state
    return sorted(millis)


def stopping(seen, after):
    """Milliseconds from a cancel, `after` that many of thought, to the end of the thought."""
    cancel = Event()
    Timer(after / 1000, cancel.set).start()
    began = time.perf_counter()
    try:
        while True:
            choose("master", seen, cancel)
    except Cancelled:
        return 1000 * (time.perf_counter() - began) - after


def main():
    worst = view(position(WORST), 0)
    timed(worst)
    print(f"{'ms a decision':20}{'decisions':>10}{'mean':>8}{'99%':>8}{'longest':>9}")
    for preset, seats in TABLES:
        millis = decisions(preset, seats)
        most = millis[len(millis) * 99 // 100]
        verdict = "" if most <= TARGET_MS else "  MISSED"
        table = f"{preset}, {seats} seats"
        print(
            f"{table:20}{len(millis):10}{fmean(millis):8.1f}{most:8.1f}{millis[-1]:9.1f}{verdict}"
        )
    _, taken = timed(worst)
    print(f"the worst position: {taken:.0f} ms")
    longest = max(stopping(worst, taken * step / 20) for step in range(20))
    print(f"stopping in it, longest of 20: {longest:.0f} ms")


if __name__ == "__main__":
    main()
