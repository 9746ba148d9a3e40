"""A record in which every seat is a bot, as the arena saves them."""

import json

from msgspec.structs import replace

from spite_tui.storage.records import write_record
from tests.support.playouts import SHORT, bot_game
from tests.support.tables import seated


def test_it_is_imported_reviewed_and_dealt_again_to_the_player(spite, games, tmp_path):
    record = replace(bot_game("bots"), setup=seated("casual", "expert", rules=SHORT))
    file = tmp_path / "bots.toml"
    file.write_text(write_record(record), encoding="utf-8")
    spite("import", file)
    assert "Casual v Expert" in spite("games")
    assert len(json.loads(spite("review", 1, "--json"))["players"]) == 2
    assert games.load(1).again().setup.names == ("You", "Expert")
    assert games.load(1).again(other_seat=True).setup.names == ("Expert", "You")
