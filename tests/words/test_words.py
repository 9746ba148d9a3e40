import re
from itertools import chain

import pytest

from spite_tui.rules.house_rules import HOUSE_RULES, STANDARD, Rules
from spite_tui.rules.legality import Refusal, Why
from spite_tui.words.commands import BadKeyError, Keys
from spite_tui.words.log import deeds, turns
from spite_tui.words.names import (
    BadNameError,
    Voice,
    clean_name,
    distinct_names,
    printable,
    short_name,
)
from spite_tui.words.news import news
from spite_tui.words.refusals import why_not
from spite_tui.words.rulebook import house_rules, in_brief, rulebook
from tests.support.positions import attempt, card, position
from tests.support.tables import Player, table_at


def after(drawing, *moves):
    return Player(table_at(drawing).sit(0)).make(*moves).now


def told(update):
    return news(update.events, update.log, update.view, update.voice)


def test_a_refusal_is_in_a_players_words():
    assert why_not(attempt(position("hand: 4"), "4 center1")) == "No center stack needs a 4."
    assert (
        why_not(attempt(position("center: 7 3 -; hand: 4"), "4 center1"))
        == "That stack needs an 8, not a 4."
    )


def test_every_refusal_has_a_sentence_of_its_own():
    assert len({why_not(Refusal(why, card("4"), 5)) for why in Why}) == len(Why)


@pytest.mark.parametrize(
    ("drawing", "move", "expected"),
    [
        (
            "center: J - -; hand: K 2",
            "K center1",
            "You played a King as a Queen. A stack is finished and shuffled",
        ),
        ("hand: A", "A center1", "You emptied the hand and drew five."),
        ("payoff: A 8", "payoff center1", "You played the payoff Ace. Next is an 8, the last one."),
        ("hand: 4 5; stock: 2 3 4", "4 side1", "You discarded a 4. Only 2 cards left to draw."),
        ("hand: 4", "resign", "You resigned. Casual scores 3 points."),
    ],
)
def test_the_news_says_what_happened(drawing, move, expected):
    assert expected in told(after(drawing, move))


def test_the_news_says_who_starts_and_why_and_never_that_a_lower_card_beats_a_higher():
    assert told(after("payoff: K; their payoff: 4")) == "You start: payoff King beats 4."
    assert told(after("payoff: 2; their payoff: 7")) == "You start."


def test_the_log_tells_a_turn_in_a_sentence_that_names_the_stacks_and_no_drawn_card():
    drawing = "center: 9 - -; hand: Kj; sides: J; payoff: Q 2; stock: 2 2 2 2 2"
    (turn,) = turns(after(drawing, "Kj center1", "side1 center1", "payoff center1", "2 side2").log)
    assert deeds(turn, Voice(("Ann", "Sam"))) == (
        "played joker as 10 on the 1st stack; drew five; played side Jack and payoff Queen "
        "on the 1st stack, finishing it; discarded a 2 on the 2nd side stack."
    )


@pytest.mark.parametrize(
    "name", ["[/]", "[@click=app.quit]x", "Zoë", "李明", "x" * 40, "'); DROP TABLE games;--"]
)
def test_any_text_is_a_name(name):
    assert clean_name(name) == name


@pytest.mark.parametrize(
    "name", ["", " ", "x" * 41, "a\x1b[31m", "a\nb", "a\t", "a\x9b", "\u202eevil", "\udcff"]
)
def test_control_characters_and_long_names_are_refused(name):
    with pytest.raises(BadNameError):
        clean_name(name)


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (["Ann", "Sam"], ("Ann", "Sam")),
        (["master", "Master", "Ann"], ("master 1", "Master 2", "Ann")),
        (["Zoë", "Zoe\u0308"], ("Zoë 1", "Zoe\u0308 2")),
        (["Sam", "S\u200dam\u3164"], ("Sam 1", "S\u200dam\u3164 2")),
        (["Al", "Al", "Al 1"], ("Al 2", "Al 3", "Al 1")),
        (["\u3164", "\u2800"], ("Player 1", "Player 2")),
    ],
)
def test_names_that_would_look_alike_are_numbered(names, shown):
    assert distinct_names(names) == shown


def test_a_name_cut_short_keeps_its_number():
    assert short_name("Bartholomew 2", 9) == "Bartho… 2"


def test_outside_text_cannot_command_the_terminal():
    assert printable("é\x1b[2J\n") == "é\\x1b[2J\\n"


def test_two_keys_can_be_swapped_but_not_shared():
    assert Keys().rebound({"side1": "X", "side2": "z"}).sides == "x z c v"
    with pytest.raises(BadKeyError, match="side1 and undo are both on the key 'u'"):
        Keys().rebound({"side1": "u"})


@pytest.mark.parametrize("rule", HOUSE_RULES.values(), ids=list(HOUSE_RULES))
def test_the_help_and_the_brief_follow_each_house_rule(rule):
    other = next(value for value in rule.values if value != STANDARD.by_key()[rule.key])
    rules = STANDARD.with_keys([(rule.key, other)])
    assert rulebook(rules, 2) != rulebook(STANDARD, 2)
    assert in_brief(rules) != in_brief(STANDARD)
    assert len(house_rules(rules, 2)) == 1


def test_a_rank_among_the_house_rules_is_written_as_it_is_everywhere_else():
    assert house_rules(Rules(top_rank="king"), 2) == ["Stacks run up to: King"]


@pytest.mark.parametrize("jokers", [True, False])
def test_to_the_king_the_help_tells_nobody_that_a_king_is_wild(jokers):
    said = " ".join(chain(*rulebook(Rules(top_rank="king", jokers=jokers), 2).values()))
    assert "from Ace up to King" in said
    assert not re.search("Queen|King stands|is a King", said)
    assert ("joker" in said) == jokers


def test_to_the_king_the_news_and_the_log_take_a_king_for_a_king():
    table = table_at("center: Q Q -; hand: K Kj 2; payoff: Kj; their payoff: K", top_rank="king")
    ann = Player(table.sit(0))
    assert told(ann.now) == "You start: payoff joker beats King."
    assert told(ann.make("K center1").now).startswith("You played a King. A stack is finished")
    assert told(ann.make("Kj center2").now).startswith("You played a joker as a King.")
    assert deeds(turns(ann.now.log)[0], ann.now.voice) == (
        "played King on the 1st stack, finishing it; joker as King on the 2nd stack, finishing it."
    )


def test_a_resignation_out_of_turn_leaves_the_movers_turn_whole_in_the_log():
    state = position("hand: A 2 9; third payoff: 3; third hand: 4 4 4 4 4")
    log = []
    for text in ("A center1", "resign seat2", "2 center1", "9 side1", "4 side1"):
        state, events = attempt(state, text)
        log += events
    voice = Voice(("Ann", "Sam", "Kim"))
    assert [(turn.number, turn.seat, deeds(turn, voice)) for turn in turns(log)] == [
        (1, 1, "resigned."),
        (1, 0, "played Ace and 2 on the 1st stack; discarded a 9 on the 1st side stack."),
        (2, 2, "discarded a 4 on the 1st side stack."),
    ]


def test_a_players_own_use_of_w_stands_in_whatever_order_it_was_made():
    at_once = Keys().rebound({"wild": "w", "undo": "W"})
    assert (at_once.command("w"), at_once.command("*")) == ("undo", "wild")
    assert Keys().rebound({"undo": "w"}).rebound({"wild": "w"}) == at_once
    assert at_once.rebound({"undo": "u"}).command("w") == "wild"
    with pytest.raises(BadKeyError, match="wild and undo are both on the key 'b'"):
        Keys().rebound({"wild": "b"}).rebound({"undo": "b"})
