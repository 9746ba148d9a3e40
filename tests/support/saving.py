"""Saved games, as tests make, harm and look at them."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from spite_tui.play.table import Table
from spite_tui.rules.actions import Resign
from spite_tui.rules.legality import legal_moves
from spite_tui.storage.folders import database_file
from tests.support.tables import Player

FIXTURES = Path(__file__).parents[1] / "fixtures"


class Sitting(Player):
    """People at a table that saves."""

    def __init__(self, record, games):
        self.table = Table(record, games)
        super().__init__(self.table.sit_at_keyboard())

    @property
    def record(self):
        return self.table.record

    def try_move(self, which=-1):
        self.client.lift_curtain()
        return self.attempt(legal_moves(self.now.view)[which])

    def move(self, times=1):
        for _ in range(times):
            assert self.try_move() is None
        return self

    def resign(self):
        return self.make(Resign())


def put_in_place(fixture, folder=None):
    """Copy a fixture's database, with its log if it has one."""
    folder = folder or database_file().parent
    folder.mkdir(exist_ok=True)
    for file in (FIXTURES / fixture).glob("games.db*"):
        shutil.copyfile(file, folder / file.name)


def put_home_in_place():
    """Copy all that release 2.0 kept in one home. Its key and codes were made for this test."""
    shutil.copytree(FIXTURES / "release-2/home", database_file().parent, dirs_exist_ok=True)


def sql(statement):
    with closing(sqlite3.connect(database_file())) as connection, connection:
        return connection.execute(statement).fetchall()
