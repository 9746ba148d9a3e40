"""However the arena ends, it ends quietly and takes its engines with it."""

import os
import shlex
import signal
import socket
import subprocess
import sys

import pexpect
import pytest

# It never answers and outlives its input. Its connection to the test ends only when it does.
STUBBORN = """
import socket, time
line = socket.create_connection(("127.0.0.1", {port}))
input()
line.send(b"!")
time.sleep(60)
"""


@pytest.fixture
def listener():
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(30)
        yield server


def arena(listener):
    engine = shlex.join([sys.executable, "-c", STUBBORN.format(port=listener.getsockname()[1])])
    return [sys.executable, "-m", "spite_tui", "arena", "beginner", f"cmd:{engine}", "--jobs", "1"]


def thinking_engine(listener):
    line, _ = listener.accept()
    line.settimeout(10)
    assert line.recv(1) == b"!"
    return line


@pytest.mark.parametrize(
    ("send", "number"), [(os.kill, signal.SIGTERM), (os.killpg, signal.SIGINT)]
)
def test_a_signal_ends_the_arena_and_its_engines_without_a_traceback(listener, send, number):
    with (
        subprocess.Popen(
            arena(listener), stderr=subprocess.PIPE, start_new_session=True
        ) as process,
        thinking_engine(listener) as line,
    ):
        send(process.pid, number)
        assert line.recv(1) == b""
        assert (process.stderr.read().strip(), process.wait(10)) == (b"", 128 + number)


def test_closing_the_terminal_ends_the_engines(listener):
    command, *arguments = arena(listener)
    terminal = pexpect.spawn(
        command, arguments, preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL)
    )
    with thinking_engine(listener) as line:
        terminal.ptyproc.fileobj.close()
        assert line.recv(1) == b""
    terminal.close(force=True)
