"""The questions that a player can ask of the table, and their answers. None changes anything."""

from collections.abc import Callable

from spite_tui.play.client import Update
from spite_tui.play.seats import Setup
from spite_tui.words import rulebook, spoken_table
from spite_tui.words.cards import counted, listed
from spite_tui.words.commands import SIDE_COMMANDS
from spite_tui.words.log import deeds, turns
from spite_tui.words.names import printable
from spite_tui.words.news import result


def own_seat(update: Update) -> int:
    if update.view.seat is None:
        raise ValueError("line mode is for one seat")
    return update.view.seat


def other_seats(update: Update) -> list[int]:
    """In the order in which they follow the player."""
    seats = len(update.view.players)
    return [(own_seat(update) + step) % seats for step in range(1, seats)]


def _all_seats(update: Update) -> list[int]:
    return [own_seat(update), *other_seats(update)]


def turn(update: Update) -> list[str]:
    view = update.view
    if view.outcome:
        return [result(view.outcome, update.voice)]
    if update.over:
        return []
    return [f"{spoken_table.owner(view.to_move, update.voice)} turn."]


def house_rules(setup: Setup) -> list[str]:
    return [f"{rule}." for rule in rulebook.house_rules(setup.rules, len(setup.seats))]


def table(update: Update) -> list[str]:
    """From far to near, so that what matters most is heard last."""
    view = update.view
    lines = [spoken_table.stock(view)]
    for seat in (*other_seats(update), own_seat(update)):
        lines += _seat(update, seat)
    return [*lines, spoken_table.center(view), spoken_table.hand(view)]


def _seat(update: Update, seat: int) -> list[str]:
    lines = [spoken_table.payoff(update.view, seat, update.voice)]
    if not update.view.players[seat].resigned:
        lines.append(spoken_table.side_tops(update.view, seat, update.voice))
    return lines


def player(update: Update, seat: int) -> list[str]:
    view = update.view
    voice = update.voice
    payoff = spoken_table.payoff(view, seat, voice)
    if view.players[seat].resigned:
        return [payoff]
    holds = f"{voice.does(seat, 'hold')} {counted(view.players[seat].hand_size, 'card')}."
    return [payoff, *spoken_table.side_stacks(view, seat, voice), holds]


def score(update: Update) -> list[str]:
    match = update.match
    if match is None:
        return []
    voice = update.voice
    lines = [f"Match to {match.target}."]
    for seat in _all_seats(update):
        has = "have" if voice.is_you(seat) else "has"
        lines[0] += f" {voice.who(seat)} {has} {counted(match.points[seat], 'point')}."
    if match.winner is not None:
        lines.append(f"{voice.does(match.winner, 'win')} the match.")
    return lines


def absent(update: Update) -> list[str]:
    away = [
        seat
        for seat in other_seats(update)
        if seat in update.setup.people and seat not in update.present
    ]
    return [f"{update.voice.who(seat)} is not at the table." for seat in away]


def players(update: Update) -> list[str]:
    others = [update.voice.who(seat) for seat in other_seats(update)]
    opponents = f"You play {listed(others)}"
    if len(others) > 1:
        opponents += ", who follow you in that order"
    return [f"{opponents}.", *absent(update)]


def _log(update: Update, last: int = 0) -> list[str]:
    told = [
        f"Turn {turn.number}: {update.voice.who(turn.seat)} {deeds(turn, update.voice)}"
        for turn in turns(update.log)
    ]
    return told[-last:] or ["No moves yet."]


def _payoffs(update: Update) -> list[str]:
    return [spoken_table.payoff(update.view, seat, update.voice) for seat in _all_seats(update)]


def _moves(update: Update) -> list[str]:
    if update.may_move:
        return [spoken_table.playable(update.view)]
    return turn(update)


def _stacks(update: Update, seats: list[int]) -> list[str]:
    return [
        line for seat in seats for line in spoken_table.side_stacks(update.view, seat, update.voice)
    ]


def _rules(update: Update) -> list[str]:
    book = rulebook.rulebook(update.view.rules, len(update.view.players))
    return [paragraph for paragraphs in book.values() for paragraph in paragraphs]


def _look_at(update: Update, start: str) -> list[str]:
    names = update.setup.names
    seats = [seat for seat in other_seats(update) if names[seat].lower().startswith(start)]
    if not seats:
        return [f"No other player's name starts with {printable(start)}. {players(update)[0]}"]
    return [line for seat in seats for line in player(update, seat)]


_ANSWERS: dict[str, Callable[[Update], list[str]]] = {
    "table": lambda update: [*table(update), *turn(update)],
    "hand": lambda update: [spoken_table.hand(update.view)],
    "center": lambda update: [spoken_table.center(update.view)],
    "payoff": _payoffs,
    "sides": lambda update: _stacks(update, [own_seat(update)]),
    "stacks": lambda update: _stacks(update, _all_seats(update)),
    "others": lambda update: [line for seat in other_seats(update) for line in _seat(update, seat)],
    "stock": lambda update: [spoken_table.stock(update.view)],
    "moves": _moves,
    "last": lambda update: _log(update, len(update.view.players)),
    "log": _log,
    "score": lambda update: score(update) or ["This is a single game, not a match."],
    "who": lambda update: [*players(update), *turn(update)],
    "rules": _rules,
}
_ALIASES = {"centre": "center", "side": "sides", "look": "table", "turn": "who"}


def answer(words: tuple[str, ...], update: Update) -> list[str] | None:
    """None if the words are no question."""
    match words:
        case [word] if asked := _ANSWERS.get(_ALIASES.get(word, word)):
            return asked(update)
        case [word] if word in SIDE_COMMANDS:
            stack = SIDE_COMMANDS.index(word)
            return [spoken_table.side_stack(update.view, own_seat(update), stack, update.voice)]
        case ["look", "at", *name] | ["look", *name]:
            return _look_at(update, " ".join(name))
    return None
