"""A finished game as a TOML file, in lines short enough for e-mail.

Its last line is the result, in quotes, so a record that is cut anywhere before the end of that
line is refused. It has no checksum, since people edit names and e-mail changes spaces.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from spite_tui.play.game import IllegalRecordError, advance, history
from spite_tui.play.record import Record
from spite_tui.play.seats import ENGINE, Seat, Setup
from spite_tui.rules.actions import Action
from spite_tui.rules.deal import clean_deal_code, deal
from spite_tui.rules.house_rules import SEAT_COUNTS
from spite_tui.rules.legality import Why
from spite_tui.rules.notation import NotationError, format_action, parse_action
from spite_tui.rules.outcome import Outcome
from spite_tui.rules.presets import standard
from spite_tui.rules.reducer import Step
from spite_tui.rules.state import State
from spite_tui.storage.settings import CHOICES
from spite_tui.storage.toml_files import BadFileError, parse_toml, read_text
from spite_tui.words.names import BOT, clean_name

FORMAT = 3
# Bytes of a value on one line. With its key, its quotes and an indent of 8, it fits in 72.
_WIDTH = 48
_WRONG_CARDS = (Why.NOT_IN_HAND, Why.NO_STACK_NEEDS_IT, Why.WRONG_STACK, Why.MUST_BE_PLAYED)
_STARTS_FORMAT_3 = re.compile(r"^[ \t]*format[ \t]*=[ \t]*3\b", re.MULTILINE)
_HAS_RESULT = re.compile(r"result[ \t]*=[ \t]*\S.{,40}[\"'”’]")
_CUT_SHORT = "its end is missing: a record of format 3 closes with `[end]` and a `result`"
_Count = Annotated[int, Meta(ge=0, le=1_000_000)]


class _SeatFields(msgspec.Struct, forbid_unknown_fields=True):
    name: str | None = None
    bot: str | None = None
    guest: bool = False


class _End(msgspec.Struct, forbid_unknown_fields=True):
    result: str


class _CommonFields(msgspec.Struct, forbid_unknown_fields=True, rename="kebab", kw_only=True):
    format: int
    deal: str
    turns: list[str]
    rules: dict[str, Any] = {}
    hints: _Count = 0
    practice: bool = False


class _Format2(_CommonFields, kw_only=True):
    seats: list[_SeatFields]
    hinted: frozenset[_Count] = frozenset()
    undone: frozenset[_Count] = frozenset()


class _Format3(_Format2, kw_only=True):
    end: _End


class _Format1(_CommonFields, kw_only=True):
    names: tuple[str, str]
    bot: str | None = None
    bot_seat: Annotated[int, Meta(ge=1, le=2)] = 2

    def upgraded(self) -> _Format2:
        seats = [_SeatFields(name) for name in self.names]
        seats[self.bot_seat - 1].bot = self.bot
        shared = {name: getattr(self, name) for name in _CommonFields.__struct_fields__}
        return _Format2(seats=seats, **shared)


def _result(outcome: Outcome) -> str:
    """By the seat's number, so that it holds when a name is changed."""
    if outcome.winner is None:
        return "draw"
    return f"seat {outcome.winner + 1} wins by {outcome.points}"


# Writing


def write_record(record: Record) -> str:
    """The text of a finished game."""
    steps = history(record)
    outcome = steps[-1].state.outcome
    if outcome is None:
        raise ValueError("the record of an unfinished game would show hidden cards")
    lines = [
        *_pairs({"format": FORMAT, "deal": record.deal_code}),
        *_pairs_that_apply({"practice": record.practice, "hints": record.hints}),
        *_places("hinted", record.hinted),
        *_places("undone", record.undone),
        "turns = [",
        *_turns(steps, record.actions),
        "]",
    ]
    for seat in record.setup.seats:
        lines += ["", "[[seats]]", *_pairs_that_apply(seat._asdict())]
    lines += ["", "[rules]", *_pairs(record.setup.rules.by_key())]
    lines += ["", "[end]", *_pairs({"result": _result(outcome)})]
    return "\n".join(lines) + "\n"


def _turns(steps: list[Step], actions: tuple[Action, ...]) -> Iterator[str]:
    made = zip(steps, actions, strict=False)
    for _, turn in groupby(made, lambda pair: pair[0].state.turn):
        rows = [row.rstrip() for row in _rows(f"{format_action(action)}, " for _, action in turn)]
        quote = '"""' if len(rows) > 1 else '"'
        text = "\n       ".join(rows).removesuffix(",")
        yield f"    {quote}{text}{quote},"


def _places(key: str, places: frozenset[int]) -> list[str]:
    if not places:
        return []
    rows = _rows(f"{place}, " for place in sorted(places))
    return [f"{key} = [", *(f"    {row.rstrip()}" for row in rows), "]"]


def _pairs(fields: dict[str, Any]) -> list[str]:
    return [f"{key} = {_value(value)}" for key, value in fields.items()]


def _pairs_that_apply(fields: dict[str, Any]) -> list[str]:
    return _pairs({key: value for key, value in fields.items() if value})


def _value(value: object) -> str:
    """As TOML. Long text goes on after a backslash, which swallows the line break and indent."""
    if not isinstance(value, str):
        return str(value).lower()
    rows = list(_rows(map(_escaped, value)))
    if len(rows) <= 1:
        return f'"{"".join(rows)}"'
    # The backslash would swallow a space that starts a row, too.
    text = "\\\n".join(re.sub("^ ", r"\\u0020", row) for row in rows)
    return f'"""{text}"""'


def _escaped(character: str) -> str:
    if character in '"\\':
        return f"\\{character}"
    if character.isprintable():
        return character
    return f"\\U{ord(character):08x}"


def _rows(pieces: Iterable[str]) -> Iterator[str]:
    row = ""
    for piece in pieces:
        if len((row + piece).encode()) > _WIDTH:
            yield row
            row = ""
        row += piece
    if row:
        yield row


# Reading


def read_record(file: Path) -> Record:
    """A finished game, every action of which the reducer accepts."""
    text = read_text(file)
    try:
        fields = parse_toml(text, file)
    except BadFileError as error:
        if _STARTS_FORMAT_3.search(text) and not _HAS_RESULT.search(text):
            raise BadFileError(file, _CUT_SHORT) from error
        raise
    try:
        return _record(_checked_fields(fields))
    except ValueError as error:
        raise BadFileError(file, error) from error


def _checked_fields(fields: dict[str, Any]) -> _Format2:
    version = fields.get("format")
    if version is None:
        raise ValueError(
            "it is not a game record, or its first lines are missing: it has no `format`"
        )
    if not isinstance(version, int):
        raise ValueError(f"format must be a number without quotes, not {version!r}")
    if not 1 <= version <= FORMAT:
        raise ValueError(
            f"it has format {version}, and this version of spite reads formats 1 to {FORMAT}"
        )
    if isinstance(fields.get("deal"), int | float):
        raise ValueError("the deal code needs quotes")
    if version == 1:
        return msgspec.convert(fields, _Format1).upgraded()
    if version == 2:
        return msgspec.convert(fields, _Format2)
    if not fields.get("end"):
        raise ValueError(_CUT_SHORT)
    return msgspec.convert(fields, _Format3)


def _record(given: _Format2) -> Record:
    setup = _setup(given)
    deal_code = clean_deal_code(given.deal)
    actions, outcome = _play(deal(deal_code, setup.rules, len(setup.seats)), given.turns)
    if isinstance(given, _Format3):
        _check_result(given.end.result, outcome)
    if max(given.hinted | given.undone, default=0) > len(actions):
        raise ValueError(f"hinted and undone count actions, and the game has only {len(actions)}")
    return Record(
        setup=setup,
        deal_code=deal_code,
        actions=actions,
        practice=given.practice,
        hints=max(given.hints, len(given.hinted)),
        hinted=given.hinted,
        undone=given.undone,
        imported=True,
    )


def _setup(given: _Format2) -> Setup:
    if len(given.seats) not in SEAT_COUNTS:
        raise ValueError("a game has two to four seats")
    seats = tuple(map(_seat, given.seats))
    setup = Setup(seats, standard(len(seats)).with_keys(given.rules.items()))
    if not setup.people and given.format < 3:
        raise ValueError(f"a game of format {given.format} has a person in one seat at least")
    return setup


def _seat(given: _SeatFields) -> Seat:
    if given.bot == ENGINE:
        return Seat(clean_name(given.name or ENGINE), ENGINE)
    if given.bot is not None:
        return Seat(clean_name(given.name or BOT), str(CHOICES["bot"].parse(given.bot)))
    if given.name is None:
        raise ValueError("each seat needs a name or a bot")
    return Seat(clean_name(given.name), guest=given.guest)


def _play(state: State, turns: list[str]) -> tuple[tuple[Action, ...], Outcome]:
    actions = []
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
            state = _after(state, action)
            actions.append(action)
    if state.outcome is None:
        raise ValueError(f"the game is unfinished: it stops at turn {state.turn}")
    return tuple(actions), state.outcome


def _after(state: State, action: Action) -> State:
    try:
        return advance(state, action).state
    except IllegalRecordError as error:
        if state.turn > 2 * len(state.players) or error.why not in _WRONG_CARDS:
            raise
        doubt = f"the deal code {state.deal_code!r} or a rule may be mistyped"
        raise ValueError(f"{error} So early in a game, {doubt}.") from error


def _check_result(stated: str, outcome: Outcome) -> None:
    reached = _result(outcome)
    if stated.casefold().split() != reached.split():
        raise ValueError(
            f"its result is {stated!r}, but its moves and rules lead to {reached!r}. "
            "A line may be lost. If you changed the game on purpose, change the result too."
        )
