"""The commands that back the saved games up, and restore them."""

from pathlib import Path

import click

from spite_tui.cli.consent import can_ask
from spite_tui.cli.options import FILE
from spite_tui.storage.backups import back_up, open_backup
from spite_tui.storage.folders import database_file
from spite_tui.words.cards import counted
from spite_tui.words.names import printable


@click.command()
@click.argument("file", type=FILE)
def backup(file: Path) -> None:
    """Copy all saved games to a new file, even during play."""
    games = back_up(database_file(), file)
    click.echo(printable(f"Backed up {counted(games, 'game')} to {file}"))


@click.command()
@click.argument("file", type=FILE)
@click.option("--yes", is_flag=True, help="Replace the saved games without asking.")
def restore(file: Path, *, yes: bool) -> None:
    """Replace the saved games with a backup, and keep a copy of them."""
    with open_backup(file) as chosen:
        games = counted(chosen.games, "game")
        if not yes:
            _ask(f"The {games} in {file} will replace the saved games, of which a copy is kept.")
        kept = chosen.restore(database_file())
    click.echo(printable(f"Restored {games} from {file}"))
    if kept:
        click.echo(printable(f"What that replaced is kept as {kept}"))


def _ask(warning: str) -> None:
    if not can_ask():
        raise click.ClickException(f"{warning} Add --yes to go on.")
    if not click.confirm(f"{printable(warning)} Go on?", err=True):
        raise click.ClickException("Nothing was changed.")
