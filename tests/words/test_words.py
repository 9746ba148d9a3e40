import pytest

from spite_tui.rules.house_rules import STANDARD, Rules
from spite_tui.rules.legality import Refusal, Why
from spite_tui.words.commands import BadKeyError, Keys
from spite_tui.words.names import BadNameError, clean_name, clean_pair, printable
from spite_tui.words.news import log
from spite_tui.words.refusals import why_not
from spite_tui.words.rulebook import house_rules, rulebook
from tests.support.positions import action, attempt, card, position
from tests.support.sitting import drawn_game


def test_a_refusal_is_in_a_players_words():
    assert why_not(attempt(position("hand: 4"), "4 center1")) == "No center stack needs a 4."
    assert why_not(attempt(position("center: 7 3 -; hand: 4"), "4 center1")) == "That stack needs an 8, not a 4."


def test_every_refusal_has_a_sentence_of_its_own():
    assert len({why_not(Refusal(why, card("4"), 5)) for why in Why}) == len(Why)


@pytest.mark.parametrize(
    ("drawing", "move", "expected"),
    [
        ("center: J - -; hand: K 2", "K center1", "You played a King as a Queen. A stack is finished and shuffled"),
        ("hand: A", "A center1", "You emptied the hand and drew five."),
        ("payoff: A 8", "payoff center1", "You played the payoff Ace. Next is an 8, the last one."),
        ("hand: 4 5; stock: 2 3 4", "4 side1", "You discarded a 4. Only 2 cards left to draw."),
        ("hand: 4", "resign", "You resigned. Bot scores 3 points."),
    ],
)
def test_the_news_says_what_happened(drawing, move, expected):
    game = drawn_game(position(drawing))
    game.act(action(move))
    assert expected in game.news


def test_the_news_says_who_starts_and_why():
    assert drawn_game(position("payoff: K; their payoff: 4")).news == "You start: payoff King beats 4."


def test_the_log_sums_up_a_turn_and_names_no_drawn_card():
    game = drawn_game(position("center: 9 - -; hand: K; sides: J; payoff: Q 2; stock: 2 2 2 2 2"))
    for move in ("K center1", "side1 center1", "payoff center1", "2 side1"):
        game.act(action(move))
    assert list(log(game.events)) == [(0, ["hand K=10", "draws five", "side J", "PAYOFF Q", "stack done", "discard 2"])]


@pytest.mark.parametrize("name", ["[/]", "[@click=app.quit]x", "Zoë", "李明", "x" * 40, "'); DROP TABLE games;--"])
def test_any_text_is_a_name(name):
    assert clean_name(name) == name


@pytest.mark.parametrize("name", ["", " ", "x" * 41, "a\x1b[31m", "a\nb", "a\t", "a\x9b", "\u202eevil", "\udcff"])
def test_control_characters_and_long_names_are_refused(name):
    with pytest.raises(BadNameError):
        clean_name(name)


def test_two_people_need_two_names():
    with pytest.raises(BadNameError, match="different"):
        clean_pair("Sam", " Sam")


def test_outside_text_cannot_command_the_terminal():
    assert printable("é\x1b[2J\n") == "é\\x1b[2J\\n"


def test_two_keys_can_be_swapped_but_not_shared():
    assert Keys().rebound({"side1": "X", "side2": "z"}).sides == "x z c v"
    with pytest.raises(BadKeyError, match="side1 and undo are both on the key 'u'"):
        Keys().rebound({"side1": "u"})


@pytest.mark.parametrize(
    "change",
    [
        {"payoff_size": 7},
        {"center_stacks": 4},
        {"king_starts": False},
        {"forced_aces": True},
        {"recycle": "when-empty"},
        {"stock_out": "fewer-wins"},
    ],
)
def test_the_help_follows_each_house_rule(change):
    assert rulebook(Rules(**change)) != rulebook(STANDARD)
    assert len(house_rules(Rules(**change))) == 1
