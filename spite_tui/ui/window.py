"""The sizes of window at which menus and dialogs change their shape."""

from textual.geometry import Size

# A window with fewer columns than this is narrow, as an upright phone is.
ROOMY = 70
# One with fewer rows than this is short, as a phone on its side is.
TALL = 30
# From this size on, rows and items lie apart.
LARGE = Size(140, 48)


def holds(window: Size, least: Size) -> bool:
    return window.width >= least.width and window.height >= least.height
