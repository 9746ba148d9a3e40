"""A dialog of labelled rows, each with a letter key and one of Textual's controls."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar, TypeVar

from rich.text import Text
from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Button, Input, OptionList, Select, Static

from spite_tui.rules.house_rules import Choice, RuleValue
from spite_tui.ui.dialogs.choices import Notice
from spite_tui.ui.dialogs.frame import Dialog, text
from spite_tui.ui.menus.styles import MENU_STYLES
from spite_tui.ui.touch import is_touch_only
from spite_tui.words.names import printable
from spite_tui.words.rulebook import in_words

T = TypeVar("T")


def spelled(choice: Choice) -> dict[RuleValue, str]:
    return {value: in_words(value).capitalize() for value in choice.values}


def not_saved(cause: Exception | None) -> Notice:
    """For a change of the settings that could not be written down."""
    said = "The change holds until you quit."
    if cause:
        said += f" {printable(str(cause))}"
    return Notice("Not saved", said)


class Picker(Select[Any]):
    """A list of values, through which Left and Right step without opening it."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)"),
        Binding("right", "step(1)"),
    ]

    def __init__(
        self, labels: Mapping[Any, str], value: object, pick: Callable[[Any], object]
    ) -> None:
        super().__init__(_options(labels, tall=False), value=value, allow_blank=False, compact=True)
        self._labels = labels
        self._pick = pick
        self._shown = value

    def show(self, value: object, labels: Mapping[Any, str] | None = None) -> None:
        """Set the value, and perhaps the list, without its counting as picked."""
        self._shown = value
        if labels and labels != self._labels:
            self._labels = labels
            self.set_options(_options(labels, tall=is_touch_only(self.app)))
        self.value = value

    def on_mount(self) -> None:
        if is_touch_only(self.app):
            self.set_options(_options(self._labels, tall=True))
            self.value = self._shown
        # The open list would claim every letter for its search, ahead of the form's bindings.
        self.query_one(OptionList).check_consume_key = _is_for_search  # type: ignore[method-assign]

    def on_select_changed(self) -> None:
        if self.value != self._shown:
            self._shown = self.value
            self._pick(self.value)

    def action_step(self, step: int) -> None:
        values = list(self._labels)
        self.value = values[(values.index(self.value) + step) % len(values)]

    def use(self) -> None:
        self.action_show_overlay()


def _is_for_search(key: str, character: str | None = None) -> bool:
    return character is not None and key not in ("j", "k", "space")


def _options(labels: Mapping[Any, str], *, tall: bool) -> list[tuple[Text, Any]]:
    """The values with their labels, which have a blank row above and below if they are `tall`."""
    padding = "\n" if tall else ""
    # Select's search as one types reads Text and str only, and a str would be markup.
    return [(Text(f"{padding}{label}{padding}"), value) for value, label in labels.items()]


class Link(Button):
    """Words that do something when pressed."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("space", "press")]

    def __init__(self, words: str, do: Callable[[], object], classes: str = "") -> None:
        super().__init__(Content(words), compact=True, classes=classes)
        self._do = do
        # Textual ignores a press while the last one is still lit.
        self.active_effect_duration = 0

    def show(self, words: str) -> None:
        self.label = Content(words)
        self.refresh(layout=True)

    def on_button_pressed(self) -> None:
        if self.screen.is_active:
            self._do()

    def use(self) -> None:
        self.press()


Control = Picker | Link


class Row(Horizontal):
    """A key, a label if the first control needs one, the controls, and a remark on the last."""

    def __init__(
        self, key: str, label: str, *controls: Control, remark: str = "", classes: str = ""
    ) -> None:
        self.key = key
        self._controls = controls
        self._key = Static(classes="key")
        self._remark = text(remark, "remark")
        labels = [text(label, "label")] if label else []
        super().__init__(self._key, *labels, *controls, self._remark, classes=classes)
        self.point(at_it=False)

    def point(self, *, at_it: bool) -> None:
        pointer = "►" if at_it else " "
        self._key.update(Content(f"{pointer} {self.key}"), layout=False)

    def remark(self, words: str) -> None:
        # Each change lays the whole form out again.
        if self._remark.content != Content(words):
            self._remark.update(Content(words))

    def use(self, control: Control | None = None) -> None:
        control = control or self._controls[0]
        self.screen.set_focus(control)
        control.use()

    def on_click(self, event: events.Click) -> None:
        """A click beside the controls is for the nearest one to its left, or else the first."""
        assert event.widget
        if any(control in event.widget.ancestors_with_self for control in self._controls):
            return
        shown = [control for control in self._controls if control.display]
        to_the_left = [control for control in shown if control.region.x <= event.screen_x]
        self.use(to_the_left[-1] if to_the_left else None)


class Form(Dialog[T]):
    CSS_PATH = MENU_STYLES
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,k,shift+tab", "move(-1)", priority=True),
        Binding("down,j,tab", "move(1)", priority=True),
        Binding("home", "jump(0)", priority=True),
        Binding("end", "jump(-1)", priority=True),
        Binding("space", "choose", priority=True),
    ]
    FOOTER = "↑ ↓ move  ← → change  Esc back"

    @property
    def focus_chain(self) -> list[Widget]:
        """The controls in the order written.

        Textual goes by position, which a control just shown lacks during a burst of keys.
        """
        controls = self.query("Row Picker, Row Link")
        return [each for each in controls if each.display and each.query_ancestor(Row).display]

    @property
    def _open_list(self) -> OptionList | None:
        return self.focused if isinstance(self.focused, OptionList) else None

    def action_move(self, step: int) -> None:
        match self._open_list:
            case None if step > 0:
                self.focus_next()
            case None:
                self.focus_previous()
            case values if step > 0:
                values.action_cursor_down()
            case values:
                values.action_cursor_up()

    def action_jump(self, place: int) -> None:
        if values := self._open_list:
            values.highlighted = place % values.option_count
        else:
            self.set_focus(self.focus_chain[place])

    def action_choose(self) -> None:
        if values := self._open_list:
            values.action_select()
        elif isinstance(self.focused, Control):
            self.focused.use()

    def action_close(self) -> None:
        """An open list closes first."""
        if values := self._open_list:
            self.set_focus(values.query_ancestor(Picker))
        else:
            super().action_close()

    def on_key(self, event: events.Key) -> None:
        if self._open_list or not event.character:
            return
        for row in self.query(Row):
            if row.display and row.key == event.character.lower():
                row.use()

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        for row in self.query(Row):
            row.point(at_it=row in event.widget.ancestors)


class TypeIn(Dialog[str]):
    """One line of text. It closes with what `clean` makes of that, or shows its ValueError."""

    CSS_PATH = MENU_STYLES
    FOOTER = "Enter accept  Esc back"

    def __init__(self, title: str, value: str, clean: Callable[[str], str], said: str = "") -> None:
        super().__init__(title)
        self._first_value = value
        self._clean = clean
        self._said = said
        self._line = Input(value)
        self._line.cursor_blink = False
        self._complaint = text("", "complaint")

    def body(self) -> ComposeResult:
        if self._said:
            yield text(self._said, "said")
        yield self._line
        yield self._complaint
        yield Horizontal(Link("OK", self._accept), Link("Cancel", self.action_close), classes="row")

    def on_click(self, event: events.Click) -> None:
        """A click outside, which closes other dialogs, must not throw away what was typed."""
        if event.widget is self and self._line.value != self._first_value:
            event.prevent_default()
            self._complaint.update(Content("Choose OK to keep it, or Cancel."))

    @on(Input.Submitted)
    def _accept(self) -> None:
        try:
            self.finish(self._clean(self._line.value))
        except ValueError as error:
            self._complaint.update(Content(f"Not accepted: {error}."))
            self._line.focus()
