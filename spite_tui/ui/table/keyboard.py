"""From keys to selections. A command of several keys is made whole or refused whole."""

from msgspec.structs import replace

from spite_tui.rules.actions import Payoff, Side
from spite_tui.ui.table.selection import Mistyped, NoSuchKey, Question, Selection, Tail
from spite_tui.words.commands import CARD_COMMANDS, SIDE_COMMANDS, Keys, rank_named

_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_AGREE = "y"
_REFUSE = "n"
_PILE_COMMANDS = (*SIDE_COMMANDS, "payoff")


def is_answer(selection: Selection, character: str) -> bool:
    """Whether the key answers a question that is up, whatever else it is bound to."""
    return selection.question == Question.ARE_YOU_SURE and character.lower() in (_AGREE, _REFUSE)


def named_key(selection: Selection, name: str) -> Selection:
    """An arrow, Enter, Space or Esc, or a command that was clicked."""
    if name in _ARROWS:
        return selection.arrow(*_ARROWS[name])
    if name in ("enter", "space"):
        return selection.enter()
    if name == "discard":
        return selection.discard_key()
    return selection.put_back()


def typed(selection: Selection, character: str, keys: Keys) -> Selection:
    """A letter or a digit. A 10 may be typed as two."""
    character = character.lower()
    follows_a_one = selection.after_one
    selection = replace(selection, after_one=False)
    if is_answer(selection, character):
        return selection.enter() if character == _AGREE else selection.put_back()
    if character == "1" and not follows_a_one:
        return replace(selection, after_one=True)
    command = keys.command(character)
    if follows_a_one and character.isdigit():
        character = f"1{character}"
        command = "ten" if character == "10" else None
    if swallowed := _as_tail(selection, character, command):
        return swallowed
    if command in CARD_COMMANDS:
        return selection.rank_key(rank_named(command, selection.view.rules))
    if command in _PILE_COMMANDS:
        return selection.pile_key(_pile(command))
    if command == "discard":
        return selection.discard_key()
    return replace(selection, complaint=NoSuchKey(character))


def slipped(selection: Selection, character: str, keys: Keys) -> Selection:
    """A key that did not count. If it is part of a command, the rest does not count either."""
    command = keys.command(character)
    if swallowed := _as_tail(selection, character.lower(), command):
        return swallowed
    if command == "discard":
        tail = Tail.RANK_AND_SIDE
    elif selection.question in (Question.WHICH_CARD, Question.WHICH_SIDE):
        tail = Tail.SIDE
    elif selection.stacks_differ and _names_a_wild_card(selection, command):
        tail = Tail.WILD_RANK
    else:
        return selection
    return replace(selection.put_back(), tail=tail, complaint=Mistyped.TOO_EARLY)


def _as_tail(selection: Selection, character: str, command: str | None) -> Selection | None:
    """The selection after a key that belongs to the refused command, whose complaint stays."""
    is_rank = command in CARD_COMMANDS or character == "0"
    is_side = command in SIDE_COMMANDS
    # If the table has changed since, the complaint has given way to the news.
    refused = replace(selection, complaint=selection.complaint or Mistyped.TOO_EARLY)
    match selection.tail:
        case Tail.RANK_AND_SIDE if is_rank:
            return replace(refused, tail=Tail.SIDE)
        case Tail.RANK_AND_SIDE | Tail.SIDE if is_side:
            return replace(refused, tail=Tail.AGREEMENT)
        case Tail.AGREEMENT if character == _AGREE:
            return replace(refused, tail=None)
        case Tail.WILD_RANK if is_rank:
            return replace(refused, tail=None)
    return None


def _pile(command: str) -> Payoff | Side:
    return Payoff() if command == "payoff" else Side(SIDE_COMMANDS.index(command))


def _names_a_wild_card(selection: Selection, command: str | None) -> bool:
    view = selection.view
    if command in CARD_COMMANDS:
        return rank_named(command, view.rules) == view.rules.wild_rank
    if command not in _PILE_COMMANDS or view.seat is None:
        return False
    player = view.players[view.seat]
    pile = _pile(command)
    if isinstance(pile, Payoff):
        return view.rules.is_wild(player.payoff_top)
    stack = player.sides[pile.index]
    return bool(stack) and view.rules.is_wild(stack[-1])
