"""The command that deals a game with guests."""

import click
from msgspec.structs import replace

from spite_tui.cli.home import open_profile
from spite_tui.cli.hosting import HostingOptions, hosting_options
from spite_tui.cli.new_game import NewGame, clean_names, new_game_options
from spite_tui.server.guests import people_to_host


@click.command()
@click.option(
    "--guest",
    "guests",
    multiple=True,
    metavar="NAME",
    callback=clean_names,
    help="Invite a guest; may be repeated.",
)
@new_game_options
@click.option("--hints", is_flag=True, help="Allow hints, for everyone.")
@hosting_options
def host(asked: NewGame, *, guests: tuple[str, ...], hints: bool, how: HostingOptions) -> None:
    """Host a table for friends, who need only a browser or ssh."""
    if how.headless and asked.names:
        raise click.UsageError("--headless takes no seat, so name everyone with --guest")
    if len(asked.names) > 1:
        raise click.UsageError("give one --name, your own, and name the others with --guest")
    profile = open_profile(speed=how.speed, bind=how.listen.bind)
    own_name = next(iter(asked.names), profile.settings.name)
    people = people_to_host(None if how.headless else own_name, guests, has_bots=bool(asked.bots))
    setup = replace(asked.setup(people), hints_allowed=hints).named_for_guests()
    how.open(profile, asked.opening(setup, profile).record)
