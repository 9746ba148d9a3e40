"""The replay's keys, key bar and buttons. Each names the action that it runs."""

from collections.abc import Mapping

from textual.binding import Binding

from spite_tui.ui.drawing.spans import Span, Spans, key_label
from spite_tui.ui.table.widgets.buttons import Button, Buttons
from spite_tui.words.commands import Command

BUTTONS_AT_A_MISTAKE: Buttons = (
    Button("Step", "better", "b", urgent=True),
    Button("Try it", "retry", "t"),
    Button("Played", "right", "→"),
    Button("Next", "mistake", "n"),
    Button("Review", "review", "v"),
)
_ARROWS = {"left": "←", "right": "→", "up": "↑", "down": "↓"}


def letter_bindings(commands: Mapping[str, Command]) -> list[Binding]:
    """Each command's key, in either case, for the action of that name."""
    return [Binding(f"{key},{key.upper()}", name, id=name) for name, (key, _) in commands.items()]


def buttons(*, touch: bool) -> Buttons:
    """A finger cannot use the links of the top bar, so More has those."""
    return (
        Button("◄◄", "up", "↑"),
        Button("◄", "left", "←"),
        Button("►", "right", "→"),
        Button("►►", "down", "↓"),
        Button("More", "more") if touch else Button("Flip", "flip", "f"),
        Button("Review", "review", "v"),
        Button("Back", "escape", "Esc"),
    )


def key_bar(*, reviewed: bool, can_play_on: bool) -> Spans:
    keys = [
        *_arrows("left", "right", "move"),
        *_arrows("up", "down", "turn"),
        *key_label("v", "review", "review"),
    ]
    if reviewed:
        keys += key_label("n", "mistake", "mistake")
    if can_play_on:
        keys += key_label("p", "play on" if reviewed else "play on from here", "play")
    return (*keys, *key_label("Esc", "back", "escape"), *key_label("?", "help", "help"))


def key_bar_at_a_mistake() -> Spans:
    return (
        *key_label("b", "step through it", "better"),
        *key_label("t", "try it", "retry"),
        *_arrows("left", "right", "as played"),
        *key_label("n", "next mistake", "mistake"),
        *key_label("v", "review", "review"),
    )


def _arrows(back: str, on: str, label: str) -> Spans:
    return (
        Span(f"{_ARROWS[back]} ", "bold gold", back),
        Span(f"{_ARROWS[on]} ", "bold gold", on),
        Span(f"{label}  ", "soft"),
    )
