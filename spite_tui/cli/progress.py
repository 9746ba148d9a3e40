"""A progress bar on standard error, where that is a terminal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

# It is given how much is done, and a remark.
Advance = Callable[[int, str], None]


@contextmanager
def progress(title: str, total: int, *, plain: bool = False) -> Iterator[Advance]:
    """With `plain`, one sentence stands for the bar."""
    console = Console(stderr=True)
    if plain and console.is_terminal:
        console.file.write(f"{title}. This takes a moment.\n")
    columns = (
        TextColumn(title),
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
        TextColumn("{task.description}"),
    )
    hidden = plain or not console.is_terminal
    with Progress(*columns, console=console, transient=True, disable=hidden) as bar:
        task = bar.add_task("", total=total)
        yield lambda done, remark: bar.update(task, completed=done, description=remark)
