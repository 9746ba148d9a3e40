"""An outside engine as a seat's player."""

from threading import Thread

from spite_tui.bots.engine import EngineError
from spite_tui.bots.engine.process import PATIENCE, Engine, NoMoveError
from spite_tui.play.background import in_background
from spite_tui.play.players import PlayerError
from spite_tui.play.seats import CommandLine
from spite_tui.rules.actions import Move
from spite_tui.rules.view import View

# For an engine to exit by itself. The process does not outlast a closed terminal by much more.
_SECONDS_TO_EXIT = 0.3


class EnginePlayer:
    """Asks an engine for each move.

    Its process starts with its first move, and afresh after a failure.
    """

    def __init__(self, command: CommandLine, patience: float = PATIENCE) -> None:
        self._command = command
        self._patience = patience
        self._engine: Engine | None = None

    async def choose(self, view: View) -> Move:
        try:
            engine = self._running()
            return await in_background(lambda _cancel: engine.choose(view))
        except NoMoveError as error:
            self.close()
            # The whole error names the position, and so the engine's hand.
            raise PlayerError(f"{error.fault}.") from None
        except EngineError as error:
            raise PlayerError(f"{error}.") from None
        except BaseException:
            # Its answer would be taken for that to the next question.
            self.close()
            raise

    def close(self) -> None:
        """End its process in a thread, for which the interpreter waits as it exits."""
        if self._engine:
            Thread(target=self._engine.stop, args=(_SECONDS_TO_EXIT,), daemon=False).start()
            self._engine = None

    def _running(self) -> Engine:
        if self._engine is None:
            self._engine = Engine(
                self._command.text,
                self._patience,
                quiet=True,
                title="It",
                folder=self._command.folder,
            )
        return self._engine
