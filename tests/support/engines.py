"""An outside engine that can be told to misbehave, and that notes each time it is started."""

import json
import os
import shlex
import subprocess
import sys

from spite_tui.play.seats import CommandLine

_SCRIPT = """
import json, os, pathlib, sys, time

here = pathlib.Path(__file__).parent
with open(here / "starts", "a") as starts:
    print(os.getpid(), file=starts)
for line in sys.stdin:
    with open(here / "questions", "a") as questions:
        questions.write(line)
    fault = (here / "fault").read_text()
    if fault == "crash":
        raise ValueError("no idea")
    if fault == "hang":
        time.sleep(600)
    while fault == "flood":
        print("x" * 1000, end="")
        print("y" * 1000, file=sys.stderr)
    legal = json.loads(line)["legal"]
    best = max(legal, key=lambda move: (move.startswith("payoff"), "center" in move))
    print("pass" if fault == "illegal" else best, flush=True)
"""


class ScriptedEngine:
    def __init__(self, folder):
        self.folder = folder / "private-folder"
        self.folder.mkdir()
        script = self.folder / "eager.py"
        script.write_text(_SCRIPT)
        join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
        self.command = CommandLine(join([sys.executable, str(script)]), str(self.folder))
        self.option = f"cmd:{self.command.text}"
        self.misbehave("")

    def misbehave(self, fault):
        (self.folder / "fault").write_text(fault)

    @property
    def starts(self):
        return list(map(int, self._lines("starts")))

    @property
    def questions(self):
        return list(map(json.loads, self._lines("questions")))

    def has_ended(self):
        """On Windows, where signal 0 is no mere question, it is taken on trust."""
        return sys.platform == "win32" or not any(map(_is_running, self.starts))

    def _lines(self, name):
        file = self.folder / name
        return file.read_text().splitlines() if file.exists() else []


def _is_running(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True
