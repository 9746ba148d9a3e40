"""A plan in a player's words."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from spite_tui.bots.decoded.layout import Layout, Origin, Play
from spite_tui.bots.decoded.plan import Plan
from spite_tui.coach.analysis.reach import reaches_payoff
from spite_tui.coach.explain.words import number
from spite_tui.rules.actions import Side
from spite_tui.rules.cards import Card
from spite_tui.rules.view import View
from spite_tui.words.cards import listed, named, nth, spoken

_FROM = {Origin.PAYOFF: "your payoff ", Origin.SIDE: "side ", Origin.HAND: ""}


class PlayName(NamedTuple):
    """What a play is called: "side King (as a 5, 2nd stack)"."""

    origin: Origin
    card: str
    notes: tuple[str, ...] = ()

    def __str__(self) -> str:
        name = _FROM[self.origin] + self.card
        return f"{name} ({', '.join(self.notes)})" if self.notes else name


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def describe(view: View, plan: Plan, most: int | None = None) -> str:
    """The plan as advice. With `most`, it names about that many cards before its last step."""
    run = play_names(view, plan)
    if plan.discard:
        place = discard_place(view, plan)
        if most:
            place = place.replace("side ", "")
        last = f"put the {discarded(view, plan)} on {place}"
    elif plan.pays_off:
        last = str(run.pop())
        if not run:
            last = f"play {last}"
    elif view.mover.payoff_top and reaches_payoff(plan):
        last = f"draw five and go on to your payoff {named(view.mover.payoff_top)}"
    else:
        last = "draw five"
    if not run:
        return f"{capitalised(last)}."
    if most and len(run) > most + 1:
        cards = listed([*_in_turn(run[:most]), f"{number(len(run) - most)} more"])
    else:
        cards = cards_named(run)
    return f"Play {cards}, then {last}."


def first_step(view: View, plan: Plan) -> str:
    """For when there is no room for more."""
    if not plan.plays:
        return f"Discard the {discarded(view, plan)}."
    card = cards_named(play_names(view, plan)[:1])
    return f"Play {card} first." if len(plan.plays) > 1 else f"Play {card}."


def cards_named(names: Sequence[PlayName]) -> str:
    """Such as "the 5" or "5, two 6s and side 7"."""
    if len(names) > 1:
        return listed(_in_turn(names))
    return str(names[0]) if names[0].origin is Origin.PAYOFF else f"the {names[0]}"


def _in_turn(names: Sequence[PlayName]) -> list[str]:
    """The items of a list of plays. In "side 8, the 9", "the" says that the 9 is no side card."""
    parts = []
    follows_side = False
    for name, alike in groupby(names):
        copies = len(list(alike))
        if copies > 1 and not name.notes:
            parts.append(f"{number(copies)} {name}s")
        elif follows_side and name.origin is Origin.HAND:
            parts += [f"the {name}"] * copies
        else:
            parts += [str(name)] * copies
        follows_side = name.origin is Origin.SIDE
    return parts


def play_names(view: View, plan: Plan) -> list[PlayName]:
    """Each play, with its source wherever the same rank could come from another."""
    return [
        PlayName(play.origin, named(card), _notes(layout, play))
        for (layout, play), card in zip(plan.steps(), _cards_moved(view, plan), strict=False)
    ]


def discarded(view: View, plan: Plan) -> str:
    return named(_cards_moved(view, plan)[-1])


def discard_place(view: View, plan: Plan) -> str:
    assert plan.discard
    if plan.covered is None:
        return "an empty side stack"
    side = plan.discard.side
    played = sum(play.side == side for play in plan.plays)
    place = f"your {named(view.mover.sides[side][-1 - played])}"
    if _stacks_topped_by(plan.layout, plan.covered) > 1:
        place += f" ({nth(side)} stack)"
    return place


def _notes(layout: Layout, play: Play) -> tuple[str, ...]:
    notes = []
    if play.rank == layout.rules.wild_rank:
        notes.append(f"as {spoken(play.as_rank)}")
    alike = _stacks_topped_by(layout, play.rank)
    if play.side is not None and alike > 1:
        notes.append(f"{nth(play.side)} stack")
    if play.origin is Origin.HAND and alike:
        notes.append("from hand")
    return tuple(notes)


def _stacks_topped_by(layout: Layout, rank: int) -> int:
    """How many differing side stacks have that rank on top."""
    return len({stack for stack in layout.sides if stack[:1] == (rank,)})


def _cards_moved(view: View, plan: Plan) -> list[Card]:
    """The very cards, the discard included, so that a joker is called one."""
    sides = [list(stack) for stack in view.mover.sides]
    cards = []
    for move in plan.moves(view):
        if isinstance(move.source, Side):
            cards.append(sides[move.source.index].pop())
        elif card := view.card_at(move.source):
            cards.append(card)
    return cards
