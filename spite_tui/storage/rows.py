"""Between a game's rows and its record or summary.

A game is read as one row for each of its seats. SQLite lets any column hold any type, so each
row is checked against a struct, whose fields are the columns.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from itertools import groupby
from sqlite3 import Connection, Row
from time import time
from typing import Annotated

import msgspec
from msgspec import Meta

from spite_tui.bots.roster import LEVELS
from spite_tui.play.game import history
from spite_tui.play.record import Record, day_of
from spite_tui.play.seats import ENGINE, CommandLine, Match, NamedEngine, Seat, Setup
from spite_tui.rules.actions import Action
from spite_tui.rules.house_rules import SEAT_COUNTS, STANDARD, RuleValue
from spite_tui.rules.notation import format_action, parse_action
from spite_tui.rules.outcome import Ending, Outcome
from spite_tui.rules.view import View
from spite_tui.storage.summary import Summary
from spite_tui.words.names import printable

GameRows = list[Row]
# What reading a row of a later version, or a damaged one, can raise.
UNREADABLE = (ValueError, TypeError, msgspec.DecodeError)

_YEAR_3000 = 32_503_680_000
_Time = Annotated[float, Meta(ge=0, lt=_YEAR_3000)]
# It becomes the name of a file, so it has only letters and digits.
_SeriesId = Annotated[str, Meta(pattern=r"\A[^\W_]+\Z")]


class _GameColumns(msgspec.Struct, array_like=True):
    id: int
    revision: int
    updated: _Time
    deal_code: str
    rules: str
    hints_allowed: int
    hints: int
    practice: int
    imported: int
    sitting: _SeriesId | None
    deal_chosen: int
    action_count: int
    turn: int
    goes_on: int
    ending: Ending | None = None
    winner: int | None = None
    points: int | None = None
    match_key: str | None = None
    match_game: int | None = None
    match_target: int | None = None
    match_results: str | None = None


class _SeatColumns(msgspec.Struct, array_like=True):
    game: int
    seat: int
    name: str
    bot: str | None
    guest: int
    payoff_left: int
    resigned: int
    command: str | None = None
    folder: str | None = None


class _MoveColumns(msgspec.Struct, array_like=True):
    game: int
    actions: str
    hinted: str
    undone: str


def _names(table: str, columns: type[msgspec.Struct]) -> str:
    return ", ".join(f"{table}.{name}" for name in columns.__struct_fields__)


_SEATS_START = len(_GameColumns.__struct_fields__)
_MOVES_START = _SEATS_START + len(_SeatColumns.__struct_fields__)
_SEATED_COLUMNS = f"{_names('games', _GameColumns)}, {_names('seats', _SeatColumns)}"
_SEATED = "games LEFT JOIN seats ON seats.game = id"
WHOLE = f"""SELECT {_SEATED_COLUMNS}, {_names("moves", _MoveColumns)}
            FROM {_SEATED} LEFT JOIN moves ON moves.game = id"""
# Only in the first round can it be that no person has moved, and only the actions tell.
BRIEF = f"""SELECT {_SEATED_COLUMNS},
                CASE WHEN turn <= {max(SEAT_COUNTS)}
                    THEN (SELECT actions FROM moves WHERE moves.game = id) END AS actions
            FROM {_SEATED}"""
LATEST_FIRST = "ORDER BY updated DESC, id DESC, seat"


def by_game(rows: Iterable[Row]) -> Iterator[GameRows]:
    return (list(seats) for _, seats in groupby(rows, lambda row: row["id"]))


# Writing


def write(connection: Connection, record: Record, public_view: View) -> None:
    assert record.id is not None
    _replace(connection, "games", _game_columns(record.id, record, public_view))
    commands = dict(record.engines)
    for number, (seat, player) in enumerate(
        zip(record.setup.seats, public_view.players, strict=True)
    ):
        columns = _SeatColumns(
            game=record.id,
            seat=number,
            name=seat.name,
            bot=seat.bot,
            guest=seat.guest,
            payoff_left=player.payoff_left,
            resigned=player.resigned,
        )
        if seat.bot == ENGINE and (command := commands.get(seat.name)):
            columns.command = command.text
            columns.folder = command.folder
        _replace(connection, "seats", columns)
    moves = _MoveColumns(
        game=record.id,
        actions="\n".join(map(format_action, record.actions)),
        hinted=" ".join(map(str, sorted(record.hinted))),
        undone=" ".join(map(str, sorted(record.undone))),
    )
    _replace(connection, "moves", moves)


def _game_columns(game_id: int, record: Record, public_view: View) -> _GameColumns:
    columns = _GameColumns(
        id=game_id,
        revision=record.revision,
        updated=time(),
        deal_code=record.deal_code,
        rules=_as_json(record.setup.rules.by_key()),
        hints_allowed=record.setup.hints_allowed,
        hints=record.hints,
        practice=record.practice,
        imported=record.imported,
        sitting=record.series_id,
        deal_chosen=record.deal_chosen,
        action_count=len(record.actions),
        turn=public_view.turn,
        goes_on=public_view.outcome is None or record.match_goes_on(public_view.outcome),
    )
    if outcome := public_view.outcome:
        columns.ending = outcome.ending
        columns.winner = outcome.winner
        columns.points = outcome.points
    if match := record.match:
        columns.match_key = match.key
        columns.match_game = len(match.results) + 1
        columns.match_target = match.target
        columns.match_results = _as_json(match.results)
    return columns


def _replace(connection: Connection, table: str, columns: msgspec.Struct) -> None:
    names = columns.__struct_fields__
    connection.execute(
        f"REPLACE INTO {table} ({', '.join(names)}) VALUES ({', '.join('?' for _ in names)})",
        msgspec.to_builtins(columns),
    )


def _as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


# Reading


def as_record(rows: GameRows) -> Record:
    """Raises one of UNREADABLE. Whether the actions are legal is not checked."""
    game, seats = _checked_columns(rows)
    moves = msgspec.convert(rows[0][_MOVES_START:], _MoveColumns)
    return Record(
        setup=_setup(game, seats),
        deal_code=game.deal_code,
        actions=_actions(moves.actions),
        match=_match(game, len(seats)),
        practice=bool(game.practice),
        hints=game.hints,
        hinted=frozenset(map(int, moves.hinted.split())),
        undone=frozenset(map(int, moves.undone.split())),
        imported=bool(game.imported),
        series_id=game.sitting,
        deal_chosen=bool(game.deal_chosen),
        engines=() if game.imported else _engines(seats),
        id=game.id,
        revision=game.revision,
    )


def _engines(seats: list[_SeatColumns]) -> tuple[NamedEngine, ...]:
    commands = {
        seat.name: CommandLine(seat.command, seat.folder)
        for seat in seats
        if seat.bot == ENGINE and seat.command and seat.folder
    }
    return tuple(NamedEngine(name, command) for name, command in commands.items())


def as_summary(rows: GameRows, *, in_club: bool = False) -> Summary:
    try:
        return _summary(rows, in_club=in_club)
    except UNREADABLE:
        return _unreadable(rows)


def _summary(rows: GameRows, *, in_club: bool) -> Summary:
    game, seats = _checked_columns(rows)
    setup = _setup(game, seats)
    match = _match(game, len(seats))
    outcome = _outcome(game, len(seats))
    return Summary(
        id=game.id,
        updated=game.updated,
        setup=setup,
        actions=game.action_count,
        turn=game.turn,
        payoff_left=tuple(seat.payoff_left for seat in seats),
        resigned=frozenset(number for number, seat in enumerate(seats) if seat.resigned),
        outcome=outcome,
        deal_code=outcome and game.deal_code,
        match=match and match.after(outcome),
        practice=bool(game.practice),
        hints=game.hints,
        imported=bool(game.imported),
        daily=day_of(game.deal_code) is not None,
        person_moved=_person_moved(game, setup, rows[0]["actions"]),
        in_club=in_club,
    )


def _unreadable(rows: GameRows) -> Summary:
    """As much as can be told of it: when it was played, and by whom."""
    updated = 0.0
    with suppress(*UNREADABLE):
        updated = msgspec.convert(rows[0]["updated"], _Time)
    seats = [Seat("?") for _ in range(max(len(rows), min(SEAT_COUNTS)))]
    for number, row in enumerate(rows):
        with suppress(*UNREADABLE):
            name, bot = msgspec.convert((row["name"], row["bot"]), tuple[str, str | None])
            seats[number] = Seat(printable(name), bot and printable(bot))
    return Summary(
        id=rows[0]["id"],
        updated=updated,
        setup=Setup(tuple(seats)),
        payoff_left=tuple(0 for _ in seats),
        readable=False,
    )


def _checked_columns(rows: GameRows) -> tuple[_GameColumns, list[_SeatColumns]]:
    game = msgspec.convert(rows[0][:_SEATS_START], _GameColumns)
    seats = [msgspec.convert(row[_SEATS_START:_MOVES_START], _SeatColumns) for row in rows]
    return game, seats


def _person_moved(game: _GameColumns, setup: Setup, actions: object) -> bool:
    if not game.action_count:
        return False
    if game.turn > len(setup.seats):
        return True
    record = Record(setup, game.deal_code, _actions(msgspec.convert(actions, str)))
    return any(step.actor in setup.people for step in history(record))


def _setup(game: _GameColumns, seats: list[_SeatColumns]) -> Setup:
    seated = tuple(Seat(seat.name, seat.bot, bool(seat.guest)) for seat in seats)
    return _checked_setup(seated, game.rules, hints_allowed=bool(game.hints_allowed))


@lru_cache
def _checked_setup(seats: tuple[Seat, ...], rules_json: str, *, hints_allowed: bool) -> Setup:
    if len(seats) not in SEAT_COUNTS:
        raise ValueError(f"{len(seats)} seats")
    for seat in seats:
        if printable(seat.name) != seat.name or seat.bot not in (None, ENGINE, *LEVELS):
            raise ValueError(f"a seat for {seat.name!r}, {seat.bot!r}")
    # A rule that is not named came with a later release, and was the standard one till then.
    rules = STANDARD.with_keys(msgspec.json.decode(rules_json, type=dict[str, RuleValue]).items())
    return Setup(seats, rules.checked(len(seats)), hints_allowed)


def _match(game: _GameColumns, seats: int) -> Match | None:
    if game.match_key is None:
        return None
    if game.match_target is None or game.match_results is None:
        raise ValueError("half a match")
    results = msgspec.json.decode(game.match_results, type=tuple[Outcome, ...])
    for result in results:
        _check_winner(result, seats)
    return Match(game.match_target, seats, results, game.match_key)


def _outcome(game: _GameColumns, seats: int) -> Outcome | None:
    if game.ending is None:
        return None
    if game.points is None:
        raise ValueError("half a result")
    outcome = Outcome(game.ending, game.winner, game.points)
    _check_winner(outcome, seats)
    return outcome


def _check_winner(outcome: Outcome, seats: int) -> None:
    if outcome.winner is not None and outcome.winner not in range(seats):
        raise ValueError(f"a win for seat {outcome.winner}")


def _actions(lines: str) -> tuple[Action, ...]:
    return tuple(map(_action, lines.splitlines()))


# Each save reads the stored game back, and there are only so many actions.
_action = cache(parse_action)
