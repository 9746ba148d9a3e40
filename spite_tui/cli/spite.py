"""The group of commands, and the one line that any failure becomes."""

import io
import os
import sys
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

import click

from spite_tui import SpiteError
from spite_tui.cli import front_ends
from spite_tui.cli.home import open_profile
from spite_tui.words.names import printable

# Under its heading in the help, each command with its module in this package and its function.
_SECTIONS = {
    "Play": {
        "play": "play:play",
        "resume": "resume:resume",
        "puzzles": "puzzles:puzzles",
        "host": "host:host",
        "guests": "guests:guests",
        "club": "club:club",
    },
    "Your games": {
        "games": "games:games",
        "stats": "games:stats",
        "review": "games:review",
        "export": "records:export",
        "import": "records:import_",
        "backup": "backups:backup",
        "restore": "backups:restore",
    },
    "Your shell": {
        "completion": "completion:completion",
    },
    "Writing and training bots": {
        "watch": "watch:watch",
        "arena": "lab:arena",
        "engine": "lab:engine",
        "train": "lab:train",
    },
}
_COMMANDS = {name: place for section in _SECTIONS.values() for name, place in section.items()}


class _Commands(click.Group):
    """A command is imported only when it is asked for, so that the others do not delay it."""

    def list_commands(self, ctx: click.Context) -> list[str]:  # noqa: ARG002
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        # Click suggests a near name from among the commands that it holds.
        for name in [cmd_name] if cmd_name in _COMMANDS else _COMMANDS:
            module, function = _COMMANDS[name].split(":")
            self.add_command(getattr(import_module(f".{module}", __package__), function))
        return super().get_command(ctx, cmd_name)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        try:
            return super().resolve_command(ctx, args)
        except click.UsageError as error:
            advice = "`spite --help` lists the commands."
            raise click.UsageError(f"{error.format_message()} {advice}") from error

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        longest = max(map(len, _COMMANDS))
        for heading, names in _SECTIONS.items():
            rows = []
            for name in names:
                command = self.get_command(ctx, name)
                assert command
                rows.append((name.ljust(longest), command.get_short_help_str(limit=80)))
            with formatter.section(heading):
                formatter.write_dl(rows)


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="spite-tui", message="spite %(version)s")
@click.option("--plain", is_flag=True, help="Open the menu in line mode, for screen readers.")
@click.pass_context
def spite(context: click.Context, *, plain: bool) -> None:
    """Spite and Malice in the terminal. With no command, opens the menu."""
    command = context.invoked_subcommand
    if command is None and plain:
        # Line mode would delay the full screen.
        from spite_tui.cli.line_menu import menu_in_line_mode

        menu_in_line_mode(open_profile())
    elif command is None:
        front_ends.full_screen(open_profile())
    elif plain:
        # `spite --plain play` is `spite play --plain`, so that an alias can hold the option.
        context.default_map = {command: {"plain": True}}


def run() -> NoReturn:
    # The bot's sums are tiny: a pool of threads would only cost memory and time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    _set_encodings()
    try:
        # On Windows, click would take a name or a deal code with `*`, `~` or `%` in it for a path.
        sys.exit(spite.main(prog_name="spite", standalone_mode=False, windows_expand_args=False))
    except click.ClickException as error:
        _fail(" ".join(error.format_message().split()), error.exit_code)
    except SpiteError as error:
        _fail(f"{error} {error.advice}".strip(), 1)
    except OSError as error:
        _drop_unwritten_output()
        _fail(
            f"{error.filename or 'The output could not be written'}: {error.strerror or error}", 1
        )
    except click.Abort:
        sys.exit(130)


def _set_encodings() -> None:
    """A terminal keeps its own. Pipes and files get UTF-8, where Windows would give a code page."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = None if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="replace")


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
