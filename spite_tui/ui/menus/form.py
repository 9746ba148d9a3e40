"""A dialog of labelled rows, each with a letter key and one of Textual's controls."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, ClassVar, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Button, Input, OptionList, Select, Static

from spite_tui.rules.house_rules import Choice, RuleValue, spell
from spite_tui.ui.dialogs import STYLES, Dialog, text

T = TypeVar("T")
MENU_STYLES = [*STYLES, Path(__file__).with_name("menus.tcss")]


def in_words(value: RuleValue) -> str:
    return spell(value).replace("-", " ")


def spelled(choice: Choice) -> dict[RuleValue, str]:
    return {value: in_words(value).capitalize() for value in choice.values}


class Picker(Select[Any]):
    """Left and Right step through its values. In its open list, typing the start of a value goes there."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)"),
        Binding("right", "step(1)"),
    ]

    def __init__(
        self, labels: Mapping[Any, str], value: object, pick: Callable[[Any], object]
    ) -> None:
        options = [(Content(label), option) for option, label in labels.items()]
        super().__init__(
            options, value=value, allow_blank=False, type_to_search=False, compact=True
        )
        self._labels, self._pick, self._shown, self._typed = labels, pick, value, ""

    def show(self, value: object) -> None:
        """Set the value without its counting as picked."""
        self._shown = self.value = value

    def on_select_changed(self) -> None:
        if self.value != self._shown:
            self._shown = self.value
            self._pick(self.value)

    def action_step(self, step: int) -> None:
        values = list(self._labels)
        self.value = values[(values.index(self.value) + step) % len(values)]

    def on_key(self, event: events.Key) -> None:
        if not (self.expanded and event.is_printable and event.character):
            return
        event.stop()
        choices, labels = (
            self.query_one(OptionList),
            [label.lower() for label in self._labels.values()],
        )
        if event.key == "space":
            choices.action_select()
        for start in (self._typed + event.character.lower(), event.character.lower()):
            if matches := [at for at, label in enumerate(labels) if label.startswith(start)]:
                self._typed, choices.highlighted = start, matches[0]
                return

    def action_show_overlay(self) -> None:
        self._typed = ""
        super().action_show_overlay()


class Link(Button):
    """Words that do something when pressed."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("space", "press")]

    def __init__(self, words: str, do: Callable[[], object]) -> None:
        super().__init__(Content(words), compact=True)
        # Textual ignores a press while the last one is still lit.
        self._do, self.active_effect_duration = do, 0

    def show(self, words: str) -> None:
        self.label = Content(words)
        self.refresh(layout=True)

    def on_button_pressed(self) -> None:
        if self.screen.is_active:
            self._do()


class Row(Horizontal):
    """A key, a label if the first control needs one, the controls, and a remark."""

    def __init__(
        self, key: str, label: str, *controls: Picker | Link, remark: str = "", classes: str = ""
    ) -> None:
        self.key, self.control = key, controls[0]
        self._key, self._remark = Static(classes="key"), text(remark, "remark")
        labels = [text(label, "label")] if label else []
        super().__init__(self._key, *labels, *controls, self._remark, classes=classes)
        self.point(at_it=False)

    def point(self, *, at_it: bool) -> None:
        self._key.update(Content(f"{'►' if at_it else ' '} {self.key}"), layout=False)

    def remark(self, words: str) -> None:
        self._remark.update(Content(words), layout=False)

    def use(self) -> None:
        self.screen.set_focus(self.control)
        self.control.action_show_overlay() if isinstance(
            self.control, Picker
        ) else self.control.press()

    def on_click(self) -> None:
        self.use()


class Form(Dialog[T]):
    CSS_PATH = MENU_STYLES
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,k,shift+tab", "move(-1)", priority=True),
        Binding("down,j,tab", "move(1)", priority=True),
        Binding("home", "jump(0)", priority=True),
        Binding("end", "jump(-1)", priority=True),
    ]
    FOOTER = "↑ ↓ move  ← → change  Enter open  Esc back"

    @property
    def focus_chain(self) -> list[Widget]:
        """In the order written. Textual goes by position, which a control just shown lacks during a burst of keys."""
        return [control for control in self.query("Picker, Link") if control.display]

    @property
    def _open_list(self) -> OptionList | None:
        return self.focused if isinstance(self.focused, OptionList) else None

    def action_move(self, step: int) -> None:
        if choices := self._open_list:
            choices.action_cursor_down() if step > 0 else choices.action_cursor_up()
        else:
            self.focus_next() if step > 0 else self.focus_previous()

    def action_jump(self, place: int) -> None:
        if choices := self._open_list:
            choices.action_last() if place else choices.action_first()
        else:
            self.set_focus(self.focus_chain[place])

    def action_close(self) -> None:
        """An open list closes first."""
        if self._open_list and isinstance(picker := self._open_list.parent, Picker):
            self.set_focus(picker)
        else:
            super().action_close()

    def on_key(self, event: events.Key) -> None:
        for row in self.query(Row):
            if row.key == (event.character or "").lower() and not self._open_list:
                row.use()

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        for row in self.query(Row):
            row.point(at_it=row in event.widget.ancestors)


class TypeIn(Dialog[None]):
    """One line of text. It stays open, with the reason, while `accept` raises ValueError."""

    FOOTER = "Enter accept  Esc back"

    def __init__(
        self, title: str, value: str, accept: Callable[[str], object], said: str = ""
    ) -> None:
        super().__init__(title)
        self._line, self._accept, self._said = Input(value), accept, said
        self._line.cursor_blink = False
        self._complaint = text("", "complaint")

    def body(self) -> ComposeResult:
        if self._said:
            yield text(self._said, "said")
        yield from (self._line, self._complaint)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        try:
            self._accept(event.value)
        except ValueError as error:
            self._complaint.update(Content(f"Not accepted: {error}."))
        else:
            self.finish(None)
