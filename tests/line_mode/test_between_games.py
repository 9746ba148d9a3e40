"""Line mode with other people: results, asking for another game, chat and resigning."""

import asyncio

from msgspec.structs import replace

from spite_tui.line_mode.console import Console
from spite_tui.line_mode.lines import LONGEST_LINE
from spite_tui.line_mode.occasion import Leaving, Occasion
from spite_tui.line_mode.session import Session
from spite_tui.play.players import PlayerError
from spite_tui.play.record import Record
from spite_tui.play.table import Table
from spite_tui.rules.legality import legal_moves
from spite_tui.words.commands import Keys
from tests.support.listening import MIDGAME, listening
from tests.support.playouts import SHORT, bot_game
from tests.support.profiles import PATIENCE
from tests.support.tables import Player, seated, table_at

PAIR = seated("@Ann", "@Sam", rules=SHORT)
WAITING = "Waiting for Sam. Type cancel to withdraw."


def ended_table(games=None, actions=4):
    """Sam has resigned, after so many actions."""
    whole = bot_game("two380", ("beginner", "casual"))
    begun = replace(whole, setup=PAIR, series_id="abc", actions=whole.actions[:actions])
    table = Table(begun, games)
    table.resign_now(1)
    return table


def ready(table):
    return Player(table.sit(None)).now.ready


async def piped(table, *typed):
    async def lines():
        for line in typed:
            yield line

    said = []
    client = table.sit(0)
    await Session(client, Console(lines(), said.append), Keys()).run()
    client.leave()
    return said


async def test_requests_are_told_and_can_be_withdrawn():
    table = ended_table()
    sam = table.sit(1)
    async with listening(table) as ear:
        assert await ear.type("next") == [WAITING]
        assert await ear.type("cancel") == [
            "You no longer ask for the next game.",
            "Type next for a rematch, or quit.",
        ]
        sam.next_game()
        assert await ear.heard() == ["Sam is ready for the next game."]
        sam.withdraw_request()
        assert await ear.heard() == ["Sam no longer asks for the next game."]


async def test_quit_withdraws_a_request_and_the_end_of_a_link_does_not():
    table = ended_table()
    await piped(table, "next")
    assert ready(table) == {0}
    assert WAITING in await piped(table, "quit")
    assert ready(table) == set()


async def test_a_request_made_in_ones_absence_is_told_on_arrival():
    table = ended_table()
    table.sit(1).next_game()
    assert "Sam is ready for the next game." in await piped(table)


async def test_the_host_alone_can_go_on_regardless():
    table = ended_table()
    assert "Only a host deals" in (await piped(table, "deal"))[-1]
    async with listening(table, occasion=Occasion(deal_next_game=table.deal_next_game)) as ear:
        assert "or deal to go on regardless" in (await ear.type("next"))[0]
        assert "A new deal." in await ear.type("deal")


async def test_a_move_typed_after_the_result_does_not_wait_for_the_next_game():
    table = ended_table()
    async with listening(table) as ear:
        assert await ear.type("next", "d 9 x") == ["The game is over. Type next or quit."]


async def test_no_line_typed_for_one_game_is_a_move_in_the_next():
    table = table_at(f"{MIDGAME}; to move: 2", "Ann", "@Sam")
    sam = Player(table.sit(1))
    async with listening(table) as ear:
        await ear.heard()
        # More than is read ahead, so that some are still on their way when the deal comes.
        ear.type_ahead(*["hint", "yes", "resign", "yes"] * 10, "who")
        await ear.until("waits for your turn")
        sam.client.resign(sam.now.revision)
        table.deal_next_game()
        while sam.now.may_move:
            sam.make(legal_moves(sam.now.view)[-1])
        made = table.record.actions
        said = await ear.until("You play Sam.")
        assert "What you typed for the last game was dropped." in said
        assert (table.record.actions, table.record.hints) == (made, 0)
        assert await ear.type("next") == ["Your turn."]
        await ear.type("hint", "yes")
        assert len(table.record.actions) == len(made) + 1


async def test_a_player_resigns_in_anothers_turn_though_that_one_moves_meanwhile():
    table = table_at(f"{MIDGAME}; to move: 2", "Ann", "@Sam")
    sam = Player(table.sit(1))
    async with listening(table) as ear:
        assert await ear.type("resign") == ["Type yes to resign this game."]
        sam.make("3c center2")
        await ear.type("yes")
    assert table.public_view.outcome.winner == 1


async def test_whoever_has_resigned_at_a_larger_table_is_not_told_to_resign():
    table = Table(Record(seated("@Ann", "@Sam", "@Kim")))
    said = await piped(table, "resign", "yes", "next")
    assert said[-1] == "The others are still playing. Type next when the game is over."


async def test_a_yes_does_not_resign_after_the_player_has_moved_on():
    async with listening(table := table_at(MIDGAME, "Ann", "@Sam")) as ear:
        assert await ear.type("resign", "7", "yes") == ["There is nothing to say yes to."]
    assert table.public_view.outcome is None


async def test_a_missed_result_its_review_and_unread_chat_are_read_out_once(games):
    table = ended_table(games, actions=-1)
    sam = table.sit(1)
    for number in range(5):
        sam.say(f"line {number}")
    table.deal_next_game()
    restarted = Table(games.load(2), games)
    said = await piped(restarted)
    assert said[0] == "A game ended while you were away."
    assert said[2] == "The deal code was two380."
    assert said[3] == "Reviewing the game."
    assert said[4].startswith("Your review: ") and "Better:" in said[7]
    chat = [f"Sam says: line {number}" for number in range(5)]
    assert said[-6:] == ["Chat that you missed, 5 lines:", *chat]
    again = await piped(restarted, "chat")
    assert not [line for line in again if "away" in line or "missed" in line]
    assert again[-9:] == ["Earlier in the chat:", *chat[-3:], *chat]


async def test_whoever_is_waited_for_after_a_game_hears_its_review_on_first_coming_back(games):
    table = ended_table(games)
    for is_first_time in (True, False):
        said = await piped(table)
        assert "The deal code was two380." in said
        assert any(line.startswith("Your review: ") for line in said) == is_first_time
        assert ("This game ended while you were away." in said) == is_first_time


async def test_a_result_that_was_heard_is_not_missed_and_its_review_outlasts_the_deal(games):
    table = ended_table(games)
    async with listening(table) as ear:
        await ear.heard()
        table.deal_next_game()
        assert (await ear.type("review"))[1].startswith("Your review: ")
    assert table.sit(0).missed_results() == []


async def test_a_bot_that_cannot_move_is_told_of_and_asked_again():
    class Failing:
        asked = 0

        def __init__(self, _level):
            pass

        async def choose(self, view):
            Failing.asked += 1
            if Failing.asked == 1:
                raise PlayerError("It has no answer.")
            return legal_moves(view)[-1]

    table = Table(Record(seated("Ann", "casual"), "look"), players=Failing)
    async with listening(table) as ear:
        assert "Type retry" in (await ear.heard())[-1]
        assert "paused" in (await ear.type("2"))[0]
        assert "Your turn." in await ear.type("retry")


async def test_a_quit_that_is_refused_as_too_long_stops_no_reading():
    async with listening(table_at(MIDGAME)) as ear:
        ear.type_ahead("quit".ljust(LONGEST_LINE + 1), "quit")
        assert await asyncio.wait_for(ear.task, PATIENCE) == Leaving.QUIT
        assert "characters at most" in ear.said[-1]
