"""Asking before the command of a saved game's engine is run."""

from msgspec.structs import replace

from spite_tui.play.record import Record
from spite_tui.play.seats import Seat
from spite_tui.words.cards import listed

STAND_IN = "master"
# Characters. A dialog that is too tall opens at its end, where its choices are.
_SURELY_IN_SIGHT = 400


def needs_asking(record: Record) -> bool:
    return bool(record.engines) and not record.may_run_engines


def allowed(record: Record) -> Record:
    """The game as it is to be opened once the player has agreed."""
    return replace(record, may_run_engines=True)


def what_would_run(record: Record) -> str:
    """Each command in full, to be shown before it is agreed to."""
    said = " ".join(
        f"{engine.name} is a program, which would run with your rights: {engine.command}."
        for engine in record.engines
    )
    if len(said) > _SURELY_IN_SIGHT:
        said += " That is long, so its start may be out of sight. Read it all before you agree."
    return said


def with_stand_ins(record: Record) -> tuple[Record, str]:
    """A new game with a level in each engine's seat, and a sentence that says so."""
    setup = record.setup
    names = listed([setup.names[seat] for seat in setup.engine_seats])
    seats = list(setup.seats)
    for seat in setup.engine_seats:
        seats[seat] = Seat.of_bot(STAND_IN)
    changed = replace(record, setup=replace(setup, seats=tuple(seats)), engines=())
    return changed, f"This game cannot run {names} here, so {STAND_IN} would play instead."
