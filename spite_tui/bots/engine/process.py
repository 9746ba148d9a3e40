"""A running program that speaks the engine protocol."""

import os
import shlex
import signal
import subprocess
import sys
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Self

from spite_tui.bots.engine import OUTSIDE, EngineError
from spite_tui.bots.engine.protocol import encode
from spite_tui.rules.actions import Move
from spite_tui.rules.legality import legal_moves
from spite_tui.rules.notation import format_action
from spite_tui.rules.view import View

PATIENCE = 15.0
_LONGEST_ANSWER = 200
_ANSWER_QUOTED = 40
_ERRORS_KEPT = 4096
_LAST_WORDS = 160


class NoMoveError(EngineError):
    """An engine gave no legal move. It may be out of step now, so ask a new one."""

    def __init__(self, fault: str, question: str) -> None:
        super().__init__(f"{fault} in this position: {question}")
        self.fault = fault  # the message without the position, which shows the engine's hand


class Engine:
    """Starts the command at once, with no shell. Leaving a `with` block stops it."""

    def __init__(
        self,
        command: str,
        patience: float = PATIENCE,
        *,
        quiet: bool = False,
        title: str | None = None,
        folder: str | None = None,
    ) -> None:
        """`title` is what errors call it, and `folder` is where it runs.

        A `quiet` engine's standard error, which would spoil a screen, is told only if it exits.
        """
        self._title = title or f"Engine {OUTSIDE + command!r}"
        self._patience = patience
        try:
            self._process = subprocess.Popen(
                command if sys.platform == "win32" else shlex.split(command),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE if quiet else None,
                cwd=folder,
                start_new_session=True,
            )
        except OSError as error:
            cause = f"{error.strerror} ({error.filename})" if error.filename else error.strerror
            raise EngineError(f"{self._title} could not be started: {cause}") from error
        except (ValueError, IndexError) as error:
            raise EngineError(f"{self._title} could not be started: {error}") from error
        self._questions: SimpleQueue[str | None] = SimpleQueue()
        self._answers: SimpleQueue[bytes] = SimpleQueue()
        # Pipes cannot time out on every platform; a queue can.
        Thread(target=self._converse, daemon=True).start()
        self._latest_errors = b""
        self._reading_errors = Thread(target=self._read_errors, daemon=True)
        self._reading_errors.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def choose(self, view: View) -> Move:
        """Wait for the engine's move. `stop`, from another thread, ends the wait with an error."""
        question = encode(view)
        self._questions.put(question)
        try:
            line = self._answers.get(timeout=self._patience)
        except Empty:
            fault = f"gave no answer within {self._patience:g} seconds"
            raise NoMoveError(f"{self._title} {fault}", question) from None
        if not line:
            raise NoMoveError(f"{self._title} exited without answering{self._why()}", question)
        answer = line.decode(errors="replace").strip()
        for move in legal_moves(view):
            if format_action(move) == answer:
                return move
        if len(answer) > _ANSWER_QUOTED:
            answer = f"{answer[:_ANSWER_QUOTED]}..."
        raise NoMoveError(f"{self._title} answered {answer!r}, which is not legal", question)

    def stop(self, seconds: float = 1) -> None:
        """Close its input, give it so long to exit, then kill it and whatever it started."""
        self._questions.put(None)
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(timeout=seconds)
        if sys.platform != "win32":
            # An engine is often a script that started the real one.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.wait()

    def _why(self) -> str:
        """The last line of its standard error, in brackets, if that was kept."""
        self._reading_errors.join(timeout=1)
        lines = self._latest_errors.decode(errors="replace").strip().splitlines()
        return f" ({lines[-1][:_LAST_WORDS]})" if lines else ""

    def _read_errors(self) -> None:
        if errors := self._process.stderr:
            with errors:
                while written := os.read(errors.fileno(), _ERRORS_KEPT):
                    self._latest_errors = (self._latest_errors + written)[-_ERRORS_KEPT:]

    def _converse(self) -> None:
        assert self._process.stdin and self._process.stdout
        with suppress(OSError), self._process.stdin as asking, self._process.stdout as answering:
            while question := self._questions.get():
                asking.write(question.encode() + b"\n")
                asking.flush()
                self._answers.put(answering.readline(_LONGEST_ANSWER))
        self._answers.put(b"")
