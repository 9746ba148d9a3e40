"""The commands that read and add to the saved games."""

import json
from collections.abc import Iterable
from pathlib import Path

import click

from spite_tui.cli.options import json_option, yes_option
from spite_tui.cli.saved import ask_before_spoiling, latest_games, saved_games
from spite_tui.play.history import finished
from spite_tui.play.record import Record
from spite_tui.play.store import StoreError
from spite_tui.storage.folders import reviews_folder, settings_file
from spite_tui.storage.settings import load_settings
from spite_tui.words.glyphs import as_ascii


def _print(lines: Iterable[str]) -> None:
    text = "\n".join(line.rstrip() for line in lines)
    click.echo(as_ascii(text) if load_settings(settings_file()).ascii_cards else text)


@click.command()
@json_option
def games(*, as_json: bool) -> None:
    """List saved games, latest first."""
    from rich.cells import cell_len, set_cell_size

    summaries = saved_games().summaries()
    if as_json:
        click.echo(json.dumps([game.as_json() for game in summaries]))
        return
    rows = [("ID", "Last move", "Players", "Standing", "")]
    rows += [
        (str(game.id), game.when, game.setup.title, game.standing, game.remarks)
        for game in summaries
    ]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    _print(
        ("  ".join(map(set_cell_size, row, widths)) for row in rows)
        if summaries
        else ["No games yet."]
    )


@click.command()
@json_option
def stats(*, as_json: bool) -> None:
    """Show your rating, and games won, drawn and lost."""
    from spite_tui.coach.review.progress import NOT_RATED
    from spite_tui.storage import statistics

    saved = saved_games()
    tallies = statistics.statistics(saved.summaries())
    if as_json:
        progress = latest_games(saved).progress
        click.echo(
            json.dumps(statistics.as_json(tallies) | {"rating": progress and progress.as_json()})
        )
        return
    lines = []
    for kind, rows in tallies.items():
        lines += ["", statistics.KINDS[kind]] if rows else []
        for tally in rows:
            lines += [
                f"  {tally.title}: {tally.score}",
                f"  {''.join(tally.bar(20))}  {tally.details}",
            ]
    _print([statistics.LEGEND, *lines, ""] if lines else [statistics.NO_GAMES])
    # The rating comes last, since it may have to be worked out.
    if lines:
        progress = latest_games(saved).progress
        _print(
            [f"{label:11}{said}" for label, said in progress.lines()] if progress else [NOT_RATED]
        )


@click.command()
@click.argument("game_id", metavar="ID", type=int)
@click.option(
    "-o", "--output", type=Path, metavar="FILE", help="Write to this file, which must be new."
)
def export(game_id: int, output: Path | None) -> None:
    """Print a finished game as TOML."""
    from spite_tui.storage.records import write_record

    # As bytes, since TOML is UTF-8 whatever the console is.
    text = write_record(saved_games().load_finished(game_id)).encode()
    if output is None or output == Path("-"):
        click.echo(text, nl=False)
    elif output.is_file() and output.stat().st_size and output.read_bytes() != text:
        raise click.ClickException(
            f"{output} holds something else, and was left as it is. Choose another name."
        )
    else:
        output.write_bytes(text)


@click.command("import")
@click.argument("file", type=Path)
@yes_option
def import_(file: Path, *, yes: bool) -> None:
    """Check an exported game and add it to the history."""
    from spite_tui.storage.records import read_record

    record, saved = read_record(file), saved_games()
    ask_before_spoiling(saved, record.deal_code, "importing this", yes=yes)
    record, new = saved.add_import(record)
    click.echo(
        f"Imported as game {record.id}." if new else f"Already in the history as game {record.id}."
    )


@click.command()
@click.argument("game", metavar="ID|FILE")
@json_option
@yes_option
def review(game: str, *, as_json: bool, yes: bool) -> None:
    """Show a finished game's mistakes and luck."""
    record = _game_to_review(game, yes=yes)
    from spite_tui.cli.progress import progress
    from spite_tui.coach.review import report
    from spite_tui.coach.review.stored import review_of

    ended = finished(record)
    assert ended
    with progress("Reviewing", len(record.actions)) as advance_to:
        done = review_of(ended, reviews_folder(), progress=lambda at: advance_to(at, ""))
    if as_json:
        click.echo(json.dumps(report.as_json(ended, done)))
    else:
        _print(report.as_text(ended, done))


def _game_to_review(game: str, *, yes: bool) -> Record:
    """A saved game, or one from a file, whose deal is from then on known."""
    from spite_tui.storage.records import read_record

    saved = saved_games()
    if game.isdecimal() and len(game) < 40:
        return saved.load_finished(int(game))
    record = read_record(Path(game))
    ask_before_spoiling(saved, record.deal_code, "reviewing this", yes=yes)
    try:
        saved.mark_shown(record.deal_code)
    except StoreError:
        # A read-only history stops a review only if a game in it would go on counting.
        if saved.spoiled_by(record.deal_code):
            raise
    return record


COMMANDS = (games, stats, export, import_, review)
