"""What a host with no full screen prints: the invitations, and then each result and deal."""

import json

from spite_tui.play.client import Cause, Update
from spite_tui.server.directions import Directions
from spite_tui.server.hosted_table import HostedTable
from spite_tui.words.news import headline

ANY_PASSWORD = "If an ssh app insists on a password, any will do."


def opening_json(hosted: HostedTable) -> str:
    invitations = [invitation.as_json() for invitation in hosted.invitations()]
    game = hosted.table.record.id
    return json.dumps({"game": game, **hosted.listener.as_json(), "invitations": invitations})


def opening_lines(hosted: HostedTable) -> list[str]:
    game = hosted.table.record.id
    listener = hosted.listener
    has_proxy = listener.serves_web and listener.directions.public_url
    lines = [f"Game {game} is open. Send each line in private: whoever has it gets the seat."]
    if has_proxy:
        lines.append(about_links(listener.directions))
        lines += [f"  {guest.name}: {guest.link}" for guest in hosted.invitations()]
    for destination in listener.where.destinations:
        lines.append(destination.description)
        for guest in hosted.invitations(destination):
            if guest.link and not has_proxy:
                lines.append(f"  {guest.name}: {guest.link}")
            lines.append(f"  {guest.name}: {guest.command}")
    if listener.serves_web and not has_proxy:
        lines.append(about_links(listener.directions))
    lines.append(f"Their ssh should show: {listener.fingerprint}")
    lines.append(ANY_PASSWORD)
    lines.append(
        "To replace an invitation, resign an absent seat or deal the next game, "
        f"see: spite guests {game} --help"
    )
    return lines


def about_links(directions: Directions) -> str:
    if directions.public_url:
        return f"Your proxy or tunnel must lead to {directions.proxy_target}."
    return "A link is not encrypted: use it only on a network that you trust."


def news(update: Update, game: int | None, *, as_json: bool) -> str | None:
    """The line for a new deal or a result. Nothing else gets one."""
    outcome = update.view.outcome
    if update.cause == Cause.OPENED:
        return json.dumps({"game": game}) if as_json else f"Game {game} is dealt."
    if update.cause != Cause.MOVED or not outcome:
        return None
    if as_json:
        return json.dumps({"game": game, "winner": outcome.winner, "points": outcome.points})
    return f"Game {game}: {headline(outcome, update.voice)}."
