"""From a view to the search's integers, and from a plan back to moves."""

from collections.abc import Iterable

from spite_tui.bots.position import (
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
from spite_tui.bots.search import DISCARD, Node
from spite_tui.rules.actions import Center, Move, Payoff, Side, Source
from spite_tui.rules.cards import ACE, KING, QUEEN, Pile
from spite_tui.rules.view import PlayerView, View


def read(view: View) -> tuple[TurnContext, Position]:
    """The position of the player to move, whose view this must be."""
    me, rules = view.mover, view.rules
    assert view.may_move and me.payoff_top
    opponents = [_opponent(player) for player in view.opponents]
    first, second, third, *_ = *opponents, NOBODY, NOBODY
    context = TurnContext(
        goal=me.payoff_top.rank,
        left=me.payoff_left,
        opponents=(first, second, third),
        opponent_count=len(opponents),
        center_left=UNKNOWN if view.heights_left is None else _center(view.heights_left),
        unseen=_unseen(view),
        seats=len(view.players),
        payoff_size=rules.payoff_size,
        stacks=rules.center_stacks,
        packs=rules.packs,
        jokers=rules.jokers,
        king_starts=rules.king_starts,
        forced_aces=rules.forced_aces,
        fewer_wins=rules.stock_out == "fewer-wins",
    )
    hand = sum([one(card.rank) for card in view.hand])
    return context, Position(
        hand, _center(map(len, view.center)), _sides(me), view.stock + view.set_aside
    )


def as_moves(view: View, plan: list[Node]) -> list[Move]:
    """The plan in the view's own cards and stacks."""
    hand, heights = list(view.hand), [len(stack) for stack in view.center]
    moves = []
    for step in plan:
        source: Source
        if step.source == FROM_PAYOFF:
            source = Payoff()
        elif step.source >= FROM_SIDE:
            source = Side(step.source - FROM_SIDE)
        else:
            source = next(card for card in hand if card.rank == step.source)
            hand.remove(source)
        if step.kind == DISCARD:
            moves.append(Move(source, Side(step.target)))
        else:
            center = heights.index(step.target)
            heights[center] = (step.target + 1) % QUEEN
            moves.append(Move(source, Center(center)))
    return moves


def _center(heights: Iterable[int]) -> int:
    return sum(height << 4 * index for index, height in enumerate(sorted(heights)))


def _opponent(player: PlayerView) -> Opponent:
    assert player.payoff_top
    side_cards = sum(map(len, player.sides))
    return Opponent(
        player.payoff_top.rank, player.payoff_left, player.hand_size, _sides(player), side_cards
    )


def _sides(player: PlayerView) -> Sides:
    a, b, c, d = player.sides
    return _stack(a), _stack(b), _stack(c), _stack(d)


def _stack(pile: Pile) -> int:
    stack = 0
    for card in pile[-SIGHT:]:
        stack = stack << 4 | card.rank
    return stack


def _unseen(view: View) -> int:
    packs = view.rules.packs
    copies = [4 * packs] * (KING + 1)
    copies[KING] += 2 * packs * view.rules.jokers
    piles = [view.hand, *view.center]
    for player in view.players:
        if player.payoff_top and not player.resigned:
            piles += (player.payoff_top,), *player.sides
    for pile in piles:
        for card in pile:
            copies[card.rank] -= 1
    unseen = 0
    for rank in range(KING, ACE - 1, -1):
        unseen = unseen << 4 | per_two_packs(max(copies[rank], 0), packs)
    return unseen
