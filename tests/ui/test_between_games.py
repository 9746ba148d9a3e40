"""Around a hosted game, on the full screen: nothing closes what a player is reading or typing."""

from contextlib import asynccontextmanager
from threading import Event

import pytest

from spite_tui.play.record import Record
from spite_tui.play.table import Table
from spite_tui.rules.actions import Resign
from spite_tui.ui.replay import reviewing
from spite_tui.ui.replay.review import ReviewScreen
from spite_tui.ui.table.chat import ChatDialog
from spite_tui.ui.table.result import ResultDialog
from tests.support.playouts import SHORT, bot_game, stored
from tests.support.sitting import sitting
from tests.support.tables import Player, seated, table_at


@asynccontextmanager
async def hosting(games, actions=()):
    """Ann hosts from the menu, and Sam's seat is taken with no connection."""
    setup = seated("Ann", "@Sam", rules=SHORT)
    stored(games, Record(setup, "between", tuple(actions), series_id="weekly"))
    async with sitting() as ann:
        await ann.press("c", "y", "s")
        await ann.until("Waiting for your guests")
        await ann.press("escape")
        yield ann, Player(ann.table.sit(1))


@asynccontextmanager
async def at_the_result(games):
    async with hosting(games, bot_game("between").actions[:12]) as (ann, sam):
        assert sam.client.resign(sam.now.revision) is None
        await ann.until("Rematch")
        yield ann, sam


async def test_a_request_is_shown_waited_on_and_withdrawn(games):
    async with at_the_result(games) as (ann, sam):
        sam.client.next_game()
        await ann.until("Sam asks for another game")
        sam.client.withdraw_request()
        await ann.until(lambda: "Sam asks" not in ann.words)
        sam.client.leave()
        await ann.press("n")
        await ann.until("Waiting for Sam (away)")
        await ann.press("enter")
        assert "the turns that mattered, and why" in ann.text
        await ann.press("w")
        assert (ann.update.over, ann.update.ready) == (True, set())


async def test_the_next_deal_leaves_the_review_open(games):
    async with at_the_result(games) as (ann, sam):
        await ann.press("n", "enter", "v")
        await ann.until(lambda: isinstance(ann.screen, ReviewScreen))
        sam.client.next_game()
        await ann.until(lambda: ann.app._notifications)
        assert isinstance(ann.screen, ReviewScreen)
        await ann.press("escape")
        await ann.until("The next game has been dealt")
        await ann.press("n")
        assert (ann.screen, ann.update.over) == (ann.app.table_screen, False)


async def test_the_next_deal_leaves_the_wait_for_a_review_alive(games, monkeypatch):
    released, review_of = Event(), reviewing.review_of

    def slow_review(*arguments, **options):
        released.wait()
        return review_of(*arguments, **options)

    monkeypatch.setattr(reviewing, "review_of", slow_review)
    async with at_the_result(games) as (ann, sam):
        await ann.press("n", "enter", "v")
        await ann.until("going through the game")
        sam.client.next_game()
        await ann.settle()
        released.set()
        await ann.until(lambda: isinstance(ann.screen, ReviewScreen))


async def test_a_line_typed_as_the_deal_comes_is_chat_to_its_end(games):
    async with at_the_result(games) as (ann, sam):
        await ann.press("n", "tab", "m", "e")
        sam.client.next_game()
        await ann.settle()
        await ann.press("r", "r", "y", "enter")
        assert ([line.text for line in sam.now.chat], ann.made) == (["merry"], [])
        assert not ann.update.over


async def test_tab_chats_at_the_result_and_leads_back_to_it(games):
    async with at_the_result(games) as (ann, sam):
        await ann.press("tab", *"mm", "enter")
        assert sam.now.chat[-1].text == "mm"
        assert isinstance(ann.screen, ResultDialog)


async def test_tab_chats_while_the_finale_runs_and_the_result_waits_for_it():
    table = table_at("payoff: A", "Ann", "@Sam")
    async with sitting(table, speed="slow") as ann:
        await ann.press("p", "tab", *"merry")
        assert isinstance(ann.screen, ChatDialog)
        await ann.press("enter")
        await ann.until("Rematch")
        assert ann.update.chat[-1].text == "merry"


@pytest.mark.parametrize("keys", [("m",), ("escape", "m", "m"), ("escape", "m", "q")])
async def test_closing_the_table_is_asked_about(games, keys):
    async with at_the_result(games) as (ann, _):
        await ann.press(*keys)
        assert "Close the table?" in ann.words
        await ann.press("enter")
        assert ann.hosted and ann.app.return_code is None


async def test_a_closed_table_opens_again_from_history_and_leaving_withdrew_the_request(games):
    async with at_the_result(games) as (ann, _):
        port = ann.hosted.invitations()[0].command
        await ann.press("n", "m", "m", "y", "h")
        await ann.until("Open the table again")
        await ann.press("n", "y")
        await ann.until(port)
        assert (ann.table.record.id, ann.update.ready) == (1, set())


async def test_quitting_withdraws_a_request(games):
    async with at_the_result(games) as (ann, sam):
        await ann.press("n")
        assert sam.now.ready == {0}
        await ann.app.action_quit()
        assert sam.now.ready == set()


async def test_the_host_deals_without_waiting(games):
    async with at_the_result(games) as (ann, sam):
        await ann.press("d", "y")
        assert (ann.update.over, sam.now.missed_results) == (False, 1)


async def test_results_that_were_missed_come_first_with_their_reviews(games):
    table = Table(Record(seated("Ann", "@Sam"), series_id="weekly"), games)
    for resigner in (0, 1):
        table.resign_now(resigner)
        table.deal_next_game()
    async with sitting(Table(table.record, games)) as ann:
        await ann.until("While you were away: Sam wins")
        await ann.press("v")
        await ann.until(lambda: isinstance(ann.screen, ReviewScreen))
        await ann.press("escape", "n")
        await ann.until("While you were away: You win")
        await ann.press("escape")
        assert (ann.screen, ann.update.missed_results) == (ann.app.table_screen, 0)


async def test_a_game_that_ends_and_is_followed_behind_a_dialog_still_shows_its_result(games):
    async with hosting(games) as (ann, sam):
        await ann.press("?")
        sam.client.resign(sam.now.revision)
        ann.table.deal_next_game()
        await ann.settle()
        assert "Rules and keys" in ann.words
        await ann.press("escape")
        await ann.until("Sam resigned")


@pytest.mark.parametrize("key", ["s", "m", "tab"])
async def test_a_turn_that_comes_behind_a_dialog_is_told(key):
    table = table_at("to move: 2", "Ann", "@Sam")
    sam = Player(table.sit(1))
    async with sitting(table) as ann:
        await ann.press(key)
        sam.make("2c side1")
        await ann.until(lambda: ann.app._notifications)
        assert [note.message for note in ann.app._notifications] == ["It is your turn."]
        await ann.press("escape")
        assert not ann.app._notifications


async def test_a_command_refused_out_of_turn_neither_hides_the_news_nor_takes_the_next_key():
    table = table_at("to move: 2", "Ann", "@Sam")
    sam = Player(table.sit(1))
    async with sitting(table) as ann:
        await ann.press("d", "q", "z")
        sam.make("2c side1")
        await ann.until("YOUR TURN")
        assert "Sam discarded a 2" in ann.words and "too early" not in ann.words
        await ann.press("enter")
        assert ann.screen.selection.lifted


async def test_chat_under_a_hint_is_marked_unread_until_it_is_read():
    table = table_at("hand: A 5", "Ann", "@Sam")
    sam = table.sit(1)
    async with sitting(table) as ann:
        await ann.press("h")
        sam.say("first")
        sam.say("[b]second")
        await ann.until("2 unread")
        await ann.click("2 unread")
        assert "── new ── Sam: first Sam: [b]second" in ann.words
        sam.say("third")
        await ann.until("Sam: third")
        await ann.press("escape")
        assert "unread" not in ann.words


async def test_a_lone_line_on_show_is_read_once_the_player_acts():
    table = table_at("hand: A 5", "Ann", "@Sam")
    table.sit(1).say("hello")
    async with sitting(table) as ann:
        assert "Sam: hello" in ann.words and "1 unread" in ann.words
        await ann.press("right")
        await ann.until(lambda: "unread" not in ann.words)


async def test_a_seat_resigns_while_it_waits():
    table = table_at("hand: 5 9", "Ann", "@Sam")
    async with sitting(table, speed="slow") as ann:
        await ann.press("d", "9", "z", "m", "r")
        assert "You lose this game by 3 points" in ann.words
        await ann.press("y")
        await ann.until("Sam wins")
        assert ann.made[-1] == Resign(0)


async def test_a_yes_to_resigning_never_gives_up_the_next_game(games):
    async with hosting(games) as (ann, sam):
        await ann.press("m", "r")
        sam.client.resign(sam.now.revision)
        ann.table.deal_next_game()
        await ann.press("y")
        assert (ann.table.record.id, ann.made) == (2, [])
