"""A member reaches their own profile and public tables, and nothing else."""

import sqlite3
from datetime import date

from spite_tui.coach.puzzles.making import make
from spite_tui.coach.puzzles.puzzle import Goal
from spite_tui.play.record import Record, daily_code
from spite_tui.play.seats import CommandLine, Seat, Setup, seat_bots
from spite_tui.profile.answers import Refused, Start
from spite_tui.rules.deal import deal
from spite_tui.rules.view import view
from spite_tui.server.club.home import club_file
from spite_tui.server.club.limits import ClubLimits
from spite_tui.server.farewell import FarewellKind
from spite_tui.server.private_files import private_file
from spite_tui.storage import database
from spite_tui.storage.folders import database_file
from spite_tui.words.spoken_table import hand
from tests.support.club import open_club
from tests.support.do_anything import MemoryTerminal
from tests.support.playouts import mover_view
from tests.support.positions import position
from tests.support.profiles import until

TODAY = date(2027, 3, 1)


async def seated(club, words="Sam"):
    visits = {name: await club.enter(name) for name in ("Ann", "Sam")}
    game = await visits["Ann"].deal(words)
    await visits["Sam"].type(f"resume {game}")
    return game, visits


async def give_up(visit, game="today"):
    visit.terminal.type(game)
    await visit.until("Your turn.")
    await visit.type("resign", "yes")


def take_failure():
    file = private_file("last-failure.txt")
    report = file.read_text()
    file.unlink()
    return report


async def test_another_members_games_cannot_be_reached(club, home):
    ann = await club.enter("Ann")
    await give_up(ann, "new deal mine")
    await ann.type("quit", "new Bob", "quit")
    sam = await club.enter("Sam")
    assert "New here?" in sam.welcome
    assert "No games yet" in await sam.type("history")
    assert "No finished games yet" in await sam.type("stats")
    for game in (1, 2, 10**30):
        for command in ("resume", "review", "history", "decline", "claim"):
            said = await sam.type(f"{command} {game}")
            assert f"no game {game}" in said or f"no unfinished game {game}" in said
    assert "none that you can watch" in await sam.type("watch 1")
    assert str(home) not in sam.everything and not database_file().exists()


async def test_notes_puzzles_and_settings_are_each_members_own_and_last(club):
    ann = await club.enter("Ann")
    await ann.type("set bot expert", "set side1 y", "puzzles easy", "skip", "quit")
    assert "only the organiser names" in await ann.type("set name Sam")
    club.membership("Ann").profile.lesson._games.keep_note("lesson-done", "yes")
    await club.restart()
    for name, changed in (("Ann", True), ("Sam", False)):
        await club.enter(name)
        profile = club.membership(name).profile
        assert profile.settings.name == name
        assert (profile.settings.bot == "expert") == changed
        assert (profile.settings.keys.of["side1"] == "y") == changed
        assert profile.lesson.is_done() == changed
        assert any(entry.tried for entry in profile.puzzles.book().entries(None)) == changed


async def test_one_members_games_never_make_anothers_practice(club):
    for name in ("Ann", "Sam"):
        visit = await club.enter(name)
        await visit.type("new deal same", "quit")
    bob = await club.enter("Bob")
    await give_up(bob, "new deal same")
    assert [game.practice for game in club.games.summaries()] == [False, False, False]
    assert "This is a practice game" in await bob.type("quit", "new deal same")
    assert [game.practice for game in club.games.summaries()].count(True) == 1


async def test_the_daily_deal_is_the_clubs_secret_and_its_results_lie_side_by_side(club):
    ann = await club.enter("Ann")
    await give_up(ann)
    code = club.games.load(1).deal_code
    assert deal(code).stock != deal(daily_code(TODAY)).stock
    await ann.type("quit", "history 1", "history", "standings")
    assert code.split()[-1] not in ann.everything and "the club's own secret" in ann.everything

    await club.restart()
    sam = await club.enter("Sam")
    for typed in (code, code.upper(), daily_code(TODAY)):
        assert "not dealt by its code" in await sam.type(f"new deal {typed}")
    ann = await club.enter("Ann")
    assert "played alone" in await ann.type(f"new Sam deal {code}")
    profile = club.membership("Ann").profile
    assert isinstance(profile.dealer.again(profile.history.finished_record(1)), Start)
    assert "Ann resigned after" in await sam.type("standings")

    assert "This is today's deal." in await sam.type("today", "quit")
    second = club.games.load(2)
    assert (second.deal_code, second.practice) == (code, False)
    assert "is unfinished" in await sam.type("review 2")
    assert "not dealt by its code" in await sam.type(f"new deal {code}")
    assert "no game to watch" in await (await club.enter("Bob")).type("watch")
    club.shift(days=1)
    assert "Yesterday's deal in the club:\nAnn resigned" in await sam.type("standings")
    await sam.type("today", "quit")
    assert club.games.load(3).deal_code.split()[-1] != code.split()[-1]


async def test_a_deal_that_is_still_to_play_cannot_be_dealt_or_watched(club):
    bob = await club.enter("Bob")
    await bob.type("new deal shared", "quit")
    game, visits = await seated(club, "Sam deal shared")
    for visit in visits.values():
        assert "still to play" in await visit.type("quit", "new deal SHARED")
        assert "still to play" in await visit.type("new Bob deal shared")
    assert "none that you can watch" in await bob.type(f"watch {game}")
    assert not any(summary.practice for summary in club.games.summaries())


async def test_watchers_see_no_hand_no_chat_and_no_deal_code():
    async with open_club(["Ann", "Sam", "Bob", "Eve"]) as club:
        game, visits = await seated(club)
        await visits["Ann"].type("say psst")
        bob = await club.enter("Bob")
        assert "Ann v Sam" in await bob.type("watch Sam")
        await club.enter("Eve")
        eve = club.membership("Eve")
        client = eve.sit(eve.watch(game))
        await club.play_turns(game, visits, 2)
        await visits["Sam"].type("say psst again", "resign", "yes")
        await bob.type("hand", "chat", "replay", "say hello", "table", "stacks", "log")
        assert "discarded" in bob.everything and "Sam resigned" in bob.everything
        for secret in ("psst", "Hand:", club.games.load(game).deal_code):
            assert secret not in bob.everything
        assert "hello" not in visits["Ann"].everything
        updates = client.take_updates()
        assert updates[-1].over and client.finished_game() is None
        assert not any(one.chat or one.deal_code or one.view.hand for one in updates)
        assert f"no game {game}" in await bob.type("quit", f"review {game}")


async def test_a_shared_game_cannot_be_removed_and_a_member_hears_only_their_own_hand(club):
    game, visits = await seated(club)
    dealt = club.state(game)
    for seat, visit in enumerate(visits.values()):
        assert hand(view(dealt, seat)) in visit.everything
        assert hand(view(dealt, 1 - seat)) not in visit.everything
    history = club.membership("Ann").profile.history
    (summary,) = history.games()
    assert [deed.name for deed in history.deeds(summary)] == ["RESUME"]


async def test_no_engine_and_no_guest_can_be_seated_and_a_hot_seat_is_nobody_elses(club):
    await club.enter("Ann")
    membership = club.membership("Ann")
    seats, engines = seat_bots([CommandLine("true", ".")])
    for others in (seats, (*seats, Seat("Sam", guest=True)), (Seat("Guest", guest=True),)):
        record = Record(Setup((Seat("Ann"), *others)), engines=engines, may_run_engines=True)
        for answer in (membership.deal(record, days=7), membership.profile.dealer.deal(record)):
            assert isinstance(answer, Refused) or not answer.then.record.setup.engine_seats
    hot_seat = Record(Setup((Seat("Ann"), Seat("Sam")), hints_allowed=False))
    table = membership.profile.tables.open(membership.deal(hot_seat, days=7).record)
    table.resign_now(1)
    assert "No games yet" in await (await club.enter("Sam")).type("history")
    assert club.standings()["Sam"] == (0, 0, 0)


async def test_a_removed_member_is_out_at_once_and_their_finished_games_stay(club):
    game, visits = await seated(club, "Sam match 500")
    await visits["Sam"].type("resign", "yes")
    unfinished = await visits["Ann"].type("quit", "new Sam")
    assert "You play Sam" in unfinished
    club.organiser.remove("sam")
    await until(lambda: visits["Sam"].terminal.has_ended)
    assert "removed" in visits["Sam"].terminal.farewell.reason
    await visits["Ann"].until("has left the club")
    assert [summary.id for summary in club.games.summaries()] == [game]
    assert club.standings() == {"Ann": (1, 0, 0), "Bob": (0, 0, 0)}
    assert "no games with other members" in await visits["Ann"].type("games")
    assert "The next game was not dealt" in await visits["Ann"].type(f"resume {game}", "next")
    assert (await club.enter("Sam")).terminal.farewell.kind == FarewellKind.NOT_INVITED

    club.codes["Sam"] = club.organiser.invite("Sam").code
    assert "No games yet" in await (await club.enter("Sam")).type("history")


async def test_a_replaced_invitation_stops_at_once_and_the_new_one_leads_to_the_same_games(club):
    game, visits = await seated(club)
    code = club.organiser.replace("Sam").code
    assert not club.club.attendance.is_invited(club.codes["Sam"])
    await until(lambda: visits["Sam"].terminal.has_ended)
    assert "The organiser has replaced" in visits["Sam"].terminal.farewell.reason
    club.codes["Sam"] = code
    assert f"Game {game}, with Ann" in (await club.enter("Sam")).welcome


async def test_hints_and_reviews_are_limited_with_a_reason():
    async with open_club(limits=ClubLimits(hints_an_hour=1, reviews_an_hour=1)) as club:
        ann = await club.enter("Ann")
        ann.terminal.type("new")
        await ann.until("Your turn.")
        assert "Type yes to" in await ann.type("hint")
        assert "may have 1 hint an hour" in await ann.type("hint")
        assert club.games.load(1).hints == 1
        assert "Your review" in await ann.type("resign", "yes", "review")
        ann = await club.enter("Ann")
        assert "may have 1 review an hour" in await ann.type("review")
        club.shift(hours=1)
        assert "Chance of winning" in await ann.type("review")


async def test_the_reply_to_a_failed_block_is_worked_out_elsewhere_and_never_refused(monkeypatch):
    cards = "center: 5 - -; hand: 6 7 8 Q; their payoff: 8 2 2; their sides: 6 7; payoff: 3 2 2"
    puzzle = make(Goal.BLOCK, mover_view(position(cards))).puzzle
    monkeypatch.setattr("spite_tui.coach.puzzles.book.shipped", lambda: [puzzle])
    async with open_club(limits=ClubLimits(hints_an_hour=0)) as club:
        ann = await club.enter("Ann")
        await ann.type("puzzles")
        ann.terminal.type("Q side1")
        await ann.until("still reach their payoff 8")
        assert club.club.workers.quick._idle


async def test_a_queue_of_reviews_refuses_more_and_holds_up_no_move():
    async with open_club(limits=ClubLimits(reviews_waiting=1)) as club:
        game, visits = await seated(club)
        async with club.club.workers.slow._room:
            await visits["Ann"].type("resign", "yes")
            visits["Ann"].terminal.type("review")
            await until(lambda: club.club.workers.slow.load)
            assert "The coach has 1 review to do" in await visits["Sam"].type("review")
            await visits["Sam"].type("next")
            assert club.games.load(game + 1)
            visits["Ann"].terminal.lost()
            await until(lambda: not club.club.workers.slow.load)


async def test_a_failing_table_or_screen_ends_only_itself(club):
    game, visits = await seated(club, "Sam")
    bob = await club.enter("Bob")
    await bob.deal("Ann")

    async def fail():
        raise ZeroDivisionError

    with club.club.tables.holding(club.games.load(game).series_id) as table:
        table.play_bots = fail
    visits["Ann"].terminal.type("say hi")
    for visit in visits.values():
        await visit.until("This table has failed")
    assert "ZeroDivisionError" in take_failure()
    assert "You play Ann" in await visits["Sam"].type(f"resume {game}")

    club.membership("Ann").profile.changes.subscribe(lambda: 1 / 0)
    await visits["Sam"].type("say again")
    await until(lambda: visits["Ann"].terminal.has_ended)
    assert "ZeroDivisionError" in take_failure()
    assert visits["Ann"].terminal.farewell.kind == FarewellKind.CUT_OFF
    assert "You play Ann" in await bob.type("who")
    assert "You play Ann" in await visits["Sam"].type("who")


async def test_a_worker_that_dies_is_replaced(club):
    ann = await club.enter("Ann")
    ann.terminal.type("new")
    await ann.until("Your turn.")
    assert "Type yes to" in await ann.type("hint")
    for process in club.club.workers.quick._idle:
        process.kill()
        await process.wait()
    assert "Type yes to" in await ann.type("hint")


async def test_a_file_that_cannot_be_used_is_named_to_the_organiser_alone(club, home, monkeypatch):
    game, visits = await seated(club)
    mover = visits[club.mover(game)]

    def full_disk(*_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(database, "connect", full_disk)
        club.club.storage.database.close()
        await mover.type(
            "say kept", "resign", "yes", "quit", "history", "new Bob", "set bot expert"
        )
        assert "cannot use its saved games" in mover.everything
        patch.setattr(database.Database, "reading", lambda own: own.writing())
        bob = MemoryTerminal(full_screen=False)
        club.club.attendance.admit(bob, club.codes["Bob"])
        await until(lambda: bob.has_ended)
        assert "cannot read its saved games" in bob.farewell.reason
    assert all(str(home) not in visit.everything for visit in visits.values())
    assert str(club_file()) in club.complaints[0]
    for visit in visits.values():
        await visit.leave()
    await until(lambda: len(club.club.tables._tables) == 0)
    record = club.games.load(game)
    assert club.state(game).outcome
    assert club.games.series.load(record.series_id).chat[-1].text == "kept"


async def test_a_first_screen_reads_no_more_when_others_have_many_games(club, monkeypatch):
    _, visits = await seated(club)
    await visits["Sam"].leave()
    await club.enter("Bob")
    steps = []
    connect = sqlite3.connect

    def counting(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.set_progress_handler(lambda: steps.append(1), 10)
        return connection

    def first_screen():
        steps.clear()
        membership = club.membership("Ann")
        with monkeypatch.context() as patch:
            patch.setattr(sqlite3, "connect", counting)
            membership.lobby()
            membership.profile.overview()
        return len(steps)

    when_new = first_screen()
    bob = club.membership("Bob")
    for day in range(1, 21):
        code = club.club.storage.deal_of_day(date(2027, 2, day))
        bob.profile.tables.open(Record(Setup.against("casual", "Bob"), code)).resign_now(0)
        with_sam = Setup((Seat("Bob"), Seat("Sam", guest=True)))
        bob.deal(Record(with_sam), days=7)
    assert first_screen() <= when_new + 2
