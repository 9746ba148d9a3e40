"""The app in this process's own terminal: a quick start, and a prompt exit however it comes."""

import asyncio
import os
import signal
import sys
import time
from contextlib import redirect_stderr, redirect_stdout, suppress
from threading import Thread
from typing import TYPE_CHECKING, get_args

from spite_tui.profile.answers import Resume, Start
from spite_tui.profile.profile import Profile
from spite_tui.storage.settings import Settings
from spite_tui.ui.terminal.colours import Depth, colour_depth
from spite_tui.ui.terminal.no_palette import leave_out_command_palette

if TYPE_CHECKING:
    from textual.app import App
    from textual.driver import Driver

    from spite_tui.play.exhibition import Exhibition
    from spite_tui.profile.puzzles import PuzzleTable
    from spite_tui.server.hosted_table import HostedTable


class TerminalError(Exception):
    """This terminal cannot show the table. The message says what to do."""


def launch(
    profile: Profile,
    *,
    game: Start | Resume | None = None,
    hosted: "HostedTable | None" = None,
    puzzle: "PuzzleTable | None" = None,
    choose_puzzles: bool = False,
) -> int:
    """Run the app, at the menu or at one of those tables, and return the exit status."""
    depth = prepare_terminal(profile.settings)
    # Textual reads its settings as it is imported.
    from spite_tui.ui.local_app import LocalApp

    app = LocalApp(
        profile,
        table=profile.tables.open(game.record) if game else None,
        hosted=hosted,
        puzzle=puzzle,
        choose_puzzles=choose_puzzles,
        depth=depth,
        driver=_driver(),
    )

    async def run() -> None:
        await _run(app)
        await app.hosting.see_guests_out()

    # A guest's app that outlasts this one puts back the streams that this one had captured.
    with redirect_stdout(sys.stdout), redirect_stderr(sys.stderr):
        app.error_console.file = sys.stderr
        asyncio.run(run())
    profile.tables.save_all()
    return app.return_code or 0


def launch_exhibition(exhibition: "Exhibition", settings: Settings) -> int:
    """Show a game between bots, and return the exit status."""
    depth = prepare_terminal(settings)
    # Textual reads its settings as it is imported.
    from spite_tui.ui.exhibition_app import ExhibitionApp

    app = ExhibitionApp(exhibition, settings, depth=depth, driver=_driver())
    asyncio.run(_run(app))
    return app.return_code or 0


def prepare_terminal(settings: Settings) -> Depth:
    """Check the terminal, set what Textual reads as it is imported, and return the colour depth."""
    on_windows = sys.platform == "win32"
    encoding = sys.stderr.encoding
    is_utf_8 = encoding.replace("-", "").lower() == "utf8"
    if not (is_utf_8 or on_windows or settings.ascii_cards):
        raise TerminalError(
            f"This terminal is set to {encoding}, not UTF-8. "
            "Use a UTF-8 locale, or put `ascii-cards = true` in the settings."
        )
    # Left over from a smaller window, these would outvote the terminal's own size.
    for stale in ("COLUMNS", "LINES"):
        os.environ.pop(stale, None)
    # Every Windows console that Textual runs in has true colour, and none says so.
    depth: Depth = "truecolor" if on_windows else colour_depth(os.environ)
    leave_out_command_palette()
    chosen = os.environ.setdefault("TEXTUAL_COLOR_SYSTEM", depth)
    return next((known for known in get_args(Depth) if known == chosen), depth)


def _driver() -> "type[Driver]":
    if sys.platform == "win32":
        from spite_tui.ui.terminal.windows_driver import ConsoleDriver

        return ConsoleDriver
    from spite_tui.ui.terminal.driver import LocalDriver

    return LocalDriver


async def _run(app: "App[None]") -> None:
    loop = asyncio.get_running_loop()
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        # Windows has neither SIGHUP nor signal handlers on the loop.
        with suppress(AttributeError, NotImplementedError):
            loop.add_signal_handler(getattr(signal, name), app.exit)
    Thread(target=exit_on_hangup, args=(app, loop), daemon=True).start()
    # A thinking bot then holds up a key or a frame for a fraction of a millisecond, and not five.
    sys.setswitchinterval(0.0002)
    await app.run_async()


def exit_on_hangup(app: "App[None]", loop: asyncio.AbstractEventLoop) -> None:
    """Wait, in a thread, for the terminal to close, and then end the app and the process."""
    while os.isatty(0):
        time.sleep(0.2)
    with suppress(RuntimeError):
        loop.call_soon_threadsafe(app.exit)
    # Textual can block for ever writing to a closed terminal. Every action is saved by now.
    time.sleep(0.7)
    os._exit(1)
