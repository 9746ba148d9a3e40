import pytest
from hypothesis import given, settings
from msgspec.structs import replace

from spite_tui.bots.packed.moves import DISCARD, PAYOFF, REFILL, UNDECIDED, final_share
from spite_tui.bots.packed.position import SIGHT, count
from spite_tui.bots.packed.reading import as_moves, read
from spite_tui.bots.search import WHOLE_TURN, Bounds, plan_to, search
from spite_tui.bots.threat import reaches_payoff
from spite_tui.play.game import advance
from spite_tui.rules.actions import Payoff
from spite_tui.rules.cards import KING
from spite_tui.rules.legality import legal_moves
from tests.bots.oracle import can_pay_off
from tests.support.playouts import any_table, mover_view, random_game, seeds
from tests.support.positions import WORST, position


def ranks(rules, pile):
    return tuple(map(rules.rank_of, pile))


def essence(before, move, after):
    """Where a plan leads, but for suits, order and the cards it reveals."""
    seat = before.to_move
    hand = list(before.players[seat].hand)
    if move.source in hand:
        hand.remove(move.source)
    stop = None
    if move.is_discard:
        stop = DISCARD
    elif isinstance(move.source, Payoff):
        stop = PAYOFF
    elif not hand:
        stop = REFILL
    rules = before.rules
    center = sorted(len(stack) % rules.stack_height for stack in after.center)
    sides = sorted(ranks(rules, stack) for stack in after.players[seat].sides)
    return stop, ranks(rules, hand), tuple(center), tuple(sides)


def stops_by_reducer(state):
    seen = set()
    waiting = [state]
    while waiting:
        state = waiting.pop()
        for move in legal_moves(mover_view(state)):
            after = advance(state, move).state
            if (found := essence(state, move, after)) not in seen:
                seen.add(found)
                if found[0] is None:
                    waiting.append(after)
    return {found for found in seen if found[0] is not None}


@settings(max_examples=25)
@given(seeds, any_table)
def test_the_search_finds_exactly_the_stops_that_the_reducer_allows(seed, table):
    for state, _ in list(random_game(seed, *table, resigning=0.01))[-2::-25]:
        view = mover_view(state)
        context, start = read(view)
        tree = search(context, start, Bounds(40, 99, 0))
        if not tree.complete or max(map(len, view.mover.sides)) > SIGHT:
            continue
        found = set()
        for stop in tree.leaves:
            after = state
            for move in as_moves(view, plan_to(tree, stop)):
                before = after
                after = advance(before, move).state
            found.add(essence(before, move, after))
            assert stop.kind == essence(before, move, after)[0]
            assert final_share(context, stop) == (
                after.outcome.share(state.to_move, len(state.players))
                if after.outcome
                else UNDECIDED
            )
        assert found == stops_by_reducer(state)


@settings(max_examples=25)
@given(seeds, any_table)
def test_sparing_wild_cards_loses_only_stops_that_a_natural_card_reaches_as_well(seed, table):
    for state, _ in list(random_game(seed, *table))[-2::-10]:
        context, start = read(mover_view(state))
        every = search(context, start, Bounds(40, 99, 0))
        spared = search(context, start, Bounds(40, 99, 0, spares_wilds=True))
        if not every.complete:
            continue
        kept = {node.position for node in spared.nodes}
        wild = context.rules.wild
        for hand, *table_cards in {node.position for node in every.nodes} - kept:
            assert any(
                list(rest) == table_cards and count(better, wild) > count(hand, wild)
                for better, *rest in kept
            )


@settings(max_examples=25)
@given(seeds, any_table)
def test_sparing_wild_cards_loses_no_kind_of_stop(seed, table):
    for state, _ in list(random_game(seed, *table))[-2::-7]:
        context, start = read(mover_view(state))
        every = search(context, start, Bounds(40, 99, 0))
        spared = search(context, start, Bounds(40, 99, 0, spares_wilds=True))
        if every.complete:
            assert {leaf.kind for leaf in spared.leaves} == {leaf.kind for leaf in every.leaves}


def test_the_bound_holds_in_the_worst_position_and_does_not_cut_the_way_to_the_payoff_card():
    tree = search(*read(mover_view(position(WORST))), WHOLE_TURN)
    assert len(tree.leaves) <= 21 * WHOLE_TURN.positions
    assert any(stop.kind == PAYOFF for stop in tree.leaves)


@pytest.mark.parametrize("stock_out", ["draw", "fewer-wins"])
@pytest.mark.parametrize(
    "piles", [(2, 3, 4), (3, 2, 4), (2, 2, 4), (3, 2, 2), (3, 3, 2), (3, 4, 4)]
)
@pytest.mark.parametrize("resigned", ["", "2", "3"])
def test_a_stock_that_runs_out_at_three_seats_is_judged_as_the_reducer_does(
    stock_out, piles, resigned
):
    mine, second, third = ("9 " * cards for cards in piles)
    payoffs = f"payoff: {mine}; their payoff: {second}; third payoff: {third}"
    state = position(f"stock: ; {payoffs}; resigned: {resigned}", stock_out=stock_out)
    context, start = read(mover_view(state))
    [leaf] = search(context, start, WHOLE_TURN).leaves
    [move] = as_moves(mover_view(state), [leaf])
    assert final_share(context, leaf) == advance(state, move).state.outcome.share(0, 3)


@given(seeds, any_table)
def test_the_threat_search_agrees_with_the_reducer(seed, table):
    for state, _ in list(random_game(seed, *table))[-2::-15]:
        view = mover_view(state)
        context, start = read(view)
        for seat, opponent in zip(view.opponent_seats, context.opponents, strict=False):
            assert reaches_payoff(context, opponent, start.center, 0) == can_pay_off(state, seat)


def test_thirty_unseen_kings_do_not_spill_into_another_count():
    view = mover_view(position("hand: 5"))
    context, _ = read(view._replace(rules=replace(view.rules, packs=5, jokers=True)))
    assert [count(context.unseen, rank) for rank in (KING - 1, KING, KING + 1)] == [8, 12, 0]
