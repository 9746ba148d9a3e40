"""A profile as tests want it: on the scratch home, with a clock that they set."""

import asyncio
import json
from contextlib import asynccontextmanager
from datetime import datetime
from functools import partial

from spite_tui.play.store import StoreError
from spite_tui.profile.profile import Profile
from spite_tui.storage.folders import reviews_folder, settings_file
from spite_tui.storage.settings import Settings, save_settings

PATIENCE = 30


class SetClock:
    def __init__(self, time):
        self.set(time)

    def set(self, time):
        self.time = datetime.fromisoformat(time)

    def __call__(self):
        return self.time


class Disk:
    """Lets a test stop those games from being saved."""

    def __init__(self, games):
        self.full = False
        self._save = games.save
        games.save = self.save

    def save(self, record, table):
        if self.full:
            raise StoreError("the disk is full")
        return self._save(record, table)


def new_profile(games, settings=None, **collaborators):
    return Profile(
        games,
        settings or Settings(),
        save_settings=partial(save_settings, settings_file()),
        reviews_folder=reviews_folder(),
        **collaborators,
    )


@asynccontextmanager
async def running(profile):
    task = asyncio.create_task(profile.run())
    await asyncio.sleep(0)
    try:
        yield profile
    finally:
        if task.done():
            task.result()
        task.cancel()
        await asyncio.wait([task])


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.005)


def keep_par(games, par):
    """As if today's par had been played out."""
    result = new_profile(games).daily.result()
    games.keep_note(
        f"daily-par {result.day}", json.dumps([[result.deal_code, result.game.id], par])
    )
