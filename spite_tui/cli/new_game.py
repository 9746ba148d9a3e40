"""The options that describe a new game, for any command that deals one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, replace
from functools import wraps
from typing import Any

import click

from spite_tui.cli.options import (
    LEVEL,
    Changes,
    preset_option,
    rule_option,
    table_rules,
    yes_option,
)
from spite_tui.cli.saved import ask_before_spoiling
from spite_tui.play.match import LARGEST_TARGET, Match
from spite_tui.play.record import Record, daily_code
from spite_tui.play.seats import Seat, Setup
from spite_tui.rules.deal import clean_deal_code
from spite_tui.rules.house_rules import SEAT_COUNTS
from spite_tui.storage.games import SavedGames
from spite_tui.words.names import BadNameError, clean_name


@dataclass(frozen=True)
class NewGame:
    """What the options asked for. The command itself says which people sit down."""

    bots: tuple[str, ...]
    names: tuple[str, ...]
    deal: str | None
    daily: bool
    target: int | None
    preset: str
    changes: Changes
    yes: bool

    def setup(self, people: Sequence[Seat]) -> Setup:
        """Those people, and then the bots."""
        seats = (*people, *map(Seat.of_bot, self.bots))
        if len(seats) not in SEAT_COUNTS:
            raise click.UsageError(
                f"a table seats two to four, people and bots together, not {len(seats)}"
            )
        return Setup(seats, table_rules(self.preset, self.changes, len(seats)))

    def record(self, setup: Setup, games: SavedGames) -> Record:
        """A new game, or today's deal where it is under way at this table. Asks before it would spoil another."""
        record = Record(setup, match=Match(self.target, len(setup.seats)) if self.target else None)
        for game in games.under_way(daily_code()) if self.daily else []:
            if game.setup.same_table(setup) and (game.match and game.match.target) == self.target:
                return game
        code = daily_code() if self.daily else self.deal
        if code is None:
            return record
        ask_before_spoiling(games, code, "dealing them again", yes=self.yes)
        return replace(record, deal_code=code, deal_chosen=setup.hosted)


def clean_names(
    _context: click.Context, _option: click.Parameter, names: tuple[str, ...]
) -> tuple[str, ...]:
    try:
        return tuple(map(clean_name, names))
    except BadNameError as error:
        raise click.BadParameter(str(error)) from error


def _deal(_context: click.Context, _option: click.Parameter, deal: str | None) -> str | None:
    if deal is not None and (
        not deal.strip() or any("\ud800" <= character <= "\udfff" for character in deal)
    ):
        raise click.UsageError("--deal needs some text, in UTF-8")
    return deal and clean_deal_code(deal)


_OPTIONS = (
    click.option(
        "--bot",
        "bots",
        type=LEVEL,
        multiple=True,
        help="Seat a bot of this level; may be repeated.",
    ),
    click.option(
        "--name",
        "names",
        multiple=True,
        metavar="NAME",
        callback=clean_names,
        help="A person's name, yours first.",
    ),
    click.option(
        "--deal",
        metavar="CODE",
        callback=_deal,
        help="Any text; the same text deals the same cards.",
    ),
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


def new_game_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command these options, which it gets as a NewGame in its first argument."""

    @wraps(command)
    def gathered(**options: Any) -> None:
        asked = NewGame(**{field.name: options.pop(field.name) for field in fields(NewGame)})
        if asked.daily and asked.deal is not None:
            raise click.UsageError("choose --deal or --daily, not both")
        command(asked, **options)

    decorated: Callable[..., None] = gathered
    for option in reversed(_OPTIONS):
        decorated = option(decorated)
    return decorated
