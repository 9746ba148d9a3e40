"""Whether an app's player has only a finger: no keys, and no pointer that hovers.

The flag is a class on the app, so that style sheets can ask too, as in `.touch Menu`.
"""

from typing import Any

from textual.app import App

_TOUCH = "touch"


def mark_touch_only(app: App[Any]) -> None:
    """Give the app's screens large targets and no names of keys. Call it before the app runs."""
    app.add_class(_TOUCH, update=False)


def is_touch_only(app: App[Any]) -> bool:
    return app.has_class(_TOUCH)


def help_title(app: App[Any]) -> str:
    return "How to play" if is_touch_only(app) else "Rules and keys"
