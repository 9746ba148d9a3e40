"""What the message says about a selection, in terms of whatever the player is using."""

from enum import Enum

from spite_tui.rules.actions import Side
from spite_tui.rules.cards import QUEEN
from spite_tui.rules.legality import Refusal, Why, forced_card
from spite_tui.rules.view import View
from spite_tui.ui.table.hand import Slot
from spite_tui.ui.table.selection import Mistyped, NoSuchKey, NoSuchRank, Question, Selection
from spite_tui.words.cards import corner, index, listed, named, nth
from spite_tui.words.commands import SIDE_COMMANDS, Keys
from spite_tui.words.names import Voice
from spite_tui.words.refusals import not_in_hand, why_not


class Device(Enum):
    """What the player is using, with the word for pointing with it."""

    KEYS = "Pick"
    MOUSE = "Click"
    FINGER = "Tap"


def complaint(selection: Selection, keys: Keys, device: Device = Device.KEYS) -> str | None:
    """Why the last input was refused, and what to do instead."""
    match selection.complaint:
        case NoSuchRank(rank):
            # Whoever types q may want to leave.
            quitting = "Ctrl+Q quits." if rank == QUEEN else None
            return _sentences(not_in_hand(rank), _elsewhere(selection, rank, keys), quitting)
        case NoSuchKey(typed):
            return f"{typed!r} has no meaning here. Press {keys.of['help']} for the keys."
        case Mistyped.TOO_EARLY:
            return "That command began too early, so none of it was done."
        case Mistyped.RANK_FIRST:
            return "To discard, type the card's rank first, and then the side stack."
        case Refusal(why=Why.NO_STACK_NEEDS_IT) as refusal:
            return _sentences(why_not(refusal), _advice(selection, keys, device))
        case Refusal() as refusal:
            return why_not(refusal)
    return None


def _sentences(*sentences: str | None) -> str:
    return " ".join(filter(None, sentences))


def _advice(selection: Selection, keys: Keys, device: Device) -> str | None:
    """What can be done with a card that no center stack needs."""
    if selection.question:
        return prompt(selection, keys, device)
    if not isinstance(selection.cursor, Slot):
        return None
    if forced := forced_card(selection.view):
        return why_not(Refusal(Why.MUST_BE_PLAYED, forced))
    if device != Device.KEYS:
        return f"To discard it, {device.value.lower()} it and then a side stack."
    if selection.lifted:
        return "To discard it, choose a side stack with the arrows."
    return f"To discard, press {keys.of['discard']}, the rank, then a side stack."


def _elsewhere(selection: Selection, rank: int, keys: Keys) -> str | None:
    """The key for a card of that rank that lies on a pile, unless it was to be discarded."""
    if selection.tail:
        return None
    for origin in selection.origins:
        card = selection.card(origin)
        if card is None or selection.view.rules.rank_of(card) != rank:
            continue
        if isinstance(origin, Side):
            return f"Press {keys.of[SIDE_COMMANDS[origin.index]]} for your side {named(card)}."
        return f"Press {keys.of['payoff']} for your payoff {named(card)}."
    return None


def prompt(selection: Selection, keys: Keys, device: Device = Device.KEYS) -> str | None:
    """What the player is being asked."""
    if selection.after_one:
        return f"Type 0 for a 10. An Ace is {keys.of['ace']}."
    by_keys = device == Device.KEYS
    if selection.question == Question.WHICH_CARD:
        if forced := forced_card(selection.view):
            way_back = "Esc goes back." if by_keys else None
            return _sentences(why_not(Refusal(Why.MUST_BE_PLAYED, forced)), way_back)
        how = "Type its rank, or pick it." if by_keys else f"{device.value} it."
        return f"Discard which card? {how}"
    card = selection.lifted and selection.card(selection.lifted)
    if not card:
        return None
    name = named(card)
    match selection.question:
        case Question.WHICH_SIDE:
            which = f"which side stack: {keys.sides}" if by_keys else "which side stack"
            return f"Discard the {name} to {which}? That ends your turn."
        case Question.WILD_AS:
            ranks = [index(rank) for rank in sorted(selection.wild_ranks, reverse=True)]
            how = "Type the rank, or pick a stack." if by_keys else f"{device.value} a stack."
            return f"Play the {name} as {listed(ranks, 'or')}? {how}"
        case Question.ARE_YOU_SURE:
            return _sentences(selection.warning, f"Discard the {name} and end your turn?")
    return _where_to(selection, name)


def _where_to(selection: Selection, name: str) -> str:
    if not any(isinstance(target, Side) for target in selection.targets):
        return f"Play the {name} on which center stack?"
    if selection.centers(selection.cursor):
        return f"Play the {name} to the center, or discard it to a side stack to end your turn."
    return f"No center stack needs the {name}. Discard it to a side stack to end your turn."


def whole_stack(view: View, voice: Voice, seat: int, side: int) -> str:
    ranks = " ".join(corner(card) for card in reversed(view.players[seat].sides[side]))
    whose = voice.whose(seat)
    return f"{whose[0].upper()}{whose[1:]} {nth(side)} side stack, from the top: {ranks}"
