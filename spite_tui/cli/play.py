"""The commands that open the table."""

import gc
import sys
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace

import click

from spite_tui.cli.options import LEVEL, rule_option
from spite_tui.play.record import LARGEST_TARGET, Match, Record, Setup, daily_code, seat_names
from spite_tui.play.store import StoreError
from spite_tui.rules.deal import clean_deal_code
from spite_tui.rules.house_rules import Rules
from spite_tui.storage.database import UnusableDatabaseError
from spite_tui.storage.folders import database_file, settings_file
from spite_tui.storage.games import SavedGames
from spite_tui.storage.settings import SPEEDS, Settings, load_settings
from spite_tui.words.names import BadNameError, clean_name

_speed_option = click.option("--speed", type=click.Choice(list(SPEEDS), case_sensitive=False), help="The bot's pace.")


@click.command()
@click.option("--bot", type=LEVEL, help="Play this level.  [default: from the settings]")
@click.option("--hotseat", is_flag=True, help="Two people at one keyboard.")
@click.option("--name", "names", multiple=True, metavar="NAME", help="Your name; twice for hot-seat.")
@click.option("--deal", metavar="CODE", help="Any text; the same text deals the same cards.")
@click.option("--daily", is_flag=True, help="Today's deal, the same for everyone.")
@click.option("--match", "target", type=click.IntRange(1, LARGEST_TARGET), metavar="POINTS", help="Play a match.")
@rule_option
@_speed_option
def play(
    *,
    bot: str | None,
    hotseat: bool,
    names: tuple[str, ...],
    deal: str | None,
    daily: bool,
    target: int | None,
    rules: Rules,
    speed: str | None,
) -> None:
    """Go straight to the table."""
    if bot and hotseat:
        raise click.UsageError("choose --bot or --hotseat, not both")
    if daily and deal is not None:
        raise click.UsageError("choose --deal or --daily, not both")
    if len(names) > 1 + hotseat:
        raise click.UsageError("give one --name against a bot, or two with --hotseat")
    if deal is not None and (not deal.strip() or any("\ud800" <= character <= "\udfff" for character in deal)):
        raise click.UsageError("--deal needs some text, in UTF-8")

    def first(games: SavedGames, settings: Settings) -> Record:
        try:
            own = clean_name(names[0]) if names else settings.name
            one, other, *_ = *names, *seat_names(own)[len(names) :]
            setup = Setup.hot_seat(one, other, rules) if hotseat else Setup.against(bot or settings.bot, own, rules)
        except BadNameError as error:
            raise click.UsageError(f"--name: {error}") from error
        record = Record(setup, match=Match(target) if target else None)
        if daily:
            begun = games.under_way(daily_code())
            alike = (game for game in begun if (game.setup, game.match and game.match.target) == (setup, target))
            return next(alike, replace(record, deal_code=daily_code()))
        return record if deal is None else replace(record, deal_code=clean_deal_code(deal))

    run_app(first, speed)


@click.command()
@click.argument("game_id", metavar="[ID]", type=int, required=False)
@_speed_option
def resume(game_id: int | None, speed: str | None) -> None:
    """Go back to the latest unfinished game, or to game ID."""

    def first(games: SavedGames, _: Settings) -> Record:
        for wanted in [game.id for game in games.resumable(1)] if game_id is None else [game_id]:
            return games.load(wanted)
        raise click.ClickException("There is no unfinished game.")

    run_app(first, speed)


def run_app(first: Callable[[SavedGames, Settings], Record] | None = None, speed: str | None = None) -> None:
    settings = load_settings(settings_file())
    with closing(SavedGames(database_file())) as games:
        _refuse_unusable(games)
        record = first(games, settings) if first else None
        if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty() and sys.stderr.isatty()):
            raise click.ClickException("The game needs a terminal, and this is not one.")
        # Nothing that start-up makes is garbage. The app turns collection on after its first frame.
        gc.disable()
        from spite_tui.ui.terminal import TerminalApp

        app = TerminalApp(games, replace(settings, speed=speed or settings.speed), settings_file(), record)
        app.run()
    for game in app.unsaved:
        raise click.ClickException(f"The last moves could not be saved: {game.unsaved_because}")
    sys.exit(app.return_code)


def _refuse_unusable(games: SavedGames) -> None:
    try:
        games.any_played()
    except UnusableDatabaseError:
        raise
    except StoreError:
        # A folder that cannot be used does not stop play. The table says that nothing is saved.
        return
