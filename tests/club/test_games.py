"""Members deal games to one another, and play them over days."""

import asyncio
import re
from itertools import count

import pytest
from msgspec.structs import replace

from spite_tui.rules.deal import deal
from spite_tui.rules.outcome import Ending, Outcome
from spite_tui.rules.presets import standard
from spite_tui.rules.view import view
from spite_tui.server.club.limits import ClubLimits
from spite_tui.server.club.new_game_words import read_club_game
from spite_tui.storage.club.standings import add_result
from spite_tui.storage.games import SavedGames
from tests.support.club import open_club
from tests.support.profiles import until


async def begun(club, words="Sam", turns=2):
    """Ann's game with Sam, at which both sit, after so many turns."""
    visits = {name: await club.enter(name) for name in ("Ann", "Sam")}
    game = await visits["Ann"].deal(words)
    await visits["Sam"].type(f"resume {game}")
    await club.play_turns(game, visits, turns)
    return game, visits


async def to_turn_of(club, name, game, visits):
    if club.mover(game) != name:
        await club.play_turns(game, visits, 1)


async def test_a_game_is_dealt_to_an_absent_member_and_played_across_a_restart(club):
    ann = await club.enter("Ann")
    assert "Welcome to the club, Ann." in ann.welcome and "Nobody else is here." in ann.welcome
    game = await ann.deal("Sam short")
    await ann.type("say hello Sam")
    await club.restart()

    ann = await club.enter("Ann")
    sam = await club.enter("Sam")
    assert f"Game {game}, with Ann" in sam.welcome and "Ann says: hello Sam" in sam.welcome
    assert "Ann is here." in sam.welcome
    for visit in (ann, sam):
        await visit.type("resume")
    await club.play_turns(game, {"Ann": ann, "Sam": sam})

    winner = ("Ann", "Sam")[club.state(game).outcome.winner]
    loser = {"Ann": "Sam", "Sam": "Ann"}[winner]
    assert club.standings() == {winner: (1, 0, 0), loser: (0, 0, 1), "Bob": (0, 0, 0)}
    assert list(club.standings()) == [winner, loser, "Bob"]
    assert f"1. {winner}, rating" in await ann.type("quit", "standings")
    assert "Ann v Sam" in await sam.type("quit", "history")
    await until(lambda: len(club.club.tables._tables) == 0)


async def test_own_turns_come_first_then_what_was_missed_and_resume_takes_the_longest_wait(club):
    games = []
    for _ in range(4):
        game, visits = await begun(club)
        games.append(game)
        await to_turn_of(club, "Ann" if len(games) == 1 else "Sam", game, visits)
        club.shift(hours=1)
    waiting, ended, older, newer = games
    await visits["Sam"].leave()
    await visits["Ann"].type("quit", f"resume {ended}", "resign", "yes", "say sorry")

    sam = await club.enter("Sam")
    listed = list(map(int, re.findall(r"^Game (\d+), with", sam.welcome, re.MULTILINE)))
    assert listed == [older, newer, ended, waiting]
    assert "Ann resigned" in sam.welcome and "Ann says: sorry" in sam.welcome
    assert f"Saved as game {older}" in await sam.type("resume", "quit")
    again = (await club.enter("Sam")).welcome
    assert f"Game {ended}" not in again and "sorry" not in again


async def test_resume_falls_back_to_a_game_that_waits_for_another(club):
    game, visits = await begun(club)
    await to_turn_of(club, "Sam", game, visits)
    assert "Sam's turn." in await visits["Ann"].type("quit", "resume")


async def test_a_member_elsewhere_in_the_club_hears_of_their_turn(club):
    game, visits = await begun(club)
    await to_turn_of(club, "Ann", game, visits)
    assert "your turn in game" not in visits["Sam"].everything.split("You play")[-1]
    await visits["Sam"].type("quit")
    await club.play_turn(game, visits["Ann"])
    await visits["Sam"].until(f"It is your turn in game {game}, with Ann.")


async def test_the_words_of_new():
    async with open_club(["Ann", "Mary Jane", "Mary", "Élise"]) as club:
        ann = await club.enter("Ann")
        game = await ann.deal("mary jane, ÉLISE and casual quick match 30 hints days 2 deal A  b")
        record = club.games.load(game)
        assert record.setup.names == ("Ann", "Mary Jane", "Élise", "Casual")
        assert (record.match.target, record.deal_code, record.deal_chosen) == (30, "a  b", True)
        assert record.setup.hints_allowed
        assert club.club.storage.tables.terms(record.series_id).days == 2
        await ann.type("quit")
        for words, why in {
            "Zed": "There is no member, level or preset zed",
            "Mary Mary": "Mary can have only one seat",
            "Ann": "Ann can have only one seat",
            "Mary days soon": "After days",
            "Mary Élise casual casual": "room for 3 others",
            "Mary deal": "After deal",
        }.items():
            assert why in await ann.type(f"new {words}")
        assert len(club.games.summaries()) == 1


async def test_hints_are_off_between_people_unless_dealt_with_them(club):
    for words, answer in (("Sam", "Hints are off"), ("Sam hints", "Type yes to")):
        game, visits = await begun(club, words, turns=0)
        mover = visits[club.mover(game)]
        mover.terminal.type("hint")
        await mover.until(answer)


async def test_bots_move_with_nobody_there_and_after_a_restart(club):
    async def never(*_):
        await asyncio.Event().wait()

    club.club.workers.quick.run = never
    ann = await club.enter("Ann")
    membership = club.membership("Ann")
    record, _ = read_club_game("Sam casual", membership)
    codes = (f"code {number}" for number in count())
    bot_first = next(code for code in codes if deal(code, record.setup.rules, 3).to_move == 2)
    membership.deal(replace(record, deal_code=bot_first), days=7)
    await ann.leave()
    assert len(club.club.tables._tables) == 1
    await club.restart()
    await until(lambda: club.mover(1) == "Ann" and len(club.club.tables._tables) == 0)


async def test_an_invitee_may_decline_until_they_move_and_the_dealer_never(club):
    ann = await club.enter("Ann")
    game = await ann.deal("Sam")
    assert "you can only resign" in await ann.type("decline")
    sam = await club.enter("Sam")
    await sam.type("resume", "say not today")
    await ann.type("quit")
    await sam.type("say next week")
    assert f"You declined game {game}" in await sam.type("decline")
    await ann.until(f"Sam declined game {game}, so it is void. They said: next week")
    assert club.games.summaries() == [] and club.standings()["Sam"] == (0, 0, 0)
    assert "no game to decline" in await sam.type("decline")

    later, visits = await begun(club)
    assert later > game
    assert "You have moved" in await visits["Sam"].type("decline")


async def test_declining_closes_the_table_on_whoever_sits_there(club):
    ann = await club.enter("Ann")
    await ann.deal("Sam")
    sam = await club.enter("Sam")
    await sam.type("decline Ann")
    said = await ann.until("You are in the menu.")
    assert "so it is void" in said and "Saved as" not in said
    assert club.games.summaries() == []


async def test_resigning_is_a_loss_even_before_a_move(club):
    _, visits = await begun(club, turns=0)
    await visits["Sam"].type("resign", "yes")
    assert club.standings()["Sam"] == (0, 0, 1) and club.standings()["Ann"] == (1, 0, 0)


async def test_past_its_limit_a_game_can_be_claimed_and_nothing_happens_by_itself(club):
    game, visits = await begun(club)
    await to_turn_of(club, "Sam", game, visits)
    ann, sam = visits.values()
    await ann.type("quit")
    club.shift(days=7, minutes=-1)
    assert "once another's turn has taken 7 days" in await ann.type("claim")
    club.shift(days=30)
    await club.keep_house()
    assert club.state(game).outcome is None
    assert "can be claimed once another's turn" in await sam.type("claim")
    await sam.leave()
    assert "you can claim it" in await ann.type("games")
    assert "Sam resigns" in await ann.type("claim")
    assert club.standings()["Sam"] == (0, 0, 1)
    sam = await club.enter("Sam")
    assert f"Ann claimed game {game}" in sam.welcome
    assert "your seat was resigned" in await sam.type(f"resume {game}")


async def test_a_late_move_starts_the_clock_again_and_a_game_may_have_no_limit(club):
    game, visits = await begun(club, "Sam days 1")
    await to_turn_of(club, "Sam", game, visits)
    club.shift(days=2)
    await club.play_turn(game, visits["Sam"])
    assert "has taken 1 day" in await visits["Sam"].type("claim")

    game, visits = await begun(club, "Sam days 0")
    club.shift(days=400)
    for visit in visits.values():
        assert "has no limit" in await visit.type("claim")


async def test_a_game_in_which_a_member_never_moved_lapses(club):
    ann = await club.enter("Ann")
    game = await ann.deal("Sam")
    await to_turn_of(club, "Sam", game, {"Ann": ann})
    await ann.leave()
    club.shift(days=6)
    await club.keep_house()
    assert len(club.games.summaries()) == 1
    club.shift(days=2)
    await club.keep_house()
    assert club.games.summaries() == [] and set(club.standings().values()) == {(0, 0, 0)}
    for name in ("Ann", "Sam"):
        assert "has lapsed" in (await club.enter(name)).welcome


async def test_open_games_are_limited_but_invitations_use_none_of_that():
    async with open_club(limits=ClubLimits(open_games=2)) as club:
        ann = await club.enter("Ann")
        await ann.type("new Sam", "quit", "new Sam", "quit")
        assert "may have 2" in await ann.type("new Sam")
        assert "may have 2" in await ann.type("new")
        sam = await club.enter("Sam")
        assert await sam.deal("Bob") == 3
        for game in (1, 2):
            await sam.type("quit", f"resume {game}")
            await ann.type(f"resume {game}")
            await club.play_turns(game, {"Ann": ann, "Sam": sam}, 2)
            await ann.type("quit")
        assert "You have 2 open games, and may have 2" in await sam.type("quit", "new Bob")


async def test_the_next_game_of_a_match_is_dealt_at_once_and_the_result_is_kept(club):
    game, visits = await begun(club, "Sam match 200")
    await visits["Sam"].leave()
    await visits["Ann"].type("resign", "yes", "next")
    following = club.games.load(game + 1)
    assert len(following.match.results) == 1
    sam = await club.enter("Sam")
    assert f"Game {game} ended while you were away." in sam.welcome
    await sam.type("decline")
    await visits["Ann"].until("You are in the menu.")
    assert "no games with other members" in await sam.type("games")
    assert [summary.id for summary in club.games.summaries()] == [game]
    assert club.standings()["Sam"] == (1, 0, 0)


@pytest.mark.parametrize("terms", ["hints", "deal sunday"])
async def test_games_with_hints_or_a_chosen_deal_do_not_count(club, terms):
    game, visits = await begun(club, f"Sam {terms}", turns=0)
    await visits["Sam"].type("resign", "yes")
    assert club.state(game).outcome and set(club.standings().values()) == {(0, 0, 0)}


async def test_three_members_are_ranked_together_and_once(club):
    game, visits = await begun(club, "Sam Bob", turns=0)
    bob = await club.enter("Bob")
    await bob.type("resume", "resign", "yes")
    assert club.standings()["Bob"] == (0, 0, 0)
    await visits["Ann"].type("resign", "yes", "say well played")
    with club.club.tables.holding(club.games.load(game).series_id) as table:
        table.store.save(table.record, table.public_view)
    assert club.standings() == {"Sam": (1, 0, 0), "Ann": (0, 0, 1), "Bob": (0, 0, 1)}
    best, *others = club.organiser.standings()
    assert best.rating > 0 > others[0].rating


async def declined(club):
    await (await club.enter("Sam")).type("decline")


async def lapsed(club):
    club.shift(days=8)
    await club.keep_house()


async def left_by_a_removed_member(club):
    club.organiser.remove("Sam")
    await club.keep_house()


@pytest.mark.parametrize("made_void", [declined, lapsed, left_by_a_removed_member])
async def test_a_resignation_stays_a_loss_when_the_game_is_made_void(club, made_void):
    await begun(club, "Sam Bob", turns=0)
    bob = await club.enter("Bob")
    await bob.type("resume", "resign", "yes")
    await bob.leave()
    await made_void(club)
    await club.restart()
    await club.keep_house()
    assert club.games.summaries() == []
    loser, *others = club.organiser.standings()
    assert (loser.name, loser.games, loser.lost) == ("Bob", 1, 1) and loser.rating < 0
    assert {(other.games, other.rating) for other in others} == {(0, 0)}
    assert "keep it as your loss" in (await club.enter("Bob")).welcome
    assert "your loss" not in (await club.enter("Ann")).welcome


async def test_a_resignation_from_a_void_game_that_never_counted_is_no_loss(club):
    _, visits = await begun(club, "Sam Bob hints", turns=0)
    await visits["Ann"].type("resign", "yes")
    await declined(club)
    assert club.games.summaries() == [] and set(club.standings().values()) == {(0, 0, 0)}


async def test_a_members_history_calls_no_game_hosted(club):
    _, visits = await begun(club, turns=0)
    for visit in visits.values():
        history = await visit.type("quit", "history")
        assert "Game 1: " in history and "hosted" not in history


async def test_a_draw_among_four_is_a_loss_for_whoever_resigned(club):
    members = dict(enumerate(member.id for member in club.organiser.members()))
    dealt = view(deal("draw", standard(4), 4), None)
    players = (dealt.players[0]._replace(resigned=True), *dealt.players[1:])
    drawn = dealt._replace(players=players, outcome=Outcome(Ending.STOCK_OUT, None, 0))
    with club.organiser.database.writing() as connection:
        add_result(connection, members, drawn)
    assert club.standings() == {"Bob": (0, 1, 0), "Sam": (0, 1, 0), "Ann": (0, 0, 1)}
    first, second, last = (standing.rating for standing in club.organiser.standings())
    assert first == second > last


async def test_a_game_together_is_in_each_members_statistics_and_rating_as_their_own(club):
    _, visits = await begun(club, turns=0)
    await visits["Ann"].type("resign", "yes")
    titles = {"Ann": "Ann's results against Sam", "Sam": "Sam's results against Ann"}
    for seat, (name, title) in enumerate(titles.items()):
        membership = club.membership(name)
        (tally,) = membership.profile.statistics()["counted"]
        assert (tally.title, tally.won) == (title, seat)
        (record,) = SavedGames(club.organiser.database, membership.member.id).own_games(5)
        assert record.setup.at_keyboard == [seat]


async def test_an_absent_member_is_told_of_each_turn_once_across_restarts(club):
    game, visits = await begun(club)
    await to_turn_of(club, "Ann", game, visits)
    await club.keep_house()
    assert club.turns == []
    await visits["Sam"].leave()
    await club.play_turn(game, visits["Ann"])
    await until(lambda: club.turns)
    (turn,) = club.turns
    assert (turn.member.name, turn.game, turn.others) == ("Sam", game, ("Ann",))
    await club.restart()
    await club.keep_house()
    assert club.turns == [turn]


async def test_a_turn_that_came_just_before_a_link_dropped_is_told_but_not_after_a_quit(club):
    for drops in (False, True):
        game, visits = await begun(club)
        await to_turn_of(club, "Ann", game, visits)
        await club.play_turn(game, visits["Ann"])
        if drops:
            visits["Sam"].terminal.lost()
        else:
            await visits["Sam"].leave()
        await until(lambda: len(club.club.visits) == 1)
        await club.keep_house()
        assert len(club.turns) == drops


async def test_chat_that_follows_what_was_read_out_is_announced_again(club):
    sam = await club.enter("Sam")
    game = await sam.deal("Ann")
    ann = await club.enter("Ann")
    await sam.type("say one")
    assert "Sam says: one" in await ann.type("games")
    await sam.type("say two")
    assert f"There is chat in game {game}" in await ann.settled()
