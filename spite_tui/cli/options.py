"""Options that several commands share."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

import click

from spite_tui.bots.engine import OUTSIDE
from spite_tui.bots.roster import LEVELS
from spite_tui.cli.home import saved_games
from spite_tui.play.seats import CommandLine
from spite_tui.play.store import StoreError
from spite_tui.rules.house_rules import HOUSE_RULES, STANDARD, BadRuleError, Rules, spell
from spite_tui.rules.presets import BUILT_IN, DEFAULT_PRESET, PRESETS
from spite_tui.storage.folders import settings_file
from spite_tui.storage.settings import SPEEDS, load_settings
from spite_tui.storage.summary import Summary
from spite_tui.storage.toml_files import BadFileError

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

# Whoever opens it says what is wrong with it. The type is for the shell, which completes its name.
FILE = click.Path(path_type=Path, readable=False)
RulePairs = list[tuple[str, str]]
CommandFunction = Callable[..., None]
_GAMES_COMPLETED = 20


def is_garbled(argument: str) -> bool:
    """Python keeps an argument's bytes that are not UTF-8 as lone surrogates."""
    return any("\ud800" <= character <= "\udfff" for character in argument)


def read_bots(
    _context: click.Context, _parameter: click.Parameter, given: tuple[str, ...]
) -> tuple[str | CommandLine, ...]:
    """Each is a level, or the command line of an engine."""
    return tuple(map(_bot, given))


def _bot(given: str) -> str | CommandLine:
    if given.casefold() in LEVELS:
        return given.casefold()
    if not given.startswith(OUTSIDE):
        levels = ", ".join(map(repr, LEVELS))
        raise click.BadParameter(f"{given!r} is not one of {levels}, or {OUTSIDE}COMMAND.")
    command = CommandLine(given.removeprefix(OUTSIDE).strip(), str(Path.cwd()))
    if not command.text:
        raise click.BadParameter(f'{OUTSIDE} needs a command, as in "{OUTSIDE}python bot.py"')
    if any(map(is_garbled, command)):
        raise click.BadParameter("an engine's command and this folder's name must be UTF-8")
    return command


def complete_bot(_context: click.Context, _parameter: click.Parameter, begun: str) -> list[str]:
    return [level for level in LEVELS if level.startswith(begun.casefold())]


def _changes(
    _context: click.Context, _option: click.Parameter, given: tuple[str, ...]
) -> RulePairs:
    changes = [text.partition("=")[::2] for text in given]
    try:
        STANDARD.with_keys(changes)
    except BadRuleError as error:
        raise click.BadParameter(str(error)) from error
    return changes


def table_rules(preset: str, changes: Iterable[tuple[str, object]], seats: int) -> Rules:
    """What `--preset` and `--rule` ask for, if that many seats can be dealt."""
    presets = BUILT_IN if BUILT_IN.find(preset) else load_settings(settings_file()).presets
    try:
        return presets.rules(preset, seats, changes).checked(seats)
    except BadRuleError as error:
        if not presets.find(preset):
            raise click.BadParameter(str(error), param_hint="--preset") from error
        raise click.UsageError(str(error)) from error


def complete_games(
    is_wanted: Callable[[Summary], object], *, or_files: bool = False
) -> Callable[[click.Context, click.Parameter, str], list["CompletionItem"]]:
    """Completes the numbers of the latest such games."""

    def complete(
        _context: click.Context, _argument: click.Parameter, begun: str
    ) -> list["CompletionItem"]:
        # Only a shell asks for it, and every command's start would wait.
        from click.shell_completion import CompletionItem

        games = []
        with suppress(StoreError):
            games = [game for game in saved_games().summaries() if str(game.id).startswith(begun)]
        numbers = [
            CompletionItem(str(game.id), help=f"{game.setup.title}, {game.standing}")
            for game in islice(filter(is_wanted, games), _GAMES_COMPLETED)
        ]
        if or_files and not numbers:
            return [CompletionItem(begun, type="file")]
        return numbers

    return complete


def _complete_preset(_context: click.Context, _option: click.Parameter, begun: str) -> list[str]:
    presets = BUILT_IN
    with suppress(StoreError, BadFileError):
        presets = load_settings(settings_file()).presets
    return [name for name in presets.names if name.startswith(begun)]


def _complete_rule(_context: click.Context, _option: click.Parameter, begun: str) -> list[str]:
    """Once only one key fits, its values, so that the shell puts no space after the key."""
    key, _, _ = begun.partition("=")
    rules = [rule for rule in HOUSE_RULES.values() if rule.key.startswith(key)]
    if len(rules) != 1:
        return [rule.key for rule in rules]
    pairs = [f"{rules[0].key}={spell(value)}" for value in rules[0].values]
    return [pair for pair in pairs if pair.startswith(begun)]


def with_options(
    command: CommandFunction, options: Sequence[Callable[[CommandFunction], CommandFunction]]
) -> CommandFunction:
    """The command as if those were its decorators."""
    for option in reversed(options):
        command = option(command)
    return command


preset_option = click.option(
    "--preset",
    metavar="NAME",
    default=DEFAULT_PRESET,
    shell_complete=_complete_preset,
    help=f"House rules, which --rule changes further: {', '.join(PRESETS)}, or one of your own.",
)
rule_option = click.option(
    "--rule",
    "changes",
    multiple=True,
    metavar="KEY=VALUE",
    callback=_changes,
    shell_complete=_complete_rule,
    help=f"A house rule; may be repeated. Keys: {', '.join(HOUSE_RULES)}.",
)
speed_option = click.option(
    "--speed", type=click.Choice(list(SPEEDS), case_sensitive=False), help="The bots' pace."
)
plain_option = click.option(
    "--plain", is_flag=True, help="Line mode: sentences out, commands in. For screen readers."
)
sentences_option = click.option(
    "--plain", is_flag=True, help="Print sentences, and draw nothing. For screen readers."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
yes_option = click.option(
    "--yes", is_flag=True, help="Go on even if an unfinished game of that deal becomes practice."
)
