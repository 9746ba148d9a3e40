"""Outside programs that some tests need."""

import shutil

import pytest

_OTHER_NAMES = {"chromium": ("chromium-browser", "google-chrome")}


def require(program):
    """Its path. Without it the test is skipped, and the summary says so."""
    names = (program, *_OTHER_NAMES.get(program, ()))
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.skip(f"{program} is not installed")
    return path
