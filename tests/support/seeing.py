"""Finding cards on a screen's text, as a player's eye does."""

import re

from rich.cells import cell_len
from textual.geometry import Offset, Size

from spite_tui.rules.actions import Center, Payoff, Side
from spite_tui.rules.cards import RANK_LETTERS, needed
from spite_tui.rules.legality import centers_for
from spite_tui.ui.table.layout import table_layout
from spite_tui.words.cards import face

FACE = re.compile(r"(?:10|[2-9AJQKW])[♣♦♥♠★]")


def layout_of(lines, view):
    return table_layout(
        Size(cell_len(lines[-1]), len(lines)),
        len(view.players),
        view.rules.center_stacks,
        needs_notes=any("Lesson: " in line for line in lines),
        touch=any(" Menu " in line for line in lines[-3:]),
    )


def hand_on(lines, view):
    """The faces in the hand's part of the screen."""
    x, y, _, _ = layout_of(lines, view).near.hand[0]
    return set(FACE.findall(" ".join(line[x:] for line in lines[y - 1 : y + 1])))


def point_of(lines, view, place):
    layout = layout_of(lines, view)
    match place:
        case Center(index):
            return layout.centers[index].card.offset + Offset(3, 2)
        case Side(index):
            return layout.near.sides[index].offset + Offset(2, 1)
        case Payoff():
            return layout.near.payoff.offset + Offset(3, 2)
    slots = layout.near.hand
    slot = next(
        at for at in slots for y in (at.y, at.y - 1) if face(place) in lines[y][at.x : at.right]
    )
    return slot.offset + Offset(3, 2)


def point_at_text(lines, text):
    y = max(y for y, line in enumerate(lines) if text in line)
    return Offset(cell_len(lines[y][: lines[y].index(text)]), y)


def direct_keys(view, move):
    def key(rank):
        return (RANK_LETTERS.lower() + "w")[rank - 1]

    card = view.card_at(move.source)
    keys = [key(view.rules.rank_of(card))]
    if move.is_discard:
        return ["d", *keys, "zxcv"[move.target.index]]
    if isinstance(move.source, Payoff):
        keys = ["p"]
    elif isinstance(move.source, Side):
        keys = ["zxcv"[move.source.index]]
    needs = {needed(view.center[center.index]) for center in centers_for(view, card)}
    if len(needs) > 1:
        keys.append(key(needed(view.center[move.target.index])))
    return keys


def asks_first(view, move):
    if not move.is_discard:
        return False
    return view.rules.is_wild(move.source) or bool(centers_for(view, view.mover.payoff_top))
