"""What the import contracts cannot hold."""

import inspect
import pkgutil
from importlib import import_module

import spite_tui

# These run as they are imported, or need a compiler or another system.
_LEFT_OUT = ("spite_tui.__main__", "spite_tui.lab.", "spite_tui.ui.terminal.")


def our_classes():
    for found in pkgutil.walk_packages(spite_tui.__path__, "spite_tui."):
        if not found.name.startswith(_LEFT_OUT):
            for _, member in inspect.getmembers(import_module(found.name), inspect.isclass):
                if member.__module__ == found.name:
                    yield member


def depth(member):
    ours = [base for base in member.__bases__ if base.__module__.startswith("spite_tui.")]
    return 1 + max(map(depth, ours), default=0)


def test_no_class_stands_more_than_three_of_ours_deep():
    depths = {member.__name__: depth(member) for member in our_classes()}
    assert depths["LocalApp"] == depths["GuestApp"] == 2
    assert [name for name, deep in depths.items() if deep > 3] == []
