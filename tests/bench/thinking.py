"""`spite`, with master thinking about its worst position all the while. Real thinking is over too soon to time."""

from threading import Thread

from spite_tui.bots.levels import choose
from spite_tui.cli import main
from spite_tui.rules.view import view
from spite_tui.ui.terminal import TerminalApp
from tests.support.positions import WORST, position


def think():
    while True:
        choose("master", view(position(WORST), 0))


def begin_thinking(app, ready):
    ready(app)
    Thread(target=think, daemon=True).start()


if __name__ == "__main__":
    usual = TerminalApp.on_ready
    TerminalApp.on_ready = lambda app: begin_thinking(app, usual)
    main()
