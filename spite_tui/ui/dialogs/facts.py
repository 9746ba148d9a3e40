"""A column of labels, each with text that wraps beside it."""

from collections.abc import Mapping

from rich.cells import cell_len, set_cell_size
from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

_LEAST_ROOM = 8


class Facts(Widget):
    DEFAULT_CSS = "Facts { height: auto; }"

    def __init__(
        self, facts: Mapping[str, Content], *, ink: str = "bold $gold", classes: str = ""
    ) -> None:
        super().__init__(classes=classes)
        self._facts = facts
        self._ink = ink

    def show(self, facts: Mapping[str, Content]) -> None:
        self._facts = facts
        self.refresh(layout=True)

    def get_content_height(
        self,
        container: Size,  # noqa: ARG002
        viewport: Size,  # noqa: ARG002
        width: int,
    ) -> int:
        return len(self._lines(width))

    def render(self) -> Content:
        return Content("\n").join(self._lines(self.size.width))

    def _lines(self, width: int) -> list[Content]:
        indent = max(map(cell_len, self._facts), default=0) + 2
        lines = []
        for label, fact in self._facts.items():
            margin = Content.styled(set_cell_size(label, indent), self._ink)
            lines += hanging(margin, fact, width)
        return lines


def hanging(margin: Content, said: Content, width: int) -> list[Content]:
    """Text wrapped to the right of a margin. It stays on one line if that leaves it no room."""
    room = width - margin.cell_length
    if room < _LEAST_ROOM or not said:
        return [margin + said]
    first, *rest = said.wrap(room)
    indent = Content(" " * margin.cell_length)
    return [margin + first, *(indent + line for line in rest)]
