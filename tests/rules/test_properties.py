from collections import Counter
from copy import deepcopy
from itertools import product
from random import Random

import pytest
from hypothesis import given

from spite_tui.play.record import Record, Setup
from spite_tui.rules.actions import Center, Move, Payoff, Resign, Side
from spite_tui.rules.cards import TWO_DECKS
from spite_tui.rules.house_rules import HOUSE_RULES, STANDARD
from spite_tui.rules.legality import legal_actions, legal_moves
from spite_tui.rules.notation import NotationError, format_action, parse_action
from spite_tui.rules.reducer import Step, reduce
from spite_tui.rules.view import view
from tests.support.playouts import any_rules, last_state, mover_view, random_game, reshuffled, seeds

_SWITCHES = {key: rule.values for key, rule in HOUSE_RULES.items() if key != "payoff-size"}
EVERY_MIX = [STANDARD.with_keys(zip(_SWITCHES, values, strict=True)) for values in product(*_SWITCHES.values())]


def all_cards(state):
    piles = [state.stock, state.set_aside, *state.center]
    piles += [pile for player in state.players for pile in (player.hand, player.payoff, *player.sides)]
    return Counter(card for pile in piles for card in pile)


@pytest.mark.parametrize("size", [5, 20, 26])
def test_under_every_mix_of_house_rules_the_same_104_cards_remain_and_there_is_always_a_move(size):
    for seed, rules in enumerate(EVERY_MIX):
        for state, _ in random_game(seed, rules.with_keys([("payoff-size", size)])):
            assert all_cards(state) == Counter(TWO_DECKS)
            assert bool(legal_moves(mover_view(state))) == (state.outcome is None)


@given(seeds, any_rules)
def test_an_action_is_accepted_exactly_when_it_is_listed_as_legal(seed, rules):
    states = [state for state, _ in random_game(seed, rules)]
    sides, centers = [Side(i) for i in range(-1, 5)], [Center(i) for i in range(-1, 5)]
    for state in [*states[::15], states[-1]]:
        sources = {Payoff(), *sides, *state.players[0].hand, *state.players[1].hand, *state.stock[-2:]}
        actions = [Resign(), *(Move(source, target) for source in sources for target in sides + centers)]
        for seat in (0, 1):
            accepted = {action for action in actions if isinstance(reduce(state, seat, action), Step)}
            assert accepted == set(legal_actions(view(state, seat)))


@given(seeds, any_rules)
def test_earlier_states_never_change(seed, rules):
    pairs = [(state, deepcopy(state)) for state, _ in random_game(seed, rules) if state.turn % 8 == 1]
    assert all(state == copy for state, copy in pairs)


@given(seeds, any_rules)
def test_reshuffling_the_hidden_cards_does_not_change_a_view(seed, rules):
    random = Random(seed)
    for (state, _), seat in product(random_game(seed, rules), (0, 1)):
        assert view(reshuffled(state, seat, random), seat) == view(state, seat)


@given(seeds, any_rules)
def test_a_deal_code_and_its_actions_in_notation_replay_to_the_same_state(seed, rules):
    *played, (last, _) = random_game(seed, rules)
    actions = tuple(parse_action(format_action(move)) for _, move in played)
    assert last_state(Record(Setup(("a", "b"), rules=rules), str(seed), actions)) == last


@pytest.mark.parametrize("text", ["", "7h", "1h center1", "center1 side1", "7h payoff", "7h center0", "7h side1 x"])
def test_malformed_is_not_the_same_as_illegal(text):
    with pytest.raises(NotationError):
        parse_action(text)
