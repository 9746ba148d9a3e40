"""The ideas of the course in strategy. They are told under the standard rules."""

from typing import NamedTuple

from spite_tui.coach.explain.themes import Theme


class Idea(NamedTuple):
    key: str
    title: str
    teaching: str
    reminder: str  # beside each of its positions
    without: str  # how master was made to play, to measure what the idea is worth
    themes: tuple[Theme, ...]  # the mistakes that it guards against

    @property
    def number(self) -> int:
        return IDEAS.index(self) + 1


IDEAS = (
    Idea(
        key="count",
        title="Count the way",
        teaching=(
            "Only payoff cards win. Before you touch a card, count up from each center stack to "
            "your payoff card. Look in your hand, on your side stacks and under their top cards, "
            "and let a wild card fill a gap. A stack that you finish starts again from the Ace."
        ),
        reminder="Count up from each center stack to your payoff card, buried cards included.",
        without="sees only ways of one or two cards",
        themes=(Theme.MISSED_PAYOFF, Theme.LOST_GROUND),
    ),
    Idea(
        key="block",
        title="Mind their card",
        teaching=(
            "Now count for your opponent, from each center stack to their payoff card, with their "
            "side stacks. A card that fits is not always worth playing: leave the stacks far from "
            "their card. If one is close already, play it past their card, even with a wild card."
        ),
        reminder="Count their way too. Keep the stacks far from their card, or play past it.",
        without="never looks at the other's payoff card",
        themes=(Theme.HELPED_THEM,),
    ),
    Idea(
        key="wilds",
        title="Make wild cards count",
        teaching=(
            "A wild card fits anywhere, so it is never stuck, and is worth about a payoff card. "
            "Spend one to reach your payoff card, or to stop your opponent reaching theirs. Do "
            "not spend one just to move a few other cards, and do not discard one."
        ),
        reminder="A wild card is worth about a payoff card. What would it buy here?",
        without="spends a wild card as soon as it can",
        themes=(Theme.WASTED_WILD,),
    ),
    Idea(
        key="sides",
        title="Order your side stacks",
        teaching=(
            "Side stacks come off from the top, so build them downward: a 7 on an 8, or on "
            "another 7. Then a whole run plays in one turn. When no stack suits, cover the card "
            "that you will need last, and never one on the way to your payoff card."
        ),
        reminder="Build side stacks downward, and cover nothing that you will need soon.",
        without="discards onto any side stack",
        themes=(Theme.POOR_DISCARD,),
    ),
    Idea(
        key="hand",
        title="Empty your hand",
        teaching=(
            "You draw back up to five, so each card that leaves your hand brings a new one, and "
            "new cards bring wild cards. Play your last card to the center and you draw five at "
            "once, and your turn goes on. Look for that whenever your hand is small."
        ),
        reminder="Each card out of your hand brings a new one. An empty hand brings five at once.",
        without="keeps its last card to discard",
        themes=(Theme.HELD_BACK,),
    ),
    Idea(
        key="ambush",
        title="Wait in ambush",
        teaching=(
            "Your payoff card need not go the moment that it can. Going for it may use up your "
            "best cards, and leave the center just right for your opponent. Then keep the way "
            "ready, and wait. When you do go, play only the cards that lead to it, and save the "
            "rest until you have seen the next one."
        ),
        reminder="You can reach your payoff card. What would that leave you, and leave them?",
        without="plays its payoff card whenever it can",
        themes=(Theme.TOO_HASTY,),
    ),
)


def idea_behind(theme: Theme) -> Idea | None:
    return next((idea for idea in IDEAS if theme in idea.themes), None)
