"""The commands that read and add to the saved games."""

import json
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

import click

from spite_tui.cli.options import json_option
from spite_tui.play.record import Record
from spite_tui.storage.folders import database_file, settings_file
from spite_tui.storage.games import SavedGames
from spite_tui.storage.settings import load_settings
from spite_tui.words.glyphs import as_ascii


def _saved_games() -> SavedGames:
    return click.get_current_context().with_resource(closing(SavedGames(database_file())))


def _print(lines: Iterable[str]) -> None:
    text = "\n".join(line.rstrip() for line in lines)
    click.echo(as_ascii(text) if load_settings(settings_file()).ascii_cards else text)


@click.command()
@json_option
def games(*, as_json: bool) -> None:
    """List saved games, latest first."""
    from rich.cells import cell_len, set_cell_size

    summaries = _saved_games().summaries()
    if as_json:
        click.echo(json.dumps([game.as_json() for game in summaries]))
        return
    rows = [("ID", "Last move", "Players", "Standing", "")]
    rows += [(str(game.id), game.when, game.setup.title, game.standing, game.remarks) for game in summaries]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    _print(("  ".join(map(set_cell_size, row, widths)) for row in rows) if summaries else ["No games yet."])


@click.command()
@json_option
def stats(*, as_json: bool) -> None:
    """Show games won, drawn and lost."""
    from spite_tui.storage import statistics

    tallies = statistics.statistics(_saved_games().summaries())
    if as_json:
        click.echo(json.dumps(statistics.as_json(tallies)))
        return
    lines = []
    for kind, rows in tallies.items():
        lines += ["", statistics.KINDS[kind]] if rows else []
        for tally in rows:
            lines += [f"  {tally.title}: {tally.score}", f"  {''.join(tally.bar(20))}  {tally.details}"]
    _print([statistics.LEGEND, *lines] if lines else [statistics.NO_GAMES])


@click.command()
@click.argument("game_id", metavar="ID", type=int)
def export(game_id: int) -> None:
    """Print a finished game as TOML."""
    from spite_tui.storage.records import write_record

    # As bytes, since TOML is UTF-8 whatever the console is.
    click.echo(write_record(_saved_games().load_finished(game_id)).encode(), nl=False)


@click.command("import")
@click.argument("file", type=Path)
def import_(file: Path) -> None:
    """Check an exported game and add it to the history."""
    from spite_tui.storage.records import read_record

    record, new = _saved_games().add_import(read_record(file))
    click.echo(f"Imported as game {record.id}." if new else f"Already in the history as game {record.id}.")


@click.command()
@click.argument("game", metavar="ID|FILE")
@json_option
def review(game: str, *, as_json: bool) -> None:
    """Price a finished game's mistakes and luck."""
    record = _finished_game(game)
    from spite_tui.cli.progress import progress
    from spite_tui.coach import report
    from spite_tui.coach.review import Review, decisions

    judged = []
    with progress("Reviewing", len(record.actions)) as advance_to:
        for decision, better in decisions(record):
            judged.append((decision, better))
            advance_to(decision.at, "")
    done = Review.of(record, judged)
    if as_json:
        click.echo(json.dumps(report.as_json(done)))
    else:
        _print(report.as_text(done))


def _finished_game(game: str) -> Record:
    from spite_tui.storage.records import read_record

    return _saved_games().load_finished(int(game)) if game.isdecimal() and len(game) < 40 else read_record(Path(game))


COMMANDS = (games, stats, export, import_, review)
