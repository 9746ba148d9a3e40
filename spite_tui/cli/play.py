"""The command that deals a game at this keyboard."""

import click
from msgspec.structs import replace

from spite_tui.cli import front_ends
from spite_tui.cli.home import open_profile
from spite_tui.cli.new_game import NewGame, new_game_options
from spite_tui.cli.options import plain_option, speed_option
from spite_tui.line_mode import ONE_PERSON
from spite_tui.play.seats import Seat, Setup, usual_names
from spite_tui.profile.answers import Host
from spite_tui.storage.settings import Settings


@click.command()
@new_game_options
@click.option(
    "--hotseat", is_flag=True, help="Several people at one keyboard: two, or one for each --name."
)
@speed_option
@plain_option
def play(asked: NewGame, *, hotseat: bool, speed: str | None, plain: bool) -> None:
    """Go straight to the table.

    With neither --bot nor --hotseat, you play the level in the settings.
    """
    if len(asked.names) > 1 and not hotseat:
        raise click.UsageError("give one --name, or add --hotseat to seat several people")
    if hotseat and plain:
        raise click.UsageError(f"--plain seats one person, not --hotseat: {ONE_PERSON}")
    profile = open_profile(speed=speed)
    setup = _setup(asked, profile.settings, hotseat=hotseat)
    if not plain:
        front_ends.check_terminal(profile.settings)
    opening = asked.opening(setup, profile)
    assert not isinstance(opening, Host)
    front_ends.play(profile, opening, plain=plain)


def _setup(asked: NewGame, settings: Settings, *, hotseat: bool) -> Setup:
    names = list(asked.names) or [settings.name]
    if hotseat and len(names) == 1:
        names = usual_names(names[0], people=2)
        names[: len(asked.names)] = asked.names
    if not (hotseat or asked.bots):
        asked = replace(asked, bots=(settings.bot,))
    return asked.setup([Seat(name) for name in names])
