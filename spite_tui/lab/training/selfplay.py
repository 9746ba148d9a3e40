"""One training game, turned into examples for the network."""

from typing import NamedTuple

import numpy as np

from spite_tui.bots.master.judgement import Prospect, Weighed, prospects, weigh
from spite_tui.bots.master.network import Network
from spite_tui.bots.packed.game import PackedGame, deal, look, make_moves
from spite_tui.bots.packed.moves import DISCARD, PAYOFF, UNDECIDED, final_share
from spite_tui.bots.packed.position import UNKNOWN, TurnContext
from spite_tui.bots.picking import best_leaf
from spite_tui.bots.search import plan_to
from spite_tui.lab.compiled import compilable, compiled
from spite_tui.lab.simulation import Policy, card_cost, ending, is_networks, plan_by_habit
from spite_tui.lab.training.examples import Examples, examples
from spite_tui.lab.training.league import Lineup
from spite_tui.lab.training.trials import trial

# The lambda of TD(lambda), for the lead and for the chance.
TRACE_LEAD = 0.35
TRACE_CHANCE = 0.7
# Against a hoarder, the cost of a draw has to reach a long way back.
TRACE_LEAD_AGAINST_HOARDER = 0.7
# Outside callers of the engine protocol may not say how the center was left.
FORGETFUL_SHARE = 0.03
MOST_DECISIONS = 1500
_ODD_DECISIONS = 6
_UNJUDGED = Prospect(0.0, 0.0)


class Valued(NamedTuple):
    """A decision, with the prospects of the plan that was played and of the best one."""

    seat: int
    kind: int  # of leaf
    chosen: Prospect
    best: Prospect


@compiled
def play_game(network: Network, lineup: Lineup) -> tuple[Examples, Examples]:
    """An example for each decision of the network's seats, and one for each plan of its trials."""
    np.random.seed(lineup.seed)
    policy = lineup.policy
    forgetful = np.random.random() < FORGETFUL_SHARE
    game = deal(lineup.rules)
    choices = []
    played = []
    tried = []
    outcomes = []
    share = UNDECIDED
    for decision in range(MOST_DECISIONS):
        context, start = look(game)
        is_opening = decision < lineup.opening
        is_lesson = lineup.watching or not is_opening
        chosen = _UNJUDGED
        best = _UNJUDGED
        if is_opening or not is_networks(policy, game.mover):
            habits = policy.habits if game.mover else lineup.opening_habits
            plan = plan_by_habit(context, start, habits)
            if lineup.watching:
                chosen = prospects(network, context, plan[-1:], policy.hoarders, None)[0]
                best = chosen
        else:
            weighed = weigh(network, context, start, policy.hoarders, policy.focus, None)
            index = explore(context, weighed)
            plan = plan_to(weighed.tree, weighed.tree.leaves[index])
            chosen = weighed.prospects[index]
            best = weighed.prospects[weighed.best]
            if _gets_trial(lineup, decision) and not forgetful:
                for leaf, outcome in trial(network, policy, game):
                    tried.append((context, leaf))
                    outcomes.append(outcome)
        if is_lesson:
            choices.append(Valued(game.mover, plan[-1].kind, chosen, best))
            if is_networks(policy, game.mover):
                played.append((context, plan[-1]))
        share = final_share(context, plan[-1])
        if share != UNDECIDED:
            break
        game = make_moves(game, plan)
        if forgetful:
            game = PackedGame(game.rules, game.piles, game.playing, game.mover, UNKNOWN)
    if share == UNDECIDED:
        share = 1 / game.playing
    ends = [ending(game, seat, share) for seat in range(game.playing)]
    targets = returns(choices, ends, policy, card_cost(policy, game))
    return examples(played, targets, policy.hoarders), examples(tried, outcomes, policy.hoarders)


@compilable
def _gets_trial(lineup: Lineup, decision: int) -> bool:
    """The positions that an odd opening leaves are rare and soon over, so each of them does."""
    is_odd = lineup.opening > 0 and decision < lineup.opening + _ODD_DECISIONS
    return is_odd or np.random.random() < lineup.trial_share


@compilable
def explore(context: TurnContext, weighed: Weighed) -> int:
    """The leaf to play. Now and then it is a poor one, so that mistakes get a price."""
    noise = 1.5 if np.random.random() < 0.02 else 0.03
    values = [value + noise * np.random.random() for value in weighed.values]
    return best_leaf(context, weighed.tree.leaves, values, True)


@compilable
def returns(
    choices: list[Valued], ends: list[Prospect], policy: Policy, their_card: float
) -> list[Prospect]:
    """TD(lambda) along each of the network's seats' own leaves. The cost of exploring is undone."""
    ahead = ends.copy()
    opponents = len(ends) - 1
    trace_lead = TRACE_LEAD_AGAINST_HOARDER if policy.hoarders else TRACE_LEAD
    found = []
    for seat, kind, chosen, best in choices[::-1]:
        # What the seat gave away by exploring is no more to be counted on than to be blamed.
        lost_lead = (best.lead - chosen.lead) / opponents
        lost_chance = (best.chance - chosen.chance) / opponents
        if kind == PAYOFF:
            lost_lead += their_card
        for other in range(len(ahead)):
            if other != seat:
                lead, chance = ahead[other]
                ahead[other] = Prospect(lead - lost_lead, chance - lost_chance)
        if not is_networks(policy, seat):
            continue
        lead, chance = ahead[seat]
        if kind == DISCARD:
            lead *= policy.discount
        found.append(Prospect(lead, chance))
        if kind == PAYOFF:
            lead += 1
        ahead[seat] = Prospect(
            best.lead + trace_lead * (lead - chosen.lead),
            best.chance + TRACE_CHANCE * (chance - chosen.chance),
        )
    return found[::-1]
