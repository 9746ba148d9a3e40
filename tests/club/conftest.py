import pytest

from tests.support.club import open_club


@pytest.fixture
async def club():
    async with open_club() as opened:
        yield opened
