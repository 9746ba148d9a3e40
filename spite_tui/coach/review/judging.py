"""Reviews a finished game. Each decision is judged on its player's view at the time."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice
from threading import Event
from typing import NamedTuple

from spite_tui.bots.decoded.plan import Plan
from spite_tui.bots.decoded.survey import chance
from spite_tui.coach.analysis.decisions import Decision, decisions
from spite_tui.coach.analysis.turn import TurnAnalysis, can_follow
from spite_tui.coach.calibration import calibration
from spite_tui.coach.explain.facts import theme
from spite_tui.coach.explain.phrases import describe
from spite_tui.coach.explain.reasons import Comparison
from spite_tui.coach.hint import fitted
from spite_tui.coach.puzzles.making import from_mistake
from spite_tui.coach.puzzles.puzzle import Puzzle
from spite_tui.coach.review.findings import (
    NOISE,
    Assessment,
    Form,
    Option,
    PlayerReview,
    Review,
    Slip,
)
from spite_tui.coach.review.luck import luck_by_seat
from spite_tui.coach.review.rating import loss, nearest_preset, rating
from spite_tui.play.finished import FinishedGame
from spite_tui.rules.notation import format_action
from spite_tui.rules.outcome import Ending

_BEST_FEW = 3
# A mistake this dear is clear enough to be set as a puzzle.
_CLEAR = 0.5
_PUZZLES_A_GAME = 3


class _Judged(NamedTuple):
    decision: Decision
    analysis: TurnAnalysis
    played: Plan
    cost: float


def review(
    game: FinishedGame, cancel: Event | None = None, progress: Callable[[int], object] = int
) -> Review:
    """`progress` is told how many actions are done. Raises Cancelled soon after `cancel` is set."""
    seats = range(len(game.setup.seats))
    two, preset = len(seats) == 2, nearest_preset(game.setup.rules)
    slips: list[list[Slip]] = [[] for _ in seats]
    costs: list[list[float]] = [[] for _ in seats]
    turns: list[set[int]] = [set() for _ in seats]
    fortunes, chances = luck_by_seat(game) if two else [], {}
    for decision in decisions(game.steps):
        seat, judged = decision.view.to_move, _judge(decision, cancel)
        if judged.cost >= NOISE:
            slips[seat].append(_slip(game, judged))
        if decision.is_unaided(game):
            costs[seat].append(judged.cost)
        if two:
            movers = calibration().tempered(chance(judged.played), preset)
            chances[decision.view.turn] = 1 - movers if seat else movers
        turns[seat].add(decision.view.turn)
        progress(decision.end)
    if game.outcome.ending == Ending.RESIGNED:
        chances[game.steps[-1].state.turn] = game.outcome.share(0)
    players = [
        PlayerReview(
            slips[seat], len(turns[seat]), fortunes[seat], rating([_form(game, costs[seat])])
        )
        if two
        else PlayerReview(slips[seat], len(turns[seat]), None, None)
        for seat in seats
    ]
    return Review(players, list(chances.values()) if two else None)


def assess(game: FinishedGame, seat: int) -> Assessment:
    """One player's unaided decisions."""
    own = (decision for decision in decisions(game.steps) if decision.view.to_move == seat)
    judged = [_judge(decision, None) for decision in own if decision.is_unaided(game)]
    slips = sorted((each for each in judged if each.cost >= NOISE), key=lambda each: -each.cost)
    themes = Counter(
        _theme(Comparison(slip.analysis, game.setup, slip.played, played=True)) for slip in slips
    )
    form = _form(game, [each.cost for each in judged]) if len(game.setup.seats) == 2 else None
    return Assessment(form, dict(themes), list(islice(_puzzles(slips), _PUZZLES_A_GAME)))


def _puzzles(slips: list[_Judged]) -> Iterator[Puzzle]:
    """A way that is missed turn after turn makes only one."""
    seen = set()
    for decision, analysis, played, cost in slips:
        standing = tuple(player.payoff_left for player in decision.view.players)
        if (
            cost >= _CLEAR
            and standing not in seen
            and (puzzle := from_mistake(decision.view, played, analysis.best))
        ):
            seen.add(standing)
            yield puzzle


def _judge(decision: Decision, cancel: Event | None) -> _Judged:
    analysis = TurnAnalysis(decision.view, cancel)
    played = analysis.plan_of(decision.events)
    return _Judged(decision, analysis, played, analysis.cost(played))


def _form(game: FinishedGame, costs: list[float]) -> Form:
    return Form(nearest_preset(game.setup.rules), len(costs), sum(map(loss, costs)))


def _theme(comparison: Comparison) -> str:
    return theme(comparison.facts[0].kind if comparison.facts else None)


def _slip(game: FinishedGame, judged: _Judged) -> Slip:
    decision, analysis, played, _ = judged
    view, comparison = decision.view, Comparison(analysis, game.setup, played, played=True)
    why = comparison.sentences()

    def option(plan: Plan) -> Option:
        return Option(
            describe(view, plan), list(map(format_action, plan.moves(view))), analysis.cost(plan)
        )

    others = sorted(
        map(option, islice(_other_ideas(analysis, played), _BEST_FEW - 1)),
        key=lambda other: other.cost,
    )
    return Slip(
        at=decision.at,
        turn=view.turn,
        seat=view.to_move,
        played=Option(
            describe(view, played),
            list(map(format_action, game.actions[decision.at : decision.end])),
            judged.cost,
        ),
        best=[option(analysis.best), *others],
        theme=_theme(comparison),
        why=" ".join(why),
        advice=fitted("Better: ", view, analysis.best, why),
    )


def _other_ideas(analysis: TurnAnalysis, played: Plan) -> Iterator[Plan]:
    """The next best plans, less those that only put the same discard elsewhere or add plays that can wait."""

    def idea(plan: Plan) -> object:
        return plan.layout, plan.pays_off, plan.discard and plan.discard.rank

    seen = {idea(analysis.best)}
    for plan in analysis.survey.ranked():
        if idea(plan) not in seen and not plan.ends_like(played):
            seen.add(idea(plan))
            if not (plan.pays_off and analysis.best.pays_off and can_follow(analysis.best, plan)):
                yield plan
