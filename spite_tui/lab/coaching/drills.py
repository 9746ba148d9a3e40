"""Finds positions for the course in bot games, and confirms their answers by play-outs."""

from collections.abc import Callable, Iterator
from math import sqrt
from typing import NamedTuple

from msgspec.structs import replace

from spite_tui.bots.decoded.layout import Origin
from spite_tui.bots.decoded.plan import Plan, Stop
from spite_tui.coach.analysis.decisions import decisions
from spite_tui.coach.analysis.loss import Loss
from spite_tui.coach.analysis.reach import in_reach, is_open, ranks_on_the_way, reaches_payoff
from spite_tui.coach.analysis.turn import TurnAnalysis
from spite_tui.coach.course.syllabus import PRESET, RULES, SETUP, Drill
from spite_tui.coach.explain.reasons import Comparison
from spite_tui.coach.explain.themes import Theme
from spite_tui.lab.coaching.games import best_plan, bot_game
from spite_tui.lab.playouts import play_outs
from spite_tui.rules.notation import format_action
from spite_tui.rules.position_text import format_position
from spite_tui.rules.state import State
from spite_tui.rules.view import view

_GAMES = 600
_LEVELS = (("master", "master"), ("master", "expert"), ("expert", "master"))
# So that a position can be taken in at a glance, and is about the idea and not the stock.
_DEEPEST_SIDE_STACK = 4
_LONGEST_ANSWER = 7
_LEAST_STOCK = 30
# The plans that break an idea have to cost this much, so that they stand apart from the answer.
_LEAST_CARDS = 0.3
# A clear margin: so much chance of winning, and so many standard errors.
_LEAST_GAIN = 0.03
_LEAST_ERRORS = 3
_FEWEST_PAIRS = 300
_MOST_PAIRS = 2000
_MOST_TRIED = 10
_ENOUGH_FINDS = 15


class Pattern(NamedTuple):
    """A kind of position that shows an idea."""

    idea: str
    suits: Callable[[Plan], bool]  # whether the best plan shows it
    breaks: Callable[[Plan], bool]  # whether another plan goes against it
    themes: tuple[Theme, ...]  # what the coach has to call the best of those


class _Find(NamedTuple):
    state: State
    best: Plan
    tempting: Plan
    loss: Loss


def _is_left_open(plan: Plan) -> bool:
    return is_open(plan.end.opponent(0))


def _was_open(plan: Plan) -> bool:
    return is_open(plan.start.opponent(0))


def _blocks(plan: Plan) -> bool:
    return plan.stop is Stop.DISCARD and not _is_left_open(plan)


def _digs(plan: Plan) -> bool:
    """Whether it plays a side card that was covered at the start."""
    sides = [play.side for play in plan.plays if play.origin is Origin.SIDE]
    return len(sides) > len(set(sides))


def _goes_round(plan: Plan) -> bool:
    """Whether it finishes a stack on the way."""
    return any(play.as_rank == RULES.stack_height for play in plan.plays[:-1])


def _is_in_order(plan: Plan) -> bool:
    return bool(plan.discard and plan.covered in (plan.discard.rank, plan.discard.rank + 1))


def _only_discards_in_order(plan: Plan) -> bool:
    return not plan.plays and _is_in_order(plan)


def _buries_needed(plan: Plan) -> bool:
    """Whether it only discards, onto the one card of a rank that leads to the payoff card."""
    if plan.plays or _is_in_order(plan):
        return False
    return plan.covered in ranks_on_the_way(plan.end) and plan.covered not in in_reach(plan.end)


def _misses(plan: Plan) -> bool:
    return not reaches_payoff(plan)


def _count(suits: Callable[[Plan], bool]) -> Pattern:
    return Pattern(
        "count", lambda best: best.pays_off and suits(best), _misses, (Theme.MISSED_PAYOFF,)
    )


def _block(suits: Callable[[Plan], bool]) -> Pattern:
    return Pattern(
        "block",
        lambda best: _blocks(best) and not best.wilds and suits(best),
        _is_left_open,
        (Theme.HELPED_THEM,),
    )


def _hand(cards: range) -> Pattern:
    return Pattern(
        "hand",
        lambda best: best.stop is Stop.REFILL and len(best.start.hand) in cards and _misses(best),
        lambda plan: plan.stop is not Stop.REFILL,
        (Theme.HELD_BACK,),
    )


_SIDES = Pattern(
    "sides", _only_discards_in_order, _buries_needed, (Theme.POOR_DISCARD, Theme.LOST_GROUND)
)
_AMBUSH = Pattern(
    "ambush",
    lambda best: best.stop is Stop.DISCARD and len(best.plays) <= 1 and is_open(best.end),
    lambda plan: plan.pays_off,
    (Theme.TOO_HASTY, Theme.HELPED_THEM),
)
# Three for each idea, the easiest first.
PATTERNS = (
    _count(lambda best: len(best.plays) == 5 and _digs(best) and not best.wilds),
    _count(lambda best: len(best.plays) > 5 and _digs(best) and not _goes_round(best)),
    _count(lambda best: len(best.plays) > 5 and _goes_round(best)),
    _block(lambda best: not best.plays and not _was_open(best)),
    _block(lambda best: len(best.plays) == 1 and _was_open(best)),
    _block(lambda best: len(best.plays) > 2 and _was_open(best)),
    Pattern(
        "wilds",
        lambda best: best.pays_off and best.wilds == 1 and len(best.plays) == 3,
        lambda plan: not plan.wilds,
        (Theme.MISSED_PAYOFF,),
    ),
    Pattern(
        "wilds",
        lambda best: best.stop is Stop.DISCARD and not best.wilds,
        lambda plan: plan.wilds == 1 and len(plan.plays) > 2 and not plan.pays_off,
        (Theme.WASTED_WILD,),
    ),
    Pattern(
        "wilds",
        lambda best: _blocks(best) and _was_open(best) and best.wilds == 1,
        lambda plan: not plan.wilds,
        (Theme.HELPED_THEM,),
    ),
    _SIDES,
    _SIDES,
    _SIDES,
    _hand(range(2, 4)),
    _hand(range(3, 6)),
    _hand(range(4, 6)),
    _AMBUSH,
    _AMBUSH,
    _AMBUSH,
)


def find() -> dict[str, list[Drill]]:
    return _confirmed(_candidates())


def _candidates() -> dict[Pattern, list[_Find]]:
    finds: dict[Pattern, list[_Find]] = {pattern: [] for pattern in PATTERNS}
    for state in _positions():
        best = best_plan(view(state, 0))
        wanted = [each for each in finds if len(finds[each]) < _ENOUGH_FINDS and each.suits(best)]
        if wanted:
            analysis = TurnAnalysis(view(state, 0))
            for pattern in wanted:
                is_new_game = all(
                    each.state.deal_code != state.deal_code for each in finds[pattern]
                )
                if is_new_game and (found := _match(pattern, state, analysis)):
                    finds[pattern].append(found)
    return finds


def _confirmed(finds: dict[Pattern, list[_Find]]) -> dict[str, list[Drill]]:
    """By idea. Each comes from a game of its own."""
    drills: dict[str, list[Drill]] = {}
    games_used: set[str] = set()
    for pattern in PATTERNS:
        fresh = [each for each in finds[pattern] if each.state.deal_code not in games_used]
        game, drill = _first_confirmed(pattern, fresh)
        games_used.add(game)
        drills.setdefault(pattern.idea, []).append(drill)
    return drills


def _positions() -> Iterator[State]:
    """Simple ones at the start of a turn, with the mover in the first seat."""
    for number in range(_GAMES):
        steps = bot_game(f"course {number}", _LEVELS[number % len(_LEVELS)], PRESET)
        for decision in decisions(steps):
            state = steps[decision.at].state
            if _is_simple(state):
                players = (state.players[state.to_move], state.players[1 - state.to_move])
                yield replace(state, players=players, to_move=0)


def _is_simple(state: State) -> bool:
    deepest = max(len(stack) for player in state.players for stack in player.sides)
    piles = [len(player.payoff) for player in state.players]
    is_close = min(piles) > 1 and max(piles) - min(piles) <= 2
    return 1 < deepest <= _DEEPEST_SIDE_STACK and len(state.stock) >= _LEAST_STOCK and is_close


def _match(pattern: Pattern, state: State, analysis: TurnAnalysis) -> _Find | None:
    best = analysis.best
    if len(best.plays) > _LONGEST_ANSWER or pattern.breaks(best) or not pattern.suits(best):
        return None
    tempting = next(filter(pattern.breaks, analysis.survey.ranked()), None)
    if tempting is None:
        return None
    loss = analysis.loss(tempting)
    if loss.cards < _LEAST_CARDS or loss.size < _LEAST_GAIN:
        return None
    if Comparison(analysis, SETUP, tempting, played=True).theme not in pattern.themes:
        return None
    return _Find(state, best, tempting, loss)


def _first_confirmed(pattern: Pattern, finds: list[_Find]) -> tuple[str, Drill]:
    """A game's code and its drill. Those that master is surest of are tried first."""
    for each in sorted(finds, key=lambda each: -each.loss.size)[:_MOST_TRIED]:
        drill = _played_out(each)
        print(f"{pattern.idea}: {drill.gain:+.3f} ± {drill.error:.3f}, of {len(finds)}", flush=True)
        if drill.gain >= max(_LEAST_GAIN, _LEAST_ERRORS * drill.error):
            return each.state.deal_code, drill
    raise LookupError(f"Play-outs confirm no position for {pattern.idea!r}. Try more games.")


def _played_out(found: _Find) -> Drill:
    """To the end of the game, in enough pairs to show the gain that master expects."""
    seen = view(found.state, 0)
    plans = [found.best.moves(seen), found.tempting.moves(seen)]
    expected = max(found.loss.size, _LEAST_GAIN)
    pairs = min(max(round((2 / expected) ** 2), _FEWEST_PAIRS), _MOST_PAIRS)
    shares = play_outs(seen, plans, pairs, seed=0).shares
    gains = shares[:, 0] - shares[:, 1]
    answer, tempting = (list(map(format_action, moves)) for moves in plans)
    return Drill(
        position=format_position(found.state),
        answer=answer,
        tempting=tempting,
        gain=round(float(gains.mean()), 3),
        error=round(float(gains.std() / sqrt(pairs)), 4),
        pairs=pairs,
    )
