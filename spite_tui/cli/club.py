"""The organiser's commands."""

import json

import click

from spite_tui.cli.listening import listening_options
from spite_tui.cli.options import json_option
from spite_tui.server.club.home import club_file
from spite_tui.server.club.organiser import MemberInvitation, Organiser
from spite_tui.server.options import ListenOptions
from spite_tui.words.names import BadNameError, clean_name

_NO_MEMBERS = "The club has no members yet. `spite club invite NAME` makes one."


def _clean_name(_context: click.Context, _argument: click.Parameter, name: str) -> str:
    try:
        return " ".join(clean_name(name).split())
    except BadNameError as error:
        raise click.BadParameter(str(error)) from error


name_argument = click.argument("name", callback=_clean_name)


@click.group(invoke_without_command=True)
@click.pass_context
def club(context: click.Context) -> None:
    """Run a club: one address, lasting invitations, games over days."""
    if context.invoked_subcommand is None:
        click.echo(context.get_help())


@club.command("open")
@listening_options
@json_option
def open_(listen: ListenOptions, *, as_json: bool) -> None:
    """Serve the members until stopped. The ports are remembered."""
    # The server and Textual are slow to import, and the other commands need neither.
    from spite_tui.server.club.console import keep_open
    from spite_tui.ui.club.app import show_club

    keep_open(listen, show_club, as_json=as_json)


@club.command()
@name_argument
@json_option
def invite(name: str, *, as_json: bool) -> None:
    """Make someone a member, and print their lasting invitation."""
    _print_invitation(Organiser(club_file()).invite(name), as_json=as_json)


@club.command()
@json_option
def members(*, as_json: bool) -> None:
    """List the members. `invite` prints a member's invitation again."""
    names = [member.name for member in Organiser(club_file()).members()]
    if as_json:
        click.echo(json.dumps([{"name": name} for name in names]))
    else:
        click.echo("\n".join(names) or _NO_MEMBERS)


@club.command()
@name_argument
@json_option
def replace(name: str, *, as_json: bool) -> None:
    """Give a member a new invitation; the old one stops working."""
    _print_invitation(Organiser(club_file()).replace(name), as_json=as_json)


@club.command()
@name_argument
@json_option
def remove(name: str, *, as_json: bool) -> None:
    """Shut a member out for good. Their finished games stay."""
    removed = Organiser(club_file()).remove(name).name
    if as_json:
        click.echo(json.dumps({"name": removed}))
    else:
        click.echo(f"{removed} is removed. Their finished games stay, and the others are void.")


@club.command()
@json_option
def standings(*, as_json: bool) -> None:
    """Rank the members by their counted games with one another."""
    ranked = Organiser(club_file()).standings()
    if as_json:
        click.echo(json.dumps([standing._asdict() for standing in ranked]))
    elif ranked:
        click.echo("Rating    Won  Drawn   Lost  Name")
        for name, rating, won, drawn, lost in ranked:
            click.echo(f"{rating:6.1f} {won:6} {drawn:6} {lost:6}  {name}")
    else:
        click.echo(_NO_MEMBERS)


def _print_invitation(invitation: MemberInvitation, *, as_json: bool) -> None:
    name = invitation.name
    if as_json:
        click.echo(json.dumps(invitation.as_json()))
    elif invitation.command:
        if invitation.link:
            click.echo(f"{name}: {invitation.link}")
        click.echo(f"{name}: {invitation.command}")
    else:
        click.echo(f"{name}: {invitation.code}")
        click.echo("Once the club has been open, this command prints the line to send.", err=True)
