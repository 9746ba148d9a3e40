"""Who can play in the arena: a level, or an outside program."""

import os
import shlex
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from queue import Empty, SimpleQueue
from threading import Thread

from spite_tui.bots.levels import choose, next_moves
from spite_tui.lab import OUTSIDE, LabError
from spite_tui.lab.protocol import encode
from spite_tui.rules.actions import Move
from spite_tui.rules.deal import deal
from spite_tui.rules.legality import legal_moves
from spite_tui.rules.notation import format_action
from spite_tui.rules.view import View, view

_LONGEST_ANSWER = 200

# Gives the next move, and may give further ones that it has already decided on.
Chooser = Callable[[View], list[Move]]


@contextmanager
def contestant(name: str, patience: float, *, compiled: bool) -> Iterator[Chooser]:
    """The player of that name, ready to move. An engine is stopped on leaving."""
    if name.startswith(OUTSIDE):
        engine = OutsideEngine(name, patience)
        try:
            yield engine.choose
        finally:
            engine.stop()
    elif compiled:
        from spite_tui.lab.fast import COMPILED

        chooser = partial(next_moves, name, planners=COMPILED)
        # The first move compiles, which must not count as thinking.
        dealt = deal("warm-up")
        chooser(view(dealt, dealt.to_move))
        yield chooser
    else:
        # One move at a time, as at a real table, so that the times are those that players see.
        yield lambda seen: [choose(name, seen)]


class OutsideEngine:
    """A running program that speaks the engine protocol."""

    def __init__(self, name: str, patience: float) -> None:
        self.name, self.patience = name, patience
        command = name.removeprefix(OUTSIDE)
        try:
            self.process = subprocess.Popen(
                command if sys.platform == "win32" else shlex.split(command),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                start_new_session=True,
            )
        except (OSError, ValueError) as error:
            raise LabError(f"Engine {name!r} could not be started: {error}") from error
        self.questions: SimpleQueue[str | None] = SimpleQueue()
        self.answers: SimpleQueue[bytes] = SimpleQueue()
        # Pipes cannot time out on every platform; a queue can.
        Thread(target=self._converse, daemon=True).start()

    def _converse(self) -> None:
        assert self.process.stdin and self.process.stdout
        with suppress(OSError), self.process.stdin as into, self.process.stdout as out:
            while question := self.questions.get():
                into.write(question.encode() + b"\n")
                into.flush()
                self.answers.put(out.readline(_LONGEST_ANSWER))
        self.answers.put(b"")

    def choose(self, seen: View) -> list[Move]:
        question = encode(seen)
        self.questions.put(question)
        try:
            line = self.answers.get(timeout=self.patience)
        except Empty:
            fault = f"gave no answer within {self.patience:g} seconds"
        else:
            answer = line.decode(errors="replace").strip()
            for move in legal_moves(seen):
                if format_action(move) == answer:
                    return [move]
            fault = (
                f"answered {answer!r}, which is not a legal move,"
                if line
                else "exited without answering"
            )
        raise LabError(f"Engine {self.name!r} {fault} in this position: {question}")

    def stop(self) -> None:
        """Close its input, give it a second to exit, then kill it and whatever it started."""
        self.questions.put(None)
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(timeout=1)
        if sys.platform != "win32":
            # An engine is often a script that started the real one.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.kill()
        self.process.wait()
