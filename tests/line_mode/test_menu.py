"""The menu in sentences."""

import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from spite_tui.line_mode.menu.menu import LineMenu
from spite_tui.play.record import Record
from spite_tui.rules.presets import preset_rules
from spite_tui.server.invitations import question_before_listening
from spite_tui.storage.folders import settings_file
from spite_tui.storage.records import read_record
from spite_tui.storage.settings import load_settings
from tests.support.listening import Listener, running_with
from tests.support.playouts import bot_game, stored
from tests.support.profiles import Disk, SetClock, new_profile
from tests.support.tables import seated

IN_MENU = "You are in the menu."
CASES = Path(__file__).parents[1] / "coach/cases"


def menu(games, host_game=None, **collaborators):
    profile = new_profile(games, **collaborators)
    return running_with(
        Listener(), lambda console: LineMenu(profile, console, host_game).run(), profile.run()
    )


async def test_it_welcomes_a_newcomer_and_help_tells_exactly_its_commands(games, home):
    async with menu(games) as ear:
        assert "New here? Type lesson" in (await ear.heard())[1]
        assert " ".join(line.split()[0] for line in await ear.type("HELP")) == (
            "new resume today puzzles lesson history review stats settings set help quit"
        )
        assert await ear.type("history") == ["No games yet."]
        assert await ear.type("stats") == ["No finished games yet."]
        ear.type_ahead("quit")
        await ear.task
    assert not home.exists()


async def test_a_game_is_dealt_left_and_resumed_and_no_line_typed_ahead_is_lost(games):
    async with menu(games) as ear:
        ear.type_ahead("new deal look", "2", "quit", "resume", "p", "quit", "history")
        said = await ear.until("Game 1: You v Casual, turn 2, 19 v 20 left")
    assert said.count(IN_MENU) == said.count("Saved as game 1.") == 2


async def test_new_takes_levels_a_preset_a_match_and_a_deal_code(games):
    async with menu(games) as ear:
        await ear.type("new Quick beginner match 50 casual deal Match  9", "quit")
    game = games.load(1)
    assert game.setup == seated("You", "beginner", "casual", rules=preset_rules("quick", 3))
    assert (game.match.target, game.deal_code.split()) == (50, ["match", "9"])


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("new genius", "no level or preset genius"),
        ("new casual casual casual casual", "3 bots at most"),
        ("new match", "from 1 to 999"),
        ("new deal", "type its code"),
        ("resume", "no unfinished game"),
        ("resume one", "not a game's number"),
        ("review", "no finished game"),
        ("resume 7", "no game 7. Type history"),
        ("review 7", "no game 7. Type history"),
        ("history 7", "no game 7. Type history"),
        ("puzzles tricky", "mine, easy, medium and hard"),
        ("puzzles mine", "None of your mistakes"),
        ("today tomorrow", "by itself"),
        ("set bot", "such as set bot expert"),
        ("set bot genius", "must be beginner"),
        ("set colour red", "no setting colour"),
        ("set side1 x", "both on the key"),
        ("\x1b[2J", "no command \\x1b[2j"),
        ("new" + " " * 200, "200 characters"),
    ],
)
async def test_a_bad_line_gets_a_reason_and_changes_nothing(games, home, line, reason):
    async with menu(games) as ear:
        assert reason in (await ear.type(line))[0]
        assert not ear.task.done()
    assert not home.exists()


async def test_settings_are_told_changed_and_used(games):
    async with menu(games) as ear:
        await ear.type("set name Ann  Lee", "set BOT Beginner", "set confirm-discards true")
        assert await ear.type("set keys.payoff O") == ["The key for payoff is o."]
        assert {"name is Ann Lee.", "Your own keys: payoff is o."} < set(await ear.type("settings"))
        assert "You play Beginner." in await ear.type("new")
    saved = load_settings(settings_file())
    assert (saved.name, saved.bot, saved.confirm_discards) == ("Ann Lee", "beginner", True)


async def test_a_deal_is_spoiled_only_with_a_yes(games):
    stored(games, Record(seated("You", "master"), "look"))
    async with menu(games) as ear:
        assert "makes it a practice game" in (await ear.type("new deal look"))[0]
        declined, listed = await ear.type("history")
        assert (declined, "practice" in listed) == ("Nothing was done.", False)
        assert "This is a practice game." in await ear.type("new deal look", "yes")


async def test_a_hot_seat_game_is_refused_and_a_hosted_one_listens_only_with_a_yes(games):
    stored(games, Record(seated("Ann", "Sam")))
    stored(games, Record(seated("Ann", "@Sam"), series_id="abc"))
    hosted = []

    async def host_game(record):
        hosted.append(record.id)

    async with menu(games, host_game, describe_listening=lambda _: "It listens.") as ear:
        assert "each other's hands" in (await ear.type("resume 1"))[0]
        assert (await ear.type("resume"))[0] == "It listens."
        await ear.type("no")
        assert hosted == []
        await ear.type("resume", "yes")
    assert hosted == [2]


async def test_a_game_that_cannot_be_saved_waits_at_the_menu(games):
    Disk(games).full = True
    async with menu(games) as ear:
        assert "not saved yet" in (await ear.type("new deal look", "2", "quit"))[0]
        assert "Center needs 3, Ace and Ace." in await ear.type("resume")


async def test_the_lesson_says_what_to_type_and_that_finishes_it(games):
    async with menu(games) as ear:
        said = await ear.type("lesson")
        while typed := re.match(r"Type (.*) to (play|discard) ", said[-1]):
            assert not re.search("click|drag|press", " ".join(said))
            said = await ear.type(typed[1])
        assert "Lesson complete" in said
        assert await ear.type("next") == ["For the lessons in strategy, type lesson list.", IN_MENU]
    assert not new_profile(games).overview().newcomer


async def test_a_puzzle_tells_its_answer_only_once_it_is_given_up(games):
    async with menu(games) as ear:
        assert "type resign" in (await ear.type("puzzles easy", "answer"))[0]
        said = await ear.type("resign", "yes")
        assert (await ear.type("answer"))[0] in said
        assert any(line.startswith("The answer: play a King as a 4, then ") for line in said)
        assert (await ear.type("retry"))[0] == "Easy puzzle 1"
        assert (await ear.type("skip"))[0] == "Easy puzzle 2"


@pytest.mark.parametrize(("start", "way_on"), [("lesson", "type quit"), ("puzzles easy", "skip")])
async def test_an_exercise_is_not_called_a_game(games, start, way_on):
    async with menu(games) as ear:
        (too_early,) = await ear.type(start, "next")
        (question,) = await ear.type("resign")
    assert way_on in too_early
    assert "game" not in too_early + question


async def test_a_hint_still_counts_after_leaving_a_puzzle(games):
    async with menu(games) as ear:
        await ear.type("puzzles easy", "hint")
    async with menu(games) as ear:
        assert (await ear.type("puzzles easy"))[0] == "Easy puzzle 2"


async def test_a_daily_that_ends_after_midnight_gets_its_line_there_and_in_the_history(
    games, monkeypatch
):
    monkeypatch.setattr("spite_tui.profile.daily.SECONDS_BETWEEN_LOOKS", 0.001)
    whole = bot_game("daily 2026-03-10")
    stored(games, replace(whole, actions=whole.actions[:12]))
    clock = SetClock("2026-03-10T23:59-08:00")
    async with menu(games, clock=clock) as ear:
        assert "Today's deal is under way." in await ear.heard()
        clock.set("2026-03-11T00:01-08:00")
        await ear.until("It is now 2026-03-11")
        *_, line, _ = await ear.type("resume", "resign", "yes")
        assert re.fullmatch(r"Spite & Malice 2026-03-10: resigned .* par", line)
        assert (await ear.type("quit", "history 1"))[-1] == line
        assert (await ear.type("history"))[1] == line


async def test_a_review_tells_the_key_turns_and_more_tells_the_rest(games):
    stored(games, read_record(CASES / "kings-wasted.toml"))
    async with menu(games) as ear:
        opening = await ear.type("review")
        rest = await ear.type("more")
    assert opening[-1] == "Type more for the other mistakes."
    first = next(line for line in opening if line.startswith("Turn "))
    assert re.match(r"Turn \d+, missed payoff: from \d+% to \d+%\. Played: ", first)
    assert any(line.startswith("Turn ") for line in rest) and not set(rest) & set(opening)


async def test_slow_work_tells_how_far_it_has_got_and_draws_nothing(games, monkeypatch):
    monkeypatch.setattr("spite_tui.line_mode.waiting.MOVES_BETWEEN_REPORTS", 20)
    monkeypatch.setattr("spite_tui.line_mode.menu.menu._GAMES_BETWEEN_REPORTS", 1)
    for code in ("two380", "review"):
        stored(games, bot_game(code, ("beginner", "casual"), preset_rules("quick", 2)))
    async with menu(games) as ear:
        said = await ear.type("review 1") + await ear.type("stats")
    assert all(line and line.isascii() for line in said)
    assert said[1] == f"20 of {len(games.load(1).actions)} moves reviewed."
    assert said[said.index("Rating 2 games. This takes a moment.") + 1] == "1 game to go."
    for start in ("Chance of winning", "Ann: the ", "Turn ", "Against casual", "Rating: "):
        assert any(line.startswith(start) for line in said), start


async def test_a_hosted_game_that_cannot_be_opened_leaves_the_menu_open(games, home):
    stored(games, Record(seated("Ann", "@Sam"), series_id="abc"))
    (home / "hosting").mkdir()
    (home / "hosting" / "abc.json").write_text("damaged")
    async with menu(games, describe_listening=question_before_listening) as ear:
        (said,) = await ear.type("resume")
        assert "abc.json is damaged" in said
        assert await ear.type("stats") == ["No finished games yet."]
