"""From a view to integers, and between a plan's steps and moves."""

from collections.abc import Iterable
from functools import lru_cache

from spite_tui.bots.packed.moves import DISCARD, ROOT, Node, after_discard, after_play, root
from spite_tui.bots.packed.position import (
    FROM_PAYOFF,
    FROM_SIDE,
    NOBODY,
    SIGHT,
    UNKNOWN,
    Opponent,
    Position,
    Sides,
    TurnContext,
    one,
    per_two_packs,
)
from spite_tui.bots.packed.rules import PackedRules, copies_in_game, pack_rules
from spite_tui.rules.actions import Center, Move, Payoff, Side, Source
from spite_tui.rules.cards import ACE, JOKER, PACK, Card, Pile
from spite_tui.rules.house_rules import Rules
from spite_tui.rules.view import PlayerView, View

RankOfCard = dict[Card, int]


def read(view: View) -> tuple[TurnContext, Position]:
    """The position of the player to move, whose view this must be."""
    assert view.may_move and view.mover.payoff_top
    rules = view.rules
    packed, ranks = _codes(rules, len(view.players))
    opponents = [_opponent(ranks, player) for player in view.opponents]
    first, second, third, *_ = [*opponents, NOBODY, NOBODY]
    unseen = 0
    for rank, copies in unseen_copies(view).items():
        unseen += one(rank) * per_two_packs(copies, rules.packs)
    context = TurnContext(
        rules=packed,
        goal=ranks[view.mover.payoff_top],
        left=view.mover.payoff_left,
        opponents=(first, second, third),
        opponent_count=len(opponents),
        center_left=UNKNOWN if view.heights_left is None else _center(view.heights_left),
        unseen=unseen,
    )
    start = Position(
        hand=sum(one(ranks[card]) for card in view.hand),
        center=_center(map(len, view.center)),
        sides=_sides(ranks, view.mover),
        stock=view.stock + view.set_aside,
    )
    return context, start


def unseen_copies(view: View) -> dict[int, int]:
    """By rank, the cards that the view does not show."""
    rules, ranks = _codes(view.rules, len(view.players))
    copies = {rank: copies_in_game(rules, rank) for rank in range(ACE, rules.wild + 1)}
    piles = [view.hand, *view.center]
    for player in view.players:
        if player.payoff_top and not player.resigned:
            piles += [(player.payoff_top,), *player.sides]
    for pile in piles:
        for card in pile:
            copies[ranks[card]] -= 1
    # A position drawn by hand may show more of a rank than its packs hold.
    return {rank: max(unseen, 0) for rank, unseen in copies.items()}


def as_moves(view: View, plan: list[Node]) -> list[Move]:
    """The plan in the view's own cards and stacks."""
    rules = view.rules
    hand = list(view.hand)
    heights = [len(stack) for stack in view.center]
    moves = []
    for step in plan:
        source: Source
        if step.source == FROM_PAYOFF:
            source = Payoff()
        elif step.source >= FROM_SIDE:
            source = Side(step.source - FROM_SIDE)
        else:
            source = next(card for card in hand if rules.rank_of(card) == step.source)
            hand.remove(source)
        if step.kind == DISCARD:
            moves.append(Move(source, Side(step.target)))
        else:
            center = heights.index(step.target)
            heights[center] = (step.target + 1) % rules.stack_height
            moves.append(Move(source, Center(center)))
    return moves


def as_steps(view: View, moves: Iterable[Move]) -> list[Node]:
    """Legal moves as the steps of a plan."""
    context, start = read(view)
    heights = [len(stack) for stack in view.center]
    steps = [root(start)]
    for move in moves:
        source = _source(view.rules, move.source)
        index = move.target.index
        if move.is_discard:
            steps.append(after_discard(steps[-1], ROOT, source, index))
        else:
            steps.append(after_play(context, steps[-1], ROOT, source, heights[index]))
            heights[index] = (heights[index] + 1) % context.rules.top
    return steps[1:]


@lru_cache(maxsize=16)
def _codes(rules: Rules, seats: int) -> tuple[PackedRules, RankOfCard]:
    """Asking the rules about each card of a view would take longer than most searches."""
    return pack_rules(rules, seats), {card: rules.rank_of(card) for card in (*PACK, JOKER)}


def _source(rules: Rules, source: Source) -> int:
    match source:
        case Payoff():
            return FROM_PAYOFF
        case Side(index):
            return FROM_SIDE + index
        case _:
            return rules.rank_of(source)


def _center(heights: Iterable[int]) -> int:
    return sum(height << 4 * index for index, height in enumerate(sorted(heights)))


def _opponent(ranks: RankOfCard, player: PlayerView) -> Opponent:
    assert player.payoff_top
    return Opponent(
        goal=ranks[player.payoff_top],
        left=player.payoff_left,
        hand_size=player.hand_size,
        sides=_sides(ranks, player),
        side_cards=sum(map(len, player.sides)),
    )


def _sides(ranks: RankOfCard, player: PlayerView) -> Sides:
    a, b, c, d = (_stack(ranks, pile) for pile in player.sides)
    return a, b, c, d


def _stack(ranks: RankOfCard, pile: Pile) -> int:
    stack = 0
    for card in pile[-SIGHT:]:
        stack = stack << 4 | ranks[card]
    return stack
