import json
import re

import pytest
from msgspec.structs import replace
from textual.geometry import Offset

from spite_tui.play.record import Record
from spite_tui.play.seats import Seat, Setup
from spite_tui.rules.house_rules import HOUSE_RULES, STANDARD, RuleGroup, Rules
from spite_tui.rules.presets import preset_rules
from spite_tui.storage.folders import settings_file
from spite_tui.storage.last_choices import PERSON, LastChoices
from spite_tui.storage.settings import Settings, load_settings
from spite_tui.words.rulebook import in_brief
from tests.support.playouts import stored
from tests.support.saving import put_in_place
from tests.support.sitting import sitting

MARKUP = "[@click=app.quit]x[/]"


async def test_enter_deals_the_standard_game():
    async with sitting() as sitter:
        await sitter.press("n", "enter")
        assert (sitter.table.record.setup, sitter.table.record.match) == (
            Setup.against("casual", "You"),
            None,
        )


async def test_one_burst_of_keys_seats_four_names_a_friend_and_picks_a_preset():
    async with sitting() as sitter:
        friend = "2", "p", "enter", "down", "enter", *MARKUP, "enter"
        await sitter.press(
            "n", *friend, "3", "end", "k", "enter", "4", "b", "space", "p", "q", "enter"
        )
        assert MARKUP in sitter.text
        await sitter.press("d")
        seats = Seat("Player 1"), Seat(MARKUP), Seat.of_bot("master"), Seat.of_bot("beginner")
        assert sitter.table.record.setup == Setup(seats, preset_rules("quick", 4))


async def test_the_mouse_alone_sets_a_five_card_pile_in_five_clicks():
    async with sitting() as sitter:
        for label in ("New game", "Choose…", "Payoff cards"):
            await sitter.click(label)
        await sitter.click(sitter.point("│5 ") + Offset(1, 0))
        await sitter.click("  Deal  ")
        assert sitter.table.record.setup.rules == Rules(payoff_size=5)


async def test_every_rule_and_term_can_be_set_and_all_but_the_deal_code_is_remembered():
    async with sitting() as sitter:
        await sitter.press("n", "m", "home", "right", "e", *"my cards", "enter", "down", "right")
        await sitter.press(*("down", "right") * len(HOUSE_RULES), "d")
        first = sitter.table.record
        assert all(
            value != STANDARD.by_key()[key] for key, value in first.setup.rules.by_key().items()
        )
        assert (first.match.target, first.deal_code, first.setup.hints_allowed) == (
            55,
            "my cards",
            False,
        )
        await sitter.press("m", "m", "n")
        assert "match to 55, no hints" in sitter.text
        await sitter.press("d")
        second = sitter.table.record
        assert (second.id, second.setup, second.match.target, second.practice) == (
            2,
            first.setup,
            55,
            False,
        )


async def test_what_cannot_be_dealt_says_why():
    async with sitting() as sitter:
        await sitter.press("n", "1", "m", "enter", "d")
        assert "Give a seat to a person" in sitter.words
        await sitter.press("1", "p", "enter", "down", "enter", "backspace", "enter")
        assert "a name may not be empty" in sitter.words
        await sitter.press(
            "escape", "3", "b", "enter", "4", "b", "enter", "m", "n", "home", "enter", "d"
        )
        assert "Raise Packs or lower Payoff cards" in sitter.words
        assert sitter.table is None


async def test_a_click_outside_or_on_esc_closes_one_thing_at_a_time():
    async with sitting() as sitter:
        await sitter.press("n", "p")
        assert "Family" in sitter.text
        await sitter.click(Offset(0, 0))
        assert "Family" not in sitter.text
        await sitter.click("move")
        assert "Who sits down" in sitter.text
        await sitter.click("Esc back")
        assert "Quit" in sitter.text
        await sitter.press("n")
        await sitter.click(Offset(0, 0))
        assert "Quit" in sitter.text


async def test_a_deal_code_that_would_spoil_a_counted_game_is_asked_about(games):
    stored(games, Record(Setup.against("master", "Ann"), "same"))
    async with sitting() as sitter:
        await sitter.press("n", "m", "e", *"same", "enter", "d")
        assert "Unfinished game 1 (Ann v Master) has the same cards" in sitter.words
        await sitter.press("enter")
        assert [game.practice for game in games.summaries()] == [False]
        await sitter.press("d", "y")
        assert [game.practice for game in games.summaries()] == [True, True]


def test_the_note_that_1_0_stored_still_opens(games):
    put_in_place("format-1")
    assert LastChoices.recall(games, Settings()) == LastChoices(
        (Seat("Ann"), Seat.of_bot("expert")), target=25
    )
    note = {
        "opponent": "friend",
        "name": "Ann",
        "friend": "Sam",
        "hints_allowed": False,
        "target": 50,
    }
    games.keep_note(
        "new-game", json.dumps(note | {"rules": {"payoff-size": 7}, "settings": ["You", "casual"]})
    )
    choices = LastChoices.recall(games, Settings())
    assert choices.setup(Settings()) == Setup(
        (Seat("Ann"), Seat("Sam")), Rules(payoff_size=7), hints_allowed=False
    )
    assert choices.target == 50


def test_a_name_or_level_changed_in_the_settings_outvotes_the_note(games):
    LastChoices((Seat("Ann"), Seat.of_bot("expert")), "quick").keep(games, Settings())
    assert LastChoices.recall(games, Settings()).seats == (Seat("Ann"), Seat.of_bot("expert"))
    assert LastChoices.recall(games, Settings("Bo", "master")) == LastChoices(
        (PERSON, Seat.of_bot("master")), "quick"
    )


@pytest.mark.parametrize("harm", [{"seats": []}, {"target": 7}, {"changes": {"packs": 99}}])
def test_a_note_that_cannot_be_used_gives_the_usual_choices(games, harm):
    LastChoices((Seat("Ann"), Seat("Sam"))).keep(games, Settings())
    games.keep_note("new-game", json.dumps(json.loads(games.note("new-game")) | harm))
    assert LastChoices.recall(games, Settings()) == LastChoices((PERSON, Seat.of_bot("casual")))


def test_a_preset_that_has_left_the_settings_takes_only_the_rules_with_it(games):
    LastChoices((Seat("Ann"), Seat("Sam")), "gone", {"packs": 3}, 50).keep(games, Settings())
    assert LastChoices.recall(games, Settings()) == LastChoices(
        (Seat("Ann"), Seat("Sam")), target=50
    )


async def test_a_click_on_rename_asks_for_the_name_and_the_mouse_accepts_it():
    async with sitting() as sitter:
        await sitter.press("n")
        await sitter.click("rename")
        await sitter.press(*"Ann")
        await sitter.click(Offset(0, 0))
        assert "Ann" in sitter.text
        await sitter.click("  OK  ")
        await sitter.click("  Deal  ")
        assert sitter.table.record.setup.seats[0] == Seat("Ann")


async def test_a_name_can_be_cancelled_and_an_untouched_one_closes_on_a_click_outside():
    async with sitting() as sitter:
        await sitter.press("n")
        await sitter.click("rename")
        await sitter.click(Offset(0, 0))
        await sitter.click("rename")
        await sitter.press(*"Ann")
        await sitter.click("Cancel")
        await sitter.click("  Deal  ")
        assert sitter.table.record.setup.seats[0] == Seat("You")


@pytest.mark.parametrize("size", [(80, 24), (44, 36)])
async def test_each_rule_is_shown_with_its_line_and_all_of_them_can_be_read_beforehand(size):
    async with sitting(size=size) as sitter:
        await sitter.press("n", "m", "h", "escape")
        for rule in sorted(
            HOUSE_RULES.values(), key=lambda rule: list(RuleGroup).index(rule.group)
        ):
            await sitter.press("down", "right")
            assert rule.explanation in " ".join(re.findall(r"[\w',.-]+", sitter.words))
            assert "Deal" in sitter.words
        await sitter.press("escape")
        shown = sitter.words
        await sitter.press("d")
        assert in_brief(sitter.table.record.setup.rules) in shown


async def test_rules_are_saved_under_a_name_then_replaced_and_deleted():
    def own():
        return load_settings(settings_file()).presets.own

    async with sitting() as sitter:
        await sitter.press("n", "m", "t", "end", "enter", "v", *"Family", "enter")
        assert "that name is built in" in sitter.words
        await sitter.press(*["backspace"] * 6, *MARKUP, "enter")
        assert own() == {MARKUP: {"top-rank": "king"}}
        await sitter.press("b", "7", "enter", "v", *MARKUP.upper(), "enter", "y")
        assert own() == {MARKUP: {"top-rank": "king", "win-bonus": 7}}
        await sitter.press("escape")
        assert f"Preset {MARKUP}" in sitter.words
        await sitter.press("d")
        assert sitter.table.record.setup.rules == Rules(top_rank="king", win_bonus=7)
        await sitter.press("m", "m", "n")
        assert f"Preset {MARKUP}" in sitter.words
        await sitter.press("m", "x", "y")
        assert own() == {}
        assert "Delete the preset" not in sitter.words
        await sitter.press("escape")
        assert "with 2 changes" in sitter.words


async def test_a_preset_that_cannot_be_written_down_holds_until_quitting(home):
    async with sitting() as sitter:
        home.mkdir(exist_ok=True)
        settings_file().write_text("theme = ")
        await sitter.press("n", "m", "o", "y", "enter", "v", *"ours", "enter")
        await sitter.until("not valid TOML")
        await sitter.press("enter", "escape")
        assert "Preset ours" in sitter.words


async def test_a_rule_that_is_only_added_to_the_table_of_rules_is_offered(monkeypatch):
    """As the first step of "Adding a house rule" in docs/architecture.md has it."""
    added = replace(HOUSE_RULES["jokers"], key="throwaway", title="Throwaway")
    monkeypatch.setitem(HOUSE_RULES, added.key, added)
    monkeypatch.setattr(Rules, "throwaway", False, raising=False)
    async with sitting() as sitter:
        await sitter.press("n", "m", "o", "escape", "down")
        assert "► Throwaway No" in sitter.words
