"""The style sheets of the menus' dialogs."""

from pathlib import Path

from spite_tui.ui.dialogs.frame import STYLES

MENU_STYLES = [*STYLES, Path(__file__).with_name("menus.tcss")]
