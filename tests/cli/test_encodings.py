"""Names stay whole on a system whose pipes and console are not UTF-8, as on Windows."""

import os
import subprocess
import sys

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
