"""What is loaded before the first frame. Start-up is mostly importing, so this holds it down."""

import re
import subprocess
import sys

import pytest

from tests.support.terminal import PATIENCE, Terminal

NEVER_AT_START = (
    "aiohttp",
    "asyncssh",
    "numpy",
    "openskill",
    "tomlkit",
    "rich.progress",
    "textual.command",
    "textual.widgets._data_table",
    "textual.widgets._input",
    "textual.widgets._select",
    "spite_tui.bots.search",
    "spite_tui.coach.analysis",
    "spite_tui.coach.review",
    "spite_tui.line_mode.session",
    "spite_tui.server.listener",
)
# The command, with each import told to the terminal, where it falls in line with the frames.
TELLING = """
import os, sys

class Teller:
    def find_spec(self, name, *_):
        os.write(1, f"<import {name}>".encode())

sys.meta_path.insert(0, Teller())
from spite_tui.cli import main
main()
"""


def loaded_before(text, *arguments):
    with Terminal("-c", TELLING, *arguments, program=sys.executable) as terminal:
        terminal.until(lambda: text in terminal.output)
    before, _, _ = terminal.output.partition(text)
    return {name.decode() for name in re.findall(rb"<import ([\w.]+)>", before)}


@pytest.mark.parametrize(
    ("arguments", "text", "needed", "needless"),
    [
        ((), b"Quit", "spite_tui.ui.menus.start", "spite_tui.ui.table.screen"),
        (("play", "--hotseat"), b" help", "spite_tui.ui.table.screen", "spite_tui.ui.dialogs"),
    ],
    ids=["menu", "table"],
)
def test_a_first_frame_loads_only_what_it_shows(arguments, text, needed, needless):
    loaded = loaded_before(text, *arguments)
    assert needed in loaded
    assert loaded.isdisjoint([*NEVER_AT_START, needless])


def test_garbage_is_collected_once_start_up_is_over():
    script = (
        "import gc, time, spite_tui.cli\n"
        "spite_tui.cli._SECONDS_OF_START_UP = 0\n"
        "spite_tui.cli._postpone_collection()\n"
        "while not gc.isenabled(): time.sleep(0.001)"
    )
    subprocess.run([sys.executable, "-c", script], check=True, timeout=PATIENCE)
