"""Whether an app's terminal is at the far end of a link, where every frame costs bytes."""

from typing import Any

from textual.app import App

_REMOTE = "remote"


def mark_remote(app: App[Any]) -> None:
    app.add_class(_REMOTE, update=False)


def is_remote(app: App[Any]) -> bool:
    return app.has_class(_REMOTE)
