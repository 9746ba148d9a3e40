"""Three games in which the coach was once wrong, as play-outs showed."""

from functools import cache
from pathlib import Path

import pytest

from spite_tui.bots.decoded.layout import Layout
from spite_tui.bots.decoded.survey import shows_hoarder
from spite_tui.coach.analysis.decisions import decisions
from spite_tui.coach.review.judging import review
from spite_tui.coach.review.retry import Retry
from spite_tui.play.game import finished
from spite_tui.rules.presets import preset_rules
from spite_tui.storage.records import read_record
from tests.support.playouts import bot_game
from tests.support.tables import Player

CASES = Path(__file__).with_name("cases")


@cache
def misplays_at(name, turn):
    game = finished(read_record(CASES / f"{name}.toml"))
    found = [each for player in review(game).players for each in player.misplays]
    return game, [each for each in found if each.turn == turn]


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
