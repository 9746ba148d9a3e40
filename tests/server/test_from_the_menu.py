"""Hosting from the start menu, on a made-up machine whose only address is 127.0.0.1."""

import asyncio
import socket

import pytest

from spite_tui.play.record import Record
from tests.support.hosts import Reachable
from tests.support.playouts import SHORT, stored
from tests.support.sitting import sitting
from tests.support.tables import seated


def reach(hosted):
    table = Reachable()
    table.port = hosted.listener.directions.port
    table.codes = {guest.seat: guest.code for guest in hosted.invitations()}
    return table


async def test_a_friend_is_invited_comes_and_is_seen_out_when_the_host_leaves_the_table(games):
    async with sitting() as sitter:
        await sitter.pick("Play a friend elsewhere")
        assert sitter.hosted is None
        await sitter.press("d", "escape")
        assert sitter.hosted is None and games.summaries() == []
        await sitter.press("d", "s")
        assert not sitter.hosted.listener.serves_web
        (invitation,) = sitter.hosted.invitations()
        await sitter.until(invitation.command)
        await sitter.press("c")
        assert sitter.app.clipboard == invitation.command
        assert games.load(1).setup == seated("Host", "@Guest", hints_allowed=False)
        with reach(sitter.hosted) as table:
            guest = table.by_lines(1)
            await sitter.until("Guest ●")
            assert sitter.screen is sitter.app.table_screen
            await sitter.press("ctrl+z")
            await sitter.until(
                lambda: "would stop the table" in str(list(sitter.app._notifications))
            )
            await sitter.press("m", "m", "y")
            await asyncio.to_thread(guest.until, "has closed the table")
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(("127.0.0.1", table.port))
        await sitter.press("c")
        assert "can be reached by this machine alone" in sitter.words and sitter.hosted is None
        await sitter.press("y")
        await sitter.until(invitation.command)


async def test_the_host_replaces_an_invitation_and_resigns_an_absent_seat(games):
    stored(games, Record(seated("Ann", "@Sam"), "look"))
    async with sitting() as sitter:
        await sitter.press("c", "y", "s")
        (old,) = sitter.hosted.invitations()
        await sitter.press("r", "y")
        (new,) = sitter.hosted.invitations()
        await sitter.until(new.command)
        assert new.code != old.code
        await sitter.press("t", "m", "i", "x", "y")
        await sitter.until(lambda: games.summaries()[0].outcome)
        await sitter.press("escape")
        await sitter.until("Sam was away, and their seat was resigned")
        await sitter.until("Rematch")
        assert "Same deal again" not in sitter.words


async def test_at_a_table_of_guests_the_host_watches_and_sees_no_hand(games):
    stored(games, Record(seated("@Ann", "@Sam", "@Kim", "@Lee", rules=SHORT)))
    async with sitting() as sitter:
        await sitter.press("c", "y", "s")
        await sitter.until("Go to the table")
        assert all(guest.command in sitter.text for guest in sitter.hosted.invitations())
        await sitter.press("t", "g", "enter", "p", "tab", "x", "enter")
        assert (sitter.update.view.hand, sitter.made, sitter.update.curtain_for) == ((), [], None)
