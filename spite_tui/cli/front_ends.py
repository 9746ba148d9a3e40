"""Handing a profile to the full screen or to line mode. Neither is imported for the other."""

import sys
from typing import TYPE_CHECKING, Any, NoReturn

import click

from spite_tui.profile.answers import Resume, Start
from spite_tui.storage.settings import Settings

if TYPE_CHECKING:
    from spite_tui.profile.profile import Profile
    from spite_tui.profile.puzzles import PuzzleTable


def play(profile: "Profile", game: Start | Resume, *, plain: bool) -> None:
    if plain:
        from spite_tui.cli.line_mode import play_in_line_mode

        play_in_line_mode(profile, game.record)
    else:
        full_screen(profile, game=game)


def solve(profile: "Profile", puzzle: "PuzzleTable", *, plain: bool) -> None:
    if plain:
        from spite_tui.cli.line_mode import solve_in_line_mode

        solve_in_line_mode(profile, puzzle)
    else:
        full_screen(profile, puzzle=puzzle)


def check_terminal(settings: Settings) -> None:
    """Fail if it cannot show the table, before a game is dealt or a question asked."""
    from spite_tui.ui.launch import TerminalError, prepare_terminal

    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
        raise click.ClickException(
            "The game needs a terminal, and this is not one. `spite --plain` needs none."
        )
    try:
        prepare_terminal(settings)
    except TerminalError as error:
        raise click.ClickException(str(error)) from error


def full_screen(profile: "Profile", **first: Any) -> NoReturn:
    """At the menu, or where the keywords of `launch` say."""
    from spite_tui.ui.launch import launch

    check_terminal(profile.settings)
    sys.exit(launch(profile, **first))
