"""Games that a coach can easily judge or tell wrongly."""

import re
from functools import cache
from pathlib import Path

import pytest

from spite_tui.bots.decoded.layout import Layout
from spite_tui.bots.decoded.survey import shows_hoarder
from spite_tui.coach.analysis.decisions import decisions
from spite_tui.coach.review.findings import Mistake
from spite_tui.coach.review.judging import review
from spite_tui.coach.review.report import headline
from spite_tui.coach.review.retry import Retry
from spite_tui.play.game import finished
from spite_tui.rules.presets import preset_rules
from spite_tui.storage.records import read_record
from tests.support.playouts import bot_game
from tests.support.tables import Player

CASES = Path(__file__).with_name("cases")


@cache
def reviewed(name):
    game = finished(read_record(CASES / f"{name}.toml"))
    return game, review(game)


def misplays_at(name, turn):
    game, found = reviewed(name)
    misplays = [each for player in found.players for each in player.misplays]
    return game, [each for each in misplays if each.turn == turn]


@pytest.mark.parametrize(("name", "turn"), [("payoff-was-right", 50), ("opening-ace", 2)])
def test_a_payoff_card_that_was_right_to_play_is_not_blamed(name, turn):
    game, misplays = misplays_at(name, turn)
    first = next(each for each in decisions(game.steps) if each.view.turn == turn)
    assert any(
        getattr(event, "card", None) == first.view.mover.payoff_top for event in first.events
    )
    assert first.at not in [misplay.at for misplay in misplays]


def test_no_king_is_advised_in_place_of_a_card_that_is_at_hand():
    _, (misplay,) = misplays_at("kings-wasted", 61)
    assert misplay.better.moves[-1].startswith("payoff")
    assert "King" not in misplay.better.text


def test_the_plain_way_to_the_payoff_card_is_accepted():
    game, (misplay,) = misplays_at("kings-wasted", 61)
    moves = ("7c center1", "side4 center1", "9c center1", "payoff center1")
    assert Player(Retry(game, misplay).sit()).make(*moves).now.brief.solved


def suspected(level):
    """For each of the first seat's decisions, whether the coach takes that level for a hoarder."""
    game = finished(bot_game("a", ("casual", level), preset_rules("standard", 2)))
    views = [each.view for each in decisions(game.steps) if each.seat == 0]
    return [shows_hoarder(Layout.of(view)) for view in views]


def test_the_opponent_is_taken_for_an_ordinary_one_until_the_cards_show_a_hoarder():
    hoarder = suspected("hoarder")
    assert not any(hoarder[:4]) and any(hoarder)
    assert not any(suspected("expert"))


def test_plays_that_are_blamed_and_then_offered_were_a_way_to_the_payoff_card():
    _, (misplay,) = misplays_at("stopped-short", 71)
    assert misplay.as_good[0].moves[-1].startswith("payoff")
    assert misplay.why.startswith("You stopped with your payoff card there to be played.")


def test_a_second_mistake_in_one_turn_is_told_as_the_later_one():
    _, misplays = misplays_at("stopped-short", 69)
    found = reviewed("stopped-short")[1]
    told = [headline(found, Mistake(misplay, [])).split(",")[0] for misplay in misplays]
    assert told == ["Turn 69", "Later in turn 69"]


def test_a_card_that_is_held_stands_for_nothing():
    players = reviewed("stopped-short")[1].players
    reasons = [misplay.why for player in players for misplay in player.misplays]
    held = re.findall(r"[Hh]olding (.+?) (?:leaves|lets|gets)", " ".join(reasons))
    assert held and not any("(" in cards for cards in held)
