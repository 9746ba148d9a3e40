"""The commands that back the saved games up, and restore them."""

from contextlib import ExitStack
from pathlib import Path

import click

from spite_tui.cli.consent import can_ask
from spite_tui.cli.options import FILE
from spite_tui.cli.waiting import told_if_slow
from spite_tui.play.store import StoreError
from spite_tui.server import HostError
from spite_tui.server.club.home import ClubIsOpenError, club_file, sole_use
from spite_tui.server.club.organiser import Organiser
from spite_tui.storage.backups import Backup, back_up, open_backup
from spite_tui.storage.folders import database_file
from spite_tui.words.cards import counted, listed
from spite_tui.words.names import printable


@click.command()
@click.argument("file", type=FILE)
@click.option("--club", is_flag=True, help="Copy the club: its members, games and key.")
def backup(file: Path, *, club: bool) -> None:
    """Copy all saved games to a new file, even during play."""
    if not club:
        games = _back_up(database_file(), file)
        click.echo(printable(f"Backed up {counted(games, 'game')} to {file}"))
        return
    if not club_file().exists():
        raise HostError("There is no club here. `spite club invite NAME` starts one.")
    games = _back_up(club_file(), file)
    click.echo(printable(f"Backed up the club, with {counted(games, 'game')}, to {file}"))
    click.echo("It holds every invitation and every hidden card. Keep it to yourself.")


def _back_up(database: Path, file: Path) -> int:
    with told_if_slow("Backing up"):
        return back_up(database, file)


@click.command()
@click.argument("file", type=FILE)
@click.option("--yes", is_flag=True, help="Replace the saved games without asking.")
@click.option("--club", is_flag=True, help="Replace the club, which must not be open.")
def restore(file: Path, *, yes: bool, club: bool) -> None:
    """Replace the saved games with a backup, and keep a copy of them."""
    with ExitStack() as stack:
        with told_if_slow("Checking the backup"):
            chosen = stack.enter_context(open_backup(file, of_club=club))
        if club:
            _restore_club(chosen, yes=yes)
        else:
            _restore_games(chosen, yes=yes)


def _restore_games(chosen: Backup, *, yes: bool) -> None:
    games = counted(chosen.games, "game")
    if not yes:
        _ask(f"The {games} in {chosen.file} will replace the saved games, of which a copy is kept.")
    with told_if_slow("Restoring the backup"):
        kept = chosen.restore(database_file())
    click.echo(printable(f"Restored {games} from {chosen.file}"))
    _tell_of_copy(kept)


def _restore_club(chosen: Backup, *, yes: bool) -> None:
    club = f"the club, with {counted(chosen.games, 'game')}, from {chosen.file}"
    if not yes:
        _ask(f"This restores {club}. Of any club that is here now, a copy is kept.")
    try:
        with sole_use(club_file()), told_if_slow("Restoring the backup"):
            before = _members()
            kept = chosen.restore(club_file())
    except ClubIsOpenError as error:
        raise HostError("The club is open, and nothing was changed. Stop it first.") from error
    click.echo(printable(f"Restored {club}"))
    _tell_of_copy(kept)
    after = _members()
    click.echo(f"Who can now enter: {listed(after) if after else 'nobody'}.")
    if gone := [name for name in before if name not in after]:
        click.echo(f"Not in the backup, and to be invited again: {listed(gone)}.")
    if after and not before:
        click.echo("If you have removed or replaced any of them since the backup, do so again.")


def _members() -> list[str]:
    """A damaged file has none."""
    try:
        return [member.name for member in Organiser(club_file()).members()]
    except StoreError:
        return []


def _tell_of_copy(kept: Path | None) -> None:
    if kept:
        click.echo(printable(f"What that replaced is kept as {kept}"))


def _ask(warning: str) -> None:
    if not can_ask():
        raise click.ClickException(f"{warning} Add --yes to go on.")
    if not click.confirm(f"{printable(warning)} Go on?", err=True):
        raise click.ClickException("Nothing was changed.")
