"""A progress bar on standard error, where that is a terminal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

# It is given how much is done, and a remark.
Advance = Callable[[int, str], None]
_SECONDS_BETWEEN_SENTENCES = 5


@contextmanager
def progress(title: str, total: int, *, plain: bool = False) -> Iterator[Advance]:
    """With `plain`, a sentence now and then stands for the bar."""
    console = Console(stderr=True)
    if plain and console.is_terminal:
        yield _in_sentences(console, title, total)
        return
    columns = (
        TextColumn(title),
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
        TextColumn("{task.description}"),
    )
    hidden = not console.is_terminal
    with Progress(*columns, console=console, transient=True, disable=hidden) as bar:
        task = bar.add_task("", total=total)
        yield lambda done, remark: bar.update(task, completed=done, description=remark)


def _in_sentences(console: Console, title: str, total: int) -> Advance:
    console.file.write(f"{title}. This takes a moment.\n")
    last_told = monotonic()

    def advance_to(done: int, _remark: str) -> None:
        nonlocal last_told
        if monotonic() - last_told >= _SECONDS_BETWEEN_SENTENCES:
            last_told = monotonic()
            console.file.write(f"{done} of {total} done.\n")

    return advance_to
