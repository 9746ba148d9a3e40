"""Typed words as a move: the table's keys, plain words, or the record's notation."""

import re
from contextlib import suppress
from typing import NamedTuple

from spite_tui import SpiteError
from spite_tui.rules.actions import Center, Move, Payoff, Side, Source
from spite_tui.rules.cards import JOKER, Card, needed
from spite_tui.rules.legality import SIDES, Refusal, Why, centers_for, forced_card, refusal
from spite_tui.rules.notation import NotationError, parse_card
from spite_tui.rules.view import View
from spite_tui.words.cards import a_rank, listed, spoken
from spite_tui.words.commands import CARD_COMMANDS, RANK_COMMANDS, SIDE_COMMANDS, Keys, rank_named
from spite_tui.words.refusals import not_in_hand, why_not

_SUITS = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}
_FILLERS = ("on", "onto", "to", "from", "the", "my")
_ANY_SIDE = re.compile(r"side\d")


class BadLineError(SpiteError):
    """A line that does nothing. The message says why."""


class Unfinished(NamedTuple):
    """The start of a move, and the question whose answer is the rest."""

    words: tuple[str, ...]
    question: str


class Typed(NamedTuple):
    move: Move  # a legal one
    in_notation: bool = False


def words_of(line: str) -> tuple[str, ...]:
    """In lower case, with "side 2" as one word."""
    spaced = " ".join(line.lower().split())
    joined = re.sub(r"\b(side|center)(?: stack)? (\d)\b", r"\1\2", spaced)
    return tuple(joined.split())


def starts_move(words: tuple[str, ...], keys: Keys) -> bool:
    """Whether they are meant as a move, legal or not. That needs no look at the table."""
    first, *rest = _spelled_out(words, keys)
    if first in ("discard", "play", "payoff", "joker", *CARD_COMMANDS):
        return True
    return bool(_ANY_SIDE.fullmatch(first) or (rest and _card(first)))


def read_move(words: tuple[str, ...], view: View, keys: Keys) -> Typed | Unfinished:
    """The move of the player whose view it is, and whose turn. Raises BadLineError."""
    match _spelled_out(words, keys):
        case ["discard"]:
            if forced := forced_card(view):
                raise BadLineError(why_not(Refusal(Why.MUST_BE_PLAYED, forced)))
            return Unfinished(words, "Discard which card?")
        case ["discard", card]:
            _legal(view, Move(_source(card, view, keys), SIDES[0]))
            return Unfinished(words, f"On which side stack? Type 1 to 4, or {keys.sides}.")
        case ["discard", card, _]:
            source = _source(card, view, keys)
            side = _side(_split(words, keys)[-1], keys)
            return Typed(_legal(view, Move(source, side)))
        case ["play"]:
            choices = f"its rank, {keys.of['payoff']}, or {keys.sides}"
            return Unfinished(words, f"Play which card? Type {choices}.")
        case ["play", card, *rest] | [card, *rest] if card != "discard":
            source = _source(card, view, keys)
            # A lone key after a card could be meant to play from that stack. Only `side2` discards.
            if rest == [words[-1]] and rest[0] in SIDE_COMMANDS:
                discard = Move(source, _side(rest[0], keys))
                return Typed(_legal(view, discard), in_notation=bool(_card(card)))
            return _play(words, source, rest, view=view, keys=keys)
    parts = f"{keys.of['discard']}, a card and a side stack"
    raise BadLineError(f"A discard is {parts}, such as {example_discard(keys)}.")


def example_discard(keys: Keys) -> str:
    return " ".join(keys.of[name] for name in ("discard", "nine", "side2"))


def _play(
    words: tuple[str, ...], source: Source, rest: list[str], view: View, keys: Keys
) -> Typed | Unfinished:
    takers = centers_for(view, view.card_at(source))
    by_need = {needed(view.center[center.index]): center for center in reversed(takers)}
    needs = listed([a_rank(need) for need in sorted(by_need)], "or")
    is_wild = view.rules.is_wild(view.card_at(source))
    match rest:
        case [] if len(by_need) > 1:
            return Unfinished(words, f"Play it as {needs}?")
        case []:
            target = next(iter(takers), Center(0))
        case [stack] if found := re.fullmatch(r"center([0-9])", stack):
            target = Center(int(found[1]) - 1)
        case ["as", rank] | [rank] if is_wild and (rank in RANK_COMMANDS or rank.isdecimal()):
            by_word = {RANK_COMMANDS[need - 1]: center for need, center in by_need.items()}
            if takers and rank not in by_word:
                raise BadLineError(f"It can only be played as {needs}.")
            target = by_word.get(rank, Center(0))
        case _:
            _legal(view, Move(source, next(iter(takers), Center(0))))
            raise BadLineError(f"Type one move a line. A discard is like {example_discard(keys)}.")
    return Typed(_legal(view, Move(source, target)))


def _legal(view: View, move: Move) -> Move:
    if refused := refusal(view, move):
        raise BadLineError(why_not(refused))
    return move


def _split(words: tuple[str, ...], keys: Keys) -> list[str]:
    """The words that matter. A discard may be typed without spaces, as at the table."""
    first, *rest = words
    parts = re.findall("10|.", first)
    commands = [_command(part, keys) for part in parts]
    if commands[0] == "discard" and len(parts) in (2, 3) and commands[1] in CARD_COMMANDS:
        return [*parts, *rest]
    return [first, *(word for word in rest if word not in _FILLERS)]


def _spelled_out(words: tuple[str, ...], keys: Keys) -> list[str]:
    """With the name of its command in place of each key."""
    return [_command(word, keys) for word in _split(words, keys)]


def _command(word: str, keys: Keys) -> str:
    if command := keys.command(word):
        return command
    if re.fullmatch("[2-9]|10", word):
        return RANK_COMMANDS[int(word) - 1]
    return word


def _card(word: str) -> Card | None:
    """In the record's notation."""
    if word != "joker":
        with suppress(NotationError):
            return parse_card(word)
    return None


def _source(word: str, view: View, keys: Keys) -> Source:
    if word == "payoff":
        return Payoff()
    if _ANY_SIDE.fullmatch(word):
        return _side(word, keys)
    if word in CARD_COMMANDS:
        rank = rank_named(word, view.rules)
        # A true King before a joker.
        for held in sorted(view.hand, key=JOKER.__eq__):
            if view.rules.rank_of(held) == rank:
                return held
        raise BadLineError(not_in_hand(rank))
    card = JOKER if word == "joker" else _card(word)
    if card is None:
        raise BadLineError("That is not a card. Type its rank, such as 7 or queen.")
    if card not in view.hand:
        name = "joker" if card == JOKER else f"{spoken(card.rank)} of {_SUITS[card.suit]}"
        raise BadLineError(f"You have no {name} in hand.")
    return card


def _side(word: str, keys: Keys) -> Side:
    for name in (keys.command(word), word, f"side{word}"):
        if name in SIDE_COMMANDS:
            return SIDES[SIDE_COMMANDS.index(name)]
    raise BadLineError(f"That is not a side stack. Type 1 to 4, or {keys.sides}.")
