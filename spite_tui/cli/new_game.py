"""The options that describe a new game, for any command that deals one."""

from collections.abc import Sequence
from functools import wraps
from typing import TYPE_CHECKING, Any

import click
from msgspec import Struct
from msgspec.structs import fields, replace

from spite_tui.bots.roster import LEVELS
from spite_tui.cli.consent import agreed_to_spoil
from spite_tui.cli.options import (
    CommandFunction,
    RulePairs,
    complete_bot,
    is_garbled,
    preset_option,
    read_bots,
    rule_option,
    table_rules,
    with_options,
    yes_option,
)
from spite_tui.play.record import Record
from spite_tui.play.seats import LARGEST_TARGET, CommandLine, Match, Seat, Setup, seat_bots
from spite_tui.profile.answers import GoToTable, NeedsConsent, Refused
from spite_tui.rules.deal import clean_deal_code
from spite_tui.rules.house_rules import SEAT_COUNTS
from spite_tui.words.names import BadNameError, clean_name

if TYPE_CHECKING:
    from spite_tui.profile.profile import Profile


class NewGame(Struct, frozen=True):
    """What the options asked for. The command itself says which people sit down."""

    bots: tuple[str | CommandLine, ...]
    names: tuple[str, ...]
    deal: str | None
    daily: bool
    target: int | None
    preset: str
    changes: RulePairs
    yes: bool

    def setup(self, people: Sequence[Seat]) -> Setup:
        """Those people, and then the bots."""
        bots, _ = seat_bots(self.bots)
        seats = (*people, *bots)
        if len(seats) not in SEAT_COUNTS:
            raise click.UsageError(
                f"a table seats two to four, people and bots together, not {len(seats)}"
            )
        return Setup(seats, table_rules(self.preset, self.changes, len(seats)))

    def opening(self, setup: Setup, profile: "Profile") -> GoToTable:
        """A new game, or today's deal where it is under way. Asks before it would spoil another."""
        match = Match(self.target, len(setup.seats)) if self.target else None
        _, engines = seat_bots(self.bots)
        # To give a command is to agree to it.
        record = Record(setup, match=match, engines=engines, may_run_engines=bool(engines))
        if self.deal is not None:
            record = replace(record, deal_code=self.deal, deal_chosen=setup.hosted)
        answer = profile.daily.open_as(record) if self.daily else profile.dealer.deal(record)
        if isinstance(answer, Refused):
            raise click.ClickException(answer.text)
        if isinstance(answer, NeedsConsent):
            return agreed_to_spoil(answer, yes=self.yes)
        return answer


def clean_names(
    _context: click.Context, _option: click.Parameter, names: tuple[str, ...]
) -> tuple[str, ...]:
    try:
        return tuple(map(clean_name, names))
    except BadNameError as error:
        raise click.BadParameter(str(error)) from error


def _deal(_context: click.Context, _option: click.Parameter, deal: str | None) -> str | None:
    if deal is None:
        return None
    if is_garbled(deal) or not deal.strip():
        raise click.UsageError("--deal needs some text, in UTF-8")
    return clean_deal_code(deal)


deal_option = click.option(
    "--deal", metavar="CODE", callback=_deal, help="Any text; the same text deals the same cards."
)
_OPTIONS = (
    click.option(
        "--bot",
        "bots",
        callback=read_bots,
        shell_complete=complete_bot,
        metavar="LEVEL|cmd:COMMAND",
        multiple=True,
        help=f"Seat a bot ({', '.join(LEVELS)}) or an engine; may be repeated.",
    ),
    click.option(
        "--name",
        "names",
        multiple=True,
        metavar="NAME",
        callback=clean_names,
        help="A person's name, yours first.",
    ),
    deal_option,
    click.option("--daily", is_flag=True, help="Today's deal, the same for everyone."),
    click.option(
        "--match",
        "target",
        type=click.IntRange(1, LARGEST_TARGET),
        metavar="POINTS",
        help="Play a match.",
    ),
    preset_option,
    rule_option,
    yes_option,
)


def new_game_options(command: CommandFunction) -> CommandFunction:
    """Give a command these options, which it gets as a NewGame in its first argument."""

    @wraps(command)
    def gathered(**options: Any) -> None:
        asked = NewGame(**{field.name: options.pop(field.name) for field in fields(NewGame)})
        if asked.daily and asked.deal is not None:
            raise click.UsageError("choose --deal or --daily, not both")
        command(asked, **options)

    return with_options(gathered, _OPTIONS)
