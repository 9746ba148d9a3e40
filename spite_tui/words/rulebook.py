"""The rules of the game in hand, house rules included, as the help tells them."""

from spite_tui.rules.house_rules import HOUSE_RULES, Rules, spell
from spite_tui.rules.presets import standard


def house_rules(rules: Rules, seats: int) -> list[str]:
    """The ways in which these rules differ from the standard game for that many seats."""
    usual = standard(seats).by_key()
    changed = {key: value for key, value in rules.by_key().items() if value != usual[key]}
    return [
        f"{HOUSE_RULES[key].title}: {spell(value).replace('-', ' ')}"
        for key, value in changed.items()
    ]


def rulebook(rules: Rules, seats: int) -> dict[str, list[str]]:
    """Paragraphs under their headings."""
    kings = "the Ace included" if rules.king_starts else "but it may not start one"
    finished = (
        "shuffled into the stock at once"
        if rules.recycle == "at-once"
        else "set aside, to become the new stock when a draw finds none"
    )
    forced = (
        "You may not discard while an Ace of yours can be played. No other card is forced."
        if rules.forced_aces
        else "You never have to play a card. Holding back is much of the game."
    )
    stock_out = (
        "the game is drawn"
        if rules.stock_out == "draw"
        else "the smallest payoff pile wins and scores its lead"
    )
    jokers = " A joker is a King in every way." if rules.jokers else ""
    losers = "the loser's payoff pile; resigning counts the same way"
    if seats > 2:
        losers = "all the other payoff piles, those of players who resigned included"
    return {
        "The aim": [
            f"Be first to play all {rules.payoff_size} cards of your payoff pile to the center. "
            f"The highest payoff card starts. There are {rules.packs} packs, and suits never matter."
        ],
        "The center": [
            f"All players build the {rules.center_stacks} center stacks from Ace up to Queen. "
            f"A King stands for whatever a stack needs, {kings}.{jokers} "
            f"A stack that reaches the Queen is {finished}."
        ],
        "Your turn": [
            "1. You draw up to five cards.",
            "2. Play as many cards to the center as you like: from your hand, the top of your side stacks or your "
            "payoff pile. If you play your last hand card, you draw five and go on.",
            "3. Discard one hand card onto any of your four side stacks. That ends the turn.",
            f"{forced} Only hand cards may be discarded, and only the top of a side stack may be played.",
        ],
        "The end": [
            f"The winner scores the cards left in {losers}. "
            f"If a player must draw and there is no card left, {stock_out}."
        ],
    }
