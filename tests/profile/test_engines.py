"""An outside engine at a table: how it fails, and every road by which it could be run."""

from functools import partial

import pytest
from msgspec.structs import replace

from spite_tui.play.engine_player import EnginePlayer
from spite_tui.play.record import Record, daily_code
from spite_tui.play.seats import GUEST, CommandLine, Seat, Setup, seat_bots
from spite_tui.play.store import StoreError
from spite_tui.profile.answers import Host, NeedsConsent, Refused, Start
from spite_tui.profile.engines import what_would_run
from spite_tui.rules.legality import legal_moves
from spite_tui.rules.presets import preset_rules
from spite_tui.storage.records import read_record, write_record
from tests.support.engines import ScriptedEngine
from tests.support.profiles import new_profile, running, until


@pytest.fixture
def engine(tmp_path):
    return ScriptedEngine(tmp_path)


@pytest.fixture
def profile(games):
    return new_profile(games, run_engine=EnginePlayer, describe_listening=lambda _: "It listens.")


def against(engine, *others, person=None, deal="engines"):
    """A new game, as the command line gives it."""
    bots, engines = seat_bots([engine.command, *others])
    seats = (person or Seat("You"), *bots)
    setup = Setup(seats, preset_rules("quick", len(seats)))
    return Record(setup, deal, engines=engines, may_run_engines=True)


def end_turn(table):
    client = table.sit(0)
    while (update := client.take_updates()[-1]).may_move:
        client.act(legal_moves(update.view)[-1], update.revision)
    return client


async def a_round(table):
    """Afterwards the engine has had a turn, or has failed to."""
    await table.play_bots()
    if not table.paused_because:
        end_turn(table)
        await table.play_bots()


async def saved(profile, record, *, resign=False):
    table = profile.tables.open(record)
    await a_round(table)
    if resign:
        table.resign_now(0)
    profile.tables.leave(table)
    return table.record.id


async def test_it_plays_on_its_own_view_and_ends_with_the_table(profile, engine):
    async with running(profile):
        table = profile.tables.open(against(engine))
        profile.tables.run(table)
        await until(lambda: table.public_view.to_move == 0)
        end_turn(table)
        hand = table.sit(1).take_updates()[-1].view.hand
        asked = len(engine.questions)
        await until(lambda: table.public_view.to_move == 0)
        question = engine.questions[asked]
        assert question["hand"] == list(map(str, hand))
        assert set(question["opponent"]) == {"payoff_top", "payoff_left", "sides", "hand_size"}
        assert len(engine.starts) == 1
        profile.tables.leave(table)
        await until(engine.has_ended)


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        ("crash", "It exited without answering (ValueError: no idea)."),
        ("illegal", "It answered 'pass', which is not legal."),
        ("flood", f"It answered '{'x' * 40}...', which is not legal."),
        ("hang", "It gave no answer within 0.2 seconds."),
    ],
)
async def test_a_fault_pauses_the_game_and_it_can_be_asked_again(games, engine, fault, said):
    patience = 0.2 if fault == "hang" else 30
    profile = new_profile(games, run_engine=partial(EnginePlayer, patience=patience))
    engine.misbehave(fault)
    table = profile.tables.open(against(engine))
    await a_round(table)
    assert table.paused_because == f"The game is paused, as eager cannot move. {said}"
    assert games.load(table.record.id).actions == table.record.actions
    await until(engine.has_ended)
    if fault != "hang":
        engine.misbehave("")
        table.hurry(0)
        await table.play_bots()
        assert (table.paused_because, table.public_view.to_move) == (None, 0)
    profile.tables.leave(table)


async def test_a_guest_learns_nothing_of_the_command(profile, engine):
    record = against(engine, person=GUEST)
    missing = CommandLine(str(engine.folder / "missing"), str(engine.folder))
    record = replace(record, engines=(record.engines[0]._replace(command=missing),))
    table = profile.tables.open(record)
    await a_round(table)
    assert "It could not be started" in table.paused_because
    update = table.sit(0).take_updates()[-1]
    assert update.paused_because.endswith("eager cannot move. The host has been told why.")
    assert "private-folder" not in repr(update)


async def test_every_way_back_to_a_saved_game_shows_the_command(profile, engine):
    dealer = profile.dealer
    over = await saved(profile, against(engine, deal="over"), resign=True)
    daily = await saved(profile, against(engine, deal=daily_code()))
    record = profile.history.finished_record(over)
    other = replace(against(engine), engines=seat_bots([CommandLine("eager.py", "/")])[1])
    for answer in (
        dealer.resume(daily),
        dealer.resume(over),
        dealer.resume_latest(),
        profile.daily.open(),
        profile.daily.open_as(other),
        dealer.again(record),
        dealer.again(record, other_seat=True),
        dealer.play_on(profile.history.finished_game(over), 1),
    ):
        assert isinstance(answer, NeedsConsent)
        assert engine.command.text in answer.text
    table = profile.tables.open(dealer.resume(daily).then.record)
    await a_round(table)
    assert len(engine.starts) == 3
    profile.tables.leave(table)


async def test_a_hosted_game_asks_once_about_both(profile, engine):
    game = await saved(profile, replace(against(engine, person=GUEST), series_id="s"))
    answer = profile.dealer.resume(game)
    assert answer.text.startswith("It listens. eager is a program")
    assert isinstance(answer.then, Host)


async def test_a_saved_game_that_is_opened_unasked_runs_nothing(profile, games, engine):
    game = await saved(profile, against(engine))
    table = profile.tables.open(games.load(game))
    await a_round(table)
    assert table.paused_because.endswith("may not be run here.")
    assert len(engine.starts) == 1


async def test_a_rematch_and_the_same_deal_again_need_no_second_consent(profile, games, engine):
    table = profile.tables.open(against(engine))
    table.resign_now(0)
    assert isinstance(profile.dealer.again(table.record), Start)
    table.deal_next_game()
    await a_round(table)
    assert table.paused_because is None
    assert games.load(table.record.id).engines[0].command == engine.command
    profile.tables.leave(table)


async def test_giving_up_asks_before_an_engine_plays_the_game_out(profile, games, engine):
    game = await saved(profile, against(engine, "beginner"))
    question = profile.history.ask_to_give_up(games.summaries()[0])
    assert engine.command.text in question.text
    with pytest.raises(StoreError, match="may not be run here"):
        await profile.history.give_up(game)
    assert len(engine.starts) == 1
    await profile.history.give_up(game, question.then.engines)
    assert games.summaries()[0].outcome
    await until(engine.has_ended)


async def test_a_record_has_no_command_and_an_import_gets_a_stand_in(profile, games, engine):
    record = games.load(await saved(profile, against(engine), resign=True))
    file = engine.folder / "game.toml"
    file.write_text(write_record(record), encoding="utf-8")
    assert "private-folder" not in write_record(record)
    # Even if commands did reach the store with it.
    imported, _ = games.add_import(replace(read_record(file), engines=record.engines))
    assert imported.setup == record.setup
    game = profile.history.finished_game(imported.id)
    for answer in (profile.dealer.again(games.load(imported.id)), profile.dealer.play_on(game, 2)):
        assert "master would play instead" in answer.text
        assert answer.then.record.setup.names == ("You", "Master")
        assert answer.then.record.engines == ()


async def test_a_profile_with_no_way_to_run_engines_runs_none(profile, games, engine):
    game = await saved(profile, against(engine))
    member = new_profile(games)
    assert isinstance(member.dealer.resume(game), Refused)
    assert member.dealer.deal(against(engine, deal="new")).then.record.engines == ()
    table = member.tables.open(against(engine, deal="forced"))
    await a_round(table)
    assert table.paused_because.endswith("may not be run here.")
    assert len(engine.starts) == 1


async def test_its_games_are_counted_apart_and_have_no_par(profile, engine):
    await saved(profile, against(engine, deal=daily_code()), resign=True)
    (tally,) = profile.statistics()["counted"]
    assert (tally.title, tally.lost) == ("Against engine eager (quick)", 1)
    result = await profile.daily.with_par(profile.daily.result())
    assert result.par is None
    assert result.line_to_share.endswith("against engine eager, quick rules")
    assert len(engine.starts) == 1


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("python -u /home/ann/my_bot.py --token secret", "my_bot"),
        ("./target/release/deep --weights /home/ann/w.npz", "deep"),
        (r'py "C:\Users\Ann Lee\my bot.py"', "my bot"),
        ("python -c 'print(1)'", "python"),
        ("'", "engine"),
        ("\x1b[2J", "engine"),
    ],
)
def test_its_name_has_no_path_and_no_option(command, name):
    assert CommandLine(command, "/").engine_name == name


def test_a_long_command_is_shown_whole_and_said_to_be_long():
    command = CommandLine(f"bot \x1b[2J {'--option ' * 100}", "/")
    seats, engines = seat_bots([command])
    said = what_would_run(Record(Setup((Seat("You"), *seats)), engines=engines))
    assert command.text.replace("\x1b", r"\x1b") in said
    assert said.endswith("Read it all before you agree.")


def test_two_commands_never_share_a_name():
    old = CommandLine("old/bot", "/")
    new = CommandLine("new/bot", "/")
    seats, engines = seat_bots([old, new, old])
    assert [seat.name for seat in seats] == ["bot", "bot 2", "bot"]
    assert dict(engines) == {"bot": old, "bot 2": new}
