"""The commands that list the saved games and their results, and review one."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click
from rich.cells import cell_len, set_cell_size

from spite_tui.cli.assessing import assess
from spite_tui.cli.consent import agreed_to_spoil
from spite_tui.cli.home import open_profile, saved_games
from spite_tui.cli.options import complete_games, json_option, sentences_option, yes_option
from spite_tui.cli.waiting import told_if_slow
from spite_tui.play.game import finished
from spite_tui.play.record import Record
from spite_tui.profile.imports import Imports
from spite_tui.storage import statistics
from spite_tui.storage.folders import reviews_folder, settings_file
from spite_tui.storage.settings import load_settings
from spite_tui.words.glyphs import as_ascii

if TYPE_CHECKING:
    from spite_tui.coach.review.progress import Progress

_BAR_WIDTH = 20
# Anything longer is no game's number, and may be a file's name.
_MOST_DIGITS = 39


def _print(lines: Iterable[str]) -> None:
    text = "\n".join(line.rstrip() for line in lines)
    if load_settings(settings_file()).ascii_cards:
        text = as_ascii(text)
    click.echo(text)


def _one_form(*, as_json: bool, plain: bool) -> None:
    if as_json and plain:
        raise click.UsageError("choose --json or --plain, not both")


@click.command()
@json_option
def games(*, as_json: bool) -> None:
    """List saved games, latest first."""
    with told_if_slow("Reading your games"):
        summaries = saved_games().summaries()
    if as_json:
        click.echo(json.dumps([game.as_json() for game in summaries]))
        return
    if not summaries:
        _print(["No games yet."])
        return
    rows = [("ID", "Last move", "Players", "Standing", "")]
    for game in summaries:
        rows.append((str(game.id), game.when, game.setup.title, game.standing, game.remarks))
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    _print("  ".join(map(set_cell_size, row, widths)) for row in rows)


@click.command()
@json_option
@sentences_option
def stats(*, as_json: bool, plain: bool) -> None:
    """Show your rating, and games won, drawn and lost."""
    # The coach and line mode are slow to import, and `spite games` needs neither.
    from spite_tui.line_mode import reports

    _one_form(as_json=as_json, plain=plain)
    with told_if_slow("Reading your games"):
        profile = open_profile()
        tallies = profile.statistics()
    if as_json:
        assess(profile.rating)
        progress = profile.rating.progress
        rating = progress and progress.as_json()
        click.echo(json.dumps(statistics.as_json(tallies) | {"rating": rating}))
    elif not any(tallies.values()):
        _print([statistics.NO_GAMES])
    else:
        # The rating comes last, since it may have to be worked out.
        _print(reports.tallies(tallies) if plain else _drawn_tallies(tallies))
        assess(profile.rating, plain=plain)
        progress = profile.rating.progress
        _print(reports.rating(progress) if plain else _drawn_rating(progress))


def _drawn_tallies(tallies: dict[str, list[statistics.Tally]]) -> list[str]:
    lines = [statistics.LEGEND]
    for kind, rows in tallies.items():
        if rows:
            lines += ["", statistics.KINDS[kind]]
        for tally in rows:
            lines.append(f"  {tally.title}: {tally.score}")
            lines.append(f"  {''.join(tally.bar(_BAR_WIDTH))}  {tally.details}")
    return [*lines, ""]


def _drawn_rating(progress: "Progress | None") -> list[str]:
    from spite_tui.coach.review.progress import NOT_RATED

    if progress is None:
        return [NOT_RATED]
    return [f"{label:11}{said}" for label, said in progress.lines()]


@click.command()
@click.argument(
    "game",
    metavar="ID|FILE",
    shell_complete=complete_games(lambda game: game.outcome, or_files=True),
)
@json_option
@sentences_option
@click.option(
    "--all", "in_full", is_flag=True, help="Explain every mistake, not only the key ones."
)
@yes_option
def review(game: str, *, as_json: bool, plain: bool, in_full: bool, yes: bool) -> None:
    """Show the turns that mattered most in a finished game."""
    _one_form(as_json=as_json, plain=plain)
    record = _game_to_review(game, yes=yes)
    # These are slow to import, and `spite games` needs none of them.
    from spite_tui.cli.progress import progress
    from spite_tui.coach.review import report
    from spite_tui.coach.review.stored import review_of
    from spite_tui.line_mode import reports

    ended = finished(record)
    assert ended
    with progress("Reviewing the game", len(record.actions), plain=plain) as advance_to:
        done = review_of(ended, reviews_folder(), progress=lambda at: advance_to(at, ""))
    if as_json:
        # It needs the evaluator, which a stored review is otherwise shown without.
        from spite_tui.coach.review import export

        click.echo(json.dumps(export.as_json(ended, done)))
    elif plain:
        spoken = reports.review(ended, done)
        _print(spoken.opening + spoken.rest if in_full else spoken.with_offer("Add --all"))
    else:
        _print(report.as_text(ended, done, in_full=in_full))


def _game_to_review(game: str, *, yes: bool) -> Record:
    if game.isdecimal() and len(game) <= _MOST_DIGITS:
        return saved_games().load_finished(int(game))
    from spite_tui.storage.records import read_record

    imports = Imports(saved_games())
    record = read_record(Path(game))
    if question := imports.ask_to_review(record):
        agreed_to_spoil(question, yes=yes)
    imports.mark_seen(record)
    return record
