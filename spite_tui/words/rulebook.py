"""The rules of the game in hand, house rules included: in brief, and as the help tells them."""

from spite_tui.rules.house_rules import HOUSE_RULES, STANDARD, Rules, RuleValue, spell
from spite_tui.rules.presets import standard
from spite_tui.words.cards import a_rank, counted, listed, spoken


def in_words(value: RuleValue) -> str:
    words = spell(value).replace("-", " ")
    if value in HOUSE_RULES["top-rank"].values:
        return words.capitalize()
    return words


def house_rules(rules: Rules, seats: int) -> list[str]:
    """The ways in which these rules differ from the standard game for that many seats."""
    changed = rules.differences(standard(seats))
    return [f"{HOUSE_RULES[key].title}: {in_words(value)}" for key, value in changed.items()]


def in_brief(rules: Rules) -> str:
    """The sizes of the deal, and each other rule that is not the standard one."""
    sizes = ("payoff-size", "center-stacks", "packs")
    changed = [key for key in rules.differences(STANDARD) if key not in sizes]
    return ", ".join(_phrase(rules, key) for key in (*sizes, *changed))


def scoring(rules: Rules) -> list[str]:
    """A phrase for each way in which a win is not simply worth a point a card."""
    changed = rules.differences(STANDARD)
    return [_phrase(rules, key) for key in ("win-bonus", "card-points") if key in changed]


def _phrase(rules: Rules, key: str) -> str:
    return HOUSE_RULES[key].phrase.format(in_words(rules.by_key()[key]))


def rulebook(rules: Rules, seats: int) -> dict[str, list[str]]:
    """Paragraphs under their headings."""
    return {
        "The aim": [
            f"Be first to play all {rules.payoff_size} cards of your payoff pile to the center. "
            f"The highest payoff card starts{_highest_card(rules)}. "
            f"There are {rules.packs} packs, and suits never matter."
        ],
        "The center": [f"{_building(rules)} {_wild_cards(rules)} {_finishing(rules)}"],
        "Your turn": [
            *(f"{number}. {step}" for number, step in enumerate(_steps(rules), 1)),
            f"{_forced_cards(rules)} Only hand cards may be discarded, "
            "and only the top of a side stack may be played.",
        ],
        "The end": [f"{_score(rules, seats)} {_stock_out(rules)}"],
    }


def _highest_card(rules: Rules) -> str:
    if rules.jokers and not rules.kings_are_wild:
        return ", and a joker is above a King"
    return ""


def _building(rules: Rules) -> str:
    top = spoken(rules.stack_height)
    return f"All players build the {rules.center_stacks} center stacks from Ace up to {top}."


def _wild_cards(rules: Rules) -> str:
    ace = "the Ace included" if rules.king_starts else "but it may not start one"
    stands_in = f"stands for whatever a stack needs, {ace}."
    if rules.kings_are_wild and rules.jokers:
        return f"A King {stands_in} A joker is a King in every way."
    if rules.kings_are_wild:
        return f"A King {stands_in}"
    if rules.jokers:
        return f"Kings are ordinary cards. A joker {stands_in}"
    return "Kings are ordinary cards, and no card stands for another."


def _finishing(rules: Rules) -> str:
    finished = f"A stack that reaches the {spoken(rules.stack_height)}"
    if rules.sets_stacks_aside:
        return f"{finished} is set aside, to become the new stock when a draw finds none."
    return f"{finished} is shuffled into the stock at once."


def _steps(rules: Rules) -> list[str]:
    play = (
        "Play as many cards to the center as you like: from your hand, the top of your side stacks "
        "or your payoff pile. If you play your last hand card, you draw five and go on."
    )
    discard = "Discard one hand card onto any of your four side stacks."
    if rules.draws_after_discard:
        return [play, discard, "You draw back up to five cards. That ends the turn."]
    return ["You draw up to five cards.", play, f"{discard} That ends the turn."]


def _forced_cards(rules: Rules) -> str:
    if not rules.forced_ranks:
        return "You never have to play a card. Holding back is much of the game."
    forced = listed([a_rank(rank) for rank in rules.forced_ranks], "or")
    return f"You may not discard while {forced} of yours can be played. No other card is forced."


def _score(rules: Rules, seats: int) -> str:
    points = f"{counted(rules.card_points, 'point')} for each card"
    if rules.win_bonus:
        points = f"a bonus of {rules.win_bonus}, and {points}"
    if seats > 2:
        piles = "all the other payoff piles, those of players who resigned included"
    else:
        piles = "the loser's payoff pile; resigning counts the same way"
    return f"The winner scores {points} left in {piles}."


def _stock_out(rules: Rules) -> str:
    runs_out = "If a player must draw and there is no card left"
    if rules.stock_out == "draw":
        return f"{runs_out}, the game is drawn."
    return f"{runs_out}, the smallest payoff pile wins and scores the cards that it leads by."
