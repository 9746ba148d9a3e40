"""The command that sets puzzles, on the full screen or in line mode."""

import click

from spite_tui.cli import front_ends
from spite_tui.cli.assessing import assess
from spite_tui.cli.home import open_profile
from spite_tui.cli.options import plain_option
from spite_tui.coach.puzzles.puzzle import MINE, SETS
from spite_tui.profile.answers import Refused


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
    profile = open_profile()
    if not plain:
        front_ends.check_terminal(profile.settings)
        if in_set is None:
            front_ends.full_screen(profile, choose_puzzles=True)
    if in_set in (MINE, None):
        assess(profile.rating, plain=plain)
    puzzle = profile.puzzles.start(in_set)
    if isinstance(puzzle, Refused):
        raise click.ClickException(f"{puzzle.text} `spite puzzles` has others.")
    front_ends.solve(profile, puzzle, plain=plain)
