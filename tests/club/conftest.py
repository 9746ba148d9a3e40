from random import Random
from types import SimpleNamespace

import pytest

from tests.support.club import open_club


@pytest.fixture
async def club():
    async with open_club() as opened:
        yield opened


@pytest.fixture(autouse=True)
def seeded_deals(monkeypatch):
    random = Random(23)
    secrets = SimpleNamespace(token_hex=lambda size: random.randbytes(size).hex())
    monkeypatch.setattr("spite_tui.play.record.secrets", secrets)


@pytest.fixture(autouse=True)
def no_par(monkeypatch):
    """Master would take seconds to play each day's deal out."""

    async def fail(_work):
        return None

    monkeypatch.setattr("spite_tui.profile.daily.in_other_process", fail)
