"""Plans in a player's words: one in full, or two by what sets them apart."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from spite_tui.bots.position import FROM_PAYOFF, FROM_SIDE, count
from spite_tui.bots.reading import read
from spite_tui.coach.analysis.plans import Plan, Play
from spite_tui.coach.analysis.reach import reaches_payoff
from spite_tui.rules.actions import Side
from spite_tui.rules.cards import KING, Card
from spite_tui.rules.view import View
from spite_tui.words.cards import listed, named, nth, spoken

_MOST_CONTRASTED = 3
_WORDS = "no one two three four five six seven eight nine ten eleven twelve"
_NUMBERS = dict(enumerate(_WORDS.split())) | {19: "nineteen", 20: "twenty", 50: "fifty"}
FRACTIONS = (
    *((1, 50), (1, 20), (1, 10), (1, 7), (1, 5), (1, 4), (1, 3), (2, 5)),
    *((1, 2), (3, 5), (2, 3), (3, 4), (9, 10), (19, 20)),
)


def number(figure: float) -> str:
    """In letters, since figures are ranks."""
    return _NUMBERS.get(int(figure), str(int(figure)))


def times_in(chance: float) -> str:
    """The nearest of the odds that people say."""
    times, out_of = min(FRACTIONS, key=lambda pair: abs(pair[0] / pair[1] - chance))
    return (
        "half the time"
        if out_of == 2
        else f"{number(times)} time{'s' * (times > 1)} in {number(out_of)}"
    )


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


class Contrast(NamedTuple):
    """A name for each of two plans, fit to be a sentence's subject."""

    better: str
    worse: str
    # For when the other has been named first: "Playing the 7 …; holding it, …".
    better_after: str
    worse_after: str


def describe(view: View, plan: Plan, most: int | None = None) -> str:
    """The plan as advice. With `most`, it is brief, and names about that many cards before its last step."""
    names = _names(view, plan)
    run = names[: len(names) - plan.pays_off]
    if most and len(run) > most + 1:
        run[most:] = [f"{number(len(run) - most)} more"]
    if plan.discard:
        place = _place(view, plan)
        last = (
            f"put the {_discarded(view, plan)} on {place.replace('side ', '') if most else place}"
        )
    elif plan.pays_off:
        last = f"{'' if run else 'play '}{names[-1]}"
    elif (top := view.mover.payoff_top) and reaches_payoff(read(view)[0], plan):
        last = f"draw five and go on to your payoff {named(top)}"
    else:
        last = "draw five"
    return f"Play {_cards(run)}, then {last}." if run else f"{capitalised(last)}."


def first_step(view: View, plan: Plan) -> str:
    """For when there is no room for more."""
    if not plan.plays:
        return f"Discard the {_discarded(view, plan)}."
    return f"Play {_cards(_names(view, plan)[:1])}{' first' * (len(plan.plays) > 1)}."


def by_discards(view: View, better: Plan, worse: Plan, *, card_alone: bool = False) -> Contrast:
    """With `card_alone`, where the cards go is left out if they differ."""
    ours, theirs = _discarded(view, better), _discarded(view, worse)
    here, there = _place(view, better), _place(view, worse)
    whole = f"putting the {ours} on {here}", f"putting the {theirs} on {there}"
    if ours == theirs:
        return Contrast(*whole, f"putting it on {here}", f"putting it on {there}")
    return Contrast(
        *([f"discarding the {ours}", f"discarding the {theirs}"] if card_alone else whole) * 2
    )


def by_plays(view: View, better: Plan, worse: Plan, better_name: str) -> Contrast | None:
    """None if they make the same plays, or differ in too many to name."""
    ours, theirs = _extra(view, better, worse), _extra(view, worse, better)
    if worse.pays_off and not better.pays_off:
        going = f"{'going for' if len(theirs) > 1 else 'playing'} {theirs[-1]}"
        return (
            Contrast(*[better_name if better.plays else "waiting", going] * 2)
            if better.discard
            else None
        )
    if better.pays_off != worse.pays_off or not 0 < len(ours + theirs) <= _MOST_CONTRASTED:
        return None
    if ours and theirs:
        if len(ours + theirs) > 2 and any(name.startswith("your") for name in ours):
            return None
        this, that = f"playing {_cards(ours)}", f"playing {_cards(theirs)}"
        # One rank, played from two places or as two ranks, needs no more said.
        if len({name.split(" (")[0].split()[-1] for name in ours + theirs}) == 1:
            return Contrast(this, that, this, that)
        return Contrast(
            f"{this} rather than {_cards(theirs)}", f"{that} rather than {_cards(ours)}", this, that
        )
    extra, shorter = (ours, worse) if ours else (theirs, better)
    cards, it = _cards(extra), "it" if len(extra) == 1 else "them"
    if set(extra) & set(_names(view, shorter)):
        if len(extra) > 1:
            return None
        cards = f"another {extra[0]}"
    # "Holding" would be wrong for a card that the shorter plan discards, or leaves on a side stack.
    verb = (
        "not playing"
        if _discards_one(shorter, extra) or any("side" in name for name in extra)
        else "holding"
    )
    if shorter.discard and extra == [_discarded(view, shorter)] and not _keeps_another(shorter):
        verb = "discarding"
    if ours:
        return Contrast(f"playing {cards}", f"{verb} {cards}", f"playing {it}", f"{verb} {it}")
    also = " too" * (bool(better.plays) and not cards.startswith("another"))
    when = " first" if better.pays_off else also or " instead" * (verb == "discarding")
    return Contrast(f"{verb} {cards}", f"playing {cards}{when}", f"{verb} {it}", f"playing {it}")


def _keeps_another(plan: Plan) -> bool:
    return bool(plan.discard and count(plan.leaf.position.hand, plan.discard.rank))


def _discards_one(plan: Plan, names: Sequence[str]) -> bool:
    return bool(
        plan.discard and any(name.split()[0] == spoken(plan.discard.rank) for name in names)
    )


def _cards(names: Sequence[str]) -> str:
    if len(names) == 1:
        return names[0] if names[0].startswith("your") else f"the {names[0]}"
    runs = ((name, len(list(alike))) for name, alike in groupby(names))
    return listed(
        [
            part
            for name, n in runs
            for part in ([f"{number(n)} {name}s"] if n > 1 and "(" not in name else [name] * n)
        ]
    )


def _extra(view: View, plan: Plan, other: Plan) -> list[str]:
    """The plan's cards that the other does not play. Where they play the same cards, those that it plays otherwise."""

    def by_card(play: Play) -> object:
        return min(play.source, FROM_SIDE), play.rank, play.as_rank

    for key in (by_card, lambda play: play[:3]):
        ours, theirs = Counter(map(key, plan.plays)), Counter(map(key, other.plays))
        if ours != theirs:
            break
    if plan.position == other.position:
        return []
    extra = []
    for play, name in zip(plan.plays, _names(view, plan), strict=True):
        theirs[key(play)] -= 1
        extra += [name] * (theirs[key(play)] < 0)
    return extra


def _played_cards(view: View, plan: Plan) -> list[Card]:
    """The very cards, the discard included, so that a joker is called one."""
    sides = [list(stack) for stack in view.mover.sides]
    sources = (move.source for move in plan.moves(view))
    cards = (
        sides[source.index].pop() if isinstance(source, Side) else view.card_at(source)
        for source in sources
    )
    return list(filter(None, cards))


def _names(view: View, plan: Plan) -> list[str]:
    """Each play, with its source wherever the same rank could come from another."""
    names = []
    for play, card in zip(plan.plays, _played_cards(view, plan), strict=False):
        alike = {stack for stack in play.before.sides if stack & 15 == play.rank}
        notes = [f"as {spoken(play.as_rank)}"] * (play.rank == KING)
        place = (
            "your payoff "
            if play.source == FROM_PAYOFF
            else "side "
            if play.source >= FROM_SIDE
            else ""
        )
        if play.source >= FROM_SIDE and len(alike) > 1:
            notes.append(f"{nth(play.source - FROM_SIDE)} stack")
        elif alike and not place:
            notes.append("from hand")
        names.append(place + named(card) + f" ({', '.join(notes)})" * bool(notes))
    return names


def _discarded(view: View, plan: Plan) -> str:
    return named(_played_cards(view, plan)[-1])


def _place(view: View, plan: Plan) -> str:
    assert plan.discard
    side, stacks = plan.discard.side, plan.position.sides
    if not plan.covered:
        return "an empty side stack"
    played = sum(play.source == FROM_SIDE + side for play in plan.plays)
    twins = len({stack for stack in stacks if stack & 15 == plan.covered}) > 1
    return f"your {named(view.mover.sides[side][-1 - played])}{f' ({nth(side)} stack)' * twins}"
