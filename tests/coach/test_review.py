import shutil
from functools import cache
from itertools import cycle, islice
from random import Random

import pytest
from msgspec import structs
from msgspec.structs import replace

from spite_tui.bots.levels import choose
from spite_tui.bots.master import network
from spite_tui.coach.analysis.loss import LEAST_CARDS, Loss
from spite_tui.coach.analysis.turn import TurnAnalysis
from spite_tui.coach.explain.themes import Theme
from spite_tui.coach.review import export, report, stored
from spite_tui.coach.review.chart import Chart
from spite_tui.coach.review.findings import Candidate, Misplay, PlayerReview
from spite_tui.coach.review.judging import review, steadied
from spite_tui.coach.review.luck import luck
from spite_tui.coach.review.retry import Retry
from spite_tui.play.client import FinishedGame
from spite_tui.play.game import advance, finished
from spite_tui.play.seats import Seat
from spite_tui.rules.actions import Resign
from spite_tui.rules.notation import format_action, parse_action
from spite_tui.rules.presets import preset_rules
from spite_tui.rules.reducer import Step
from tests.support.playouts import bot_game, mover_view, reshuffled
from tests.support.positions import action, attempt, position
from tests.support.tables import Player, seated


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


def misplay(turn, best, chance, theme=Theme.HELD_BACK, opportunity=None):
    played = Candidate("Played.", [], Loss(1.0, best, chance, seats=2))
    return Misplay(
        at=turn,
        turn=turn,
        seat=0,
        played=played,
        better=played,
        as_good=[],
        theme=theme,
        why="Why.",
        advice="",
        opportunity=opportunity or str(turn),
    )


def test_master_makes_no_mistakes_in_its_own_eyes_and_the_beginner_does(record):
    beginner, master = reviewed(record)[1].players
    assert beginner.mistakes and not master.mistakes
    sizes = [mistake.worst.loss.size for mistake in beginner.mistakes]
    assert sizes == sorted(sizes, reverse=True)


@pytest.mark.parametrize(
    ("cards", "best", "chance", "is_mistake"),
    [(0.8, 0.5, 0.46, True), (0.6, 0.5, 0.4, False), (3.0, 0.5, 0.48, False)],
)
def test_a_mistake_costs_both_cards_and_chances(cards, best, chance, is_mistake):
    assert Loss(cards, best, chance, seats=2).is_mistake == is_mistake


def test_passing_up_a_payoff_card_has_to_cost_more_to_be_a_mistake():
    assert not Loss(1.2, 0.5, 0.45, seats=2, waits=True).is_mistake
    assert Loss(1.6, 0.5, 0.45, seats=2, waits=True).is_mistake


def test_a_loss_is_told_in_chances_at_two_seats_and_in_cards_at_more():
    assert Loss(2.0, 0.46, 0.33, seats=2).effect == "takes your chance of winning from 46% to 33%"
    assert Loss(2.0, 0.46, 0.33, seats=3).effect == "costs 2.0 payoff cards"
    assert Loss(2.0, 1.0, 0.999, seats=2).briefly == "100% to 99%"


@pytest.mark.parametrize(
    ("points", "key"),
    [([9, 8, 7, 6, 5, 4, 4], 5), ([30, 12, 4, 3, 3], 3), ([9, 8, 7, 6, 2], 4), ([5, 4], 2)],
)
def test_a_review_opens_on_three_to_five_turns_and_keeps_the_rest_by_kind(points, key):
    themes = cycle([Theme.HELD_BACK, Theme.HELPED_THEM])
    misplays = [
        misplay(turn, 0.5, 0.5 - lost / 100, next(themes)) for turn, lost in enumerate(points)
    ]
    player = PlayerReview(misplays, turns=20, rating=None)
    assert [mistake.worst for mistake in player.key_mistakes] == misplays[:key]
    rest = [(theme, each.worst) for theme, some in player.other_mistakes.items() for each in some]
    assert sorted(rest, key=lambda pair: pair[1].at) == [(m.theme, m) for m in misplays[key:]]


def test_one_chance_missed_turn_after_turn_is_one_lesson_but_stays_a_mistake_a_turn_in_json():
    state = position(
        "center: 4 - -; payoff: 7; hand: 5 6 J J Q; their payoff: 3; "
        f"their hand: T T T T T; stock: {'Q J 9 8 ' * 10}"
    )
    steps = [Step(state, ())]
    moves = ["J side1", "T side1", "J side1", "T side1", "Q side2", "resign"]
    for move in moves:
        steps.append(attempt(steps[-1].state, move))
    actions = tuple(map(action, moves))
    outcome = steps[-1].state.outcome
    none = frozenset()
    game = FinishedGame(seated("Ann", "Sam"), actions, tuple(steps), outcome, none, none, None)
    found = review(game)
    (mistake,) = found.players[0].mistakes
    assert mistake.worst.theme is Theme.MISSED_PAYOFF
    assert sorted([mistake.worst.turn, *mistake.other_turns]) == [1, 3, 5]
    assert len(export.as_json(game, found)["players"][0]["mistakes"]) == 3
    assert 'lesson 1, "Count the way"' in report.advice(found, 0)


def test_each_plan_that_is_shown_can_be_played_and_costs_what_is_said_whatever_is_hidden(record):
    game, found = reviewed(record)
    for each in found.players[0].misplays[:6]:
        state = reshuffled(game.steps[each.at].state, 0, Random(0))
        played = game.actions[each.at : each.at + len(each.played.moves)]
        assert each.played.moves == list(map(format_action, played))
        assert each.better.loss.cards == 0
        for plan in (each.played, each.better, *each.as_good):
            assert cost_of(state, *map(parse_action, plan.moves)) == pytest.approx(plan.loss.cards)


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


def test_the_chart_does_not_zigzag_with_whose_turn_it_is():
    # Each player thinks well of their own hand.
    assert steadied([0.6, 0.4, 0.6, 0.4, 0.6])[1:] == pytest.approx([0.5, 0.5, 0.5, 0.5])


def test_json_keeps_its_keys_and_their_meanings(record):
    game, found = reviewed(record)
    data = export.as_json(game, found)
    assert list(data) == ["players", "winner", "chances"]
    ann, bot = data["players"]
    assert set(ann) >= {"name", "cost", "luck", "turns", "mistakes", "rating"}
    assert bot["name"] == "Bot" and isinstance(bot["luck"], float)
    costs = [mistake["cost"] for mistake in ann["mistakes"]]
    assert costs == sorted(costs, reverse=True) and min(costs) >= LEAST_CARDS
    assert sum(costs) == pytest.approx(ann["cost"], abs=0.02)
    assert len({mistake["turn"] for mistake in ann["mistakes"]}) == len(costs)
    for mistake in ann["mistakes"]:
        assert set(mistake) >= {"turn", "cost", "played", "better", "reason"}
        assert mistake["chance_played"] < mistake["chance_better"]


def test_the_text_explains_the_key_mistakes_and_the_rest_when_asked(record):
    game, found = reviewed(record)
    misplays = [misplay(turn, 0.46, 0.32 + turn / 100) for turn in range(1, 9)]
    players = [PlayerReview(misplays, turns=9, rating=None), found.players[1]]
    found = structs.replace(found, players=players)
    brief = report.as_text(game, found)
    assert "Turn 1, held back: from 46% to 33%" in brief
    assert "  Held back: turns 6, 7 and 8." in brief
    assert "\n".join(brief).count("Why:") == 5 and "luck" not in "\n".join(brief)
    assert "\n".join(report.as_text(game, found, in_full=True)).count("Why:") == 8


def test_the_text_fits_80_columns(record):
    assert max(map(len, report.as_text(*reviewed(record), in_full=True)[1:])) < 80


def test_a_game_between_bots_is_reviewed_and_its_mistakes_can_be_tried_again(record):
    bots = replace(record.setup, seats=(Seat.of_bot("beginner"), Seat.of_bot("master")))
    game, found = reviewed(replace(record, setup=bots))
    assert "Beginner: the " in "\n".join(report.as_text(game, found))
    worst = found.players[0].mistakes[0].worst
    player = Player(Retry(game, worst).sit()).make(*map(parse_action, worst.better.moves))
    assert player.now.brief.solved


def test_a_plan_that_is_tried_again_and_refused_is_told_why(record):
    game, found = reviewed(record)
    worst = found.players[0].mistakes[0].worst
    brief = Player(Retry(game, worst).sit()).make(*map(parse_action, worst.played.moves)).now.brief
    assert brief.solved is False
    assert f"from {worst.loss.briefly}. {worst.why}" in brief.instruction


def test_every_plan_that_is_no_mistake_is_accepted(record):
    game, found = reviewed(record)
    verdicts = set()
    for mistake in found.players[0].mistakes[:2]:
        retry = Retry(game, mistake.worst)
        for plan in islice(retry.analysis.survey.ranked(), 0, None, 3):
            player = Player(retry.sit()).make(*plan.moves(retry.analysis.view))
            if retry.analysis.cost(plan) < LEAST_CARDS:
                assert player.now.brief.solved
            verdicts.add(player.now.brief.solved)
    assert verdicts == {True, False}


def test_a_larger_table_gets_mistakes_only_and_goes_on_past_a_resignation():
    record = bot_game("three", ("beginner",) * 3, preset_rules("family", 3, [("payoff-size", 5)]))
    steps = finished(record).steps
    at = next(at for at, step in enumerate(steps) if step.state.turn == 8)
    state, actions = advance(steps[at].state, Resign()).state, [*record.actions[:at], Resign()]
    for _ in range(8):
        actions.append(choose("beginner", mover_view(state)))
        state = advance(state, actions[-1]).state
    data = export.as_json(*reviewed(replace(record, actions=(*actions, Resign()))))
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
        weights = f"bots/master/{network.SHIPPED.name}"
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
