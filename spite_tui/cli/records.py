"""The commands that write a game to a file, and read one."""

from pathlib import Path

import click

from spite_tui.cli.consent import agreed_to_spoil
from spite_tui.cli.home import saved_games
from spite_tui.cli.options import FILE, complete_games, yes_option
from spite_tui.profile.imports import Imports
from spite_tui.storage.records import read_record, write_record


@click.command()
@click.argument(
    "game_id", metavar="ID", type=int, shell_complete=complete_games(lambda game: game.outcome)
)
@click.option(
    "-o", "--output", type=FILE, metavar="FILE", help="Write to this file, which must be new."
)
def export(game_id: int, output: Path | None) -> None:
    """Print a finished game as TOML."""
    # As bytes, since TOML is UTF-8 whatever the console is.
    text = write_record(saved_games().load_finished(game_id)).encode()
    if output is None or output == Path("-"):
        click.echo(text, nl=False)
    elif output.is_file() and output.stat().st_size and output.read_bytes() != text:
        raise click.ClickException(
            f"{output} holds something else, and was left as it is. Choose another name."
        )
    else:
        output.write_bytes(text)


@click.command("import")
@click.argument("file", type=FILE)
@yes_option
def import_(file: Path, *, yes: bool) -> None:
    """Check an exported game and add it to the history."""
    imports = Imports(saved_games())
    record = read_record(file)
    if question := imports.ask_to_add(record):
        agreed_to_spoil(question, yes=yes)
    record, is_new = imports.add(record)
    if is_new:
        click.echo(f"Imported as game {record.id}.")
    else:
        click.echo(f"Already in the history as game {record.id}.")
