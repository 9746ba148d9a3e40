"""The command that shows bots playing each other."""

import asyncio
import sys
from datetime import date

import click
from msgspec.structs import replace

from spite_tui.cli import front_ends
from spite_tui.cli.consent import agreed_to_spoil
from spite_tui.cli.home import run_engine, saved_games
from spite_tui.cli.new_game import deal_option
from spite_tui.cli.options import (
    RulePairs,
    complete_bot,
    plain_option,
    preset_option,
    read_bots,
    rule_option,
    speed_option,
    table_rules,
    yes_option,
)
from spite_tui.play.record import Record
from spite_tui.play.seats import CommandLine, Setup, seat_bots
from spite_tui.profile.imports import Imports
from spite_tui.rules.house_rules import SEAT_COUNTS
from spite_tui.signals import exit_on_signals
from spite_tui.storage.folders import settings_file
from spite_tui.storage.settings import SPEEDS, Settings, load_settings


@click.command()
@click.argument(
    "bots", metavar="A B [C [D]]", nargs=-1, callback=read_bots, shell_complete=complete_bot
)
@preset_option
@rule_option
@deal_option
@speed_option
@plain_option
@yes_option
def watch(
    bots: tuple[str | CommandLine, ...],
    *,
    preset: str,
    changes: RulePairs,
    deal: str | None,
    speed: str | None,
    plain: bool,
    yes: bool,
) -> None:
    """Watch bots play each other, with pause and step.

    Each is a level, or cmd: and the command line of an engine. Nothing is saved.
    """
    if len(bots) not in SEAT_COUNTS:
        raise click.UsageError("name two to four bots, as in `spite watch master expert`")
    settings = load_settings(settings_file())
    settings = replace(settings, speed=speed or settings.speed)
    seats, engines = seat_bots(bots)
    setup = Setup(seats, table_rules(preset, changes, len(seats)))
    record = Record(setup, engines=engines, may_run_engines=True)
    if not plain:
        front_ends.check_terminal(settings)
    if deal is not None:
        record = replace(record, deal_code=deal)
        _mark_seen(record, yes=yes)
    if plain:
        _in_line_mode(record, settings)
    else:
        _on_full_screen(record, settings)


def _mark_seen(record: Record, *, yes: bool) -> None:
    imports = Imports(saved_games())
    if question := imports.ask_to_watch(record, today=date.today()):
        agreed_to_spoil(question, yes=yes)
    imports.mark_seen(record)


def _on_full_screen(record: Record, settings: Settings) -> None:
    # Neither front end is imported for the other, or for `--help`.
    from spite_tui.play.exhibition import Exhibition
    from spite_tui.play.players import outside_players
    from spite_tui.ui.launch import launch_exhibition

    sys.exit(launch_exhibition(Exhibition(record, outside_players(record, run_engine)), settings))


def _in_line_mode(record: Record, settings: Settings) -> None:
    from spite_tui.cli.console import local_console
    from spite_tui.line_mode.exhibition import Commentary
    from spite_tui.play.exhibition import Exhibition
    from spite_tui.play.players import outside_players

    exhibition = Exhibition(record, outside_players(record, run_engine))

    async def tell() -> bool:
        with local_console() as console:
            await Commentary(exhibition, console, SPEEDS[settings.speed]).run()
            return console.ended

    # Or an engine that is stuck would outlive us.
    exit_on_signals()
    input_ended = asyncio.run(tell())
    if input_ended and exhibition.failure:
        raise click.ClickException(exhibition.failure)
