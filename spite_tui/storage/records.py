"""A finished game as a short TOML file."""

from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Annotated, Any

import msgspec
import tomlkit
from msgspec import Meta

from spite_tui.play.history import advance, history
from spite_tui.play.record import Record, Setup
from spite_tui.rules.actions import Action
from spite_tui.rules.deal import clean_deal_code, deal
from spite_tui.rules.house_rules import STANDARD
from spite_tui.rules.notation import NotationError, format_action, parse_action
from spite_tui.storage.settings import CHOICES
from spite_tui.storage.toml_files import BadFileError, read_toml
from spite_tui.words.names import clean_name, clean_pair

FORMAT = 1


class _File(msgspec.Struct, forbid_unknown_fields=True, rename="kebab"):
    format: int
    deal: str
    names: tuple[str, str]
    turns: list[str]
    rules: dict[str, Any] = {}
    bot: str | None = None
    bot_seat: Annotated[int, Meta(ge=1, le=2)] = 2
    hints: Annotated[int, Meta(ge=0, le=1_000_000)] = 0
    practice: bool = False


def write_record(record: Record) -> str:
    setup = record.setup
    fields: dict[str, Any] = {"format": FORMAT, "deal": record.deal_code, "names": list(setup.names)}
    if setup.bot:
        fields |= {"bot": setup.bot, "bot-seat": setup.bot_seat + 1}
    fields |= {key: value for key, value in (("hints", record.hints), ("practice", record.practice)) if value}
    turns = tomlkit.array().multiline(True)
    for _, moves in groupby(zip(history(record), record.actions, strict=False), lambda pair: pair[0].state.turn):
        turns.append(", ".join(format_action(action) for _, action in moves))
    return tomlkit.dumps(fields | {"turns": turns, "rules": setup.rules.by_key()})


def read_record(file: Path) -> Record:
    """A finished game, every action of which the reducer accepts."""
    fields = read_toml(file)
    try:
        if isinstance(version := fields.get("format"), int) and version != FORMAT:
            raise ValueError(f"it has format {version}, and this version of spite reads format {FORMAT}")
        given = msgspec.convert(fields, _File)
        setup = Setup(
            (clean_name(given.names[0]), clean_name(given.names[1])) if given.bot else clean_pair(*given.names),
            None if given.bot is None else str(CHOICES["bot"].parse(given.bot)),
            given.bot_seat - 1,
            STANDARD.with_keys(given.rules.items()),
        )
        record = Record(setup, clean_deal_code(given.deal), practice=given.practice, hints=given.hints, imported=True)
        return replace(record, actions=_checked_actions(record, given.turns))
    except ValueError as error:
        raise BadFileError(file, error) from error


def _checked_actions(record: Record, turns: list[str]) -> tuple[Action, ...]:
    state, actions = deal(record.deal_code, record.setup.rules), []
    for number, turn in enumerate(filter(str.strip, turns), 1):
        if state.outcome:
            raise ValueError(f"turn {number} comes after the end of the game")
        if state.turn < number:
            raise ValueError(f"turn {state.turn} does not end with a discard")
        for text in filter(str.strip, turn.split(",")):
            if state.turn > number:
                raise ValueError(f"turn {number} goes on after its discard")
            try:
                actions.append(parse_action(text))
            except NotationError as error:
                raise ValueError(f"turn {number}: {error}") from error
            state = advance(state, actions[-1]).state
    if state.outcome is None:
        raise ValueError(f"the game is unfinished: it stops at turn {state.turn}")
    return tuple(actions)
