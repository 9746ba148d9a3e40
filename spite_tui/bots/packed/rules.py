"""The house rules as numbers and flags.

A card is its rank alone. A wild card has the rank above the highest ordinary one, and 0 is no card.
"""

from typing import NamedTuple

from spite_tui.rules.cards import ACE
from spite_tui.rules.house_rules import Rules

NO_CARD = 0
TWO = 2


class PackedRules(NamedTuple):
    """All that bears on the play of a game. The scoring does not."""

    seats: int  # resigned ones too
    payoff_size: int
    stacks: int
    packs: int
    wilds_a_pack: int
    top: int  # the rank that finishes a center stack
    wild: int
    wild_starts: bool
    forced_aces: bool
    forced_twos: bool
    fewer_wins: bool
    sets_aside: bool
    draws_after_discard: bool


def pack_rules(rules: Rules, seats: int) -> PackedRules:
    return PackedRules(
        seats=seats,
        payoff_size=rules.payoff_size,
        stacks=rules.center_stacks,
        packs=rules.packs,
        wilds_a_pack=len(rules.cards) // rules.packs - 4 * rules.stack_height,
        top=rules.stack_height,
        wild=rules.wild_rank,
        wild_starts=rules.king_starts,
        forced_aces=rules.forced_aces,
        forced_twos=rules.forced_twos,
        fewer_wins=rules.stock_out == "fewer-wins",
        sets_aside=rules.sets_stacks_aside,
        draws_after_discard=rules.draws_after_discard,
    )


def fits(rules: PackedRules, rank: int, need: int) -> bool:
    """Whether a card of that rank may go on a center stack that needs `need`."""
    return rank == need or (rank == rules.wild and (rules.wild_starts or need != ACE))


def copies_in_game(rules: PackedRules, rank: int) -> int:
    if rank == rules.wild:
        return rules.wilds_a_pack * rules.packs
    return 4 * rules.packs
