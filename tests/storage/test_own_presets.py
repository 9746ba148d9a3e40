import pytest

from spite_tui.rules.house_rules import HOUSE_RULES
from spite_tui.rules.presets import MOST_OWN_PRESETS
from spite_tui.storage.settings import load_settings, save_settings
from spite_tui.storage.toml_files import BadFileError


@pytest.fixture
def file(tmp_path):
    return tmp_path / "settings.toml"


@pytest.mark.parametrize(
    "written",
    [
        "[presets.old] # mine\npacks = 3\n",
        "[presets] # mine\nold = { packs = 3 }\n",
        "presets = { old = { packs = 3 } } # mine\n",
        "presets.old.packs = 3 # mine\n",
        "[presets.old] # mine\npacks = 3\n[keys]\nundo = 'y'\n[presets.other]\n",
    ],
)
def test_a_preset_is_saved_replaced_and_deleted_however_the_others_are_written(file, written):
    file.write_text(written)
    name = 'Gran. "[x]"'
    save_settings(file, {"presets": {name: {"jokers": True, "packs": 4}}})
    save_settings(file, {"presets": {name: {"top-rank": "king"}}, "theme": "light"})
    settings = load_settings(file)
    assert (settings.presets.own["old"], settings.theme) == ({"packs": 3}, "light")
    assert settings.presets.own[name] == {"top-rank": "king"}
    assert "# mine" in file.read_text()
    save_settings(file, {"presets": {"old": None}})
    assert set(load_settings(file).presets.own) - {"other"} == {name}


def test_a_file_with_all_the_presets_that_there_is_room_for_still_loads(file):
    every_rule = {key: rule.values[-1] for key, rule in HOUSE_RULES.items()}
    presets = {f"no. {number}": every_rule for number in range(MOST_OWN_PRESETS)}
    save_settings(file, {"presets": presets})
    assert load_settings(file).presets.own == presets


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ("[presets.quick]", "preset 'quick': that name is built in"),
        ("[presets.gran]\nrefill = 'never'", "preset 'gran': refill must be turn-start or"),
        ("[presets]\npacks = 3", r"preset 'packs': it must be a table of rules"),
        ("presets = 'gran'", "presets must be a table"),
    ],
)
def test_a_bad_preset_in_the_file_is_named(file, written, message):
    file.write_text(written)
    with pytest.raises(BadFileError, match=f"settings.toml: {message}"):
        load_settings(file)
