"""Keeps the colours of terminals of different depths apart in one process."""

from functools import cache, lru_cache

from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter

from spite_tui.ui.terminal.colours import Depth


class _OwnStyles(LineFilter):
    """A Style keeps the escape codes of its first terminal, so each depth has its own."""

    def __init__(self, depth: Depth) -> None:
        super().__init__()
        mark = Style.from_meta({"depth": depth})
        self._marked = lru_cache(4096)(lambda style: style + mark)

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:  # noqa: ARG002
        return [
            Segment(text, style and self._marked(style), control)
            for text, style, control in segments
        ]


@cache
def styles_for(depth: Depth) -> LineFilter:
    return _OwnStyles(depth)
