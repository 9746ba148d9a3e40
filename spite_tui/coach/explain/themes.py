"""The kinds of mistake, as lists and statistics name them."""

from enum import Enum, auto
from typing import NamedTuple

from spite_tui.coach.explain.facts import Kind


class Theme(Enum):
    MISSED_PAYOFF = auto()
    HELPED_THEM = auto()
    WASTED_WILD = auto()
    HELD_BACK = auto()
    TOO_HASTY = auto()
    LOST_GROUND = auto()
    POOR_DISCARD = auto()
    THIN_STOCK = auto()
    WEAKER_PLAN = auto()  # no one fact explains it

    def label(self, wild_card: str) -> str:
        """`wild_card` is what one is called in the game."""
        return _WORDS[self].label.format(wild_card)

    def habit(self, wild_card: str) -> str:
        """The mistake, spelled out."""
        return _WORDS[self].habit.format(wild_card)


class _Words(NamedTuple):
    label: str
    habit: str


_WORDS = {
    Theme.MISSED_PAYOFF: _Words("missed payoff", "passing up a way to your payoff card"),
    Theme.HELPED_THEM: _Words("helped them", "leaving their payoff card within reach"),
    Theme.WASTED_WILD: _Words("wasted {}", "spending a {} for too little"),
    Theme.HELD_BACK: _Words("held back", "holding back cards that were worth playing"),
    Theme.TOO_HASTY: _Words("too hasty", "playing cards that were worth keeping"),
    Theme.LOST_GROUND: _Words("lost ground", "leaving yourself fewer ways forward"),
    Theme.POOR_DISCARD: _Words("poor discard", "discarding the wrong card, or on the wrong stack"),
    Theme.THIN_STOCK: _Words("thin stock", "overlooking that the stock is running out"),
    Theme.WEAKER_PLAN: _Words("weaker plan", "leaving your cards less well placed"),
}
_KINDS = {
    Theme.MISSED_PAYOFF: {Kind.WINS, Kind.PAYOFF},
    Theme.HELPED_THEM: {
        Kind.OPENS,
        Kind.ODDS,
        Kind.THEIR_SHORTFALL,
        Kind.THEIR_DISTANCE,
        Kind.FREES_THEIR_SIDES,
    },
    Theme.WASTED_WILD: {Kind.WILDS, Kind.DISCARDS_WILD},
    Theme.HELD_BACK: {
        Kind.REFILL,
        Kind.DRAWS,
        Kind.THINS_HAND,
        Kind.SIDE_CARDS,
        Kind.YOUR_DISTANCE,
    },
    Theme.TOO_HASTY: {Kind.CAN_WAIT, Kind.CARDS_SPENT, Kind.GIVES_UP, Kind.AMBUSH},
    Theme.LOST_GROUND: {Kind.YOUR_SHORTFALL, Kind.RANKS, Kind.FOLLOW_UP},
    Theme.POOR_DISCARD: {
        Kind.PAIR,
        Kind.EMPTY_SIDES,
        Kind.OUT_OF_ORDER,
        Kind.IN_ORDER,
        Kind.DISCARDS_NEEDED,
        Kind.DISCARDS_SOONER,
        Kind.SPLITS_HAND,
        Kind.BURIES,
        Kind.BURIES_NEEDED,
        Kind.BURIES_SOONER,
        Kind.BURIES_RUN,
        Kind.BURIES_MORE,
    },
    Theme.THIN_STOCK: {Kind.ENDS_GAME, Kind.TAKES_DRAW, Kind.FINISHES_STACK},
}
THEME_OF = {kind: theme for theme, kinds in _KINDS.items() for kind in kinds}
