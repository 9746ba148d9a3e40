"""Two plans, named by what sets them apart."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from spite_tui.bots.decoded.layout import Origin, Play
from spite_tui.bots.decoded.plan import Plan
from spite_tui.coach.explain.phrases import (
    PlayName,
    cards_named,
    discard_place,
    discarded,
    play_names,
)
from spite_tui.rules.view import View

_MOST_CONTRASTED = 3


class Contrast(NamedTuple):
    """A name for each of two plans, fit to be a sentence's subject."""

    better: str
    worse: str
    # For when the other has been named first: "Holding the 7 …; playing it blocks it".
    better_after: str
    worse_after: str

    @classmethod
    def of(cls, better: str, worse: str) -> "Contrast":
        """With names that serve in either place."""
        return cls(better, worse, better, worse)


class _Extra(NamedTuple):
    """A play that only one of the plans makes."""

    play: Play
    name: PlayName


class _Further(NamedTuple):
    """The cards that the longer of two plans plays besides, and what the other does with them."""

    cards: str  # "the King (as 5)"
    verb: str  # "holding"
    unplayed: str  # "holding the King"


def by_discards(view: View, better: Plan, worse: Plan, *, card_alone: bool = False) -> Contrast:
    """With `card_alone`, where the cards go is left out if they differ."""
    ours = discarded(view, better)
    theirs = discarded(view, worse)
    here = discard_place(view, better)
    there = discard_place(view, worse)
    whole = Contrast.of(f"putting the {ours} on {here}", f"putting the {theirs} on {there}")
    if ours == theirs:
        return whole._replace(
            better_after=f"putting it on {here}", worse_after=f"putting it on {there}"
        )
    if card_alone:
        return Contrast.of(f"discarding the {ours}", f"discarding the {theirs}")
    return whole


def by_plays(view: View, better: Plan, worse: Plan, better_name: str) -> Contrast | None:
    """None if they make the same plays, or differ in too many to name."""
    ours = _extras(view, better, worse)
    theirs = _extras(view, worse, better)
    if worse.pays_off and better.discard:
        verb = "going for" if len(theirs) > 1 else "playing"
        payoff_card = play_names(view, worse)[-1]
        return Contrast.of(better_name if better.plays else "waiting", f"{verb} {payoff_card}")
    if better.pays_off != worse.pays_off or not 0 < len(ours + theirs) <= _MOST_CONTRASTED:
        return None
    if ours and theirs:
        return _by_other_plays(ours, theirs)
    if ours:
        return _by_more_plays(view, ours, worse)
    return _by_fewer_plays(view, theirs, better)


def _by_other_plays(ours: list[_Extra], theirs: list[_Extra]) -> Contrast | None:
    both = ours + theirs
    if len(both) > 2 and any(extra.play.origin is Origin.PAYOFF for extra in ours):
        return None
    short = Contrast.of(f"playing {_named(ours)}", f"playing {_named(theirs)}")
    # One rank, played from two places or as two ranks, needs no more said.
    if len({extra.play.rank for extra in both}) == 1:
        return short
    return short._replace(
        better=f"{short.better} rather than {_named(theirs)}",
        worse=f"{short.worse} rather than {_named(ours)}",
    )


def _by_more_plays(view: View, extras: list[_Extra], worse: Plan) -> Contrast | None:
    """Where the better plan makes all the other's plays, and more."""
    further = _further(view, extras, worse)
    if further is None:
        return None
    cards, verb, unplayed = further
    it = _pronoun(extras)
    return Contrast(f"playing {cards}", unplayed, f"playing {it}", f"{verb} {it}")


def _by_fewer_plays(view: View, extras: list[_Extra], better: Plan) -> Contrast | None:
    """Where the worse plan makes all the other's plays, and more."""
    further = _further(view, extras, better)
    if further is None:
        return None
    cards, verb, unplayed = further
    playing = f"playing {cards}"
    if better.pays_off:
        playing += " first"
    elif better.plays and not cards.startswith("another"):
        playing += " too"
    elif verb == "discarding":
        playing += " to the center"
    it = _pronoun(extras)
    return Contrast(unplayed, playing, f"{verb} {it}", f"playing {it}")


def _further(view: View, extras: list[_Extra], shorter: Plan) -> _Further | None:
    """None if the cards cannot be told from those that both plans play."""
    shared = play_names(view, shorter)
    names = [extra.name for extra in extras]
    is_repeat = any(name in shared for name in names)
    if is_repeat and len(names) > 1:
        return None
    verb = _not_playing(extras, shorter)
    kept = names
    if verb == "holding":
        # A card that is held comes from nowhere and stands for nothing, so it needs no note.
        kept = [name._replace(notes=()) for name in names]
    if is_repeat:
        return _Further(f"another {names[0]}", verb, f"{verb} another {kept[0]}")
    return _Further(cards_named(names), verb, f"{verb} {cards_named(kept)}")


def _not_playing(extras: list[_Extra], shorter: Plan) -> str:
    """What the shorter plan does with the cards. It only "holds" those that stay in hand."""
    if any(extra.play.origin is Origin.SIDE for extra in extras):
        return "not playing"
    ranks = [extra.play.rank for extra in extras]
    if not shorter.discard or shorter.discard.rank not in ranks:
        return "holding"
    plainly_named = not extras[0].name.notes
    if len(extras) == 1 and plainly_named and shorter.discard.rank not in shorter.end.hand:
        return "discarding"
    return "not playing"


def _pronoun(extras: Sequence[_Extra]) -> str:
    return "it" if len(extras) == 1 else "them"


def _named(extras: Sequence[_Extra]) -> str:
    return cards_named([extra.name for extra in extras])


def _extras(view: View, plan: Plan, other: Plan) -> list[_Extra]:
    """The plays that the other plan does not make.

    Which side stack a card comes from counts only where nothing else differs.
    """
    if plan.layout == other.layout:
        return []
    key: Callable[[Play], Play] = _from_any_side
    if Counter(map(key, plan.plays)) == Counter(map(key, other.plays)):
        key = Play._make
    unmatched = Counter(map(key, other.plays))
    extras = []
    for play, name in zip(plan.plays, play_names(view, plan), strict=True):
        if unmatched[key(play)]:
            unmatched[key(play)] -= 1
        else:
            extras.append(_Extra(play, name))
    return extras


def _from_any_side(play: Play) -> Play:
    return play._replace(side=None)
