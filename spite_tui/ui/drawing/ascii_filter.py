"""The filter that replaces every glyph outside ASCII, for the setting "ASCII cards"."""

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

from spite_tui.words.glyphs import as_ascii


class _AsciiFilter(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:  # noqa: ARG002
        return [Segment(as_ascii(text), style, control) for text, style, control in segments]


ASCII_FILTER = _AsciiFilter()
