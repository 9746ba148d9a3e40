"""Small sheets: a notice, a few choices, a line to type."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from textual import events
from textual.geometry import Region, Size
from textual.widgets import Input

from spite_tui.ui.canvas import button
from spite_tui.ui.screens.sheets import BLANK, SheetPage, paragraph
from spite_tui.ui.widgets.bars import Line
from spite_tui.ui.widgets.sheet import MARGIN, Item, Row

Deed = Callable[[], object]


class Notice(SheetPage):
    def __init__(self, title: str, text: str) -> None:
        super().__init__()
        self.heading, self._text = title, text

    def rows(self, width: int) -> list[Row]:
        return paragraph(self._text, width)


class Choose(SheetPage):
    """Closes, then does what was chosen."""

    WIDTH = 56

    def __init__(self, title: str, text: str, choices: Mapping[str, Deed | None]) -> None:
        super().__init__()
        self.heading, self._text, self._choices = title, text, choices

    def rows(self, width: int) -> list[Row]:
        items = (Item(label, pick=partial(self._do, deed)) for label, deed in self._choices.items())
        return [*([*paragraph(self._text, width), BLANK] if self._text else []), *items]

    def _do(self, deed: Deed | None) -> None:
        self.close()
        if deed:
            deed()


class TypeIn(SheetPage):
    """`accept` raises ValueError to say what is wrong with the text."""

    AUTO_FOCUS = "Input"

    def __init__(self, title: str, text: str, accept: Callable[[str], object]) -> None:
        super().__init__()
        self.heading, self._accept, self._complaint = title, accept, ""
        self._input = Input(text, max_length=200)
        self._input.cursor_blink = False

    def rows(self, width: int) -> list[Row]:
        return [BLANK, BLANK, *paragraph(self._complaint, width, "alarm")]

    def footer(self) -> Line:
        return (*button("Enter", "accept", "enter"), *button("Esc", "cancel", "escape"))

    def places(self, size: Size) -> dict[Any, Region]:
        places = super().places(size)
        (sheet,) = places.values()
        return places | {self._input: Region(sheet.x + MARGIN, sheet.y + 2, sheet.width - 2 * MARGIN, 1)}

    def takes(self, event: events.Event) -> bool:
        """Keys go by way of the input, so that Enter cannot overtake the text before it."""
        return not isinstance(event, events.Key) or (event.is_forwarded and event.key == "escape")

    async def on_input_submitted(self) -> None:
        await self.receive(events.Key("enter", None))

    async def command(self, name: str) -> None:
        if name == "escape":
            self.close()
        elif name == "enter":
            try:
                self._accept(self._input.value)
            except ValueError as error:
                self._complaint = f"Not accepted: {error}."
                self.reload()
            else:
                self.close()
