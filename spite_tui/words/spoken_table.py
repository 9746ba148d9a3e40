"""A view in short sentences, for reading aloud. Suits never matter, so they are left out."""

from spite_tui.rules.actions import Action, Payoff, Resign, Side, Source
from spite_tui.rules.cards import Card, Pile, needed
from spite_tui.rules.legality import centers_for, sources
from spite_tui.rules.view import View
from spite_tui.words.cards import a_card, a_rank, counted, how_many_left, listed, named, nth, spoken
from spite_tui.words.names import Voice


def owner(seat: int, voice: Voice) -> str:
    """To start a sentence with."""
    return "Your" if voice.is_you(seat) else voice.whose(seat)


def hand(view: View) -> str:
    return f"Hand: {_cards(view.hand)}."


def center(view: View) -> str:
    return f"Center needs {listed([spoken(needed(stack)) for stack in view.center])}."


def payoff(view: View, seat: int, voice: Voice) -> str:
    player = view.players[seat]
    if player.resigned:
        left = counted(player.payoff_left, "payoff card")
        return f"{voice.who(seat)} {voice.resigned(seat)} with {left} left."
    if player.payoff_top is None:
        return f"{owner(seat, voice)} payoff pile is empty."
    return payoff_card(seat, player.payoff_top, player.payoff_left, voice)


def payoff_card(seat: int, card: Card, left: int, voice: Voice) -> str:
    return f"{owner(seat, voice)} payoff card is {a_card(card)}, {how_many_left(left)}."


def side_tops(view: View, seat: int, voice: Voice) -> str:
    sides = view.players[seat].sides
    if not any(sides):
        return f"{owner(seat, voice)} side stacks are empty."
    tops = [named(side[-1]) if side else "nothing" for side in sides]
    return f"{owner(seat, voice)} side stacks show {', '.join(tops)}."


def side_stack(view: View, seat: int, index: int, voice: Voice) -> str:
    cards = view.players[seat].sides[index][::-1]
    held = _cards(cards[:1])
    if len(cards) > 1:
        held += f", over {_cards(cards[1:])}"
    return f"{owner(seat, voice)} {nth(index)} side stack: {held}."


def side_stacks(view: View, seat: int, voice: Voice) -> list[str]:
    """Those that hold cards, each in full, top card first."""
    held = [
        side_stack(view, seat, at, voice)
        for at, side in enumerate(view.players[seat].sides)
        if side
    ]
    return held or [side_tops(view, seat, voice)]


def stock(view: View) -> str:
    cards = counted(view.stock, "card")
    if view.set_aside:
        cards += f", and {view.set_aside} set aside"
    return f"Stock: {cards}."


def playable(view: View) -> str:
    """What the player to move can put on the center."""
    fitting = [source for source in sources(view) if centers_for(view, view.card_at(source))]
    if not fitting:
        return "Nothing can be played."
    cards = dict.fromkeys(_source(view, source) for source in fitting)
    return f"You can play {listed(list(cards), 'or')}."


def to_do(view: View, action: Action) -> str:
    """A legal action, as in "play the payoff 7"."""
    if isinstance(action, Resign):
        return "resign"
    card = _source(view, action.source)
    target = action.target
    if isinstance(target, Side):
        return f"discard {card} on your {nth(target.index)} side stack"
    if view.rules.is_wild(view.card_at(action.source)):
        return f"play {card} as {a_rank(needed(view.center[target.index]))}"
    return f"play {card}"


def _source(view: View, source: Source) -> str:
    card = view.card_at(source)
    assert card is not None
    if isinstance(source, Side):
        return f"the {named(card)} from your {nth(source.index)} side stack"
    return f"the payoff {named(card)}" if isinstance(source, Payoff) else a_card(card)


def _cards(cards: Pile) -> str:
    return ", ".join(map(named, cards)) or "empty"
