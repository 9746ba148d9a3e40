import shutil
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from spite_tui.bots import network
from spite_tui.bots.levels import choose
from spite_tui.coach.analysis.turn import TurnAnalysis
from spite_tui.coach.review import report, stored
from spite_tui.coach.review.chart import Chart
from spite_tui.coach.review.findings import NOISE
from spite_tui.coach.review.judging import review
from spite_tui.coach.review.luck import luck
from spite_tui.play.history import advance, finished
from spite_tui.rules.actions import Resign
from spite_tui.rules.notation import format_action, parse_action
from spite_tui.rules.presets import preset_rules
from tests.support.playouts import bot_game, mover_view, reshuffled
from tests.support.positions import action, attempt, position


@cache
def reviewed(record):
    game = finished(record)
    return game, review(game)


@pytest.fixture
def record():
    return bot_game("review", ("beginner", "master"), preset_rules("quick", 2))


def cost_of(state, *moves):
    analysis, events = TurnAnalysis(mover_view(state)), []
    for move in moves:
        state, happened = advance(state, move if not isinstance(move, str) else action(move))
        events += happened
    return analysis.cost(analysis.plan_of(events))


def test_master_makes_no_mistakes_in_its_own_eyes_and_the_beginner_does(record):
    beginner, master = reviewed(record)[1].players
    assert master.cost == 0 < beginner.cost and master.rating > beginner.rating
    costs = [mistake.cost for mistake in beginner.mistakes]
    assert costs == sorted(costs, reverse=True) and min(costs) >= NOISE


def test_each_plan_that_is_shown_can_be_played_and_costs_what_is_said_whatever_is_hidden(record):
    game, found = reviewed(record)
    for slip in found.players[0].slips[:6]:
        state = reshuffled(game.steps[slip.at].state, 0, Random(0))
        assert slip.played.moves == list(
            map(format_action, game.actions[slip.at :][: len(slip.played.moves)])
        )
        assert [option.cost for option in slip.best] == sorted(option.cost for option in slip.best)
        assert slip.best[0].cost == 0
        for option in (slip.played, *slip.best):
            assert cost_of(state, *map(parse_action, option.moves)) == pytest.approx(option.cost)


def test_orders_of_play_that_reach_the_same_position_cost_the_same():
    state = position("center: 4 4 8; hand: 5 9 Q J; sides: 6")
    one = cost_of(state, "5 center1", "side1 center1", "9 center3", "Q side1")
    assert one == cost_of(state, "9 center3", "5 center2", "side1 center2", "Q side4")
    assert one != cost_of(state, "Q side2")


def test_the_chart_has_a_point_a_turn_and_ends_at_the_result_under_house_rules_too(record):
    game, found = reviewed(record)
    chances = found.chances(1)
    assert (len(chances), chances[-1]) == (
        sum(player.turns for player in found.players),
        game.outcome.share(1),
    )
    assert found.chances(0) == pytest.approx([1 - chance for chance in chances])


@pytest.mark.parametrize("turns", [1, 2, 7, 73, 74, 75, 400])
def test_the_charts_axis_puts_each_number_under_its_turn(turns):
    chart = Chart([0.5] * turns, 74)
    axis = chart.axis()
    for label in axis.split():
        assert int(label) in chart.turns_at(f" {axis} ".index(f" {label} "))
    assert axis.split()[0] == "1" and len(axis) <= 74 and chart.turns_at(73)[-1] == turns
    assert Chart([0, 0.25, 0.5, 1], 4).rows(2) == ["   █", "▁▄██"]


def test_json_keeps_its_keys_and_gains_played_and_rating(record):
    game, found = reviewed(record)
    data = report.as_json(game, found)
    assert list(data) == ["players", "winner", "chances"]
    ann, bot = data["players"]
    assert (
        set(ann) == {"name", "cost", "luck", "turns", "mistakes", "rating"} and bot["name"] == "Bot"
    )
    assert all(
        set(mistake) == {"turn", "cost", "played", "better", "reason"}
        for mistake in ann["mistakes"]
    )
    assert len({mistake["turn"] for mistake in ann["mistakes"]}) == len(ann["mistakes"])
    assert sum(mistake["cost"] for mistake in ann["mistakes"]) == pytest.approx(
        ann["cost"], abs=0.02
    )


def test_the_text_tells_every_mistake_within_80_columns(record):
    game, found = reviewed(record)
    lines = report.as_text(game, found)
    words = " ".join(" ".join(lines).split())
    assert all(slip.why in words and slip.played.text in words for slip in found.players[0].slips)
    assert max(map(len, lines[1:])) < 80


def test_a_larger_table_gets_mistakes_only_and_goes_on_past_a_resignation():
    record = bot_game("three", ("beginner",) * 3, preset_rules("family", 3, [("payoff-size", 5)]))
    steps = finished(record).steps
    at = next(at for at, step in enumerate(steps) if step.state.turn == 8)
    state, actions = advance(steps[at].state, Resign()).state, [*record.actions[:at], Resign()]
    for _ in range(8):
        actions.append(choose("beginner", mover_view(state)))
        state = advance(state, actions[-1]).state
    data = report.as_json(*reviewed(replace(record, actions=(*actions, Resign()))))
    assert data["chances"] is None and any(player["mistakes"] for player in data["players"])
    assert [(player["rating"], player["luck"]) for player in data["players"]] == [(None, None)] * 3
    assert sum(player["turns"] for player in data["players"]) > 7


@pytest.mark.parametrize("moves", [0, 7])
def test_a_resigned_game_is_reviewed_up_to_the_resignation(record, moves):
    game, found = reviewed(replace(record, actions=(*record.actions[:moves], Resign())))
    assert found.chances(game.outcome.winner)[-1] == 1
    assert "resigned" in report.as_text(game, found)[0]


@pytest.mark.parametrize(("turned_up", "others", "sign"), [("2", "9", 1), ("9", "2", -1)])
def test_a_payoff_card_that_fits_is_good_luck_and_one_that_does_not_is_bad(turned_up, others, sign):
    buried = " ".join(others + suit for suit in "cdh" * 2)
    before = position(f"payoff: A {turned_up} {buried}; hand: Q J")
    step = attempt(before, "payoff center1")
    assert sign * luck(step.state, (), True, Random(1)) > 0.2


class TestStoring:
    @pytest.fixture
    def game(self, record):
        return finished(replace(record, actions=(*record.actions[:12], Resign())))

    def test_a_review_is_made_once(self, game, home):
        progress = []
        first = stored.review_of(game, home, progress=progress.append)
        told = len(progress)
        assert stored.review_of(game, home, progress=progress.append) == first
        assert len(progress) == told > 0

    def test_it_is_remade_when_weights_or_code_change(self, game, home, tmp_path, monkeypatch):
        program = shutil.copytree(
            stored._PROGRAM, tmp_path / "program", ignore=shutil.ignore_patterns("__pycache__")
        )
        monkeypatch.setattr(stored, "_PROGRAM", program)
        monkeypatch.setattr(stored, "_program_digest", stored._program_digest.__wrapped__)
        made = stored.review_of(game, home)
        weights = f"bots/{network.SHIPPED.name}"
        for name in (weights, "bots/levels.py", "rules/reducer.py", "coach/calibration.json"):
            assert stored.stored_review(game, home) == made
            (program / name).write_bytes((program / name).read_bytes() + b" ")
            assert stored.stored_review(game, home) is None
            stored.review_of(game, home)
        assert len(list(home.iterdir())) == 1

    def test_a_file_with_one_bit_flipped_is_not_believed(self, game, home):
        stored.review_of(game, home)
        (file,) = home.iterdir()
        whole = file.read_bytes()
        for at in range(0, len(whole), 7):
            file.write_bytes(whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :])
            assert stored.stored_review(game, home) is None

    def test_another_game_a_damaged_file_or_no_folder_costs_only_time(self, game, home):
        made = stored.review_of(game, home)
        assert stored.stored_review(replace(game, hinted=frozenset({1})), home) is None
        (file,) = home.iterdir()
        file.write_bytes(file.read_bytes()[:60] + b"\xff")
        assert stored.review_of(game, home) == made == stored.review_of(game, file / "no folder")
