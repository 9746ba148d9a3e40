"""Names stay whole on a system whose pipes and console are not UTF-8, as on Windows."""

import io
import os
import subprocess
import sys

from spite_tui.cli import console

NAME = "Zoë 李明"


def on_a_code_page(*arguments):
    return subprocess.run(
        [sys.executable, "-m", "spite_tui", *arguments],
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
        input=b"",
        capture_output=True,
        check=False,
    )


def test_piped_output_and_errors_are_utf_8():
    on_a_code_page("play", "--plain", "--name", NAME, "--bot", "beginner")
    assert NAME in on_a_code_page("games").stdout.decode()
    assert NAME in on_a_code_page("import", NAME).stderr.decode()


async def test_input_is_read_through_pythons_console_stream(monkeypatch):
    # Like that stream, this one gives UTF-8 that no descriptor would.
    stream = io.BytesIO(NAME.encode())
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(stream)))
    assert await console._read() == NAME.encode()
