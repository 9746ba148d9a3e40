from collections import Counter
from itertools import pairwise
from math import sqrt

import pytest

from spite_tui.rules.deal import deal, shuffled
from spite_tui.rules.house_rules import STANDARD

DEALS = 4000


@pytest.fixture(scope="module")
def decks():
    return [shuffled(STANDARD.cards, f"fair {number}", 0) for number in range(DEALS)]


def test_each_card_is_equally_likely_in_each_place(decks):
    seen = Counter(pair for deck in decks for pair in enumerate(deck))
    expected, freedom = DEALS / 52, 103 * 51
    chi_square = sum(
        (seen[place, card] - expected) ** 2 / expected
        for place in range(104)
        for card in STANDARD.cards[:52]
    )
    assert abs(chi_square - freedom) < 4 * sqrt(2 * freedom)


def test_twins_lie_together_only_by_chance(decks):
    # Each of 103 neighbours is the twin with chance 1 in 103.
    together = sum(upper == lower for deck in decks for upper, lower in pairwise(deck))
    assert abs(together - DEALS) < 4 * sqrt(DEALS)


def test_a_deal_code_is_trimmed_and_case_folded():
    assert deal("  Straße ") == deal("STRASSE") != deal("strasse 2")


def test_a_deal_code_deals_the_same_cards_on_every_machine():
    assert " ".join(map(str, deal("spite").players[0].hand)) == "Ac 3s 4s 7c Kc"
