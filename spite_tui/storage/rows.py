"""Between a game's rows and its record or summary. A game is read as one row for each of its seats."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import groupby
from sqlite3 import Connection, Row
from time import time
from typing import TypeVar

from spite_tui.bots.levels import LEVELS
from spite_tui.play.history import history
from spite_tui.play.match import Match
from spite_tui.play.record import Record
from spite_tui.play.seats import Seat, Setup
from spite_tui.rules.house_rules import SEAT_COUNTS, STANDARD, Rules
from spite_tui.rules.notation import format_action, parse_action
from spite_tui.rules.outcome import Ending, Outcome
from spite_tui.rules.view import View
from spite_tui.storage.summary import Summary
from spite_tui.words.names import printable

T = TypeVar("T")
GameRows = list[Row]

_SEATED = "games LEFT JOIN seats ON seats.game = id"
WHOLE = f"SELECT * FROM {_SEATED} LEFT JOIN moves ON moves.game = id"
# Only in the first round can it be that no person has moved, and only the actions tell.
BRIEF = f"""SELECT *, CASE WHEN turn <= {max(SEAT_COUNTS)} THEN (SELECT actions FROM moves WHERE moves.game = id) END
            AS actions FROM {_SEATED}"""
LATEST_FIRST = "ORDER BY updated DESC, id DESC, seat"
# What reading a row of a later version, or a damaged one, can raise.
UNREADABLE = (ValueError, TypeError, AttributeError, LookupError)
_DAILY = re.compile(r"daily \d{4}-\d\d-\d\d")
_YEAR_3000 = 32_503_680_000


def by_game(rows: Iterable[Row]) -> Iterator[GameRows]:
    return (list(seats) for _, seats in groupby(rows, lambda row: row[0]))


def write(connection: Connection, record: Record, table: View) -> None:
    setup, match, outcome = record.setup, record.match, table.outcome
    values = {
        "id": record.id,
        "revision": record.revision,
        "updated": time(),
        "deal_code": record.deal_code,
        "rules": json.dumps(setup.rules.by_key()),
        "hints_allowed": setup.hints_allowed,
        "hints": record.hints,
        "practice": record.practice,
        "imported": record.imported,
        "sitting": record.series_id,
        "deal_chosen": record.deal_chosen,
        "match_key": match and match.key,
        "match_game": match and len(match.results) + 1,
        "match_target": match and match.target,
        "match_results": match and json.dumps(match.results),
        "action_count": len(record.actions),
        "turn": table.turn,
        "ending": outcome and outcome.ending.value,
        "winner": outcome and outcome.winner,
        "points": outcome and outcome.points,
        "goes_on": outcome is None or (match is not None and match.after(outcome).winner is None),
    }
    connection.execute(
        f"REPLACE INTO games ({', '.join(values)}) VALUES (:{', :'.join(values)})", values
    )
    seats = enumerate(zip(setup.seats, table.players, strict=True))
    connection.executemany(
        "REPLACE INTO seats VALUES (?, ?, ?, ?, ?, ?, ?)",
        [
            (record.id, number, *seat, player.payoff_left, player.resigned)
            for number, (seat, player) in seats
        ],
    )
    notes = (" ".join(map(str, sorted(places))) for places in (record.hinted, record.undone))
    actions = "\n".join(map(format_action, record.actions))
    connection.execute("REPLACE INTO moves VALUES (?, ?, ?, ?)", (record.id, actions, *notes))


def as_record(game: GameRows) -> Record:
    """Raises one of UNREADABLE. Whether the actions are legal is not checked."""
    row, setup = game[0], _setup(game)
    return Record(
        setup=setup,
        deal_code=_typed(row["deal_code"], str),
        actions=tuple(map(_action, row["actions"].splitlines())),
        match=_match(game),
        practice=bool(row["practice"]),
        hints=_typed(row["hints"], int),
        hinted=frozenset(map(int, row["hinted"].split())),
        undone=frozenset(map(int, row["undone"].split())),
        imported=bool(row["imported"]),
        series_id=row["sitting"] and _sitting(row["sitting"]),
        deal_chosen=bool(row["deal_chosen"]),
        id=row["id"],
        revision=_typed(row["revision"], int),
    )


def as_summary(game: GameRows) -> Summary:
    try:
        return _summary(game)
    except UNREADABLE:
        return _unreadable(game)


def _summary(game: GameRows) -> Summary:
    row, setup, match = game[0], _setup(game), _match(game)
    outcome = (
        _outcome(len(game), row["ending"], row["winner"], row["points"]) if row["ending"] else None
    )
    return Summary(
        id=row["id"],
        updated=_time(row["updated"]),
        setup=setup,
        actions=_typed(row["action_count"], int),
        turn=_typed(row["turn"], int),
        payoff_left=tuple(_typed(seat["payoff_left"], int) for seat in game),
        resigned=frozenset(number for number, seat in enumerate(game) if seat["resigned"]),
        outcome=outcome,
        deal_code=row["deal_code"] if outcome else None,
        match=match and match.after(outcome),
        practice=bool(row["practice"]),
        hints=_typed(row["hints"], int),
        imported=bool(row["imported"]),
        daily=bool(_DAILY.fullmatch(row["deal_code"])),
        person_moved=_person_moved(row, setup),
    )


def _unreadable(game: GameRows) -> Summary:
    """As much as can be told of it: when it was played, and by whom."""
    updated, seats = 0.0, [Seat("?")] * max(len(game), min(SEAT_COUNTS))
    with suppress(*UNREADABLE):
        updated = _time(game[0]["updated"])
    for number, row in enumerate(game):
        with suppress(*UNREADABLE):
            seats[number] = Seat(printable(row["name"]), printable(row["bot"] or "") or None)
    return Summary(
        game[0][0], updated, Setup(tuple(seats)), payoff_left=(0,) * len(seats), readable=False
    )


def _person_moved(row: Row, setup: Setup) -> bool:
    if not row["action_count"] or row["turn"] > len(setup.seats):
        return bool(row["action_count"])
    steps = history(
        Record(setup, row["deal_code"], tuple(map(_action, row["actions"].splitlines())))
    )
    return any(step.state.to_move in setup.people for step in steps[:-1])


def _setup(game: GameRows) -> Setup:
    seats = tuple(Seat(row["name"], row["bot"], bool(row["guest"])) for row in game)
    return _checked_setup(seats, game[0]["rules"], bool(game[0]["hints_allowed"]))


@lru_cache
def _checked_setup(seats: tuple[Seat, ...], rules: str, hints_allowed: bool) -> Setup:
    if len(seats) not in SEAT_COUNTS:
        raise ValueError(f"{len(seats)} seats")
    for name, bot, _ in seats:
        if printable(_typed(name, str)) != name or bot not in (None, *LEVELS):
            raise ValueError(f"a seat for {name!r}, {bot!r}")
    return Setup(seats, _rules(rules).checked(len(seats)), hints_allowed)


def _rules(text: str) -> Rules:
    # Schema 1 names neither packs nor jokers, and has two seats.
    return STANDARD.with_keys(json.loads(text).items())


def _match(game: GameRows) -> Match | None:
    row, seats = game[0], len(game)
    if row["match_key"] is None:
        return None
    results = tuple(_outcome(seats, *result) for result in json.loads(row["match_results"]))
    return Match(_typed(row["match_target"], int), seats, results, _typed(row["match_key"], str))


def _outcome(seats: int, ending: str, winner: int | None, points: int) -> Outcome:
    if winner is not None and _typed(winner, int) not in range(seats):
        raise ValueError(f"a win for seat {winner}")
    return Outcome(Ending(ending), winner, _typed(points, int))


def _sitting(key: str) -> str:
    """It names a file."""
    if not _typed(key, str).isalnum():
        raise ValueError(f"a sitting {key!r}")
    return key


def _time(seconds: float) -> float:
    if not 0 <= seconds < _YEAR_3000:
        raise ValueError(f"a time of {seconds}")
    return seconds


def _typed(value: object, kind: type[T]) -> T:
    """SQLite lets any column hold any type."""
    if not isinstance(value, kind):
        raise TypeError(f"{value!r} is no {kind.__name__}")
    return value


# Each save reads the stored game back, and there are only so many actions.
_action = lru_cache(maxsize=None)(parse_action)
