"""Keeping a club open from the organiser's terminal, or under a service manager."""

import asyncio
import gc
import json
import sys

from spite_tui.server.announcements import about_links
from spite_tui.server.club.club import Club, ShowClub
from spite_tui.server.club.home import club_file, sole_use
from spite_tui.server.options import ListenOptions
from spite_tui.server.output import queued_output
from spite_tui.server.signals import on_stop_signal
from spite_tui.server.terminal import PARTING
from spite_tui.words.cards import counted
from spite_tui.words.names import printable


def keep_open(options: ListenOptions, full_screen: ShowClub, *, as_json: bool) -> None:
    """Until Ctrl+C or SIGTERM. No invitation is printed, since this output ends up in logs."""
    file = club_file()
    with sole_use(file):
        club = Club(file, options, full_screen, complain=complain)
        gc.freeze()
        with queued_output() as output:
            try:
                asyncio.run(_serve(club, as_json=as_json))
                if not as_json:
                    print("The club is closed.")
            finally:
                output.wait_until_written(PARTING)


def complain(cause: str) -> None:
    print(f"spite: {printable(cause)}", file=sys.stderr)


async def _serve(club: Club, *, as_json: bool) -> None:
    with on_stop_signal(club.close):
        print(json.dumps(club.listener.as_json()) if as_json else "\n".join(_opening_lines(club)))
        await club.serve()


def _opening_lines(club: Club) -> list[str]:
    listener = club.listener
    directions = listener.directions
    members = counted(len(club.storage.members), "member")
    lines = [f"The club is open, with {members}. Its port for ssh is {directions.port}."]
    lines += [destination.description for destination in listener.where.destinations]
    if listener.serves_web:
        lines.append(f"Its port for links is {directions.web_port}. {about_links(directions)}")
    lines.append(f"Members' ssh should show: {listener.fingerprint}")
    lines.append("For a member's invitation, in another terminal: spite club invite NAME")
    return lines
