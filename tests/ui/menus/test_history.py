"""History and Statistics."""

import re

import pytest
from msgspec.structs import replace

from spite_tui.play.record import Record
from spite_tui.play.seats import Match, Seat, Setup
from spite_tui.rules.actions import Resign
from spite_tui.rules.house_rules import HOUSE_RULES, STANDARD
from spite_tui.rules.presets import preset_rules
from spite_tui.storage.statistics import statistics
from spite_tui.ui.menus import history
from spite_tui.words.rulebook import house_rules
from tests.support.playouts import SHORT, bot_game, stored
from tests.support.saving import sql
from tests.support.sitting import sitting


def begun(code, seats=2):
    game = bot_game(code, ("beginner",) * seats, replace(SHORT, packs=seats))
    return replace(game, actions=game.actions[:12])


@pytest.mark.parametrize("seats", [2, 3])
async def test_a_game_given_up_is_a_loss(games, seats):
    stored(games, begun("hidden code", seats))
    async with sitting() as sitter:
        await sitter.press("h")
        assert "hidden code" not in sitter.text
        await sitter.press("x", "g", "enter")
        assert games.summaries()[0].outcome is None
        await sitter.press("g", "y")
        await sitter.until("Deal code: hidden code")
        await sitter.press("escape")
        assert "Continue" not in sitter.text
    (tally,) = statistics(games.summaries())["counted"]
    assert (tally.won, tally.lost) == (0, 1)


async def test_one_long_name_does_not_crowd_out_the_next(games):
    names = "Grandma Josephine of the Hill", "Uncle Bartholomew the Younger", "Al"
    stored(games, Record(Setup(tuple(map(Seat, names))), "family"))
    async with sitting() as sitter:
        await sitter.press("h")
        row = next(line for line in sitter.lines if "►" in line)
        assert re.search(r"Grand\w*…ll v Uncle.*…er v Al ", row)


async def test_only_what_does_not_count_can_be_removed_and_its_deal_stays_known(games):
    stored(games, bot_game("counted"))
    stored(games, replace(bot_game("practice"), practice=True))
    games.add_import(replace(bot_game("import"), imported=True))
    stored(games, Record(Setup.against("casual", "Ann"), "no move"))
    async with sitting() as sitter:
        await sitter.press("h", "g")
        assert "You have not moved" in sitter.words
        await sitter.press("y", "x", "y", "x", "y", "x", "y")
        assert "History: 1 game " in sitter.text and "Remove" not in sitter.text
    assert [game.id for game in games.summaries()] == [1]
    assert all(map(games.is_known, ("practice", "import", "no move")))


async def test_removing_the_last_game_goes_back_to_the_menu(games):
    stored(games, replace(begun("practice"), practice=True))
    async with sitting() as sitter:
        await sitter.click("History")
        await sitter.click("Remove")
        await sitter.click("Remove it")
        assert ("Quit" in sitter.text, "Continue" in sitter.text) == (True, False)
        await sitter.press("h")
        assert "No games yet" in sitter.text


@pytest.mark.parametrize("to_the_end", ["end", "j j j j j j j"])
async def test_the_cursor_reaches_every_game_of_a_long_history(games, monkeypatch, to_the_end):
    monkeypatch.setattr(history, "GAMES_A_PAGE", 3)
    monkeypatch.setattr("spite_tui.ui.flows.history._GAMES_AT_FIRST", 6)
    for number in range(1, 9):
        stored(games, Record(Setup.against("casual", f"[b]{number}[/]")))
    async with sitting() as sitter:
        await sitter.press("h")
        assert "History: 8 games" in sitter.words
        for keys, number in (
            (to_the_end, 1),
            ("k k k k", 5),
            ("home", 8),
            ("j j j down", 4),
            ("enter escape up", 5),
        ):
            await sitter.press(*keys.split())
            assert f"► {number} " in sitter.words
            assert f"[b]{number}[/] v Casual: turn" in sitter.words
        await sitter.press("j", "j", "tab", "enter")
        assert sitter.table.record.id == 3


async def test_a_game_that_cannot_be_read_is_listed_with_nothing_to_do(games):
    stored(games, bot_game("newer"))
    sql("UPDATE seats SET bot = 'wizard' WHERE bot IS NOT NULL")
    async with sitting() as sitter:
        await sitter.press("h", "enter", "enter", "r", "x")
        assert "Game 1 is from a newer version" in sitter.words


async def test_statistics_keep_presets_and_seat_counts_apart_and_count_matches(games):
    stored(games, bot_game("a", rules=preset_rules("quick", 2)))
    stored(games, bot_game("b", ("beginner",) * 3, replace(SHORT, packs=3)))
    stored(games, Record(Setup((Seat("[/]"), Seat("Sam"))), "c", (Resign(),), Match(10)))
    async with sitting() as sitter:
        await sitter.press("s")
        for said in (
            "Against casual (quick)",
            "beginner and beginner (house rules)",
            "Sam's results against [/]",
            "matches: ",
        ):
            assert said in sitter.words


async def test_a_match_that_waits_goes_on_from_its_latest_game(games):
    stored(games, replace(bot_game("first"), match=Match(50)))
    stored(games, begun("since"))
    async with sitting() as sitter:
        await sitter.press("h", "j", "n")
        await sitter.click("Next game")
        assert games.summaries()[0].match.results
        await sitter.press("m", "m", "h", "end")
        assert ("Score sheet" in sitter.text, "Go on with the match" in sitter.text) == (
            True,
            False,
        )


async def test_a_games_rules_are_named_and_can_be_read_in_full(games):
    all_changed = STANDARD.with_keys((key, rule.values[-1]) for key, rule in HOUSE_RULES.items())
    for rules in (all_changed, preset_rules("to-king", 2)):
        stored(games, Record(Setup((Seat("Ann"), Seat("Sam")), rules), actions=(Resign(),)))
    async with sitting() as sitter:
        await sitter.press("h")
        assert "Rules: to-king" in sitter.words
        await sitter.press("down")
        assert "Rules: house rules" in sitter.words
        await sitter.click("Its rules in full")
        lines = house_rules(all_changed, 2)
        assert [line for line in lines if line in sitter.words] == lines
        assert len(lines) == len(HOUSE_RULES)
