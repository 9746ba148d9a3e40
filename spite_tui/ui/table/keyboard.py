"""From keys to selections. A command of several keys is made whole or refused whole."""

from dataclasses import replace

from spite_tui.rules.actions import Payoff, Side
from spite_tui.rules.cards import KING
from spite_tui.ui.table.selection import NoSuchKey, Question, Selection, Slip, Tail
from spite_tui.words.commands import RANK_COMMANDS, SIDE_COMMANDS, Keys

_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_AGREE, _REFUSE = "y", "n"


def is_answer(selection: Selection, character: str) -> bool:
    """Whether the key answers a question that is up, whatever command it is otherwise bound to."""
    return selection.question == Question.ARE_YOU_SURE and character.lower() in (_AGREE, _REFUSE)


def named_key(selection: Selection, name: str) -> Selection:
    """An arrow, Enter, Space or Esc, or a command that was clicked."""
    if name in _ARROWS:
        return selection.arrow(*_ARROWS[name])
    if name in ("enter", "space"):
        return selection.enter()
    return selection.discard_key() if name == "discard" else selection.put_back()


def typed(selection: Selection, character: str, keys: Keys) -> Selection:
    character, after_one = character.lower(), selection.after_one
    selection = replace(selection, after_one=False)
    if is_answer(selection, character):
        return selection.enter() if character == _AGREE else selection.put_back()
    if character == "1" and not after_one:
        return replace(selection, after_one=True)
    command = keys.command(character)
    if after_one and character.isdigit():
        command, character = "ten" if character == "0" else None, f"1{character}"
    if swallowed := _as_tail(selection, character, command):
        return swallowed
    if command in RANK_COMMANDS:
        return selection.rank_key(RANK_COMMANDS.index(command) + 1)
    if command in (*SIDE_COMMANDS, "payoff"):
        return selection.pile_key(_pile(command))
    return (
        selection.discard_key()
        if command == "discard"
        else replace(selection, complaint=NoSuchKey(character))
    )


def slipped(selection: Selection, character: str, keys: Keys) -> Selection:
    """A key that did not count. If it began a command, or goes on with one, the rest does not count either."""
    command = keys.command(character)
    if selection.tail and (swallowed := _as_tail(selection, character.lower(), command)):
        return swallowed
    if command == "discard" or selection.question in (Question.WHICH_CARD, Question.WHICH_SIDE):
        tail = Tail.RANK_AND_SIDE if command == "discard" else Tail.SIDE
        return replace(selection.put_back(), tail=tail, complaint=Slip.TOO_EARLY)
    if selection.stacks_differ and _names_a_king(selection, command):
        return replace(selection.put_back(), tail=Tail.KINGS_RANK, complaint=Slip.TOO_EARLY)
    return selection


def _as_tail(selection: Selection, character: str, command: str | None) -> Selection | None:
    """The selection after a key that belongs to the refused command, which keeps its complaint."""
    is_rank, is_side = command in RANK_COMMANDS or character == "0", command in SIDE_COMMANDS
    match selection.tail:
        case Tail.RANK_AND_SIDE if is_rank:
            return replace(selection, tail=Tail.SIDE)
        case Tail.RANK_AND_SIDE | Tail.SIDE if is_side:
            return replace(selection, tail=Tail.AGREEMENT)
        case Tail.AGREEMENT if character == _AGREE:
            return replace(selection, tail=None)
        case Tail.KINGS_RANK if is_rank:
            return replace(selection, tail=None)
    return None


def _pile(command: str) -> Payoff | Side:
    return Payoff() if command == "payoff" else Side(SIDE_COMMANDS.index(command))


def _names_a_king(selection: Selection, command: str | None) -> bool:
    if command not in (*SIDE_COMMANDS, "payoff") or selection.view.seat is None:
        return command == "king"
    player, pile = selection.view.players[selection.view.seat], _pile(command)
    cards = player.sides[pile.index][-1:] if isinstance(pile, Side) else (player.payoff_top,)
    return any(card is not None and card.rank == KING for card in cards)
