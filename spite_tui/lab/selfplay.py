"""Games of a bot against itself on bare ranks, turned into lessons for the network."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from spite_tui.bots.features import MOST_INPUTS, add_inputs, part_keys
from spite_tui.bots.judgement import Prospect, final_prospect, prospects, worth
from spite_tui.bots.network import Floats, Network
from spite_tui.bots.position import FROM_PAYOFF, FROM_SIDE, SIGHT, UNKNOWN, Position, Setting, Sides, held, one
from spite_tui.bots.search import DISCARD, PAYOFF, Bounds, Node, path, search
from spite_tui.bots.thumb import Habits, thumb_value
from spite_tui.bots.verdict import UNDECIDED, best_stop, final_share
from spite_tui.lab import forward  # noqa: F401  It teaches numba to run the network.
from spite_tui.lab.compiled import compiled
from spite_tui.rules.cards import ACE, HAND_SIZE, KING, QUEEN

# Plays the first games, until the network knows enough to play them itself.
TEACHER = Habits(blocking=1.0, thrift=1.0, tidiness=1.0, foresight=1.0, eagerness=0.0, carelessness=0.0)
DISCOUNT = 0.95
# The lambda of TD(lambda), for the lead and for the chance of winning.
TRACE_LEAD, TRACE_CHANCE = 0.6, 0.75
HOUSE_RULE_SHARE = 0.1
# Outside callers of the engine protocol may not say how the opponent left the center.
FORGETFUL_SHARE = 0.12
MOST_DECISIONS = 400

# Rows of the array of piles; each row's last column holds its length.
_STOCK, _PAYOFFS, _SIDES, _CENTERS, _PILES = 0, 1, 3, 11, 15
_LENGTH = 104

Piles = NDArray[np.int64]


class Lessons(NamedTuple):
    inputs: NDArray[np.int16]  # a row a stop: how many are on, then which
    targets: Floats  # a row a stop: lead, chance


class _Variant(NamedTuple):
    payoff_size: int
    stacks: int
    king_starts: bool
    forced_aces: bool
    fewer_wins: bool


class _Decision(NamedTuple):
    seat: int
    stop: int
    chosen: Prospect
    best: Prospect


@compiled
def play_games(net: Network, first_seed: int, games: int, by_thumb: bool) -> Lessons:
    room = games * MOST_DECISIONS
    lessons = Lessons(np.empty((room, MOST_INPUTS), np.int16), np.empty((room, 2), np.float32))
    rows = 0
    for seed in range(first_seed, first_seed + games):
        np.random.seed(seed)
        rows += _play_game(net, by_thumb, Lessons(lessons.inputs[rows:], lessons.targets[rows:]))
    return Lessons(lessons.inputs[:rows], lessons.targets[:rows])


@compiled
def _play_game(net: Network, by_thumb: bool, lessons: Lessons) -> int:
    variant = _pick_variant()
    forgetful = np.random.random() < FORGETFUL_SHARE
    piles, hands = _deal(variant.payoff_size), np.zeros(2, np.int64)
    seat = int(_top(piles, _PAYOFFS + 1) > _top(piles, _PAYOFFS))
    _draw(piles, hands, 0)
    _draw(piles, hands, 1)
    center_left = UNKNOWN
    decisions: list[_Decision] = []
    while True:
        setting, start = _look(piles, hands, seat, variant, center_left)
        tree = search(setting, start, Bounds(40, 99, 80))
        seen = prospects(net, setting, tree.stops)
        best = best_stop(setting, tree.stops, [worth(prospect) for prospect in seen])
        chosen = _explore(setting, tree.stops, seen, by_thumb)
        stop = tree.stops[chosen]
        _note_inputs(setting, stop, lessons.inputs[len(decisions)])
        decisions.append(_Decision(seat, stop.stop, seen[chosen], seen[chosen if by_thumb else best]))
        share = final_share(setting, stop)
        if share != UNDECIDED or len(decisions) == MOST_DECISIONS:
            _work_back(decisions, 0.5 if share == UNDECIDED else share, lessons.targets)
            return len(decisions)
        for step in path(tree, stop):
            _move(piles, hands, seat, step)
        if stop.stop == DISCARD:
            seat = 1 - seat
            center_left = UNKNOWN if forgetful else stop.position.center
        if stop.stop != PAYOFF:
            _draw(piles, hands, seat)


@compiled
def _explore(setting: Setting, stops: list[Node], seen: list[Prospect], by_thumb: bool) -> int:
    """Nearly the best stop, and now and then a poor one, so that mistakes get a fair price too."""
    noise = 0.3 if by_thumb else 1.5 if np.random.random() < 0.03 else 0.04
    values = []
    for index, stop in enumerate(stops):
        value = thumb_value(setting, stop, TEACHER) if by_thumb else worth(seen[index])
        values.append(value + noise * np.random.random())
    return best_stop(setting, stops, values)


@compiled
def _work_back(decisions: list[_Decision], last_share: float, targets: Floats) -> None:
    """TD(lambda) along each player's own stops. The cost of exploring is added back."""
    ahead = np.empty((2, 2))
    for seat in range(2):
        ahead[seat, 0], ahead[seat, 1] = final_prospect(last_share if seat == decisions[-1].seat else 1 - last_share)
    for row in range(len(decisions) - 1, -1, -1):
        seat, stop, chosen, best = decisions[row]
        if stop == DISCARD:
            ahead[seat, 0] *= DISCOUNT
        targets[row] = ahead[seat]
        paid = stop == PAYOFF
        ahead[seat, 0] = best.lead + TRACE_LEAD * (ahead[seat, 0] + paid - chosen.lead)
        ahead[seat, 1] = best.chance + TRACE_CHANCE * (ahead[seat, 1] - chosen.chance)
        ahead[1 - seat, 0] -= paid


@compiled
def _note_inputs(setting: Setting, stop: Node, row: Any) -> None:
    row[0] = 0
    for key in part_keys(setting, stop):
        add_inputs(setting, key, row)


@compiled
def _pick_variant() -> _Variant:
    if np.random.random() >= HOUSE_RULE_SHARE:
        return _Variant(20, 3, True, False, False)
    odd = np.random.random(4) < 0.4
    return _Variant(np.random.randint(5, 27), 4 if odd[0] else 3, not odd[1], odd[2], odd[3])


@compiled
def _deal(payoff_size: int) -> Piles:
    piles = np.zeros((_PILES, _LENGTH + 1), np.int64)
    while _top(piles, _PAYOFFS) == _top(piles, _PAYOFFS + 1):
        piles[:, _LENGTH] = 0
        for card in range(_LENGTH):
            _shuffle_in(piles, card % KING + 1)
        for card in range(2 * payoff_size):
            _push(piles, _PAYOFFS + card % 2, _pop(piles, _STOCK))
    return piles


@compiled
def _look(piles: Piles, hands: Piles, seat: int, variant: _Variant, center_left: int) -> tuple[Setting, Position]:
    other = 1 - seat
    unseen = hands[other]
    for pile in range(_SIDES):
        for at in range(piles[pile, _LENGTH] - (pile != _STOCK)):
            unseen += one(piles[pile, at])
    center = 0
    for height in range(QUEEN - 1, -1, -1):
        for pile in range(_CENTERS, _CENTERS + variant.stacks):
            if piles[pile, _LENGTH] == height:
                center = center << 4 | height
    setting = Setting(
        _top(piles, _PAYOFFS + seat),
        piles[_PAYOFFS + seat, _LENGTH],
        _top(piles, _PAYOFFS + other),
        piles[_PAYOFFS + other, _LENGTH],
        held(hands[other]),
        _sides(piles, other),
        center_left,
        unseen,
        variant.stacks,
        variant.king_starts,
        variant.forced_aces,
        variant.fewer_wins,
    )
    return setting, Position(hands[seat], center, _sides(piles, seat), piles[_STOCK, _LENGTH])


@compiled
def _sides(piles: Piles, seat: int) -> Sides:
    first = _SIDES + 4 * seat
    return _packed(piles, first), _packed(piles, first + 1), _packed(piles, first + 2), _packed(piles, first + 3)


@compiled
def _packed(piles: Piles, pile: int) -> int:
    stack = 0
    for at in range(max(piles[pile, _LENGTH] - SIGHT, 0), piles[pile, _LENGTH]):
        stack = stack << 4 | piles[pile, at]
    return stack


@compiled
def _move(piles: Piles, hands: Piles, seat: int, step: Node) -> None:
    rank = step.source
    if ACE <= rank <= KING:
        hands[seat] -= one(rank)
    else:
        rank = _pop(piles, _PAYOFFS + seat if rank == FROM_PAYOFF else _SIDES + 4 * seat + rank - FROM_SIDE)
    if step.stop == DISCARD:
        _push(piles, _SIDES + 4 * seat + step.target, rank)
        return
    pile = _CENTERS
    while piles[pile, _LENGTH] != step.target:
        pile += 1
    _push(piles, pile, rank)
    if piles[pile, _LENGTH] == QUEEN:
        for _ in range(QUEEN):
            _shuffle_in(piles, _pop(piles, pile))


@compiled
def _draw(piles: Piles, hands: Piles, seat: int) -> None:
    while held(hands[seat]) < HAND_SIZE:
        hands[seat] += one(_pop(piles, _STOCK))


@compiled
def _shuffle_in(piles: Piles, rank: int) -> None:
    at = np.random.randint(piles[_STOCK, _LENGTH] + 1)
    _push(piles, _STOCK, piles[_STOCK, at])
    piles[_STOCK, at] = rank


@compiled
def _top(piles: Piles, pile: int) -> int:
    return int(piles[pile, piles[pile, _LENGTH] - 1])


@compiled
def _push(piles: Piles, pile: int, rank: int) -> None:
    piles[pile, piles[pile, _LENGTH]] = rank
    piles[pile, _LENGTH] += 1


@compiled
def _pop(piles: Piles, pile: int) -> int:
    rank = _top(piles, pile)
    piles[pile, _LENGTH] -= 1
    return rank
