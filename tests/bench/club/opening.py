"""`spite club open` on 127.0.0.1, in a process of its own. As a program it shifts the clock."""

import json
import signal
import sys
from datetime import timedelta
from functools import partial

from spite_tui.cli import main
from spite_tui.profile.clock import local_time
from spite_tui.server.club import console
from spite_tui.server.private_files import private_file
from tests.support.hosts import Lines, Reachable
from tests.support.terminal import SPITE

OPEN = ("club", "open", "--json", "--bind", "127.0.0.1", "--web")
ANY_PORTS = ("--port", "0", "--web-port", "0")


class Opened(Reachable):
    def __init__(self, *options, days_later=0, program=(SPITE,)):
        super().__init__()
        if days_later:
            program = (sys.executable, "-m", __name__, str(days_later))
        self.server = self.enter_context(Lines(*program, *OPEN, *options))
        self.server.until("\n")
        self.opening = json.loads(self.server.text)
        self.port = self.opening["port"]
        self.codes = {}

    def stop(self, how=signal.SIGTERM):
        self.server.process.send_signal(how)
        status, said = self.server.finish()
        assert status == (0 if how == signal.SIGTERM else -how), said
        check_nothing_failed()


def check_nothing_failed():
    failure = private_file("last-failure.txt")
    assert not failure.exists(), failure.read_text()


if __name__ == "__main__":
    shift = timedelta(days=float(sys.argv.pop(1)))
    console.Club = partial(console.Club, clock=lambda: local_time() + shift)
    main()
