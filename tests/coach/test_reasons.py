"""Each reason is checked against the real table, through the reducer and never through the coach's own search."""

from dataclasses import replace
from random import Random

import pytest

from spite_tui.bots.levels import choose
from spite_tui.bots.position import FROM_PAYOFF, FROM_SIDE
from spite_tui.coach.hint import advise, hint
from spite_tui.coach.lines import Choices, Line
from spite_tui.coach.reasons import ToDiscard, ToKeep, ToPlay, explain
from spite_tui.play.history import advance
from spite_tui.rules.actions import Center, Move, Payoff, Side
from spite_tui.rules.cards import KING, Card
from spite_tui.rules.house_rules import Rules
from spite_tui.rules.legality import legal_moves
from spite_tui.words.names import Voice
from tests.support.playouts import mover_view, random_game, reshuffled
from tests.support.positions import position

NAMES = "Ann", "Sam"
RULES = [Rules(), Rules(6, 4, False, True, stock_out="fewer-wins"), Rules(26, forced_aces=True)]
# Too rare to count on in a few random games.
RARE = [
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


def check_play(why, start, plays, laid):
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
        case ToPlay.FORCED_ACE:
            assert not any(move.is_discard for move in legal_moves(mover_view(start)))
        case ToPlay.FREES_SIDE_STACK:
            assert sum(map(len, now.sides)) < sum(map(len, me.sides))
        case ToPlay.NEARS_PAYOFF:
            assert gap(laid, me.payoff[-1]) < gap(start, me.payoff[-1])
        case ToPlay.DRAWS_MORE:
            assert len(now.hand) < len(me.hand)


def check_keep(kept, laid, seat):
    source, rank, as_rank = kept.play
    if kept.why in (ToKeep.SAVES_KING, ToKeep.RATED_HIGHER):
        assert rank == KING or kept.why == ToKeep.RATED_HIGHER
        return
    in_hand = next((card for card in laid.players[seat].hand if card.rank == rank), None)
    place = Payoff() if source == FROM_PAYOFF else Side(source - FROM_SIDE) if source >= FROM_SIDE else in_hand
    assert mover_view(laid).card_at(place).rank == rank
    tempted = after(laid, [Move(place, Center([len(stack) for stack in laid.center].index(as_rank - 1)))])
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


def checked(start, choices, played=None):
    reasons, moves = explain(choices.setting, Line(choices.start), choices.best, played), choices.best_moves
    plays = [move for move in moves if not move.is_discard]
    laid = after(start, plays)
    assert (bool(reasons.to_play), bool(reasons.to_discard)) == (bool(plays), moves[-1].is_discard)
    if reasons.to_play:
        check_play(reasons.to_play, start, plays, laid)
    if reasons.to_keep:
        check_keep(reasons.to_keep, laid, start.to_move)
    if reasons.to_discard:
        check_discard(reasons.to_discard, laid, moves[-1])
    assert len(advise(choices, Voice(NAMES, start.to_move), played).text) <= 2 * 78 - len("Better: ")
    return reasons.to_play, reasons.to_keep and reasons.to_keep.why, reasons.to_discard


def test_every_kind_of_reason_is_true_of_its_position_in_hints_and_against_lines_that_were_played():
    kinds = {kind for state in RARE for kind in checked(state, Choices(mover_view(state)))}
    for seed in range(9):
        start, events = None, []
        for state, move in list(random_game(seed, RULES[seed % 3]))[:-1]:
            start = start or state
            events += advance(state, move).events
            if move.is_discard or isinstance(move.source, Payoff) or (move.source,) == mover_view(state).hand:
                choices = Choices(mover_view(start))
                kinds.update(checked(start, choices), checked(start, choices, choices.line_of(events)))
                start, events = None, []
    assert {*ToPlay, *ToKeep, *ToDiscard} - kinds == set()


def test_a_hint_is_masters_move_and_does_not_change_when_hidden_cards_are_reshuffled():
    for state, _ in list(random_game(4))[:-1:3]:
        advice = hint(mover_view(state), NAMES)
        assert advice == hint(mover_view(reshuffled(state, state.to_move, Random(1))), NAMES)
        assert advice.moves[0] == choose("master", mover_view(state))


@pytest.mark.parametrize(
    ("drawing", "expected"),
    [
        ("center: 4 9 9; hand: 5 6 K 2 Q; payoff: 8 2 3", "Play 5, 6 and the King as 7 to reach your payoff 8."),
        ("center: 5 - -; hand: 6 T T Q Q; their payoff: 7; sides: J", "Keep the 6: it would open Sam's payoff 7."),
        (
            "hand: 9; sides: T J | 2 | 3 | 4; payoff: 5 2 3 4 6 7 8",
            "Put the 9 on your 10, so that they come off in order.",
        ),
    ],
)
def test_a_hint_reads_as_a_player_would_say_it(drawing, expected):
    assert hint(mover_view(position(drawing)), NAMES).text.startswith(expected)
