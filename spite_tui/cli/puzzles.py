"""The command that sets puzzles, on the full screen or in line mode."""

import click

from spite_tui.cli import front_ends
from spite_tui.cli.assessing import assess
from spite_tui.cli.home import open_profile
from spite_tui.cli.options import plain_option
from spite_tui.coach.puzzles.puzzle import MINE, SETS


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
    if in_set == MINE or (plain and in_set is None):
        assess(profile.rating, plain=plain)
    if in_set == MINE and not profile.puzzles.book().entries(MINE):
        raise click.ClickException(
            "None of your mistakes makes a puzzle yet. `spite puzzles` has others."
        )
    front_ends.solve(profile, in_set, plain=plain)
