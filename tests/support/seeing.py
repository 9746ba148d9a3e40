"""Finding cards on a screen's text, as a player's eye does."""

import re

from textual.geometry import Offset, Size

from spite_tui.rules.actions import Center, Payoff, Side
from spite_tui.rules.cards import KING, RANK_LETTERS, needed
from spite_tui.rules.legality import centers_for
from spite_tui.ui.layout import table_layout
from spite_tui.words.cards import face

FACE = re.compile(r"(?:10|[2-9AJQK])[♣♦♥♠]")


def layout_of(lines, view):
    return table_layout(Size(len(lines[-1]), len(lines)), view.rules.center_stacks)


def hand_on(lines, view):
    """The faces in the hand's part of the screen."""
    _, y, _, height = layout_of(lines, view).hand
    return set(FACE.findall("".join(lines[y : y + height])))


def point_of(lines, view, place):
    layout = layout_of(lines, view)
    match place:
        case Center(index):
            return layout.centers[index].offset + Offset(5, 2)
        case Side(index):
            return layout.near.sides[index].offset + Offset(4, 0)
        case Payoff():
            return layout.near.payoff.offset + Offset(2, 2)
    y = layout.hand.y + 2
    return Offset(lines[y].index(face(place)), y)


def point_at_text(lines, text):
    y = max(y for y, line in enumerate(lines) if text in line)
    return Offset(lines[y].index(text), y)


def direct_keys(view, move):
    def key(rank):
        return RANK_LETTERS[rank - 1].lower()

    source, card = move.source, view.card_at(move.source)
    if move.is_discard:
        return ["d", key(card.rank), "zxcv"[move.target.index]]
    first = "p" if isinstance(source, Payoff) else "zxcv"[source.index] if isinstance(source, Side) else key(card.rank)
    needs = {needed(view.center[center.index]) for center in centers_for(view, card)}
    return [first, key(needed(view.center[move.target.index]))] if card.rank == KING and len(needs) > 1 else [first]


def asks_first(view, move):
    return move.is_discard and (move.source.rank == KING or bool(centers_for(view, view.mover.payoff_top)))
