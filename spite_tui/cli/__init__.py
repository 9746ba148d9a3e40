"""The `spite` command. Each subcommand imports what it needs, so `--help` loads neither Textual nor numpy."""

import io
import os
import sys

import click

from spite_tui.cli import games, lab, play
from spite_tui.lab import LabError
from spite_tui.play.store import StoreError
from spite_tui.storage.toml_files import BadFileError
from spite_tui.words.names import printable


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="spite-tui", message="spite %(version)s")
@click.pass_context
def spite(context: click.Context) -> None:
    """Spite and Malice in the terminal. With no command, opens the menu."""
    if context.invoked_subcommand is None:
        play.run_app()


for _command in (play.play, play.resume, *games.COMMANDS, lab.engine, lab.arena, lab.train):
    spite.add_command(_command)


def main() -> None:
    # The bot's sums are tiny: a pool of threads would only cost memory and time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        sys.exit(spite.main(prog_name="spite", standalone_mode=False))
    except click.ClickException as error:
        _fail(" ".join(error.format_message().split()), error.exit_code)
    except (StoreError, BadFileError, LabError) as error:
        _fail(str(error), 1)
    except click.Abort:
        sys.exit(130)


def _fail(message: str, status: int) -> None:
    click.echo(f"spite: {printable(message)}", err=True)
    sys.exit(status)
