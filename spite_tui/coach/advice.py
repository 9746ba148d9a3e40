"""What a player is told in the middle of a turn, at any front end: a hint, or a warning."""

from collections.abc import Sequence
from functools import partial
from threading import Event
from typing import NamedTuple

from spite_tui.play.background import Errand, ErrandRefusedError, on_request
from spite_tui.play.client import Client, Objection, Obstacle, Problem, Update
from spite_tui.rules.actions import Move, Payoff
from spite_tui.rules.legality import centers_for
from spite_tui.rules.view import View
from spite_tui.words.cards import named

# The moves of a hint that are still to be made. The first is the one on offer.
HintLine = tuple[Move, ...]


class Hint(NamedTuple):
    line: HintLine
    reasons: str | None  # None for an exercise's answer, which is only shown


async def ask_for_hint(client: Client, update: Update) -> Hint | Problem:
    """Work out a hint for the turn on show, and have the table count it."""
    if not update.setup.hints_allowed:
        return Obstacle.NO_HINTS
    if update.brief and update.brief.answer:
        hint = Hint(tuple(update.brief.answer), reasons=None)
    else:
        try:
            hint = await on_request(Errand.HINT, partial(_coachs_hint, update))
        except ErrandRefusedError as refusal:
            return Objection(str(refusal))
    return client.note_hint(update.revision) or hint


def _coachs_hint(update: Update, cancel: Event) -> Hint:
    # The coach needs numpy, which would delay the first frame.
    from spite_tui.coach.hint import hint

    advice = hint(update.view, update.setup, cancel)
    return Hint(tuple(advice.moves), advice.text)


def rest_of_hint(line: HintLine, made: Move | None) -> HintLine:
    """What is on offer once the table has changed: nothing, unless the hint was followed."""
    return line[1:] if line[:1] == (made,) else ()


def discard_warning(view: View, move: Move, hint: Sequence[Move] = ()) -> str | None:
    """Why a move may be a slip, if it is a discard that the hint on offer did not propose."""
    card = view.card_at(move.source)
    if card is None or not move.is_discard:
        return None
    rules = view.rules
    if hint and hint[0].is_discard:
        proposed = view.card_at(hint[0].source)
        if proposed and rules.rank_of(proposed) == rules.rank_of(card):
            return None
    payoff = view.card_at(Payoff())
    if payoff and centers_for(view, payoff):
        return f"Your payoff {named(payoff)} can be played."
    if rules.is_wild(card):
        return f"A {named(card)} is wild."
    return None
