"""Each reason is checked against the real table, through the reducer and never through the coach's own search."""

from dataclasses import replace
from random import Random

import pytest

from spite_tui.bots.levels import choose
from spite_tui.bots.position import FROM_PAYOFF, FROM_SIDE
from spite_tui.coach.analysis import TurnAnalysis
from spite_tui.coach.hint import advise, hint
from spite_tui.coach.phrases import advice
from spite_tui.coach.reasons import ToDiscard, ToKeep, ToPlay, explain
from spite_tui.play.history import advance
from spite_tui.rules.actions import Center, Move, Payoff, Side
from spite_tui.rules.cards import KING, Card
from spite_tui.rules.house_rules import Rules
from spite_tui.rules.legality import legal_moves
from tests.support.playouts import mover_view, random_game, reshuffled
from tests.support.positions import attempt, position

NAMES = "Ann", "Sam"
RULES = [Rules(), Rules(6, 4, False, True, stock_out="fewer-wins"), Rules(26, forced_aces=True)]
PASSED_UP = ToKeep.ROUTE_HELPS_THEM, ToKeep.ROUTE_COSTS_KING, ToKeep.PAYOFF_CAN_WAIT
# Too rare to count on in a few random games.
RARE = [
    position("center: A A A; hand: 9; sides: 3 | 4 | 5 | 6; payoff: 8 2"),
    position("center: 5 9 9; payoff: 7; hand: 6 Q"),
    position("center: 5 2 2; hand: 6; payoff: Q 2 3 4; stock: 2 3 4"),
    position("center: 2 2 2; hand: 8 9; payoff: Q 2; stock:", stock_out="fewer-wins"),
    position("center: 2 2 2; hand: K; payoff: Q 2; their payoff: 4"),
    position("hand: A 9 T; payoff: A 2; their payoff: 2", forced_aces=True),
]


def after(state, moves):
    for move in moves:
        state = advance(state, move).state
    return state


def they_reach_payoff(table, seat, extra=None):
    """With their side stacks, and perhaps one more card. The Queen in hand never fits: it only prevents a refill."""
    them = replace(table.players[1 - seat], hand=(Card(14, "s"), *([Card(extra, "s")] if extra else [])))
    players = (table.players[0], them) if seat == 0 else (them, table.players[1])
    waiting, seen = [replace(table, players=players, to_move=1 - seat, outcome=None)], set()
    while waiting:
        state = waiting.pop()
        for move in legal_moves(mover_view(state)):
            if isinstance(move.source, Payoff):
                return True
            if not move.is_discard:
                later = advance(state, move).state
                key = later.players, tuple(sorted(map(len, later.center)))
                waiting += [] if key in seen else [later]
                seen.add(key)
    return False


def cards_they_lack(table, seat):
    if they_reach_payoff(table, seat):
        return 0
    return 1 if any(they_reach_payoff(table, seat, rank) for rank in range(1, 13)) else 2


def gap(table, card):
    return 0 if card.rank == KING else min((card.rank - 1 - len(stack)) % 12 for stack in table.center)


def check_play(why, start, plays, laid, played_out):
    seat, me = start.to_move, start.players[start.to_move]
    now = laid.players[seat]
    match why:
        case ToPlay.WINS:
            assert laid.outcome.winner == seat
        case ToPlay.REACHES_PAYOFF:
            assert len(now.payoff) == len(me.payoff) - 1
        case ToPlay.EMPTIES_HAND:
            assert sum(isinstance(move.source, Card) for move in plays) == len(me.hand)
            assert len(now.hand) == 5
        case ToPlay.BLOCKS:
            assert cards_they_lack(laid, seat) > cards_they_lack(start, seat)
        case ToPlay.LEAVES_LESS_OPEN:
            assert cards_they_lack(laid, seat) > cards_they_lack(played_out, seat)
        case ToPlay.FORCED_ACE:
            assert not any(move.is_discard for move in legal_moves(mover_view(start)))
        case ToPlay.FREES_SIDE_STACK:
            assert sum(map(len, now.sides)) < sum(map(len, me.sides))
        case ToPlay.NEARS_PAYOFF:
            assert gap(laid, me.payoff[-1]) < gap(start, me.payoff[-1])
        case ToPlay.DRAWS_MORE:
            assert len(now.hand) < len(me.hand)


def check_keep(kept, laid, seat):
    if kept.why in (ToKeep.SAVES_KING, ToKeep.RATED_HIGHER):
        assert kept.play.rank == KING or kept.why == ToKeep.RATED_HIGHER
        return
    tempted = after(laid, [move_for(laid, kept.play)])
    theirs = laid.players[1 - seat].payoff[-1]
    match kept.why:
        case ToKeep.WOULD_END_GAME:
            assert tempted.outcome
        case ToKeep.WOULD_OPEN:
            assert cards_they_lack(tempted, seat) == 0 < cards_they_lack(laid, seat)
        case ToKeep.WOULD_LEAVE_ONE_AWAY:
            assert (cards_they_lack(tempted, seat), cards_they_lack(laid, seat)) == (1, 2)
        case ToKeep.WOULD_HELP_THEM:
            assert gap(tempted, theirs) < gap(laid, theirs)


def move_for(state, play):
    source, rank, as_rank = play
    in_hand = next((card for card in state.players[state.to_move].hand if card.rank == rank), None)
    place = Payoff() if source == FROM_PAYOFF else Side(source - FROM_SIDE) if source >= FROM_SIDE else in_hand
    assert mover_view(state).card_at(place).rank == rank
    return Move(place, Center([len(stack) for stack in state.center].index(as_rank - 1)))


def is_fair_to_pass_up(why, start, laid, rival):
    seat, paid = start.to_move, start
    for play in rival.plays:
        paid = after(paid, [move_for(paid, play)])
    assert len(paid.players[seat].payoff) < len(laid.players[seat].payoff)

    def kings(state):
        me = state.players[seat]
        return sum(card.rank == KING for pile in (me.hand, *me.sides) for card in pile)

    if why == ToKeep.ROUTE_HELPS_THEM:
        return cards_they_lack(paid, seat) < cards_they_lack(laid, seat)
    return why == ToKeep.PAYOFF_CAN_WAIT or kings(paid) < kings(laid)


def check_discard(why, laid, move):
    seat, rank, done = laid.to_move, move.source.rank, after(laid, [move])
    stack, now = laid.players[seat].sides[move.target.index], done.players[seat]
    covered, goal = stack[-1].rank if stack else None, now.payoff[-1]
    assert {
        ToDiscard.WINS: lambda: done.outcome.winner == seat,
        ToDiscard.STAYS_WILD: lambda: rank == KING,
        ToDiscard.EMPTY_STACK: lambda: not stack,
        ToDiscard.IN_ORDER: lambda: covered == rank + 1,
        ToDiscard.SAME_RANK: lambda: covered == rank,
        ToDiscard.LOWER_ON_TOP: lambda: rank < covered,
        ToDiscard.COVERS_SPARE: lambda: (
            covered in [card.rank for card in (*now.hand, *(s[-1] for s in now.sides if s))]
        ),
        ToDiscard.COVERS_UNNEEDED: lambda: not 0 < (goal.rank - covered) % 12 <= gap(laid, goal),
        ToDiscard.LEAST_HARM: lambda: bool(stack),
    }[why]()


def checked(start, analysis, played=None, played_out=None):
    reasons, moves = explain(analysis, analysis.best, played), analysis.best_moves
    plays = [move for move in moves if not move.is_discard]
    laid = after(start, plays)
    assert (bool(reasons.to_play), bool(reasons.to_discard)) == (bool(plays), moves[-1].is_discard)
    if reasons.to_play:
        check_play(reasons.to_play, start, plays, laid, played_out)
    if reasons.to_keep and reasons.to_keep.why in PASSED_UP:
        rivals = [line for line in (played, analysis.best_to_payoff) if line and line.pays_off]
        assert any(is_fair_to_pass_up(reasons.to_keep.why, start, laid, rival) for rival in rivals)
    elif reasons.to_keep:
        check_keep(reasons.to_keep, laid, start.to_move)
    if reasons.to_discard:
        check_discard(reasons.to_discard, laid, moves[-1])
    assert len(advise(analysis, NAMES, played).text) <= 2 * 78 - len("Better: ")
    return reasons.to_play, reasons.to_keep and reasons.to_keep.why, reasons.to_discard


def test_every_kind_of_reason_is_true_of_its_position_in_hints_and_against_lines_that_were_played():
    kinds = {kind for state in RARE for kind in checked(state, TurnAnalysis(mover_view(state)))}
    for seed in range(9):
        start, events = None, []
        for state, move in list(random_game(seed, RULES[seed % 3]))[:-1]:
            start = start or state
            step = advance(state, move)
            events += step.events
            if move.is_discard or isinstance(move.source, Payoff) or (move.source,) == mover_view(state).hand:
                analysis = TurnAnalysis(mover_view(start))
                kinds.update(checked(start, analysis), checked(start, analysis, analysis.plan_of(events), step.state))
                start, events = None, []
    assert {*ToPlay, *ToKeep, *ToDiscard} - kinds == set()


def test_a_hint_is_masters_move_and_does_not_change_when_hidden_cards_are_reshuffled():
    for state, _ in list(random_game(4))[:-1:3]:
        given = hint(mover_view(state), NAMES)
        assert given == hint(mover_view(reshuffled(state, state.to_move, Random(1))), NAMES)
        assert given.moves[0] == choose("master", mover_view(state))


@pytest.mark.parametrize(
    ("drawing", "plan", "expected"),
    [
        (
            "center: 4 9 9; hand: 5 6 K 2; payoff: 8 2",
            ["5 center1", "6 center1", "K center1", "payoff center1"],
            "Play 5, 6 and the King as 7 to reach your payoff 8.",
        ),
        ("center: 5 - -; hand: 6 T; their payoff: 7", ["T side1"], "Keep the 6: it would open Sam's payoff 7."),
        (
            "center: 4 9 9; hand: K Q 2; sides: 6; payoff: 7 2",
            ["K center1", "side1 center1", "payoff center1"],
            "Play the King (as 5) and 6 (side) to reach your payoff 7.",
        ),
        (
            "hand: A Ad 9; payoff: 2 3",
            ["A center1", "Ad center2", "payoff center1"],
            "Play Ace and Ace, and then your payoff 2",
        ),
        ("hand: A 9; payoff: K 3", ["A center1", "payoff center1"], "Play the Ace, and then your payoff King as 2"),
        ("hand: 9; sides: T", ["9 side1"], "Put the 9 on your 10, so that they come off in order."),
        (
            "center: T 4 4; hand: K 7; payoff: Q 2; their payoff: 9",
            ["7 side1"],
            "Let your payoff Queen wait: reaching it now would cost a King.",
        ),
    ],
)
def test_advice_reads_as_a_player_would_say_it(drawing, plan, expected):
    state, events = position(drawing), []
    analysis = TurnAnalysis(mover_view(state))
    for move in plan:
        state, happened = attempt(state, move)
        events += happened
    line = analysis.plan_of(events)
    assert advice(analysis.context, line, explain(analysis, line), "Sam").startswith(expected)
