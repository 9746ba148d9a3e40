"""Between a row of the games table and a record or a summary."""

import json
from functools import lru_cache
from sqlite3 import Row
from time import time

from spite_tui.bots.levels import LEVELS
from spite_tui.play.record import Match, Record, Setup
from spite_tui.rules.house_rules import STANDARD, Rules
from spite_tui.rules.notation import parse_action
from spite_tui.rules.outcome import Ending, Outcome
from spite_tui.rules.view import View
from spite_tui.storage.summary import Summary


def columns(record: Record, table: View) -> dict[str, object]:
    setup, match, outcome = record.setup, record.match, table.outcome
    return {
        "id": record.id,
        "revision": record.revision,
        "updated": time(),
        "deal_code": record.deal_code,
        "first_name": setup.names[0],
        "second_name": setup.names[1],
        "bot": setup.bot,
        "bot_seat": setup.bot_seat,
        "rules": json.dumps(setup.rules.by_key()),
        "hints_allowed": setup.hints_allowed,
        "hints": record.hints,
        "practice": record.practice,
        "imported": record.imported,
        "match_key": match and match.key,
        "match_game": match and len(match.results) + 1,
        "match_target": match and match.target,
        "match_results": match and json.dumps([(game.ending, game.winner, game.points) for game in match.results]),
        "action_count": len(record.actions),
        "turn": table.turn,
        "first_left": table.players[0].payoff_left,
        "second_left": table.players[1].payoff_left,
        "ending": outcome and outcome.ending.value,
        "winner": outcome and outcome.winner,
        "points": outcome and outcome.points,
        "goes_on": outcome is None or (match is not None and match.after(outcome).winner is None),
    }


def as_record(row: Row) -> Record:
    return Record(
        setup=_setup(row),
        deal_code=row["deal_code"],
        actions=tuple(map(parse_action, row["actions"].splitlines())),
        match=_match(row),
        practice=bool(row["practice"]),
        hints=row["hints"],
        imported=bool(row["imported"]),
        id=row["id"],
        revision=row["revision"],
    )


def as_summary(row: Row) -> Summary:
    outcome = Outcome(Ending(row["ending"]), row["winner"], row["points"]) if row["ending"] else None
    match = _match(row)
    return Summary(
        id=row["id"],
        updated=row["updated"],
        setup=_setup(row),
        actions=row["action_count"],
        turn=row["turn"],
        payoff_left=(row["first_left"], row["second_left"]),
        outcome=outcome,
        deal_code=row["deal_code"] if outcome else None,
        match=match and match.after(outcome),
        practice=bool(row["practice"]),
        hints=row["hints"],
        imported=bool(row["imported"]),
    )


def _setup(row: Row) -> Setup:
    if row["bot"] not in (None, *LEVELS):
        raise ValueError(f"there is no bot {row['bot']!r}")
    names = row["first_name"], row["second_name"]
    return Setup(names, row["bot"], row["bot_seat"], _rules(row["rules"]), bool(row["hints_allowed"]))


@lru_cache
def _rules(text: str) -> Rules:
    return STANDARD.with_keys(json.loads(text).items())


def _match(row: Row) -> Match | None:
    if row["match_key"] is None:
        return None
    results = (Outcome(Ending(ending), winner, points) for ending, winner, points in json.loads(row["match_results"]))
    return Match(row["match_target"], tuple(results), row["match_key"])
