"""A plan in a player's words."""

from collections.abc import Sequence
from itertools import groupby

from spite_tui.bots.decoded.layout import Layout, Origin, Play
from spite_tui.bots.decoded.plan import Plan
from spite_tui.coach.analysis.reach import reaches_payoff
from spite_tui.coach.explain.words import number
from spite_tui.rules.actions import Side
from spite_tui.rules.cards import Card
from spite_tui.rules.view import View
from spite_tui.words.cards import listed, named, nth, spoken

_FROM = {Origin.PAYOFF: "your payoff ", Origin.SIDE: "side ", Origin.HAND: ""}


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
        last = run.pop()
        if not run:
            last = f"play {last}"
    elif view.mover.payoff_top and reaches_payoff(plan):
        last = f"draw five and go on to your payoff {named(view.mover.payoff_top)}"
    else:
        last = "draw five"
    if not run:
        return f"{capitalised(last)}."
    if most and len(run) > most + 1:
        run[most:] = [f"{number(len(run) - most)} more"]
    return f"Play {cards_named(run)}, then {last}."


def first_step(view: View, plan: Plan) -> str:
    """For when there is no room for more."""
    if not plan.plays:
        return f"Discard the {discarded(view, plan)}."
    card = cards_named(play_names(view, plan)[:1])
    return f"Play {card} first." if len(plan.plays) > 1 else f"Play {card}."


def cards_named(names: Sequence[str]) -> str:
    """Such as "the 5" or "5, two 6s and side 7"."""
    if len(names) == 1:
        return names[0] if names[0].startswith("your") else f"the {names[0]}"
    parts = []
    for name, alike in groupby(names):
        copies = list(alike)
        if len(copies) > 1 and "(" not in name:
            parts.append(f"{number(len(copies))} {name}s")
        else:
            parts += copies
    return listed(parts)


def play_names(view: View, plan: Plan) -> list[str]:
    """Each play, with its source wherever the same rank could come from another."""
    names = []
    for (layout, play), card in zip(plan.steps(), _cards_moved(view, plan), strict=False):
        name = _FROM[play.origin] + named(card)
        if notes := _notes(layout, play):
            name += f" ({', '.join(notes)})"
        names.append(name)
    return names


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


def _notes(layout: Layout, play: Play) -> list[str]:
    notes = []
    if play.rank == layout.rules.wild_rank:
        notes.append(f"as {spoken(play.as_rank)}")
    alike = _stacks_topped_by(layout, play.rank)
    if play.side is not None and alike > 1:
        notes.append(f"{nth(play.side)} stack")
    if play.origin is Origin.HAND and alike:
        notes.append("from hand")
    return notes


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
