import re
from dataclasses import replace

import pytest

from spite_tui.play.record import Setup
from spite_tui.rules.house_rules import Rules
from spite_tui.storage.folders import database_file, settings_file
from spite_tui.storage.last_choices import LastChoices
from spite_tui.storage.records import read_record, write_record
from spite_tui.storage.settings import Settings, load_settings, save_settings
from spite_tui.storage.toml_files import BadFileError
from spite_tui.words.commands import Keys
from tests.support.playouts import bot_game

SETTINGS = '# mine\nname = "Zoë"\nbot = "expert"\ntheme = "high-contrast"\nascii-cards = true\n[keys]\nside1 = "y"\n'
AS_SAVED = {
    "clean": lambda text: text,
    "BOM": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "blank lines": lambda text: "\n" + text.replace("\n", "\n \n"),
    "no last newline": str.rstrip,
    "capitals": lambda text: re.sub(r"(?m)^(?!name)([\w-]+ =| +)(.*)", lambda m: m[1] + m[2].upper(), text),
}
as_saved = pytest.mark.parametrize("change", AS_SAVED.values(), ids=AS_SAVED)


@pytest.fixture
def file(tmp_path):
    def write(text):
        (tmp_path / "typed.toml").write_bytes(text.encode() if isinstance(text, str) else text)
        return tmp_path / "typed.toml"

    return write


def test_spite_home_moves_data_and_settings_together(home):
    assert database_file().parent == settings_file().parent == home


@as_saved
def test_settings_load_as_people_save_them(file, change):
    expected = Settings("Zoë", "expert", theme="high-contrast", ascii_cards=True, keys=Keys().rebound({"side1": "y"}))
    assert load_settings(file(change(SETTINGS))) == expected


@as_saved
def test_saving_a_setting_keeps_comments_and_the_other_settings(file, change):
    path = file(change(SETTINGS))
    before = load_settings(path)
    changes = {"speed": "fast", "keys": {"undo": "b"}, "name": 'a "b" \\'}
    save_settings(path, changes)
    assert load_settings(path) == before.changed(changes)
    assert "# mine" in path.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("colour = 1", "no setting 'colour'"),
        ('speed = "warp"', "speed must be slow, normal, fast or instant, not 'warp'"),
        ("name = 7", "name must be text"),
        ('name = "a\\u001b"', "control characters"),
        ('keys = "z"', "keys must be a table"),
        ('[keys]\nundo = "h"', "undo and hint are both on the key 'h'"),
        ('[keys]\nfly = "f"', "no command 'fly'"),
        ('[keys]\nundo = "ctrl+z"', "one character"),
        ("speed = fast", "not valid TOML.*line 1.*'speed = fast'; text needs quotes"),
        ("a = " + "[" * 5000, "not valid TOML"),
        ('name = "Zoë"'.encode("utf-16"), "not UTF-8"),
        ("#" * 1_000_001, "over 1 MB"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_bad_settings_file_is_named_with_its_fault_and_never_overwritten(file, text, message):
    path = file(text)
    before = path.read_bytes()
    for use in (load_settings, lambda path: save_settings(path, {"speed": "fast"})):
        with pytest.raises(BadFileError, match=f"typed.toml: .*{message}"):
            use(path)
    assert path.read_bytes() == before


def test_the_last_choices_are_remembered_until_a_setting_changes(games):
    chosen = LastChoices("master", "Ann", "Sam", False, 50, Rules(payoff_size=10))
    chosen.keep(games, Settings())
    assert LastChoices.recall(games, Settings()) == chosen
    assert LastChoices.recall(games, Settings(bot="expert")) == replace(chosen, opponent="expert")


@as_saved
def test_a_record_comes_back_as_it_was_exported(file, change):
    game = bot_game("export", rules=Rules(6, 4, recycle="when-empty"))
    game = replace(game, setup=replace(game.setup, names=('李 "x" = True', "[/]"), bot_seat=0), hints=2)
    assert read_record(file(change(write_record(game)))) == replace(game, imported=True)


def test_a_hot_seat_record_has_no_bot(file):
    game = bot_game("export")
    game = replace(game, setup=Setup.hot_seat("Ann", "Sam", game.setup.rules))
    assert read_record(file(write_record(game))).setup == game.setup


def with_turn(number, change):
    lines = write_record(bot_game("export")).splitlines()
    at = lines.index("turns = [") + number
    lines[at] = change(lines[at])
    return "\n".join(lines)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (lambda: with_turn(3, lambda _: '"payoff side1",'), "turn 3, 'payoff side1', is illegal. A payoff card"),
        (lambda: with_turn(2, lambda _: '"7x center1",'), "turn 2: '7x' is not a card"),
        (lambda: with_turn(1, lambda line: line.replace('",', ', resign",')), "turn 1 goes on after its discard"),
        (lambda: with_turn(1, lambda _: '"resign",'), "turn 2 comes after the end"),
        (lambda: write_record(replace(bot_game("export"), actions=bot_game("export").actions[:9])), "unfinished"),
        (lambda: "format = 2\nwhatever = 1", "format 2"),
        (lambda: "extra = 1\n" + write_record(bot_game("export")), "unknown field `extra`"),
        (lambda: write_record(bot_game("export")) + "jokers = true", "no house rule 'jokers'"),
        (lambda: "", "missing required field"),
    ],
)
def test_a_bad_record_is_named_with_its_fault(file, text, message):
    with pytest.raises(BadFileError, match=message):
        read_record(file(text()))
