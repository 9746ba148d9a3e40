"""The command that sets puzzles, on the full screen or in line mode."""

import click

from spite_tui.cli.play import check_terminal, plain_option, settings_with
from spite_tui.cli.saved import games_to_play_on, latest_games
from spite_tui.coach.puzzles.puzzle import MINE, SETS
from spite_tui.storage.folders import settings_file


@click.command()
@click.argument(
    "in_set",
    metavar=f"[{'|'.join(SETS)}]",
    type=click.Choice(SETS, case_sensitive=False),
    required=False,
)
@plain_option
def puzzles(in_set: str | None, *, plain: bool) -> None:
    """Solve puzzles, your own mistakes among them."""
    from spite_tui.coach.puzzles.book import Book

    settings, games = settings_with(None), games_to_play_on()
    if not plain:
        check_terminal(settings)
    if in_set == MINE or (plain and in_set is None):
        games.puzzles.add_own(latest_games(games).puzzles)
    if in_set == MINE and not Book(games.puzzles.all()).entries(MINE):
        raise click.ClickException(
            "None of your mistakes makes a puzzle yet. `spite puzzles` has others."
        )
    if plain:
        from spite_tui.cli.line_mode import solve_in_line_mode

        solve_in_line_mode(games, settings, in_set)
    else:
        from spite_tui.ui.launch import launch

        raise SystemExit(launch(games, settings, settings_file(), puzzles=in_set or ""))
