"""Options that several commands share."""

import click

from spite_tui.bots.levels import LEVELS
from spite_tui.rules.house_rules import HOUSE_RULES, STANDARD, BadRuleError, Rules

LEVEL = click.Choice(list(LEVELS), case_sensitive=False)


def _rules(_context: click.Context, _option: click.Parameter, given: tuple[str, ...]) -> Rules:
    try:
        return STANDARD.with_keys(text.partition("=")[::2] for text in given)
    except BadRuleError as error:
        raise click.BadParameter(str(error)) from error


rule_option = click.option(
    "--rule",
    "rules",
    multiple=True,
    metavar="KEY=VALUE",
    callback=_rules,
    help=f"A house rule; may be repeated. Keys: {', '.join(HOUSE_RULES)}.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
