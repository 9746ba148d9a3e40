"""What is written to a link that has died unnoticed does not count as seen."""

import asyncio

import pytest

from spite_tui.play.record import Record
from spite_tui.play.table import Table
from spite_tui.server.by_lines import seat_by_lines
from spite_tui.ui.table.result import ResultDialog
from tests.support.club import open_club
from tests.support.do_anything import MemoryTerminal
from tests.support.hosts import hosting
from tests.support.profiles import until
from tests.support.tables import seated


def go_dead(terminal):
    terminal._ask_for_receipt = lambda: None


def owed(table, seat):
    """The lines of chat and the results that the seat has yet to see."""
    return len(table.series.unread_by(seat)), len(table.series.notes(seat).unseen_results)


@pytest.mark.parametrize(("is_dead", "left_to_see"), [(False, (0, 0)), (True, (1, 1))])
async def test_chat_and_a_result_are_seen_only_once_they_have_arrived(is_dead, left_to_see):
    table = Table(Record(seated("@Ann", "@Sam")))
    terminal = MemoryTerminal(full_screen=False)
    if is_dead:
        go_dead(terminal)
    visit = asyncio.create_task(seat_by_lines(terminal, table.sit(0)))
    await until(lambda: terminal.is_reading)
    table.say(1, "good game")
    table.resign_now(1)
    await until(lambda: "Type next" in "".join(terminal.output))
    await until(lambda: is_dead or not terminal._receipts)
    terminal.lost()
    await asyncio.wait([visit])
    assert owed(table, 0) == left_to_see


@pytest.mark.parametrize("typed", [b"quit\n", b""])
def test_a_guest_who_leaves_at_once_has_still_seen_their_news(typed):
    with hosting() as host:
        table = host.hosted.table
        host.do(table.say, 1, "still there?")
        _, said = host.by_lines(0).finish(typed)
        assert "Sam says: still there?" in said
        assert not table.series.unread_by(0)


async def test_a_members_news_outlasts_a_dead_link_and_is_told_once_on_each_visit():
    async with open_club() as club:
        ann = await club.enter("Ann")
        sam = await club.enter("Sam")
        declined = await ann.deal("Sam")
        await ann.type("quit")
        resigned = await ann.deal("Sam")
        await ann.type("quit")
        go_dead(ann.terminal)
        await sam.type(f"decline {declined}", f"resume {resigned}", "say sorry", "resign", "yes")
        assert (await ann.until("You win")).count("Sam declined") == 1
        ann.terminal.lost()
        news = ("Sam declined", "Sam says: sorry", "ended while you were away")
        for times in (1, 0):
            ann = await club.enter("Ann")
            assert [ann.welcome.count(told) for told in news] == [times] * 3
            await ann.leave()


@pytest.mark.parametrize("is_dead", [False, True])
async def test_a_result_on_the_full_screen_is_seen_only_if_the_link_is_alive(is_dead):
    async with open_club() as club:
        sam = await club.enter("Sam")
        await sam.deal("Ann")
        ann = await club.enter_screen("Ann")
        await ann.press("1", "p")
        await until(lambda: ann.at_table)
        if is_dead:
            go_dead(ann.terminal)
        await sam.type("resign", "yes")
        await until(lambda: isinstance(ann.app.screen, ResultDialog))
        await until(lambda: is_dead or not ann.terminal._receipts)
        ann.terminal.lost()
        ann = await club.enter("Ann")
        assert ("ended while you were away" in ann.welcome) == is_dead
