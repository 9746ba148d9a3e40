"""Whatever goes wrong, there is one line and no traceback."""

import os
import subprocess
import sys
from pathlib import Path
from random import Random

import click
import pytest

from spite_tui.cli import main
from spite_tui.storage.folders import database_file
from tests.support.saving import FIXTURES, put_in_place

_DULL = (b"center", b"side", b"  ")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("arguments", ["export 1", "games --json", "--help", "play --plain"])
def test_output_that_cannot_be_written(arguments, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    put_in_place("format-2")
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "spite_tui", *arguments.split()]
        done = subprocess.run(
            command, input="", stdout=full, stderr=subprocess.PIPE, text=True, check=False
        )
    assert (done.returncode, done.stderr) == (
        1,
        "spite: The output could not be written: No space left on device\n",
    )


@pytest.mark.skipif(sys.platform == "win32", reason="Windows guesses any user's folder")
@pytest.mark.parametrize("command", ["games", "play"])
def test_a_home_under_a_user_who_does_not_exist(spite, monkeypatch, command):
    monkeypatch.setenv("SPITE_HOME", "~nobodyhere/x")
    assert "no home folder ~nobodyhere" in spite(command, status=1)


_INTERRUPTED = """
import sys
class Interrupt:
    def find_spec(self, name, *_):
        if name == "click":
            raise KeyboardInterrupt
sys.meta_path.insert(0, Interrupt())
from spite_tui.cli import main
main()
"""


def test_ctrl_c_while_starting():
    done = subprocess.run([sys.executable, "-c", _INTERRUPTED], capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (130, b"")


def test_on_windows_a_name_is_not_taken_for_a_path(spite, monkeypatch):
    monkeypatch.setattr(
        click.core, "os", type("Windows", (), {"name": "nt", "environ": os.environ})
    )
    assert "no command '~'" in spite("~", status=2).replace("No such", "no")


@pytest.mark.parametrize("fixture", ["format-1", "format-2"])
def test_one_flipped_bit_in_the_database(home, monkeypatch, capsys, fixture):
    whole, random, statuses = (FIXTURES / fixture / "games.db").read_bytes(), Random(1), set()
    # Most of the file is empty space or moves. The rest is where a flip matters.
    places = [
        at
        for at, byte in enumerate(whole)
        if byte and not any(word in whole[at - 9 : at + 9] for word in _DULL)
    ]
    home.mkdir()
    for at in random.sample(places, 25):
        for file in home.glob("games.db*"):
            file.unlink()
        database_file().write_bytes(
            whole[:at] + bytes([whole[at] ^ 1 << random.randrange(8)]) + whole[at + 1 :]
        )
        for arguments in (
            "games",
            "games --json",
            "stats",
            "export 1",
            f"import {FIXTURES / fixture / 'game.toml'}",
        ):
            monkeypatch.setattr(sys, "argv", ["spite", *arguments.split(maxsplit=1)])
            with pytest.raises(SystemExit) as leaving:
                main()
            statuses.add(leaving.value.code or 0)
            assert len(capsys.readouterr().err.splitlines()) == bool(leaving.value.code)
    assert statuses == {0, 1}
