"""The engine protocol: a view as one line of JSON in, one legal move out."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from spite_tui.bots.engine import EngineError
from spite_tui.bots.levels import choose
from spite_tui.rules.cards import Pile
from spite_tui.rules.house_rules import HOUSE_RULES, Rules, RuleValue
from spite_tui.rules.legality import legal_moves
from spite_tui.rules.notation import format_action, parse_card
from spite_tui.rules.presets import standard
from spite_tui.rules.view import PlayerView, View

_Count = Annotated[int, Meta(ge=0, le=270)]
_Height = Annotated[int, Meta(ge=0)]
_RESIGNED = PlayerView(
    hand_size=0, payoff_top=None, payoff_left=0, sides=((), (), (), ()), resigned=True
)


class _Player(Struct):
    payoff_top: str
    payoff_left: Annotated[int, Meta(ge=1, le=30)]
    sides: Annotated[list[list[str]], Meta(min_length=4, max_length=4)]


class _Opponent(_Player):
    hand_size: Annotated[int, Meta(ge=0, le=5)]


class _Request(Struct, kw_only=True, omit_defaults=True):
    rules: dict[str, RuleValue]
    hand: Annotated[list[str], Meta(min_length=1, max_length=5)]
    center: list[list[str]]
    stock: _Count
    set_aside: _Count | None = None
    heights_left: tuple[_Height, ...] | None = None
    you: _Player
    opponent: _Opponent
    opponents: Annotated[list[_Opponent], Meta(min_length=1, max_length=3)] | None = None
    seats: Annotated[int, Meta(ge=2, le=4)] | None = None
    legal: Annotated[list[str], Meta(min_length=1)]


def encode(view: View) -> str:
    """The line that asks an engine for the move in this view."""
    me = view.mover
    opponents = [
        _Opponent(str(them.payoff_top), them.payoff_left, _sides(them), them.hand_size)
        for them in view.opponents
    ]
    request = _Request(
        rules=view.rules.by_key(),
        hand=_names(view.hand),
        center=list(map(_names, view.center)),
        stock=view.stock,
        set_aside=view.set_aside if view.rules.sets_stacks_aside else None,
        heights_left=view.heights_left,
        you=_Player(str(me.payoff_top), me.payoff_left, _sides(me)),
        opponent=opponents[0],
        opponents=opponents,
        seats=len(view.players),
        legal=list(map(format_action, legal_moves(view))),
    )
    return msgspec.json.encode(request).decode()


def serve(level: str, lines: Iterable[bytes]) -> Iterator[str]:
    """The level's answer to each line."""
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            request = msgspec.json.decode(line, type=_Request)
            view = _view(request)
            _check_center(view)
            _check_cards(view)
        except (msgspec.DecodeError, ValueError) as error:
            raise EngineError(f"Line {number} is not a position: {error}") from error
        answer = format_action(choose(level, view))
        # The caller's list has the last word, should it allow fewer moves than the rules do.
        yield answer if answer in request.legal else request.legal[0]


def _view(request: _Request) -> View:
    opponents = request.opponents or [request.opponent]
    seats = request.seats or len(opponents) + 1
    if seats <= len(opponents):
        raise ValueError(f"{seats} seats cannot hold {len(opponents)} opponents")
    known = [(key, value) for key, value in request.rules.items() if key in HOUSE_RULES]
    rules = standard(seats).with_keys(known)
    players = [_player(request.you, len(request.hand))]
    players += [_player(them, them.hand_size) for them in opponents]
    while len(players) < seats:
        players.append(_RESIGNED)
    return View(
        rules=rules,
        seat=0,
        hand=rules.in_order(_pile(request.hand)),
        players=tuple(players),
        center=tuple(map(_pile, request.center)),
        stock=request.stock,
        set_aside=request.set_aside or 0,
        to_move=0,
        turn=1,
        heights_left=request.heights_left or None,
        outcome=None,
    )


def _check_center(view: View) -> None:
    rules = view.rules
    heights = tuple(map(len, view.center))
    for center in (heights, view.heights_left or heights):
        if len(center) != rules.center_stacks:
            raise ValueError(f"the rules call for {rules.center_stacks} center stacks")
        if max(center) >= rules.stack_height:
            raise ValueError(f"a center stack is finished at {rules.stack_height} cards")


def _check_cards(view: View) -> None:
    rules = view.rules
    piles = [view.hand, *view.center]
    for player in view.players:
        if player.payoff_top:
            piles += [(player.payoff_top,), *player.sides]
    shown = _ranks(rules, piles)
    if shown - _ranks(rules, [rules.cards]):
        raise ValueError(f"it shows more cards of one rank than {rules.packs} packs hold")
    if view.stock + view.set_aside + shown.total() > len(rules.cards):
        raise ValueError(f"it holds more cards than {rules.packs} packs")


def _ranks(rules: Rules, piles: list[Pile]) -> Counter[int]:
    return Counter(rules.rank_of(card) for pile in piles for card in pile)


def _player(player: _Player, hand_size: int) -> PlayerView:
    return PlayerView(
        hand_size=hand_size,
        payoff_top=parse_card(player.payoff_top),
        payoff_left=player.payoff_left,
        sides=tuple(map(_pile, player.sides)),
    )


def _sides(player: PlayerView) -> list[list[str]]:
    return list(map(_names, player.sides))


def _pile(names: list[str]) -> Pile:
    return tuple(map(parse_card, names))


def _names(pile: Pile) -> list[str]:
    return list(map(str, pile))
