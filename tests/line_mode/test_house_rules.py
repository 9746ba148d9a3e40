"""What is typed in line mode, under a family's own rules."""

import pytest

from spite_tui.line_mode.menu.new_game import read_new_game
from spite_tui.line_mode.moves import BadLineError, read_move
from spite_tui.storage.settings import Settings
from spite_tui.words.commands import Keys
from tests.support.playouts import mover_view
from tests.support.positions import position


def with_presets(*names):
    """Each has its place in the list, counting from 1, as its bonus."""
    presets = {name: {"win-bonus": bonus} for bonus, name in enumerate(names, 1)}
    return Settings().changed({"presets": presets})


@pytest.mark.parametrize(
    ("drawing", "rule", "forced"),
    [
        ("hand: A 8", {"forced_aces": True}, "Ace"),
        ("center: A 4 4; hand: 8; sides: 2", {"forced_twos": True}, "2"),
    ],
)
def test_while_a_card_is_forced_nobody_is_asked_what_to_discard(drawing, rule, forced):
    """No answer would do, and the key of the forced card would be taken for one."""
    view = mover_view(position(drawing, **rule))
    with pytest.raises(BadLineError, match=f"you must play your {forced}"):
        read_move(("d",), view, Keys())


@pytest.mark.parametrize("name", ["Casual Sunday", "Dad's deal", "Match night", "Deal-breaker"])
def test_a_preset_may_have_a_word_of_the_command_in_its_name(name):
    game = read_new_game(f"expert {name.upper()} match 30 deal look", with_presets(name))
    assert game.setup.rules.win_bonus == 1
    assert [seat.bot for seat in game.setup.seats] == [None, "expert"]
    assert game.match.target == 30
    assert game.deal_code == "look"


def test_the_longest_name_that_was_typed_is_meant():
    game = read_new_game("gran  casual", with_presets("Gran", "Gran casual"))
    assert game.setup.rules.win_bonus == 2


@pytest.mark.parametrize("typed", ["deal gran", "expert", "match 30"])
def test_a_deal_code_or_a_word_of_the_command_is_never_taken_for_a_preset(typed):
    game = read_new_game(typed, with_presets("Gran", "Expert", "Match", "Deal", "30"))
    assert game.setup.rules.win_bonus == 0


def test_two_presets_are_refused():
    with pytest.raises(BadLineError, match="no level or preset"):
        read_new_game("gran quick", with_presets("Gran"))
