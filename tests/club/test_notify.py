"""Messages go through the real Apprise, to a stand-in on 127.0.0.1."""

import asyncio
import json

import pytest

from spite_tui.server.club import courier, notifier
from spite_tui.server.club.home import club_file
from spite_tui.server.club.notifier import Notifier
from spite_tui.server.club.organiser import Organiser
from tests.support import commands
from tests.support.club import open_club
from tests.support.profiles import until
from tests.support.stand_in import stand_in

# Apprise imports it for its e-mail.
pytestmark = pytest.mark.filterwarnings("ignore:.imghdr. is deprecated:DeprecationWarning")


@pytest.fixture
def service():
    with stand_in() as service:
        yield service


def run(*arguments, status=0):
    said = commands.run("club", *arguments, status=status)
    assert "sesame" not in said
    return said


async def hand_over(club, visit, opponent):
    """Deal a game, and play until it is the opponent's turn."""
    game = await visit.deal(f"{opponent} short")
    if club.mover(game) != opponent:
        await club.play_turn(game, visit)
    return game


async def test_an_absent_member_is_told_once_for_each_turn(service):
    async with open_club(on_turn=None) as club:
        run("notify", "Ann", service.url("ann"))
        run("notify", "Sam", service.url("sam"))
        ann = await club.enter("Ann")
        game = await hand_over(club, ann, "Sam")
        await until(lambda: service.received)
        await club.restart()
        await club.keep_house()
        for name in ("Sam", "Ann"):
            visit = await club.enter(name)
            await visit.type(f"resume {game}")
            await club.play_turn(game, visit)
            await visit.leave()
            await until(lambda: not club.club.visits)
            await club.keep_house()
        await until(lambda: len(service.received) == 3)
    told = "It is your turn in game 1, with {}. You have 7 days."
    assert service.messages("sam") == [told.format("Ann")] * 2
    assert service.messages("ann") == [told.format("Sam")]
    assert not club.complaints


async def test_a_service_that_fails_or_hangs_delays_nobody(service, monkeypatch):
    monkeypatch.setattr(notifier, "SECONDS_AT_CLOSING", 0)
    async with open_club(("Ann", "Sam", "Bob", "Kim"), on_turn=None) as club:
        topics = {"Sam": "hangs", "Bob": "fails", "Kim": "kim"}
        ann = await club.enter("Ann")
        for name, topic in topics.items():
            run("notify", name, service.url(topic))
            await hand_over(club, ann, name)
            await until(lambda: service.messages(topic))  # noqa: B023
            await ann.type("quit")
        await until(lambda: club.complaints)
        (complaint,) = club.complaints
        assert complaint.startswith("Bob was not told of a turn.")
        assert "503" in complaint and "sesame" not in complaint
        assert "503" in run("members")
        assert "503" in run("notify", "Bob")
    assert "closed before the service had answered" in run("notify", "Sam")


async def test_many_hung_messages_hold_up_no_other_and_are_given_up(service, monkeypatch):
    sender = Notifier(contacts=None, now=None, complain=None)
    try:
        hung = [asyncio.create_task(sender.send(service.url("hangs"), "?")) for _ in range(40)]
        await until(lambda: len(service.received) == len(hung))
        assert await sender.send(service.url("ann"), "Hello") is None
        with monkeypatch.context() as patch:
            patch.setattr(notifier, "SECONDS_FOR_A_MESSAGE", 0.01)
            assert "did not answer" in await sender.send(service.url("hangs"), "?")
        sender._courier.kill()
        assert set(await asyncio.gather(*hung)) == {"The process that was sending it has ended."}
        assert await sender.send(service.url("ann"), "Again") is None
    finally:
        await sender.close()


def test_the_organiser_sets_tries_and_forgets_an_address(service):
    run("invite", "Ann")
    assert "has no address" in run("notify", "Ann", "--test", status=1)
    assert "No member is called Zed" in run("notify", "Zed", service.url("zed"), status=1)
    for bad in ("sesame", "", "json://", "json://127.0.0.1/\udcff", "json://[127.0.0.1"):
        assert "knows no such address" in run("notify", "Ann", bad, status=1)
    assert "127.0.0.1" in run("notify", "Ann", service.url("ann"))
    assert not service.received
    assert "503" in run("notify", "Ann", service.url("fails"), "--test", status=1)
    assert "503" in json.loads(run("members", "--json"))[0]["notify_error"]
    assert "was sent" in run("notify", "Ann", service.url("ann"), "--test")
    assert len(service.messages("ann")) == 1
    assert run("members") == "Ann (is told of turns)\n"
    assert run("notify", "Ann", "--off") == "Ann is not told of turns.\n"


def test_a_removed_member_leaves_no_address(service):
    run("invite", "Ann")
    run("notify", "Ann", service.url("ann"))
    run("replace", "Ann")
    assert Organiser(club_file()).contacts.by_member()
    run("remove", "Ann")
    assert not Organiser(club_file()).contacts.by_member()


def test_without_the_extra_the_command_says_how_to_get_it(service, monkeypatch):
    monkeypatch.setattr(courier, "find_spec", lambda _: None)
    run("invite", "Ann")
    assert "[notify]" in run("notify", "Ann", service.url("ann"), status=1)
    assert run("members") == "Ann\n"
