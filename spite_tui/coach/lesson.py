"""The first lesson: a stacked deck, played through the real reducer."""

from collections import Counter
from typing import NamedTuple

from spite_tui.rules.actions import Center, Move, Side
from spite_tui.rules.cards import Pile, needed
from spite_tui.rules.deal import shuffled
from spite_tui.rules.house_rules import STANDARD
from spite_tui.rules.legality import legal_moves
from spite_tui.rules.notation import parse_card
from spite_tui.rules.state import Player, State
from spite_tui.rules.view import View
from spite_tui.words.commands import SIDE_COMMANDS, Keys

TEACHER = "Coach"


class Task(NamedTuple):
    card: str
    as_rank: int | None  # None for a discard
    point: str
    how: str

    def moves(self, view: View) -> list[Move]:
        """Every move that does what is asked."""
        return [
            move
            for move in legal_moves(view)
            if str(view.card_at(move.source)) == self.card
            and (needed(view.center[move.target.index]) if isinstance(move.target, Center) else None) == self.as_rank
        ]

    def instruction(self, view: View, keys: Keys) -> str:
        source = self.moves(view)[0].source
        side = keys.of[SIDE_COMMANDS[source.index if isinstance(source, Side) else 0]]
        return self.how.format(side=side, **keys.of)


TASKS = (
    Task(
        "As",
        1,
        "You win by playing your whole payoff pile to the center. Center stacks start with an Ace and go up by one.",
        "Start a stack with your Ace: press {ace}, or click it and then an empty center stack.",
    ),
    Task(
        "2h",
        2,
        "That stack needs a 2, and so your payoff card fits. Suits never matter. Nearly always play it when you can.",
        "Play your payoff 2: press {payoff}, or drag it to the stack.",
    ),
    Task(
        "Kd",
        3,
        "Your next payoff card is a 4, but you have no 3. Kings are wild: one stands for whatever a stack needs.",
        "Play the King as a 3: press {king} and then {three}, or click it and then the stack that needs 3.",
    ),
    Task(
        "4c",
        4,
        "Kings are best kept for just this: opening the way to your payoff card.",
        "Play your payoff 4: press {payoff}, or double-click it.",
    ),
    Task(
        "Th",
        None,
        "Nothing else fits. A turn ends when you discard a hand card onto one of your four side stacks.",
        "Discard the 10: press {discard}, {ten} and {side}, or click it and then a side stack.",
    ),
    Task(
        "Th",
        10,
        "You drew back up to five. The Coach played a 9. The top card of each of your side stacks can still be played.",
        "Play the 10 from your side stack: press {side}, or double-click it.",
    ),
    Task(
        "Jc",
        11,
        "You may play as many cards as you like in a turn. A star marks each card that fits.",
        "Play the Jack: press {jack}. Or move to it with the arrows and press Enter twice.",
    ),
    Task(
        "Qs",
        12,
        "A Queen finishes a stack. It is shuffled into the stock, and its place is free for an Ace.",
        "Finish the stack with your Queen: press {queen}, or double-click it.",
    ),
    Task("5d", 5, "Your last payoff card is an 8, and you hold the 5, 6 and 7 that lead to it.", "Play the 5."),
    Task(
        "6s",
        6,
        "Mind the Coach's payoff 7! If you stopped after the 6, you would hand it over. That is the spite.",
        "You can go past it, so play the 6.",
    ),
    Task(
        "7h",
        7,
        "When your last hand card goes to the center, you draw five new ones and your turn goes on.",
        "Empty your hand: play the 7.",
    ),
    Task("8d", 8, "Five new cards, and the way is open.", "Play your last payoff card to win."),
)
_REPLIES = (Move(parse_card("9s"), Center(2)), Move(parse_card("Qh"), Side(0)))


def reply(view: View) -> Move:
    """The Coach's one turn."""
    return next(move for move in _REPLIES if move.source in view.hand)


def task_after(actions: int) -> int:
    """Which task is due. The Coach's replies follow the discard."""
    discard = next(number for number, task in enumerate(TASKS, 1) if task.as_rank is None)
    return actions if actions <= discard else max(actions - len(_REPLIES), discard)


def stacked_deck() -> State:
    def pile(cards: str) -> Pile:
        return tuple(map(parse_card, cards.split()))

    pupil = Player(pile("As 7h Th Qs Kd"), pile("8d 4c 2h"))
    coach = Player(pile("3c 3d 9s Jh Qh"), pile("5c 9d 7c"))
    center, draws = pile("Ac 2d 3s 4h 5s 6d 7d 8c"), pile("5d 6s Jc")
    rest = Counter(STANDARD.cards) - Counter(pupil.hand + pupil.payoff + coach.hand + coach.payoff + center + draws)
    stock = shuffled(tuple(rest.elements()), "lesson", 0) + draws
    return State(STANDARD, "lesson", (pupil, coach), ((), (), center), stock, to_move=0, shuffles=1)
