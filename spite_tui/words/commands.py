"""The one table of commands, behind key bindings, labels, help, settings and the docs' key list."""

from collections.abc import Mapping
from functools import cached_property
from string import punctuation
from typing import NamedTuple

from msgspec import Struct, field

from spite_tui.rules.cards import RANK_LETTERS
from spite_tui.rules.house_rules import Rules
from spite_tui.words.cards import a_rank

RANK_COMMANDS = (
    *("ace", "two", "three", "four", "five", "six", "seven"),
    *("eight", "nine", "ten", "jack", "queen", "king"),
)
# Those that name a card in hand.
CARD_COMMANDS = (*RANK_COMMANDS, "wild")
SIDE_COMMANDS = ("side1", "side2", "side3", "side4")
# Typed one after the other, these are a 10.
RESERVED = "10"
# The first of these that is free lifts the curtain. No menu leads to a table by one of them.
_CURTAIN_KEYS = "gie" + punctuation
# The first of these that is free plays a wild card, unless the player has chosen another.
_WILD_KEYS = "w*" + punctuation
# In Cyrillic, Greek, Hebrew and Arabic.
_ON_THE_G_KEY = tuple("пγעل")


class Command(NamedTuple):
    key: str
    does: str


COMMANDS = {
    **{
        name: Command(key, f"Play from or discard to side stack {number}")
        for number, (name, key) in enumerate(zip(SIDE_COMMANDS, "zxcv", strict=True), 1)
    },
    "wild": Command(_WILD_KEYS[0], "Play a wild card from your hand"),
    "payoff": Command("p", "Play your payoff card"),
    "discard": Command("d", "Discard: then a rank, then a side stack"),
    "undo": Command("u", "Take a move back"),
    "redo": Command("r", "Make it again"),
    "hint": Command("h", "Ask the coach; Enter makes the move"),
    "log": Command("l", "Show every move so far"),
    "stacks": Command("s", "Show every stack in full"),
    "menu": Command("m", "Open the menu, with Resign"),
    "help": Command("?", "Show the keys and the rules"),
    **{
        name: Command(letter.lower(), f"Play {a_rank(rank)} from your hand")
        for rank, (name, letter) in enumerate(zip(RANK_COMMANDS, RANK_LETTERS, strict=True), 1)
    },
}

# No card is played in a replay, so its keys are fixed.
REPLAY_COMMANDS = {
    "review": Command("v", "Review the game"),
    "mistake": Command("n", "Go to the next mistake"),
    "better": Command("b", "At a mistake, step through the better plan"),
    "retry": Command("t", "At a mistake, try it again"),
    "play": Command("p", "Play on from here, as practice"),
    "flip": Command("f", "Flip the table"),
    **{name: COMMANDS[name] for name in ("log", "stacks", "help")},
}
REPLAY_GUIDE: list[tuple[str, str]] = [
    ("Left, Right", "One move back or on; the wheel does it too"),
    ("Up, Down", "One turn back or on"),
    ("Home, End", "The deal, the end"),
    *REPLAY_COMMANDS.values(),
]
EXHIBITION_COMMANDS = {
    "replay": Command("r", "When the game is over, replay it"),
    "review": Command("v", "When the game is over, review it"),
    **{name: REPLAY_COMMANDS[name] for name in ("flip", "log", "stacks", "help")},
    "quit": Command("q", "Quit"),
}
EXHIBITION_GUIDE: list[tuple[str, str]] = [
    ("Space, p", "Pause, or play on"),
    ("Right, Enter", "One move; the wheel does it too"),
    ("Down", "The rest of a turn"),
    *EXHIBITION_COMMANDS.values(),
]


def rank_named(command: str, rules: Rules) -> int:
    """The rank that one of CARD_COMMANDS asks for, as `Rules.rank_of` gives it."""
    if command == "wild":
        return rules.wild_rank
    return RANK_COMMANDS.index(command) + 1


class BadKeyError(ValueError):
    """A key that cannot be given to that command."""


class Keys(Struct, frozen=True, dict=True):
    """The keys in force: the usual ones, but for a player's `own`."""

    own: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def of(self) -> Mapping[str, str]:
        """Each command's key. That of `wild` gives way to a player's own use of it."""
        keys = {name: self.own.get(name, command.key) for name, command in COMMANDS.items()}
        if "wild" not in self.own:
            taken = [key for name, key in keys.items() if name != "wild"]
            keys["wild"] = next(key for key in _WILD_KEYS if key not in taken)
        return keys

    @property
    def curtain(self) -> str:
        """The key that shows a hand. It does nothing else, so that no second press can."""
        return next(key for key in _CURTAIN_KEYS if self.command(key) is None)

    def lifts_curtain(self, character: str) -> bool:
        on_its_place = self.curtain == _CURTAIN_KEYS[0] and character.lower() in _ON_THE_G_KEY
        return character.lower() == self.curtain or (on_its_place and not self.command(character))

    def command(self, character: str) -> str | None:
        return next((name for name, key in self.of.items() if key == character.lower()), None)

    def rebound(self, changes: Mapping[str, object]) -> "Keys":
        own = dict(self.own)
        for name, typed in changes.items():
            if name not in COMMANDS:
                raise BadKeyError(f"there is no command {name!r}; there are {', '.join(COMMANDS)}")
            key = str(typed).strip().lower()
            if len(key) != 1 or not key.isprintable() or key in RESERVED:
                raise BadKeyError(
                    f"the key for {name} must be one character other than 1 and 0, not {typed!r}"
                )
            own[name] = key
        keys = Keys({name: key for name, key in own.items() if key != COMMANDS[name].key})
        for name, key in keys.of.items():
            if keys.command(key) != name:
                raise BadKeyError(f"{keys.command(key)} and {name} are both on the key {key!r}")
        return keys

    @property
    def sides(self) -> str:
        return " ".join(self.of[name] for name in SIDE_COMMANDS)

    @property
    def ranks(self) -> str:
        return " ".join(self.of[name] for name in RANK_COMMANDS).replace("2 3 4 5 6 7 8 9", "2-9")

    def guide(self) -> list[tuple[str, str]]:
        """Every key with what it does, for the help and the docs."""
        grouped = CARD_COMMANDS + SIDE_COMMANDS
        return [
            ("Arrows", "Move among your cards, or among a lifted card's targets"),
            ("Enter, Space", "Lift a card, or place it"),
            ("Esc", "Put it back"),
            (self.ranks, "Play that rank from your hand; 10 works too"),
            (self.of["wild"], COMMANDS["wild"].does),
            (self.sides, "Play the top of that side stack"),
            *(
                (self.of[name], command.does)
                for name, command in COMMANDS.items()
                if name not in grouped
            ),
            ("Ctrl+Q, Ctrl+C", "Quit; the game is saved"),
        ]
