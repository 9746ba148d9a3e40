import asyncio
from random import Random

import pytest
from hypothesis import given, settings
from msgspec.structs import replace

from spite_tui.bots.levels import choose
from spite_tui.play import table as table_module
from spite_tui.play.client import Cause, Obstacle
from spite_tui.play.players import LevelPlayer, PlayerError
from spite_tui.play.record import Record
from spite_tui.play.seats import Match, Seat, Setup, usual_names
from spite_tui.play.store import StoreError
from spite_tui.play.table import Table
from spite_tui.rules.deal import deal
from spite_tui.rules.presets import preset_rules
from spite_tui.rules.view import view
from tests.support.playouts import SHORT, any_table, random_game, reshuffled, seeds
from tests.support.positions import action, position
from tests.support.profiles import until
from tests.support.tables import Player, seated, table_at


@pytest.mark.parametrize(
    "who", [("Ann", "casual"), ("Ann", "beginner", "Sam"), ("casual", "Ann", "Sam", "Kim")]
)
async def test_a_whole_match_needs_no_screen_and_shows_one_hand_at_most(who):
    rules = preset_rules("standard", len(who), [("payoff-size", 5)])
    table = Table(Record(seated(*who, rules=rules), "match", match=Match(9, len(who))))
    people = Player(table.sit_at_keyboard())
    while people.now.match.winner is None:
        if people.now.over:
            people.client.next_game()
        await table.play_bots()
        people.client.lift_curtain()
        if people.now.may_move:
            people.make(choose("casual", people.now.view))
    shared = len(table.record.setup.people) > 1
    assert all(not update.view.hand for update in people.seen if shared and not update.may_move)
    assert max(people.now.match.points) >= 9
    people.client.next_game()
    assert (people.now.cause, sum(people.now.match.points), people.now.deal_code) == (
        Cause.OPENED,
        0,
        None,
    )


@settings(max_examples=8)
@given(seeds, any_table)
def test_a_client_gets_its_own_view_and_nothing_that_depends_on_a_hidden_card(seed, table):
    rules, seats = table
    setup = Setup(tuple(Seat(f"P{seat}", guest=True) for seat in range(seats)), rules)
    table = Table(Record(setup, f"{seed}"))
    players = [Player(table.sit(seat)) for seat in range(seats)]
    for state, move in list(random_game(seed, rules, seats, resigning=0.005))[:-1][:150]:
        for seat, player in enumerate(players):
            assert (player.now.view, player.now.deal_code) == (view(state, seat), None)
        assert players[0].client.finished_game() is None
        players[state.actor(move)].make(move)
    dealt = deal(str(seed), rules, seats)
    twins = (
        Table(Record(setup), dealt=start).sit(0)
        for start in (dealt, reshuffled(dealt, 0, Random(seed)))
    )
    assert next(twins).take_updates() == next(twins).take_updates()


def test_an_action_chosen_on_an_earlier_table_is_dropped():
    table = table_at("hand: A Ad 5")
    ann = Player(table.sit(0))
    earlier = ann.now.revision
    ann.make("A center1")
    assert (
        ann.client.act(action("Ad center2"), earlier)
        == ann.client.note_hint(earlier)
        == Obstacle.STALE
    )
    assert len(table.record.actions) == 1


def test_a_new_client_takes_the_seat_from_the_old_one():
    table = table_at("hand: A 5", "@Ann", "@Sam")
    old, sam, new = Player(table.sit(0)), Player(table.sit(1)), Player(table.sit(0))
    old.client.leave()
    assert (old.attempt("A center1"), new.attempt("A center1"), sam.now.present) == (
        Obstacle.STALE,
        None,
        {0, 1},
    )
    new.client.leave()
    assert sam.now.present == {1}


async def test_a_bot_waits_out_the_grace_unless_the_discarder_hurries_it(monkeypatch):
    chosen = []

    async def choose_at_once(_player, seen):
        chosen.append(choose("casual", seen))
        return chosen[-1]

    monkeypatch.setattr(LevelPlayer, "choose", choose_at_once)
    table = table_at("hand: 5 9", grace=600)
    ann = Player(table.sit(0)).make("9 side1")
    running = asyncio.create_task(table.run())
    await until(lambda: chosen)
    assert (ann.client.undo(), table.record.practice) == (None, False)
    ann.make("5 side1").client.hurry()
    await until(lambda: ann.now.view.turn == 3)
    assert table.record.actions[0] == action("5 side1")
    running.cancel()


async def test_bots_left_alone_finish_at_once():
    table = Table(
        Record(seated("Ann", "casual", "casual", rules=replace(SHORT, packs=3)), "alone"), grace=600
    )
    table.resign_when_due(0)
    await table.play_bots()
    assert table.finished_game().steps[-1].state.players[0].resigned


async def test_a_seat_that_comes_back_is_not_resigned_after_all():
    table = table_at("", "@Ann", "@Sam")
    table.resign_when_due(0)
    table.sit(0)
    await table.play_bots()
    assert table.record.actions == ()


class Scripted:
    """A player that makes the given moves, each once it is released."""

    def __init__(self, *moves):
        self.moves = list(moves)
        self.asked = 0
        self.released = asyncio.Event()

    async def choose(self, _view):
        self.asked += 1
        await self.released.wait()
        move = self.moves.pop(0)
        if isinstance(move, Exception):
            raise move
        return action(move)


def table_against(bot):
    start = position("hand: 5 9; their hand: 3 4 6 7 8")
    return Table(Record(seated("Ann", "casual")), dealt=start, players=lambda _level: bot)


async def test_a_move_that_a_bot_chose_before_an_undo_is_not_played():
    bot = Scripted("3 side1", "4 side2")
    table = table_against(bot)
    ann = Player(table.sit(0)).make("9 side1")
    playing = asyncio.create_task(table.play_bots())
    await until(lambda: bot.asked)
    ann.client.undo()
    ann.make("5 side1")
    bot.released.set()
    await playing
    assert table.record.actions == (action("5 side1"), action("4 side2"))


@pytest.mark.parametrize(
    ("fault", "said"), [("3 center1", "was refused"), (PlayerError("It fell over."), "fell over")]
)
async def test_a_bot_that_fails_pauses_the_game_until_it_is_asked_again(fault, said):
    bot = Scripted(fault, "3 side1")
    bot.released.set()
    table = table_against(bot)
    ann = Player(table.sit(0)).make("9 side1")
    await table.play_bots()
    await table.play_bots()
    assert said in ann.now.paused_because
    assert (bot.asked, ann.now.bot_is_thinking) == (1, False)
    ann.client.hurry()
    await table.play_bots()
    assert (ann.now.paused_because, ann.now.may_move) == (None, True)


def test_chat_is_one_line_of_text():
    table = table_at("", "@Ann", "@Sam")
    sam = Player(table.sit(1))
    table.sit(0).say("hi\n\x1b[2J")
    assert sam.now.chat == ((0, "hi \\x1b[2J", 1),)


async def test_a_finished_game_that_could_not_be_saved_outlives_the_next_deal(monkeypatch):
    class Disk:
        full, saved = True, []

        def save(self, record, _):
            if self.full:
                raise StoreError("disk full")
            self.saved.append(len(record.actions))
            return record

    monkeypatch.setattr(table_module, "RETRY_SAVING", 0.01)
    table = Table(Record(seated("Ann", "Sam")), disk := Disk())
    pair = Player(table.sit_at_keyboard()).make("resign")
    pair.client.next_game()
    assert pair.now.unsaved_because == "disk full"
    running, disk.full = asyncio.create_task(table.run()), False
    await until(lambda: not pair.now.unsaved_because)
    assert disk.saved == [1, 0]
    running.cancel()


def test_the_other_seat_moves_everyone_on_and_keeps_the_cards():
    record = Record(seated("Ann", "casual"), match=Match(10))
    again = record.again(other_seat=True)
    assert (again.deal_code, again.setup.names, again.setup.solo) == (
        record.deal_code,
        ("Casual", "Ann"),
        1,
    )
    assert (again.practice, again.match) == (True, None)


@pytest.mark.parametrize(
    ("own", "people", "names"),
    [
        ("You", 1, ["You"]),
        ("You", 2, ["Player 1", "Player 2"]),
        ("Ann", 3, ["Ann", "Player 2", "Player 3"]),
        ("Player 2", 2, ["Player 2", "Player 1"]),
    ],
)
def test_people_who_give_no_name_get_different_ones(own, people, names):
    assert usual_names(own, people) == names


def test_a_shared_keyboard_does_not_tell_the_next_player_that_they_are_out():
    table = Table(Record(seated("Ann", "Sam", "Kim", rules=preset_rules("standard", 3))))
    keyboard = Player(table.sit_at_keyboard()).make("resign").client
    assert keyboard.undo() == Obstacle.BEHIND_CURTAIN
