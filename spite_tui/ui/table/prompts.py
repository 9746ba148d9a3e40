"""What the message says about a selection, in terms of the keys or of the mouse, whichever is in use."""

from spite_tui.rules.actions import Payoff, Side
from spite_tui.rules.cards import QUEEN
from spite_tui.rules.legality import Refusal, Why
from spite_tui.rules.view import View
from spite_tui.ui.table.hand import Slot
from spite_tui.ui.table.selection import NoSuchKey, NoSuchRank, Question, Selection, Slip
from spite_tui.words.cards import corner, index, listed, named, nth
from spite_tui.words.commands import SIDE_COMMANDS, Keys
from spite_tui.words.names import Voice
from spite_tui.words.refusals import not_in_hand, why_not


def complaint(selection: Selection, keys: Keys, *, by_mouse: bool = False) -> str | None:
    match selection.complaint:
        case NoSuchRank(rank):
            quitting = " Ctrl+Q quits." if rank == QUEEN else ""
            return not_in_hand(rank) + _elsewhere(selection, rank, keys) + quitting
        case NoSuchKey(typed):
            return f"{typed!r} has no meaning here. Press {keys.of['help']} for the keys."
        case Slip.TOO_EARLY:
            return "That command began too early, so none of it was done."
        case Slip.RANK_FIRST:
            return "To discard, type the card's rank first, and then the side stack."
        case Refusal() as refusal:
            return why_not(refusal) + (
                _advice(selection, keys, by_mouse) if refusal.why == Why.NO_STACK_NEEDS_IT else ""
            )
    return None


def _advice(selection: Selection, keys: Keys, by_mouse: bool) -> str:
    if selection.question:
        return f" {prompt(selection, keys, by_mouse=by_mouse)}"
    if not isinstance(selection.cursor, Slot):
        return ""
    if by_mouse:
        return " To discard it, click it and then a side stack."
    if selection.lifted:
        return " To discard it, choose a side stack with the arrows."
    return f" To discard, press {keys.of['discard']}, the rank, then a side stack."


def _elsewhere(selection: Selection, rank: int, keys: Keys) -> str:
    for origin in () if selection.tail else selection.origins:
        card = selection.card(origin)
        if card and selection.view.rules.rank_of(card) == rank:
            key = keys.of[SIDE_COMMANDS[origin.index] if isinstance(origin, Side) else "payoff"]
            return f" Press {key} for your {'side' if isinstance(origin, Side) else 'payoff'} {named(card)}."
    return ""


def prompt(selection: Selection, keys: Keys, *, by_mouse: bool = False) -> str | None:
    if selection.after_one:
        return f"Type 0 for a 10. An Ace is {keys.of['ace']}."
    if selection.question == Question.WHICH_CARD:
        return "Discard which card? " + ("Click it." if by_mouse else "Type its rank, or pick it.")
    card = selection.lifted and selection.card(selection.lifted)
    if not card:
        return None
    name = named(card)
    match selection.question:
        case Question.WHICH_SIDE:
            return f"Discard the {name} to which side stack{'' if by_mouse else f': {keys.sides}'}? That ends your turn."
        case Question.WILD_AS:
            ranks = listed(
                [index(rank) for rank in sorted(selection.wild_ranks, reverse=True)], "or"
            )
            return f"Play the {name} as {ranks}? " + (
                "Click a stack." if by_mouse else "Type the rank, or pick a stack."
            )
        case Question.ARE_YOU_SURE:
            return f"{_doubt(selection, name)}Discard the {name} and end your turn?"
    if not any(isinstance(target, Side) for target in selection.targets):
        return f"Play the {name} on which center stack?"
    if selection.centers(selection.cursor):
        return f"Play the {name} to the center, or discard it to a side stack to end your turn."
    return f"No center stack needs the {name}. Discard it to a side stack to end your turn."


def _doubt(selection: Selection, name: str) -> str:
    payoff = selection.card(Payoff())
    if payoff and selection.passes_up_payoff:
        return f"Your payoff {named(payoff)} can be played. "
    return f"A {name} is wild. " if selection.holds_wild else ""


def whole_stack(view: View, voice: Voice, seat: int, side: int) -> str:
    ranks = " ".join(corner(card) for card in reversed(view.players[seat].sides[side]))
    whose = voice.whose(seat)
    return f"{whose[0].upper()}{whose[1:]} {nth(side)} side stack, from the top: {ranks}"
