"""The club on the full screen."""

import asyncio

import pytest
from msgspec.structs import replace

from spite_tui.bots.levels import choose
from spite_tui.play.game import history
from spite_tui.rules.actions import Resign
from spite_tui.rules.presets import preset_rules
from spite_tui.rules.view import view
from spite_tui.server.club.limits import ClubLimits
from spite_tui.storage.games import SavedGames
from spite_tui.ui.menus.start import StartScreen
from spite_tui.ui.replay.review import ReviewScreen
from spite_tui.ui.table.result import ResultDialog
from spite_tui.ui.touch import mark_touch_only
from tests.support import profiles
from tests.support.club import open_club
from tests.support.playouts import bot_game
from tests.support.profiles import until
from tests.support.seeing import direct_keys


def text_of(visit):
    return "\n".join(strip.text for strip in visit.app.screen._compositor.render_strips())


async def shows(visit, text):
    try:
        async with asyncio.timeout(profiles.PATIENCE):
            while text not in text_of(visit):
                await asyncio.sleep(0.05)
    except TimeoutError:
        raise AssertionError(f"no {text!r} in:\n{text_of(visit)}") from None
    await visit.settle()


async def test_a_member_deals_moves_and_finds_the_game_listed_and_its_end_waiting(club):
    ann = await club.enter_screen("Ann")
    await shows(ann, "Nobody else is here.")
    sam = await club.enter("Sam")
    await shows(ann, "Sam is here.")
    await ann.press("n")
    await shows(ann, "Ann v Bob, one game, no hints, 7-day turns")
    await ann.press("right", "m")
    await ann.press("y", "up", "enter")
    await ann.press("d")
    await until(lambda: ann.at_table)
    record = club.games.load(1)
    assert record.setup.names == ("Ann", "Sam") and not record.setup.hints_allowed
    assert club.club.storage.tables.terms(record.series_id).days == 3

    await sam.type("resume")
    await club.play_turns(1, {"Sam": sam}, int(club.mover(1) == "Sam"))
    await shows(ann, "YOUR TURN")
    before = club.state(1)
    await ann.press(*direct_keys(view(before, 0), choose("casual", view(before, 0))))
    await until(lambda: club.state(1) != before)
    await ann.press("m", "m")
    await shows(ann, "Game 1: Sam")
    await sam.type("say good game", "resign", "yes")
    await shows(ann, "You win, a result to see, 1 unread")
    await ann.press("1")
    await until(lambda: isinstance(ann.app.screen, ResultDialog))
    await ann.press("c")
    await shows(ann, "Sam: good game")
    await ann.press("escape")
    await shows(ann, "Your games")
    await ann.press("m")
    await shows(ann, "Standings")
    assert "Game 1" not in text_of(ann)
    await ann.press("g")
    await shows(ann, "1  ● Ann")


async def test_declining_and_what_the_dealer_then_sees(club):
    ann = await club.enter_screen("Ann")
    await ann.press("n", "d")
    await until(lambda: ann.at_table)
    bob = await club.enter_screen("Bob", (44, 36))
    await bob.press("1")
    await shows(bob, "no hints")
    await bob.press("d", "y")
    await shows(ann, "Bob declined game 1, so it is void.")
    await ann.press("tab", "u", "h", "m")
    assert "Resign" not in text_of(ann) and "Chat" not in text_of(ann)
    await ann.press("m")
    await shows(ann, "News")
    await ann.press("e", "o")
    await until(lambda: isinstance(ann.app.screen, StartScreen) and "News" not in text_of(ann))
    assert club.games.summaries() == [] and len(club.club.tables._tables) == 0


async def test_a_long_name_is_whole_wherever_there_is_room():
    name = "Grandma Josephine Smith"
    async with open_club(("Ann", name)) as club:
        await (await club.enter(name)).deal("Ann")
        ann = await club.enter_screen("Ann")
        await shows(ann, f"Game 1: {name}")
        await ann.press("n")
        await shows(ann, f"Seat 2    {name}")
        await ann.press("escape", "g")
        await shows(ann, f"● {name}")


async def test_claiming_from_the_list(club):
    visits = {name: await club.enter(name) for name in ("Ann", "Sam")}
    game = await visits["Ann"].deal("Sam")
    await visits["Sam"].type("resume")
    await club.play_turns(game, visits, 2)
    waiting = {"Ann": "Sam", "Sam": "Ann"}[club.mover(game)]
    club.shift(days=8)
    screen = await club.enter_screen(waiting)
    await shows(screen, "you can claim it")
    await screen.press("1", "a", "y")
    await until(lambda: isinstance(screen.app.screen, ResultDialog))
    assert club.standings()[waiting] == (1, 0, 0)


async def test_a_watcher_has_no_chat_no_resigning_and_no_replay(club):
    ann = await club.enter("Ann")
    await ann.deal("Sam")
    await ann.type("say psst")
    bob = await club.enter_screen("Bob")
    await bob.press("w", "enter")
    await shows(bob, "Watching")
    assert "p payoff" not in text_of(bob)
    await ann.type("say psst", "resign", "yes")
    await shows(bob, "Sam wins")
    await bob.press("tab", "enter", "u")
    assert bob.at_table and "psst" not in text_of(bob) and "chat" not in text_of(bob)
    await ann.type("next")
    await bob.press("m")
    assert "Resign" not in text_of(bob) and "Chat" not in text_of(bob)


@pytest.mark.parametrize(("size", "first"), [((80, 24), ()), ((44, 36), ("m",))])
async def test_the_rest_of_the_product_is_there_and_nothing_of_the_machine(club, size, first):
    ann = await club.enter_screen("Ann", size)
    assert "elsewhere" not in text_of(ann)
    await ann.press(*first, "o")
    await shows(ann, "Bot level")
    assert "Your name" not in text_of(ann) and "Saved at once" not in text_of(ann)
    await ann.press("right", "escape")
    level = ann.app.settings.bot
    ann = await club.enter_screen("Ann", size)
    assert ann.app.settings.bot == level != "casual"
    await ann.press("t")
    await shows(ann, "YOUR TURN")
    await ann.press("m", "r", "y")
    await shows(ann, "Deal code: daily 2027-03-01, the club's")
    assert club.games.load(1).deal_code.split()[-1][:8] not in text_of(ann)
    await ann.press("s")
    await shows(ann, "1. Ann")


async def test_a_review_from_history_is_made_elsewhere_and_one_too_many_is_refused():
    async with open_club(limits=ClubLimits(reviews_an_hour=1)) as club:
        ann = await club.enter("Ann")
        await ann.type("new Sam", "resign", "yes", "next", "resign", "yes", "quit")
        sam = await club.enter_screen("Sam")
        await sam.press("h", "v")
        await until(lambda: isinstance(sam.app.screen, ReviewScreen))
        assert club.club.workers.slow._idle
        await ann.type("new Sam")
        await until(
            lambda: any("game 3, with Ann" in one.message for one in sam.app._notifications)
        )
        await sam.press("escape")
        await shows(sam, "History: 3 games")
        await sam.press("end", "v")
        await shows(sam, "A member may have 1 review an hour.")


async def test_a_mistake_is_set_up_again_elsewhere_and_one_too_many_is_refused():
    async with open_club(limits=ClubLimits(retries_an_hour=1)) as club:
        record = bot_game("e", ("beginner", "casual"), preset_rules("quick", 2))
        # A review of the whole game would take seconds.
        turns = (at for at, step in enumerate(history(record)) if step.state.turn == 8)
        record = replace(record, actions=(*record.actions[: next(turns)], Resign()))
        own_games = SavedGames(club.organiser.database, club.organiser.member("Ann").id)
        own_games.save(record, view(history(record)[-1].state, None))
        ann = await club.enter_screen("Ann")
        await ann.press("h", "v")
        await until(lambda: isinstance(ann.app.screen, ReviewScreen))
        await ann.press("t")
        await shows(ann, "Find a better plan")
        assert club.club.workers.quick._idle
        await ann.press("m", "v")
        await until(lambda: isinstance(ann.app.screen, ReviewScreen))
        await ann.press("t")
        await shows(ann, "A member may have 1 second attempt an hour.")
        await ann.press("escape")
        await until(lambda: isinstance(ann.app.screen, ReviewScreen))


async def test_a_newcomer_is_offered_the_lesson_on_a_phone_until_they_have_moved(club):
    visits = {"Ann": await club.enter("Ann")}
    game = await visits["Ann"].deal("Sam")
    await shows(await club.enter_screen("Sam", (44, 36)), "new here?")
    visits["Sam"] = await club.enter("Sam")
    assert "New here?" in visits["Sam"].welcome
    await visits["Sam"].type("resume")
    await club.play_turns(game, visits, 2)
    sam = await club.enter_screen("Sam", (44, 36))
    await shows(sam, "Standings")
    assert "Lesson" not in text_of(sam)


async def test_on_a_phone_the_first_screen_names_no_keys(club, monkeypatch):
    monkeypatch.setattr("spite_tui.ui.guest.app.mark_remote", mark_touch_only)
    ann = await club.enter_screen("Ann", (44, 36))
    await ann.press("m")
    await shows(ann, "How to play")
    assert "keys" not in text_of(ann)
