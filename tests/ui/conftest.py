import pytest

from spite_tui.ui import gestures


@pytest.fixture(autouse=True)
def no_guards(monkeypatch):
    """A test is quicker than any player. Those about bounces and typing ahead set their own times."""
    for guard in ("ECHO", "TYPED_AHEAD", "KEY_REPEAT_DELAY"):
        monkeypatch.setattr(gestures, guard, 0)
    monkeypatch.setattr(gestures, "DOUBLE_CLICK", 60)
