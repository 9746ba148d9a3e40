"""An exercise's words, for a player with keys or for one who has only a finger.

They are written for keys, with a command's name in braces where its key goes.
"""

import re

from spite_tui.words.commands import Keys

# How to do it by key: either before the way by mouse, or as all of the advice.
_BEFORE_THE_MOUSE = re.compile(r"press \{[^.]*?\}, or ")
_ALL_THE_ADVICE = re.compile(r": press \{.*")
_BUTTONS = {"hint": "Hint", "undo": "Undo", "help": "Help", "stacks": "the menu"}


def worded(template: str, keys: Keys, *, touch: bool) -> str:
    if not touch:
        return template.format_map(keys.of)
    template = _BEFORE_THE_MOUSE.sub("", template)
    template = _ALL_THE_ADVICE.sub(".", template)
    return template.replace("click", "tap").format_map({**keys.of, **_BUTTONS})
