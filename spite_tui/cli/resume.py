"""The command that goes back to a saved game, of any kind."""

import click

from spite_tui.cli import front_ends
from spite_tui.cli.consent import agreed_to_listen, agreed_to_run
from spite_tui.cli.home import open_profile
from spite_tui.cli.hosting import HostingOptions, hosting_options
from spite_tui.cli.options import complete_games
from spite_tui.line_mode import ONE_PERSON
from spite_tui.play.record import Record
from spite_tui.profile.answers import NeedsConsent, Refused, Resume
from spite_tui.storage.summary import Summary


def _may_go_on(game: Summary) -> bool:
    match_goes_on = game.match is not None and game.match.winner is None
    return (
        game.readable
        and not game.imported
        and (game.outcome is None or match_goes_on or game.hosted)
    )


@click.command()
@click.argument(
    "game_id", metavar="[ID]", type=int, required=False, shell_complete=complete_games(_may_go_on)
)
@hosting_options
@click.option("--yes", is_flag=True, help="Run the game's engines without asking.")
def resume(game_id: int | None, *, yes: bool, how: HostingOptions) -> None:
    """Go back to the latest unfinished game, or to game ID.

    A hosted one opens to its guests again.
    """
    profile = open_profile(speed=how.speed, bind=how.listen.bind)
    dealer = profile.dealer
    answer = dealer.resume_latest() if game_id is None else dealer.resume(game_id)
    if isinstance(answer, Refused):
        raise click.ClickException(answer.text)
    record = answer.then.record if isinstance(answer, NeedsConsent) else answer.record
    _check_options(record, how)
    if isinstance(answer, NeedsConsent):
        # To name a game is to agree to listen, but not to run a command.
        must_ask_to_listen = record.setup.hosted and game_id is None
        if record.engines and not (yes and must_ask_to_listen):
            agreed_to_run(answer, yes=yes)
        elif must_ask_to_listen:
            agreed_to_listen(answer, has_engines=bool(record.engines))
    if record.setup.hosted:
        how.open(profile, record)
    else:
        front_ends.play(profile, Resume(record), plain=how.plain)


def _check_options(record: Record, how: HostingOptions) -> None:
    if record.setup.hosted:
        if how.plain and not record.setup.at_keyboard:
            raise click.ClickException(
                f"Game {record.id} has no seat for you. Add --headless in place of --plain."
            )
        return
    if how.asked_for:
        raise click.UsageError(
            f"game {record.id} has no guests, so it takes no --headless, --web, --bind or --port"
        )
    if how.plain and record.setup.solo is None:
        raise click.ClickException(
            f"Game {record.id} is a hot-seat game, and --plain seats one person: {ONE_PERSON}."
        )
