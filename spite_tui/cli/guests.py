"""The command that looks after a hosted game's guests from another terminal."""

import json

import click

from spite_tui.cli.home import saved_games
from spite_tui.cli.options import complete_games, json_option
from spite_tui.server.guests import Guests
from spite_tui.server.invitations import Invitation


@click.command()
@click.argument(
    "game_id",
    metavar="ID",
    type=int,
    shell_complete=complete_games(lambda game: game.hosted and not game.imported),
)
@click.option(
    "--replace",
    "replaced",
    metavar="NAME",
    help="Give that guest a new invitation; the old one stops working.",
)
@click.option(
    "--resign",
    "resigned",
    metavar="NAME",
    help="Resign that guest's seat, if the table is open and they are away.",
)
@click.option("--deal", is_flag=True, help="Deal the next game now, whoever has asked for it.")
@json_option
def guests(
    game_id: int, *, replaced: str | None, resigned: str | None, deal: bool, as_json: bool
) -> None:
    """Show a hosted game's invitations, and look after its guests."""
    if sum([replaced is not None, resigned is not None, deal]) > 1:
        raise click.UsageError("choose one of --replace, --resign and --deal")
    invited = Guests(saved_games().load(game_id))
    if resigned is not None:
        _print_answer(invited.resign(resigned), as_json=as_json)
    elif deal:
        _print_answer(invited.deal_next_game(), as_json=as_json)
    elif replaced is not None:
        _print_invitations([invited.replace_invitation(replaced)], as_json=as_json)
    else:
        _print_invitations(invited.invitations(), as_json=as_json)


def _print_answer(said: str, *, as_json: bool) -> None:
    click.echo(json.dumps({"said": said}) if as_json else said)


def _print_invitations(invitations: list[Invitation], *, as_json: bool) -> None:
    if as_json:
        click.echo(json.dumps({"invitations": [guest.as_json() for guest in invitations]}))
        return
    for guest in invitations:
        if guest.link:
            click.echo(f"{guest.name}: {guest.link}")
        click.echo(f"{guest.name}: {guest.command}")
