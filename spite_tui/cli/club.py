"""The organiser's commands."""

import asyncio
import json
import time
from contextlib import suppress

import click

from spite_tui.cli.listening import listening_options
from spite_tui.cli.options import json_option
from spite_tui.play.store import StoreError
from spite_tui.server import HostError
from spite_tui.server.club.courier import service_at, without_secrets
from spite_tui.server.club.home import club_file
from spite_tui.server.club.notifier import Notifier
from spite_tui.server.club.organiser import MemberInvitation, Organiser
from spite_tui.server.options import ListenOptions
from spite_tui.storage.club.contacts import Contact
from spite_tui.storage.club.members import Member
from spite_tui.words.names import BadNameError, clean_name, printable

_NO_MEMBERS = "The club has no members yet. `spite club invite NAME` makes one."
_TRIAL = "This is a test. The club will tell you here when it is your turn."


def _clean_name(_context: click.Context, _argument: click.Parameter, name: str) -> str:
    try:
        return " ".join(clean_name(name).split())
    except BadNameError as error:
        raise click.BadParameter(str(error)) from error


def _complete_member(_context: click.Context, _argument: click.Parameter, begun: str) -> list[str]:
    with suppress(StoreError):
        names = [member.name for member in Organiser(club_file()).members()]
        return [name for name in names if name.startswith(begun)]
    return []


name_argument = click.argument("name", callback=_clean_name, shell_complete=_complete_member)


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
    from spite_tui.ui.club.app import import_ahead, show_club

    import_ahead()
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
    organiser = Organiser(club_file())
    contacts = organiser.contacts.by_member()
    roll = [(member, contacts.get(member.id)) for member in organiser.members()]
    if as_json:
        click.echo(json.dumps([_member_json(*entry) for entry in roll]))
    else:
        click.echo("\n".join(_member_line(*entry) for entry in roll) or _NO_MEMBERS)


def _member_json(member: Member, contact: Contact | None) -> dict[str, object]:
    if contact is None:
        return {"name": member.name}
    return {"name": member.name, "notify": True, "notify_error": contact.fault}


def _member_line(member: Member, contact: Contact | None) -> str:
    if contact is None:
        return member.name
    if contact.fault:
        return printable(f"{member.name} (the last message failed: {contact.fault})")
    return f"{member.name} (is told of turns)"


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


@club.command()
@name_argument
@click.argument("url", required=False)
@click.option("--test", "send_test", is_flag=True, help="Send a test message there now.")
@click.option("--off", is_flag=True, help="Forget the address, and tell them nothing.")
def notify(name: str, url: str | None, *, send_test: bool, off: bool) -> None:
    """Set where an absent member is told that it is their turn.

    URL is one of Apprise's, such as ntfys://HOST/TOPIC. Without it, this shows the one that is set.
    """
    if off and (url is not None or send_test):
        raise click.UsageError("--off takes neither a URL nor --test")
    organiser = Organiser(club_file())
    member = organiser.member(name)
    if off:
        organiser.contacts.forget(member)
    elif url is not None:
        service_at(url.strip())
        organiser.contacts.keep(member, url.strip())
    contact = organiser.contacts.of(member)
    if contact is None:
        if send_test:
            raise HostError(f"{member.name} has no address. Give one after the name.")
        click.echo(f"{member.name} is not told of turns.")
        return
    click.echo(printable(f"{member.name} is told of turns at {without_secrets(contact.url)}"))
    if send_test:
        fault = asyncio.run(_send_test(organiser, contact.url))
        organiser.contacts.note_outcome(member, contact.url, fault)
        if fault:
            raise HostError(f"The test message failed: {fault}")
        click.echo("The test message was sent.")
    elif contact.fault:
        click.echo(printable(f"The last message failed: {contact.fault}"))


async def _send_test(organiser: Organiser, url: str) -> str | None:
    notifier = Notifier(organiser.contacts, time.time, click.echo)
    try:
        return await notifier.send(url, _TRIAL)
    finally:
        await notifier.close()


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
