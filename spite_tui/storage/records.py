"""A finished game as a TOML file, in lines short enough for e-mail."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from spite_tui.play.history import history
from spite_tui.play.record import Record
from spite_tui.play.seats import Seat, Setup
from spite_tui.rules.actions import Action
from spite_tui.rules.deal import clean_deal_code, deal
from spite_tui.rules.house_rules import SEAT_COUNTS
from spite_tui.rules.legality import Refusal, Why
from spite_tui.rules.notation import NotationError, format_action, parse_action
from spite_tui.rules.presets import standard
from spite_tui.rules.reducer import reduce
from spite_tui.storage.settings import CHOICES
from spite_tui.storage.toml_files import BadFileError, read_toml
from spite_tui.words.names import BOT, clean_name
from spite_tui.words.refusals import why_not

FORMAT = 2
# Bytes of a value on one line. With its key and quotes, a line can be indented by 8 and still fit in 72.
_WIDTH = 48
_WRONG_CARDS = (Why.NOT_IN_HAND, Why.NO_STACK_NEEDS_IT, Why.WRONG_STACK, Why.MUST_BE_PLAYED)
_Count = Annotated[int, Meta(ge=0, le=1_000_000)]


class _Seat(msgspec.Struct, forbid_unknown_fields=True):
    name: str | None = None
    bot: str | None = None
    guest: bool = False


class _Game(msgspec.Struct, forbid_unknown_fields=True, rename="kebab", kw_only=True):
    format: int
    deal: str
    turns: list[str]
    rules: dict[str, Any] = {}
    hints: _Count = 0
    practice: bool = False


class _Format1(_Game, kw_only=True):
    names: tuple[str, str]
    bot: str | None = None
    bot_seat: Annotated[int, Meta(ge=1, le=2)] = 2


class _Format2(_Game, kw_only=True):
    seats: list[_Seat]
    hinted: frozenset[_Count] = frozenset()
    undone: frozenset[_Count] = frozenset()


def write_record(record: Record) -> str:
    lines = [f"format = {FORMAT}", f"deal = {_value(record.deal_code)}"]
    lines += _pairs({"practice": record.practice, "hints": record.hints})
    for key, places in (("hinted", record.hinted), ("undone", record.undone)):
        if rows := list(_rows(f"{place}, " for place in sorted(places))):
            lines += [f"{key} = [", *(f"    {row.rstrip()}" for row in rows), "]"]
    lines.append("turns = [")
    for _, turn in groupby(
        zip(history(record), record.actions, strict=False), lambda pair: pair[0].state.turn
    ):
        rows = list(_rows(f"{format_action(action)}, " for _, action in turn))
        quote, text = '"""' if len(rows) > 1 else '"', "\n       ".join(map(str.rstrip, rows))
        lines.append(f"    {quote}{text.removesuffix(',')}{quote},")
    lines.append("]")
    for seat in record.setup.seats:
        lines += ["", "[[seats]]", *_pairs(seat._asdict())]
    lines += [
        "",
        "[rules]",
        *(f"{key} = {_value(value)}" for key, value in record.setup.rules.by_key().items()),
    ]
    return "\n".join(lines) + "\n"


def _pairs(fields: dict[str, Any]) -> list[str]:
    return [f"{key} = {_value(value)}" for key, value in fields.items() if value]


def _value(value: object) -> str:
    """As TOML. Long text goes on after a backslash, which swallows the line break and any indent."""
    if not isinstance(value, str):
        return str(value).lower()
    rows = list(_rows(map(_escaped, value))) or [""]
    if len(rows) == 1:
        return f'"{rows[0]}"'
    return (
        '"""' + "\\\n".join(f"\\u0020{row[1:]}" if row[0] == " " else row for row in rows) + '"""'
    )


def _escaped(character: str) -> str:
    if character in '"\\':
        return f"\\{character}"
    return character if character.isprintable() else f"\\U{ord(character):08x}"


def _rows(pieces: Iterable[str]) -> Iterator[str]:
    row = ""
    for piece in pieces:
        if len((row + piece).encode()) > _WIDTH:
            yield row
            row = ""
        row += piece
    if row:
        yield row


def read_record(file: Path) -> Record:
    """A finished game, every action of which the reducer accepts."""
    fields = read_toml(file)
    try:
        given = _in_format_2(fields)
        if len(given.seats) not in SEAT_COUNTS or all(seat.bot for seat in given.seats):
            raise ValueError("a game has two to four seats, and a person in one of them at least")
        seats = tuple(map(_seat, given.seats))
        setup = Setup(seats, standard(len(seats)).with_keys(given.rules.items()))
        record = Record(setup, clean_deal_code(given.deal), practice=given.practice, imported=True)
        actions = _checked_actions(record, given.turns)
        if max(given.hinted | given.undone, default=0) > len(actions):
            raise ValueError(
                f"hinted and undone count actions, and the game has only {len(actions)}"
            )
        hints = max(given.hints, len(given.hinted))
        return replace(
            record, actions=actions, hints=hints, hinted=given.hinted, undone=given.undone
        )
    except ValueError as error:
        raise BadFileError(file, error) from error


def _in_format_2(fields: dict[str, Any]) -> _Format2:
    version = fields.get("format")
    if version is None:
        raise ValueError(
            "it is not a game record, or its first lines are missing: it has no `format`"
        )
    if not isinstance(version, int):
        raise ValueError(f"format must be a number without quotes, not {version!r}")
    if version not in (1, FORMAT):
        raise ValueError(
            f"it has format {version}, and this version of spite reads formats 1 and {FORMAT}"
        )
    if isinstance(fields.get("deal"), int | float):
        raise ValueError("the deal code needs quotes")
    if version == FORMAT:
        return msgspec.convert(fields, _Format2)
    old = msgspec.convert(fields, _Format1)
    seats = [
        _Seat(name, old.bot if number == old.bot_seat else None)
        for number, name in enumerate(old.names, 1)
    ]
    return _Format2(seats=seats, **{name: getattr(old, name) for name in _Game.__struct_fields__})


def _seat(given: _Seat) -> Seat:
    if given.bot is not None:
        return Seat(clean_name(given.name or BOT), str(CHOICES["bot"].parse(given.bot)))
    if given.name is None:
        raise ValueError("each seat needs a name or a bot")
    return Seat(clean_name(given.name), guest=given.guest)


def _checked_actions(record: Record, turns: list[str]) -> tuple[Action, ...]:
    seats = len(record.setup.seats)
    state, actions = deal(record.deal_code, record.setup.rules, seats), []
    for number, turn in enumerate(filter(str.strip, turns), 1):
        if state.outcome:
            raise ValueError(f"turn {number} comes after the end of the game")
        if state.turn < number:
            raise ValueError(f"turn {state.turn} does not end with a discard")
        for text in filter(str.strip, turn.split(",")):
            if state.turn > number:
                raise ValueError(f"turn {number} goes on after its discard")
            try:
                action = parse_action(text)
            except NotationError as error:
                raise ValueError(f"turn {number}: {error}") from error
            step = reduce(state, state.actor(action), action)
            if isinstance(step, Refusal):
                fault = f"turn {number}, {format_action(action)!r}, is illegal. {why_not(step)}"
                if number <= 2 * seats and step.why in _WRONG_CARDS:
                    fault += f" So early in a game, the deal code {record.deal_code!r} or a rule may be mistyped."
                raise ValueError(fault)
            state = step.state
            actions.append(action)
    if state.outcome is None:
        raise ValueError(f"the game is unfinished: it stops at turn {state.turn}")
    return tuple(actions)
