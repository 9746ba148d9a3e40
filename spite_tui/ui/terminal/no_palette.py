"""Keeps Textual from loading its command palette, which no app of ours offers.

Textual imports the palette even where it is turned off, and with it a file tree, a drop-down list
and more. That is a tenth of the time that a bare app takes to start.
"""

import sys
from types import ModuleType

_PALETTE = "textual.command"


class _Unused:
    """For every class of the palette's. Textual only names them, or derives unused ones."""


class _AbsentPalette(ModuleType):
    def __getattr__(self, name: str) -> type[_Unused]:
        if name.startswith("_"):
            raise AttributeError(name)
        return _Unused


def leave_out_command_palette() -> None:
    """It has no effect once Textual's app has been imported."""
    sys.modules.setdefault(_PALETTE, _AbsentPalette(_PALETTE))
