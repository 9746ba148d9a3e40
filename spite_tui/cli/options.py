"""Options that several commands share."""

from collections.abc import Iterable

import click

from spite_tui.bots.levels import LEVELS
from spite_tui.rules.house_rules import HOUSE_RULES, STANDARD, BadRuleError, Rules
from spite_tui.rules.presets import BUILT_IN, DEFAULT_PRESET, PRESETS
from spite_tui.storage.folders import settings_file
from spite_tui.storage.settings import load_settings

LEVEL = click.Choice(list(LEVELS), case_sensitive=False)
Changes = list[tuple[str, str]]


def _changes(_context: click.Context, _option: click.Parameter, given: tuple[str, ...]) -> Changes:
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
        raise click.UsageError(str(error)) from error


preset_option = click.option(
    "--preset",
    metavar="NAME",
    default=DEFAULT_PRESET,
    help=f"House rules, which --rule changes further: {', '.join(PRESETS)}, or one of your own.",
)
rule_option = click.option(
    "--rule",
    "changes",
    multiple=True,
    metavar="KEY=VALUE",
    callback=_changes,
    help=f"A house rule; may be repeated. Keys: {', '.join(HOUSE_RULES)}.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
yes_option = click.option(
    "--yes", is_flag=True, help="Go on even if an unfinished game of that deal becomes practice."
)
