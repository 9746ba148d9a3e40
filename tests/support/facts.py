"""Checks the coach's facts through the reducer, and never through the coach's own searches."""

from functools import cached_property
from itertools import count, cycle

from msgspec.structs import replace

from spite_tui.coach.analysis.decisions import decisions
from spite_tui.coach.analysis.loss import LEAST_CARDS
from spite_tui.coach.analysis.turn import TurnAnalysis
from spite_tui.coach.explain.facts import Kind
from spite_tui.coach.explain.reasons import Comparison
from spite_tui.coach.hint import tempting
from spite_tui.play.game import advance, history
from spite_tui.rules.actions import Center, Move, Payoff, Side
from spite_tui.rules.cards import Card
from spite_tui.rules.events import Drew
from spite_tui.rules.legality import legal_moves
from spite_tui.rules.presets import preset_rules
from tests.support.playouts import bot_game, mover_view

# It fits nowhere, and so only keeps a hand from being refilled.
BLANK = Card(0, "s")
MANY = 4
TABLES = [
    (("beginner", "expert"), preset_rules("quick", 2)),
    (("casual", "expert", "beginner"), preset_rules("family", 3, [("payoff-size", 6)])),
    (("casual", "expert"), preset_rules("standard", 2)),
    (
        ("expert", "casual"),
        preset_rules("quick", 2, [("king-starts", "no"), ("stock-out", "fewer-wins")]),
    ),
    (("expert", "beginner"), preset_rules("family", 2)),
    (("casual", "beginner", "expert", "casual"), preset_rules("quick", 4)),
    (("casual", "expert"), preset_rules("long", 2)),
]


def comparisons(seed):
    """For each decision of endless games: its state, the hint's comparison, and any mistake's."""
    for number, (levels, rules) in zip(count(), cycle(TABLES)):
        record = bot_game(f"facts {seed} {number}", levels, rules)
        steps = history(record)
        for decision in decisions(steps):
            analysis = TurnAnalysis(decision.view)
            rival, played = tempting(analysis), analysis.plan_of(decision.events)
            yield (
                steps[decision.at].state,
                rival and Comparison(analysis, record.setup, rival, played=False),
                Comparison(analysis, record.setup, played, played=True)
                if analysis.cost(played) >= LEAST_CARDS
                else None,
            )


def to_move(state, seat, hand):
    """The seat to move with that hand, which cannot be emptied."""
    players = [
        replace(p, hand=(*hand, BLANK)) if at == seat else p for at, p in enumerate(state.players)
    ]
    return replace(state, players=tuple(players), to_move=seat, outcome=None)


def shape(state):
    mover = state.players[state.to_move]
    hand, *sides = (list(map(state.rules.rank_of, pile)) for pile in (mover.hand, *mover.sides))
    return str((sorted(hand), sorted(sides), sorted(map(len, state.center))))


def reachable(*states):
    """Every state that plays from hand and side stacks lead to, nearest first."""
    found = list({shape(state): state for state in states}.values())
    seen = set(map(shape, found))
    for state in found:
        yield state
        for move in legal_moves(mover_view(state)):
            if not (move.is_discard or isinstance(move.source, Payoff)):
                later = advance(state, move).state
                if (key := shape(later)) not in seen:
                    seen.add(key)
                    found.append(later)


def can_pay(state):
    return any(isinstance(move.source, Payoff) for move in legal_moves(mover_view(state)))


def cards_short(state, many=MANY):
    def with_one_more(state, index):
        card = Card(len(state.center[index]) + 1, "s")
        given = to_move(state, state.to_move, (card, *state.players[state.to_move].hand[:-1]))
        return advance(given, Move(card, Center(index))).state

    starts = [state]
    for short in range(many):
        found = []
        for later in reachable(*starts):
            if can_pay(later):
                return short
            found.append(later)
        stacks = range(len(state.center)) if short + 1 < many else ()
        starts = [with_one_more(later, index) for later in found for index in stacks]
    return many


def most_plays(state):
    def cards(state):
        mover = state.players[state.to_move]
        return len(mover.hand) + sum(map(len, mover.sides))

    return cards(state) - min(map(cards, reachable(state)))


class After:
    """The table after a plan, with the mover's known cards."""

    def __init__(self, start, plan):
        self.rank_of = rank_of = start.rules.rank_of
        self.wild = start.rules.wild_rank
        self.height = start.rules.stack_height
        self.start = start
        self.seat = start.to_move
        self.moves = plan.moves(mover_view(start))
        self.goal = rank_of(start.players[self.seat].payoff[-1])
        self.state = start
        self.hand = list(start.players[self.seat].hand)
        self.spent = []
        for move in self.moves:
            rank = rank_of(mover_view(self.state).card_at(move.source))
            if isinstance(move.source, Card):
                self.hand.remove(move.source)
            if not (move.is_discard or isinstance(move.source, Payoff)):
                self.spent.append(rank)
            self.state, self.last_events = advance(self.state, move)
        self.sides = self.state.players[self.seat].sides
        last = self.moves[-1]
        self.paid = isinstance(last.source, Payoff)
        self.discard = None
        self.under = []  # top card first
        if last.is_discard:
            self.discard, *self.under = map(rank_of, reversed(self.sides[last.target.index]))
        self.in_hand = list(map(rank_of, self.hand))
        self.in_reach = {*self.in_hand, *(rank_of(stack[-1]) for stack in self.sides if stack)}

    @cached_property
    def own(self):
        return to_move(self.state, self.seat, self.hand)

    def theirs(self, opponent):
        return to_move(self.state, mover_view(self.start).opponent_seats[opponent], ())

    @property
    def reaches(self):
        return self.paid or (
            self.discard is None and not self.state.outcome and cards_short(self.own, 1) == 0
        )

    def wait(self, rank):
        if rank == self.wild:
            return 0
        return min((rank - 1 - len(stack)) % self.height for stack in self.state.center)

    def needs(self, rank):
        return rank != self.wild and 0 < (self.goal - rank) % self.height <= self.wait(self.goal)

    def their_distance(self, opponent):
        return self.wait(self.rank_of(mover_view(self.theirs(opponent)).mover.payoff_top))

    @property
    def in_order(self):
        return self.under[:1] in ([self.discard], [self.discard + 1])

    @property
    def run_broken(self):
        climbing = [
            0 < step == rank - self.under[0] and rank != self.wild
            for step, rank in enumerate(self.under)
        ][1:]
        return 0 if self.in_order or not self.under else 1 + [*climbing, False].index(False)

    @property
    def drawn(self):
        """The cards drawn at the end of the plan, by whichever player."""
        return sum(event.cards for event in self.last_events if isinstance(event, Drew))


def figure(kind, fact, after):
    """What a fact's figure counts, for the kinds that have one."""
    return {
        Kind.WILDS: lambda: after.spent.count(after.wild),
        Kind.CARDS_SPENT: lambda: len(after.spent),
        Kind.FINISHES_STACK: lambda: (
            len(after.state.stock) + len(after.state.set_aside) + after.drawn
        ),
        Kind.THEIR_SHORTFALL: lambda: cards_short(after.theirs(fact.opponent)),
        Kind.THEIR_DISTANCE: lambda: after.their_distance(fact.opponent),
        Kind.FREES_THEIR_SIDES: lambda: most_plays(after.theirs(fact.opponent)),
        Kind.YOUR_SHORTFALL: lambda: cards_short(after.own),
        Kind.YOUR_DISTANCE: lambda: after.wait(after.goal),
        Kind.DRAWS: lambda: 5 - len(after.hand),
        Kind.THINS_HAND: lambda: 5 - len(after.hand),
        Kind.FOLLOW_UP: lambda: most_plays(
            to_move(
                after.state, after.seat, [c for c in after.hand if after.rank_of(c) != after.wild]
            )
        ),
        Kind.RANKS: lambda: len(after.in_reach),
        Kind.PAIR: lambda: after.in_hand.count(fact.rank),
        Kind.EMPTY_SIDES: lambda: after.sides.count(()),
        Kind.SIDE_CARDS: lambda: sum(isinstance(move.source, Side) for move in after.moves),
        Kind.DISCARDS_SOONER: lambda: after.wait(after.discard),
        Kind.BURIES_SOONER: lambda: after.wait(after.under[0]),
        Kind.BURIES_RUN: lambda: after.run_broken,
        Kind.BURIES_MORE: lambda: len(after.under),
    }.get(kind)


def claim(fact, better, worse):
    """Whether what a fact with no figures says of one plan is true of it, and not of the other."""
    rank = fact.rank

    def outcome(after):
        return after.state.outcome

    of_better = {
        Kind.WINS: lambda after: outcome(after) and outcome(after).winner == after.seat,
        Kind.TAKES_DRAW: lambda after: outcome(after) and outcome(after).winner is None,
        Kind.PAYOFF: lambda after: after.reaches,
        Kind.REFILL: lambda after: after.discard is None and after.drawn == 5,
        Kind.IN_ORDER: lambda after: after.in_order,
    }
    of_worse = {
        Kind.ENDS_GAME: lambda after: (
            outcome(after)
            and outcome(after).share(after.seat, len(after.state.players)) == fact.worse
        ),
        Kind.OPENS: lambda after: cards_short(after.theirs(fact.opponent), 1) == 0,
        Kind.GIVES_UP: lambda after: rank in after.spent and rank not in after.in_reach,
        Kind.DISCARDS_WILD: lambda after: after.discard == after.wild,
        Kind.DISCARDS_NEEDED: lambda after: (
            after.needs(after.discard) and after.discard not in after.in_hand
        ),
        Kind.SPLITS_HAND: lambda after: (
            rank in after.in_hand
            and worse.discard not in after.in_hand
            and abs(worse.discard - rank) == 1
        ),
        Kind.BURIES: lambda after: after.under[:1] == [rank] and rank not in after.in_reach,
        Kind.BURIES_NEEDED: lambda after: (
            rank in after.under and after.needs(rank) and rank not in after.in_reach
        ),
        Kind.OUT_OF_ORDER: lambda after: (
            bool(after.under) and after.under[0] < after.discard < after.wild
        ),
    }
    if fact.kind in of_better:
        return of_better[fact.kind](better) and not of_better[fact.kind](worse)
    return of_worse[fact.kind](worse) and not of_worse[fact.kind](better)


# The kinds whose figure is higher for the better plan.
_MORE_IS_BETTER = {
    *(
        Kind.FINISHES_STACK,
        Kind.THEIR_SHORTFALL,
        Kind.THEIR_DISTANCE,
        Kind.DRAWS,
        Kind.THINS_HAND,
        Kind.FOLLOW_UP,
    ),
    *(Kind.RANKS, Kind.EMPTY_SIDES, Kind.SIDE_CARDS, Kind.DISCARDS_SOONER, Kind.BURIES_SOONER),
}


def holds(state, comparison, fact):
    better, worse = After(state, comparison.better), After(state, comparison.worse)
    if figure(fact.kind, fact, better):
        ours, theirs = (figure(fact.kind, fact, after)() for after in (better, worse))
        in_favour = ours > theirs if fact.kind in _MORE_IS_BETTER else ours < theirs
        return in_favour and (ours, theirs) == (fact.better, fact.worse)
    if fact.kind == Kind.CAN_WAIT:
        return (
            better.paid
            and worse.paid
            and shape(worse.own) in list(map(shape, reachable(better.own)))[1:]
        )
    if fact.kind == Kind.AMBUSH:
        return worse.paid and not better.paid and cards_short(better.own, 1) == 0
    if fact.kind == Kind.ODDS:
        # The odds themselves are checked against whole games, by the benchmark.
        nearer = worse.their_distance(0) < better.their_distance(0)
        return fact.worse > fact.better and (
            nearer or cards_short(worse.theirs(0)) < cards_short(better.theirs(0))
        )
    return bool(claim(fact, better, worse))
