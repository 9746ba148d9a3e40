"""From a view to the search's integers, and from a plan back to moves."""

from collections.abc import Iterable

from spite_tui.bots.position import FROM_PAYOFF, FROM_SIDE, SIGHT, UNKNOWN, Position, Setting, Sides, one
from spite_tui.bots.search import DISCARD, Node
from spite_tui.rules.actions import Center, Move, Payoff, Side, Source
from spite_tui.rules.cards import QUEEN, Card, Pile
from spite_tui.rules.house_rules import STANDARD
from spite_tui.rules.view import PlayerView, View


def _counted(cards: Iterable[Card | None]) -> int:
    return sum(one(card.rank) for card in cards if card)


_ALL_CARDS = _counted(STANDARD.cards)


def read(view: View) -> tuple[Setting, Position]:
    """The position of the player to move, whose view this must be."""
    me, them, rules = view.mover, view.opponent, view.rules
    assert view.may_move and me.payoff_top and them.payoff_top
    face_up = (view.hand, (me.payoff_top, them.payoff_top), *view.center, *me.sides, *them.sides)
    setting = Setting(
        goal=me.payoff_top.rank,
        left=me.payoff_left,
        their_goal=them.payoff_top.rank,
        their_left=them.payoff_left,
        their_hand=them.hand_size,
        their_sides=_sides(them),
        center_left=UNKNOWN if view.heights_left is None else _center(view.heights_left),
        unseen=_ALL_CARDS - sum(map(_counted, face_up)),
        stacks=rules.center_stacks,
        king_starts=rules.king_starts,
        forced_aces=rules.forced_aces,
        fewer_wins=rules.stock_out == "fewer-wins",
    )
    return setting, Position(
        _counted(view.hand), _center(map(len, view.center)), _sides(me), view.stock + view.set_aside
    )


def as_moves(view: View, plan: list[Node]) -> list[Move]:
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
        if step.stop == DISCARD:
            moves.append(Move(source, Side(step.target)))
        else:
            center = heights.index(step.target)
            heights[center] = (step.target + 1) % QUEEN
            moves.append(Move(source, Center(center)))
    return moves


def _center(heights: Iterable[int]) -> int:
    return sum(height << 4 * index for index, height in enumerate(sorted(heights)))


def _sides(player: PlayerView) -> Sides:
    a, b, c, d = map(_stack, player.sides)
    return a, b, c, d


def _stack(pile: Pile) -> int:
    return sum(card.rank << 4 * level for level, card in enumerate(pile[::-1][:SIGHT]))
