"""Handing a profile to the full screen or to line mode. Neither is imported for the other."""

import sys
from typing import TYPE_CHECKING, NoReturn

import click

from spite_tui.cli.home import saved_games
from spite_tui.profile.answers import Resume, Start
from spite_tui.storage.folders import settings_file
from spite_tui.storage.settings import Settings

if TYPE_CHECKING:
    from spite_tui.profile.profile import Profile
    from spite_tui.server.hosted_table import HostedTable


def play(profile: "Profile", game: Start | Resume, *, plain: bool) -> None:
    if plain:
        from spite_tui.cli.line_mode import play_in_line_mode

        play_in_line_mode(profile, game.record)
    else:
        full_screen(profile, game)


def solve(profile: "Profile", in_set: str | None, *, plain: bool) -> None:
    if plain:
        from spite_tui.cli.line_mode import solve_in_line_mode

        solve_in_line_mode(profile, in_set)
    else:
        full_screen(profile, puzzles=in_set or "")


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


def full_screen(
    profile: "Profile",
    first: "Start | Resume | HostedTable | None" = None,
    *,
    puzzles: str | None = None,
) -> NoReturn:
    """At the menu, the table of `first`, or a set of `puzzles`: "" is the list of the sets."""
    from spite_tui.ui.launch import launch

    check_terminal(profile.settings)
    opening = first.record if isinstance(first, Start | Resume) else first
    sys.exit(launch(saved_games(), profile.settings, settings_file(), opening, puzzles=puzzles))
