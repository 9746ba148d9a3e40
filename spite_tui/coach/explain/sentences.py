"""The sentence for each kind of fact."""

from spite_tui.coach.explain.facts import Kind

# {B} and {W} open a sentence with the better or the worse plan, and {b} and {w} name it after the
# other. {versus} gives the other plan's figure.
USUAL = {
    Kind.WINS: "{This} wins the game on the spot.",
    Kind.ENDS_GAME: "{Other} runs the stock out, and the game is {result}.",
    Kind.TAKES_DRAW: "{This} runs the stock out for a draw, while {other} plays on.",
    Kind.PAYOFF: "{This} cuts your pile to {left_after}; {other} leaves it at {left}.",
    Kind.CAN_WAIT: "{W} is hasty: see your next payoff card, and then decide.",
    Kind.AMBUSH: "{Yours} can wait: you keep the way to it, and draw more cards to follow it.",
    Kind.REFILL: "{This} empties your hand for five new cards; {other} does not.",
    Kind.WILDS: "{W} spends {wilds} for too little.",
    Kind.CARDS_SPENT: "{W} uses up {figure} of your other cards{versus}.",
    Kind.FINISHES_STACK: "{B} finishes a stack, which tops up a stock that is down to {stock}.",
    Kind.OPENS: "{W} opens {theirs} to their face-up cards.",
    Kind.ODDS: "{W} lets {who} reach their payoff {card} about {worse_odds}, not {better_odds}.",
    Kind.THEIR_SHORTFALL: "{W} leaves {who} needing only {cards} for their payoff {card}{versus}.",
    Kind.THEIR_DISTANCE: "{W} leaves a center stack {cards} from {theirs}{versus}.",
    Kind.FREES_THEIR_SIDES: "{W} lets {who} play {cards} off their side stacks{versus}.",
    Kind.YOUR_SHORTFALL: "{B} leaves you needing only {cards} for {yours}{versus}.",
    Kind.YOUR_DISTANCE: "{B} leaves a center stack just {cards} from {yours}{versus}.",
    Kind.DRAWS: "{B} gets you {figure} new cards next turn{versus}.",
    Kind.GIVES_UP: "{W} gives up the only {rank} you have in reach.",
    Kind.RANKS: "{W} leaves you only {ranks} to play from{versus}.",
    Kind.PAIR: "{W} leaves {figure} {rank}s clogging your hand.",
    Kind.EMPTY_SIDES: "{B} leaves you {stacks}{versus}.",
    Kind.SIDE_CARDS: "{B} takes {more_cards} off your side stacks{than}.",
    Kind.THINS_HAND: "{B} gets {more_cards} out of your hand{than}, and so brings new ones sooner.",
    Kind.FOLLOW_UP: "{B} lets you follow up with {cards}{versus}.",
    Kind.DISCARDS_SOONER: "{W} parts with a card that the center will take sooner.",
    Kind.SPLITS_HAND: "{W} breaks up a run with the {rank} in your hand.",
    Kind.DISCARDS_WILD: "{W} takes a wild card out of your hand, and it may get covered.",
    Kind.DISCARDS_NEEDED: "{W} parts with a card that you need for {yours}; it may get buried.",
    Kind.BURIES: "{W} covers the only {rank} you have in reach.",
    Kind.BURIES_NEEDED: "{W} buries {a_rank} that you need for {yours}.",
    Kind.BURIES_SOONER: "{W} covers a card that the center will take sooner.",
    Kind.BURIES_RUN: "{W} blocks a run of {cards} that would come off in order.",
    Kind.BURIES_MORE: "{W} gets in the way of {cards}{versus}.",
    Kind.OUT_OF_ORDER: "{W} blocks a lower card with a higher one.",
    Kind.IN_ORDER: "{B} stacks them in order; {w} does not.",
}
# Where the usual one would read wrong.
STAYS_OPEN = "{W} leaves {theirs} open to their face-up cards; {b} does not."
IS_NOT_BLOCKED = "{W} leaves {theirs} open to their face-up cards; {b} blocks it."
MISSES_YOURS = "{Yours} is within reach, and {other} passes it up."
OPENS_YOURS = "{This} opens the way to {yours}; {other} does not."
KEEPS_YOURS = "{B} keeps a way to {yours} ready; {w} does not."
SPENDS_THOSE_NAMED = "{W} uses up {wild_cards} for too little."
SPENDS_EARLY = "{W} spends {wilds}, which waiting may save."
FILLS_EMPTY = "{W} leaves you {spare} to spare."
BURIES_DEEPER = "{W} adds to the cards on top of {a_rank} that you need for {yours}."
DRAWS_AT_ONCE = "{B} gets you {figure} new cards{versus}."
