"""`spite`, with master thinking about its worst position all the while.

Real thinking is over too soon to time.
"""

from threading import Thread
from time import sleep

from spite_tui.bots.levels import choose
from spite_tui.cli import main
from spite_tui.rules.view import view
from tests.support.positions import WORST, position


def think():
    sleep(1)
    while True:
        choose("master", view(position(WORST), 0))


if __name__ == "__main__":
    Thread(target=think, daemon=True).start()
    main()
