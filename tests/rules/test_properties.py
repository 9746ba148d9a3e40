from collections import Counter
from copy import deepcopy
from itertools import product
from random import Random

import pytest
from hypothesis import given
from msgspec.structs import replace

from spite_tui.rules.actions import Center, Move, Payoff, Resign, Side
from spite_tui.rules.deal import deal
from spite_tui.rules.house_rules import HOUSE_RULES, SEAT_COUNTS, STANDARD
from spite_tui.rules.legality import legal_moves
from spite_tui.rules.notation import NotationError, format_action, parse_action
from spite_tui.rules.position_text import format_position, parse_position
from spite_tui.rules.reducer import Step, reduce
from spite_tui.rules.view import view
from tests.support.playouts import (
    any_table,
    legal_actions,
    mover_view,
    random_game,
    reshuffled,
    seeds,
)

_SWITCHES = {key: rule.values for key, rule in HOUSE_RULES.items() if len(rule.values) == 2}


def all_cards(state):
    piles = [state.stock, state.set_aside, *state.center]
    piles += [
        pile for player in state.players for pile in (player.hand, player.payoff, *player.sides)
    ]
    return Counter(card for pile in piles for card in pile)


@pytest.mark.parametrize("seats", SEAT_COUNTS)
def test_under_any_house_rules_no_card_is_lost_there_is_always_a_move_and_the_game_ends(
    seats,
):
    mixes = Random(seats).sample(list(product(*_SWITCHES.values())), 32)
    for seed, values in enumerate(mixes):
        sizes = {
            "payoff-size": (5, 20, 30)[seed % 3],
            "center-stacks": 3 + seed // 3 % 3,
            "packs": seats + seed % 2,
        }
        rules = STANDARD.with_keys([*zip(_SWITCHES, values, strict=True), *sizes.items()])
        for state, _ in random_game(seed, rules, seats, resigning=0.002):
            assert all_cards(state) == Counter(rules.cards)
            assert bool(legal_moves(mover_view(state))) == (state.outcome is None)
            assert state.turn < 1000
            if rules.draws_after_discard and not state.outcome:
                waiting = set(state.playing) - {state.to_move}
                assert {len(state.players[seat].hand) for seat in waiting} == {5}


@given(seeds, any_table)
def test_an_action_is_accepted_exactly_when_it_is_listed_as_legal(seed, table):
    states = [state for state, _ in random_game(seed, *table, resigning=0.005)]
    sides, centers = [Side(i) for i in range(-1, 5)], [Center(i) for i in range(-1, 6)]
    for state in [*states[::40], states[-1]]:
        sources = {
            Payoff(),
            *sides,
            *state.players[0].hand,
            *state.players[1].hand,
            *state.stock[-2:],
        }
        sources |= set(mover_view(state).hand)
        actions = [
            *map(Resign, (None, *range(-1, 5))),
            *(Move(source, target) for source in sources for target in sides + centers),
        ]
        for seat in range(len(state.players)):
            accepted = {
                action for action in actions if isinstance(reduce(state, seat, action), Step)
            }
            assert accepted == set(legal_actions(view(state, seat)))


@given(seeds, any_table)
def test_earlier_states_never_change(seed, table):
    pairs = [
        (state, deepcopy(state)) for state, _ in random_game(seed, *table) if state.turn % 25 == 1
    ]
    assert all(state == copy for state, copy in pairs)


@given(seeds, any_table)
def test_reshuffling_the_hidden_cards_does_not_change_a_view(seed, table):
    random = Random(seed)
    for (state, _), seat in product(list(random_game(seed, *table))[::5], range(table[1])):
        assert view(reshuffled(state, seat, random), seat) == view(state, seat)


@given(seeds, any_table)
def test_a_deal_code_and_its_actions_in_notation_replay_to_the_same_state(seed, table):
    *played, (last, _) = random_game(seed, *table, resigning=0.005)
    state = deal(str(seed), *table)
    for _, move in played:
        state = reduce(state, state.actor(move), parse_action(format_action(move))).state
    assert state == last


@given(seeds, any_table)
def test_a_position_comes_back_from_its_text(seed, table):
    for state, _ in list(random_game(seed, *table, resigning=0.005))[-2::-20]:
        read = parse_position(format_position(state), state.rules)
        assert replace(read, deal_code=state.deal_code, shuffles=state.shuffles) == state


@pytest.mark.parametrize(
    "text", ["", "7h", "1h center1", "center1 side1", "7h payoff", "7h center0", "7h side1 x"]
)
def test_malformed_is_not_the_same_as_illegal(text):
    with pytest.raises(NotationError):
        parse_action(text)
