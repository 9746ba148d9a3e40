"""What the message line says about a selection, and about a change that was not made."""

from spite_tui.play.game import Obstacle
from spite_tui.rules.actions import Payoff, Side
from spite_tui.rules.cards import QUEEN
from spite_tui.rules.legality import Refusal, Why
from spite_tui.ui.hand import Slot
from spite_tui.ui.selection import NoSuchRank, Question, Selection
from spite_tui.words.cards import index, listed, spoken
from spite_tui.words.commands import SIDE_COMMANDS, Keys
from spite_tui.words.refusals import not_in_hand, why_not

MOVED_ELSEWHERE = "This game has moved on in another terminal, so that was not done. Here is the table as it stands."
OBSTACLES = {
    Obstacle.NOTHING_TO_UNDO: "There is no move to take back.",
    Obstacle.NOTHING_TO_REDO: "There is no move to redo.",
    Obstacle.GAME_OVER: "The game is over. Its replay lets you play on from any move.",
    Obstacle.BEHIND_CURTAIN: "Show your hand first.",
    Obstacle.CARD_REVEALED: "That move showed a new card, so it cannot be taken back.",
    Obstacle.HAND_SEEN: "The turn has passed, so that discard cannot be taken back.",
}


def complaint(selection: Selection, keys: Keys) -> str | None:
    match selection.complaint:
        case NoSuchRank(rank):
            quitting = " Ctrl+Q quits." if rank == QUEEN else ""
            return not_in_hand(rank) + _elsewhere(selection, rank, keys) + quitting
        case Refusal(Why.NO_STACK_NEEDS_IT) as refusal if selection.question:
            return f"{why_not(refusal)} {prompt(selection, keys)}"
        case Refusal(Why.NO_STACK_NEEDS_IT) as refusal if selection.lifted:
            return f"{why_not(refusal)} To discard it, choose a side stack with the arrows."
        case Refusal(Why.NO_STACK_NEEDS_IT) as refusal if isinstance(selection.cursor, Slot):
            return f"{why_not(refusal)} To discard, press {keys.of['discard']}, the rank, then a side stack."
        case Refusal() as refusal:
            return why_not(refusal)
    return None


def _elsewhere(selection: Selection, rank: int, keys: Keys) -> str:
    for origin in selection.origins:
        card = selection.card(origin)
        if card and card.rank == rank and not selection.question:
            key = keys.of[SIDE_COMMANDS[origin.index] if isinstance(origin, Side) else "payoff"]
            return f" Press {key} for your {'side' if isinstance(origin, Side) else 'payoff'} {spoken(rank)}."
    return ""


def prompt(selection: Selection, keys: Keys) -> str | None:
    if selection.question == Question.WHICH_CARD:
        return "Discard which card? Type its rank, or pick it."
    card = selection.lifted and selection.card(selection.lifted)
    if not card:
        return None
    name = spoken(card.rank)
    match selection.question:
        case Question.WHICH_SIDE:
            return f"Discard the {name} to which side stack: {keys.sides}? That ends your turn."
        case Question.KING_AS:
            ranks = listed([index(rank) for rank in sorted(selection.king_ranks, reverse=True)], "or")
            return f"Play the King as {ranks}? Type the rank, or pick a stack."
        case Question.ARE_YOU_SURE:
            return f"{_doubt(selection)}Discard the {name} and end your turn?"
    if not any(isinstance(target, Side) for target in selection.targets):
        return f"Play the {name} on which center stack?"
    if selection.centers(selection.cursor):
        return f"Play the {name} to the center, or discard it to a side stack and end your turn."
    return f"No center stack needs the {name}. Discard it to a side stack to end your turn."


def _doubt(selection: Selection) -> str:
    payoff = selection.card(Payoff())
    if payoff and selection.passes_up_payoff:
        return f"Your payoff {spoken(payoff.rank)} can be played. "
    return "A King is wild. " if selection.holds_king else ""
