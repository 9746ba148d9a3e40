"""The command that goes back to a saved game, of any kind."""

import click

from spite_tui.cli import front_ends
from spite_tui.cli.consent import agreed_to_listen
from spite_tui.cli.home import open_profile
from spite_tui.cli.host import HostingOptions, hosting_options
from spite_tui.cli.options import complete_game
from spite_tui.line_mode import ONE_PERSON
from spite_tui.profile.answers import NeedsConsent, Refused, Resume


@click.command()
@click.argument("game_id", metavar="[ID]", type=int, required=False, shell_complete=complete_game)
@hosting_options
def resume(game_id: int | None, *, how: HostingOptions) -> None:
    """Go back to the latest unfinished game, or to game ID.

    A hosted one opens to its guests again.
    """
    profile = open_profile(speed=how.speed, bind=how.listen.bind)
    dealer = profile.dealer
    answer = dealer.resume_latest() if game_id is None else dealer.resume(game_id)
    if isinstance(answer, Refused):
        raise click.ClickException(answer.text)
    if isinstance(answer, NeedsConsent):
        record = answer.then.record
        if how.plain and not record.setup.at_keyboard:
            raise click.ClickException(
                f"Game {record.id} has no seat for you. Add --headless in place of --plain."
            )
        # To name the game is to agree.
        if game_id is None:
            agreed_to_listen(answer)
        how.open(profile, record)
        return
    record = answer.record
    if how.asked_for:
        raise click.UsageError(
            f"game {record.id} has no guests, so it takes no --headless, --web, --bind or --port"
        )
    if how.plain and record.setup.solo is None:
        raise click.ClickException(
            f"Game {record.id} is a hot-seat game, and --plain seats one person: {ONE_PERSON}."
        )
    front_ends.play(profile, Resume(record), plain=how.plain)
