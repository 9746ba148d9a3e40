from hypothesis import given

from spite_tui.bots import features
from spite_tui.bots.levels import WHOLE_TURN
from spite_tui.bots.position import SIGHT
from spite_tui.bots.reading import as_moves, read
from spite_tui.bots.search import DISCARD, PAYOFF, REFILL, Bounds, path, search
from spite_tui.bots.verdict import UNDECIDED, final_share
from spite_tui.play.history import advance
from spite_tui.rules.actions import Payoff
from spite_tui.rules.legality import legal_moves
from tests.support.playouts import any_rules, mover_view, random_game, seeds
from tests.support.positions import WORST, position


def ranks(pile):
    return tuple(card.rank for card in pile)


def essence(before, move, after):
    """Where a plan leads, but for suits, order and the cards it reveals."""
    seat = before.to_move
    hand = list(before.players[seat].hand)
    if move.source in hand:
        hand.remove(move.source)
    stop = DISCARD if move.is_discard else PAYOFF if isinstance(move.source, Payoff) else None if hand else REFILL
    center = tuple(sorted(len(stack) % 12 for stack in after.center))
    return stop, ranks(hand), center, tuple(sorted(map(ranks, after.players[seat].sides)))


def stops_by_reducer(state):
    seen, waiting = set(), [state]
    while waiting:
        state = waiting.pop()
        for move in legal_moves(mover_view(state)):
            after = advance(state, move).state
            if (found := essence(state, move, after)) not in seen:
                seen.add(found)
                waiting += [after] if found[0] is None else []
    return {found for found in seen if found[0] is not None}


@given(seeds, any_rules)
def test_the_search_finds_exactly_the_stops_that_the_reducer_allows(seed, rules):
    for state, _ in list(random_game(seed, rules))[-2::-25]:
        view = mover_view(state)
        setting, start = read(view)
        tree = search(setting, start, Bounds(10**6, 99, 0))
        if len(tree.nodes) > 40 or max(map(len, view.mover.sides)) > SIGHT:
            continue
        found = set()
        for stop in tree.stops:
            after = state
            for move in as_moves(view, path(tree, stop)):
                before, after = after, advance(after, move).state
            found.add(essence(before, move, after))
            assert stop.stop == essence(before, move, after)[0]
            assert final_share(setting, stop) == (after.outcome.share(state.to_move) if after.outcome else UNDECIDED)
        assert found == stops_by_reducer(state)


def test_the_bound_holds_in_the_worst_position_and_does_not_cut_the_way_to_the_payoff_card():
    tree = search(*read(mover_view(position(WORST))), WHOLE_TURN)
    assert len(tree.stops) <= 21 * WHOLE_TURN.positions
    assert any(stop.stop == PAYOFF for stop in tree.stops)


@given(seeds, any_rules)
def test_each_part_of_a_stop_keeps_to_its_own_inputs(seed, rules):
    blocks = [{*range(400), *range(800, 1120)}, set(range(1120, 1800)), set(range(1800, 1920))]
    blocks += [set(range(400, 800))] * 4 + [set(range(1920, features.INPUTS))]
    for state, _ in list(random_game(seed, rules))[-2::-10]:
        setting, start = read(mover_view(state))
        for stop in search(setting, start, Bounds(5, 99, 0)).stops[::3]:
            total = 0
            for key, block in zip(features.part_keys(setting, stop), blocks, strict=True):
                features.add_inputs(setting, key, on := [])
                assert on
                assert set(on) <= block
                total += len(on)
            assert total < features.MOST_INPUTS
