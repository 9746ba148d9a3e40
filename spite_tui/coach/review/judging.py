"""Reviews a finished game. Each decision is judged on its player's view at the time."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, pairwise
from threading import Event
from typing import NamedTuple

from spite_tui.bots.decoded.plan import Plan
from spite_tui.coach.analysis.decisions import Decision, decisions
from spite_tui.coach.analysis.loss import Loss
from spite_tui.coach.analysis.turn import TurnAnalysis, can_follow, is_thriftier
from spite_tui.coach.calibration import nearest_preset
from spite_tui.coach.explain.phrases import describe
from spite_tui.coach.explain.reasons import Comparison
from spite_tui.coach.explain.themes import Theme
from spite_tui.coach.explain.words import wild_card
from spite_tui.coach.hint import fitted
from spite_tui.coach.puzzles.making import from_mistake
from spite_tui.coach.puzzles.puzzle import Puzzle
from spite_tui.coach.review.findings import (
    Assessment,
    Candidate,
    Misplay,
    Performance,
    PlayerReview,
    Review,
    as_mistakes,
)
from spite_tui.coach.review.rating import performance, rating
from spite_tui.play.client import FinishedGame
from spite_tui.rules.notation import format_action
from spite_tui.rules.view import View

_OTHER_IDEAS = 1
# The best plans that are looked through for other ideas.
_PLANS_LOOKED_AT = 40
_PUZZLES_A_GAME = 3
_STOPPED_SHORT = "You stopped with your payoff card there to be played."


class _Judged(NamedTuple):
    decision: Decision
    analysis: TurnAnalysis
    played: Plan
    loss: Loss


def review(
    game: FinishedGame, cancel: Event | None = None, progress: Callable[[int], object] = int
) -> Review:
    """`progress` is told how many actions are done. Raises Cancelled soon after `cancel`."""
    seats = range(len(game.setup.seats))
    misplays: list[Misplay] = []
    made: list[tuple[Decision, Loss]] = []
    for decision in decisions(game.steps):
        judged = _judge(decision, cancel)
        if judged.loss.is_mistake:
            misplays.append(_misplay(game, judged))
        made.append((decision, judged.loss))
        progress(decision.end)
    players = []
    for seat in seats:
        own = [(decision, loss) for decision, loss in made if decision.seat == seat]
        unaided = _performance(game, [loss for decision, loss in own if decision.is_unaided(game)])
        players.append(
            PlayerReview(
                misplays=[misplay for misplay in misplays if misplay.seat == seat],
                turns=len({decision.view.turn for decision, _ in own}),
                rating=rating([unaided]) if unaided else None,
            )
        )
    chances = _first_chances(game, made) if len(seats) == 2 else None
    return Review(players, chances, wild_card(game.setup.rules))


def assess(game: FinishedGame, seat: int) -> Assessment:
    """One player's unaided decisions."""
    judged = [
        _judge(decision, None)
        for decision in decisions(game.steps)
        if decision.seat == seat and decision.is_unaided(game)
    ]
    mistakes = as_mistakes(_misplay(game, each) for each in judged if each.loss.is_mistake)
    seats = game.setup.seats
    return Assessment(
        performance=_performance(game, [each.loss for each in judged]),
        themes=dict(Counter(mistake.worst.theme for mistake in mistakes)),
        puzzles=list(islice(_puzzles(judged), _PUZZLES_A_GAME)),
        wild_card=wild_card(game.setup.rules),
        opponent=seats[(seat + 1) % len(seats)].level,
        share=game.outcome.share(seat, len(seats)),
    )


def misplay_of(game: FinishedGame, decision: Decision) -> Misplay | None:
    """What a review says of that decision, if it was a mistake."""
    judged = _judge(decision, None)
    return _misplay(game, judged) if judged.loss.is_mistake else None


def steadied(estimates: Sequence[float]) -> list[float]:
    """The chance after each turn, from each mover's estimate of it.

    A mover knows their own hand and not the other, so the estimates zigzag with whose turn it is.
    The mean of both players' latest does not.
    """
    return [*estimates[:1], *((earlier + later) / 2 for earlier, later in pairwise(estimates))]


def _first_chances(game: FinishedGame, made: Sequence[tuple[Decision, Loss]]) -> list[float]:
    """The first seat's chance of winning after each turn. After the last, it is the result."""
    estimates = {}
    for decision, loss in made:
        estimates[decision.view.turn] = loss.chance if decision.seat == 0 else 1 - loss.chance
    last_turn = game.steps[-2].state.turn
    earlier = [chance for turn, chance in estimates.items() if turn < last_turn]
    return [*steadied(earlier), game.outcome.share(0)]


def _judge(decision: Decision, cancel: Event | None) -> _Judged:
    analysis = TurnAnalysis(decision.view, cancel)
    played = analysis.plan_of(decision.events)
    return _Judged(decision, analysis, played, analysis.loss(played))


def _performance(game: FinishedGame, losses: Sequence[Loss]) -> Performance | None:
    if len(game.setup.seats) > 2:
        return None
    return performance(nearest_preset(game.setup.rules), [loss.cards for loss in losses])


def _puzzles(judged: Sequence[_Judged]) -> Iterator[Puzzle]:
    """Dearest first. A way that is missed turn after turn makes only one."""
    seen = set()
    for decision, analysis, played, loss in sorted(judged, key=lambda each: -each.loss.cards):
        standing = tuple(player.payoff_left for player in decision.view.players)
        if not loss.is_mistake or standing in seen:
            continue
        if puzzle := from_mistake(decision.view, played, analysis.best):
            seen.add(standing)
            yield puzzle


def _misplay(game: FinishedGame, judged: _Judged) -> Misplay:
    decision, analysis, played, loss = judged
    view = decision.view
    comparison = Comparison(analysis, game.setup, played, played=True)
    why = comparison.sentences()
    moves = game.actions[decision.at : decision.end]
    as_good = list(islice(_as_good(analysis), _OTHER_IDEAS))
    told = why
    stopped_short = played.discard and played.layout.can_pay
    if stopped_short and not analysis.best.pays_off and any(plan.pays_off for plan, _ in as_good):
        # Or the reason would seem to blame the very plays that are then offered as good.
        told = [_STOPPED_SHORT, *why]
    return Misplay(
        at=decision.at,
        turn=view.turn,
        seat=decision.seat,
        played=Candidate(describe(view, played), list(map(format_action, moves)), loss),
        better=_candidate(view, analysis.best, analysis.loss(analysis.best)),
        as_good=[_candidate(view, plan, small_loss) for plan, small_loss in as_good],
        theme=comparison.theme,
        why=" ".join(told),
        advice=fitted("Better: ", view, analysis.best, why),
        opportunity=_opportunity(decision, comparison),
    )


def _candidate(view: View, plan: Plan, loss: Loss) -> Candidate:
    moves = list(map(format_action, plan.moves(view)))
    return Candidate(describe(view, plan), moves, loss)


def _as_good(analysis: TurnAnalysis) -> Iterator[tuple[Plan, Loss]]:
    for plan in _other_ideas(analysis):
        loss = analysis.loss(plan)
        if loss.is_negligible:
            yield plan, loss


def _opportunity(decision: Decision, comparison: Comparison) -> str:
    """A name for what was missed, which stays the same for as long as it is there to be taken."""
    view = decision.view
    if comparison.theme is Theme.MISSED_PAYOFF:
        return f"reach payoff card {view.mover.payoff_left}"
    if comparison.theme is Theme.HELPED_THEM:
        seat = view.opponent_seats[comparison.facts[0].opponent]
        return f"guard payoff card {view.players[seat].payoff_left} of seat {seat}"
    left_out = [play for play in comparison.better.plays if play not in comparison.worse.plays]
    if left_out and comparison.theme is not Theme.WASTED_WILD:
        return f"play a {left_out[0].as_rank} at payoff card {view.mover.payoff_left}"
    return f"decision {decision.at}"


def _other_ideas(analysis: TurnAnalysis) -> Iterator[Plan]:
    """The next best plans, less those that only move the discard or add plays that can wait."""
    best = analysis.best
    seen = {_idea(best)}
    for plan in islice(analysis.survey.ranked(), _PLANS_LOOKED_AT):
        only_goes_further = plan.pays_off and best.pays_off and can_follow(best, plan)
        if _idea(plan) not in seen and not (only_goes_further or is_thriftier(best, plan)):
            seen.add(_idea(plan))
            yield plan


def _idea(plan: Plan) -> object:
    return plan.layout, plan.pays_off, plan.discard and plan.discard.rank
