from spite_tui.storage.folders import settings_file
from spite_tui.storage.settings import Settings, load_settings
from spite_tui.words.commands import SIDE_COMMANDS, Keys
from tests.support.sitting import sitting


async def test_every_setting_takes_effect_and_is_saved():
    async with sitting(speed="normal") as sitter:
        await sitter.press("o", "n", *"[/]", "enter", *("down", "right") * 5)
        assert "Your name [/]" in sitter.words
        assert sitter.app.theme == "light"
        assert (
            sitter.app.settings
            == load_settings(settings_file())
            == Settings("[/]", "expert", "fast", "light", True, True)
        )
        await sitter.press("escape")
        assert "against expert" in sitter.text


async def test_a_key_is_changed_unless_it_is_taken_and_the_usual_ones_can_be_put_back():
    async with sitting() as sitter:
        await sitter.press("o", "e", "z", "u")
        assert "u is taken: Take a move back" in sitter.words
        assert SIDE_COMMANDS[0] not in sitter.text
        await sitter.press("1")
        assert "but for Space, 1 and 0" in sitter.words
        await sitter.press("y")
        assert "► y Play from or discard to side stack 1" in sitter.words
        assert load_settings(settings_file()).keys.sides == "y x c v"
        await sitter.press("j", "j", "k")
        assert "► x Play" in sitter.words
        await sitter.press("end", "enter")
        assert load_settings(settings_file()).keys == sitter.app.settings.keys == Keys()


async def test_a_settings_file_broken_meanwhile_is_named_and_left_alone(home):
    async with sitting() as sitter:
        home.mkdir(exist_ok=True)
        settings_file().write_text("theme = ")
        await sitter.press("o", "t", "l", "enter")
        await sitter.until("not valid TOML")
        assert sitter.app.theme == "light"
    assert settings_file().read_text() == "theme = "


async def test_a_guest_is_offered_only_what_concerns_their_terminal():
    async with sitting() as sitter:
        sitter.app.IS_GUEST = True
        await sitter.press("o")
        assert all(
            label in sitter.text
            for label in ("Theme", "ASCII cards", "Speed of play", "Confirm every", "Keys")
        )
        assert not any(
            label in sitter.text for label in ("Your name", "Bot level", "settings.toml", "Saved")
        )
