"""The group of commands, and the one line that any failure becomes."""

import io
import os
import sys
from contextlib import suppress
from typing import NoReturn

import click

from spite_tui.cli import play
from spite_tui.lab import LabError
from spite_tui.play.store import StoreError
from spite_tui.server import HostError
from spite_tui.storage.toml_files import BadFileError
from spite_tui.words.names import printable


class _Commands(click.Group):
    """`play` is there from the start. The others are imported when asked for, so that they do not delay the table."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        self._add_the_others()
        return super().list_commands(ctx)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.commands:
            self._add_the_others()
        return super().get_command(ctx, cmd_name)

    def _add_the_others(self) -> None:
        from spite_tui.cli import games, host, lab, puzzles, resume

        playing = resume.resume, puzzles.puzzles, host.host, host.guests
        for command in (*playing, *games.COMMANDS, lab.engine, lab.arena, lab.train):
            self.add_command(command)


@click.group(
    cls=_Commands,
    commands=[play.play],
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="spite-tui", message="spite %(version)s")
@click.pass_context
def spite(context: click.Context) -> None:
    """Spite and Malice in the terminal. With no command, opens the menu."""
    if context.invoked_subcommand is None:
        play.open_menu()


def run() -> NoReturn:
    # The bot's sums are tiny: a pool of threads would only cost memory and time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        # On Windows, click would take a name or a deal code with `*`, `~` or `%` in it for a path.
        sys.exit(spite.main(prog_name="spite", standalone_mode=False, windows_expand_args=False))
    except click.ClickException as error:
        _fail(" ".join(error.format_message().split()), error.exit_code)
    except (StoreError, BadFileError, HostError, LabError) as error:
        _fail(str(error), 1)
    except OSError as error:
        _drop_unwritten_output()
        _fail(
            f"{error.filename or 'The output could not be written'}: {error.strerror or error}", 1
        )
    except click.Abort:
        sys.exit(130)


def _drop_unwritten_output() -> None:
    """Python would try to write it again on leaving, and complain at length."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _fail(message: str, status: int) -> NoReturn:
    with suppress(OSError):
        click.echo(f"spite: {printable(message)}", err=True)
    sys.exit(status)
