"""Dealing, resuming and ending games, and tables that cannot be saved."""

import asyncio

import pytest
from msgspec.structs import replace

from spite_tui.play.record import Record
from spite_tui.play.seats import ENGINE, Seat, Setup
from spite_tui.play.store import StoreError
from spite_tui.profile.answers import GiveUp, Host, NeedsConsent, Refused, Remove, Resume, Start
from spite_tui.profile.history import Deed
from spite_tui.rules.actions import Resign
from spite_tui.rules.house_rules import STANDARD
from spite_tui.rules.legality import legal_moves
from spite_tui.storage.folders import settings_file
from spite_tui.storage.settings import load_settings
from tests.support.playouts import SHORT, bot_game, stored
from tests.support.profiles import Disk, new_profile, running, until
from tests.support.tables import Player, seated

PAIR = seated("Ann", "Sam")
HOSTED = seated("Ann", "@Sam")


def move_at(table):
    player = Player(table.sit_at_keyboard())
    player.client.lift_curtain()
    player.make(legal_moves(player.now.view)[-1])


def hosting(games):
    return new_profile(games, describe_listening=lambda record: f"{record.setup.title} listens.")


def test_looking_at_a_new_profile_writes_nothing(games, home):
    profile = new_profile(games)
    assert profile.overview().newcomer
    assert isinstance(profile.daily.open(), Start)
    assert isinstance(profile.dealer.resume_latest(), Refused)
    assert profile.history.games() == []
    assert profile.preferences.last_choices().target is None
    assert profile.puzzles.book().score(None) == "0 of 240 solved"
    assert not home.exists()


def test_a_deal_that_would_spoil_a_game_waits_for_consent(games):
    stored(games, Record(PAIR, "same"))
    profile = new_profile(games)
    record = Record(PAIR, "same")
    answer = profile.dealer.deal(record)
    assert (answer.then, answer.game_id) == (Start(record), 1)
    assert "Unfinished game 1 (Ann v Sam)" in answer.text
    assert [game.practice for game in games.summaries()] == [False]
    profile.tables.open(answer.then.record)
    assert [game.practice for game in games.summaries()] == [True, True]


def test_a_hosted_game_resumes_only_with_consent_to_listen(games):
    game = stored(games, Record(HOSTED, series_id="abc"))
    answer = hosting(games).dealer.resume_latest()
    assert (answer.text, answer.then) == ("Ann v Sam listens.", Host(game))


def test_a_profile_that_cannot_host_refuses_guests(games):
    stored(games, Record(HOSTED, series_id="abc"))
    dealer = new_profile(games).dealer
    assert isinstance(dealer.resume(1), Refused)
    assert isinstance(dealer.deal(Record(HOSTED)), Refused)


async def test_unsaved_games_are_numbered_in_the_order_of_their_deals(games):
    disk = Disk(games)
    async with running(new_profile(games)) as profile:
        disk.full = True
        for code in ("first", "second"):
            profile.tables.leave(profile.tables.open(Record(PAIR, code)))
        last = profile.tables.open(Record(PAIR, "third"))
        disk.full = False
        move_at(last)
        assert [games.load(number).deal_code for number in (1, 2, 3)] == [
            "first",
            "second",
            "third",
        ]
        assert profile.history.latest_unfinished().id == 3


async def test_a_stored_game_that_is_behind_resumes_its_unsaved_table(games):
    disk = Disk(games)
    async with running(new_profile(games)) as profile:
        table = profile.tables.open(Record(PAIR))
        disk.full = True
        move_at(table)
        profile.tables.leave(table)
        assert profile.overview().unsaved == PAIR
        assert profile.dealer.resume(1) == profile.dealer.resume_latest() == Resume(table.record)
        assert isinstance(profile.history.ask_to_remove(games.summaries()[0]), Refused)
        assert profile.tables.open(games.load(1)) is table
        with pytest.raises(StoreError, match="last moves could not be saved: the disk is full"):
            profile.tables.save_all()


@pytest.mark.parametrize("saved_meanwhile", [False, True])
async def test_an_unsaved_hosted_game_is_not_dealt_twice(games, saved_meanwhile):
    disk = Disk(games)
    disk.full = True
    async with running(hosting(games)) as profile:
        profile.tables.leave(profile.tables.open(Record(HOSTED, series_id="abc")))
        record = profile.dealer.resume_latest().then.record
        disk.full = False
        if saved_meanwhile:
            profile.tables.save_all()
        profile.tables.open(replace(record))
        profile.tables.save_all()
        assert len(games.summaries()) == 1


async def test_a_table_that_was_left_unsaved_is_saved_later_and_that_is_announced(
    games, monkeypatch
):
    monkeypatch.setattr("spite_tui.play.table.RETRY_SAVING", 0.01)
    disk = Disk(games)
    disk.full = True
    async with running(new_profile(games)) as profile:
        heard = []
        profile.changes.subscribe(lambda: heard.append(profile.overview()))
        profile.tables.leave(profile.tables.open(Record(PAIR)))
        disk.full = False
        await until(lambda: heard)
        assert (heard[0].unsaved, heard[0].latest.id) == (None, 1)


async def test_a_failure_at_a_table_reaches_whoever_runs_the_profile(games):
    async def fail():
        raise LookupError("no move")

    profile = new_profile(games)
    table = profile.tables.open(Record(PAIR))
    table.run = fail
    profile.tables.run(table)
    with pytest.raises(LookupError, match="no move"):
        await asyncio.wait_for(profile.run(), 30)


async def test_giving_up_is_a_loss_unless_the_player_has_not_moved(games):
    whole = bot_game("three", ("casual", "casual", "casual"))
    stored(games, replace(whole, actions=whole.actions[:12]))
    stored(games, Record(seated("Ann", "casual", rules=SHORT)))
    history = new_profile(games).history
    unmoved, begun = history.games()
    assert history.deeds(begun) == [Deed.RESUME, Deed.GIVE_UP]
    assert history.ask_to_give_up(unmoved).then == Remove(2)
    assert history.ask_to_give_up(begun).then == GiveUp(1)
    history.remove(2)
    await history.give_up(1)
    (ended,) = history.games()
    assert ended.outcome and 0 in ended.resigned
    assert Deed.REMOVE not in history.deeds(ended)


def test_the_same_deal_again_and_playing_on_are_practice(games):
    game = stored(games, bot_game("again"))
    profile = new_profile(games)
    again = profile.dealer.again(game, other_seat=True).record
    assert (again.deal_code, again.practice, again.setup.solo) == ("again", True, 1)
    onward = profile.dealer.play_on(profile.history.finished_game(1), 5).record
    assert (onward.actions, onward.practice) == (game.actions[:5], True)
    games.mark_deal_seen("again")
    assert not isinstance(profile.dealer.again(game), NeedsConsent)


def test_a_setting_is_changed_and_saved_and_a_bad_one_changes_nothing(games):
    profile = new_profile(games)
    profile.preferences.change({"bot": "expert"})
    with pytest.raises(ValueError, match="bot"):
        profile.preferences.change({"name": "Ann", "bot": "genius"})
    assert profile.settings == load_settings(settings_file())
    assert profile.dealer.usual_setup().title == "You v Expert"


async def test_games_are_assessed_in_another_process_until_a_table_is_opened(games):
    stored(games, bot_game("rated", rules=STANDARD))
    async with running(new_profile(games)) as profile:
        profile.rating.assess()
        assert (profile.rating.waiting, profile.rating.progress) == (1, None)
        await profile.rating.assessed()
        assert (profile.rating.waiting, profile.rating.progress.games) == (0, 1)
        profile.tables.open(Record(PAIR))
        assert profile.rating.progress is None


@pytest.mark.parametrize(
    "player", [Seat("Kim", guest=True), Seat("Kim", ENGINE), Seat.of_bot("expert")]
)
def test_an_import_leads_to_no_table_of_guests_engines_or_bots_alone(games, player):
    setup = Setup((player, Seat.of_bot("casual")))
    record, _ = games.add_import(Record(setup, actions=(Resign(),), imported=True))
    profile = new_profile(games, describe_listening=str, run_engine=str)
    answer = profile.dealer.resume(record.id)
    assert isinstance(answer, Refused) and "was imported" in answer.text
