import re
import textwrap
import tomllib

import pytest
import tomlkit
from hypothesis import given
from msgspec.structs import replace

from spite_tui.play.record import Record
from spite_tui.play.seats import Seat, Setup
from spite_tui.rules.house_rules import Rules
from spite_tui.rules.presets import preset_rules
from spite_tui.storage.folders import database_file, settings_file
from spite_tui.storage.records import read_record, write_record
from spite_tui.storage.settings import Settings, load_settings, save_settings
from spite_tui.storage.toml_files import BadFileError
from spite_tui.words.commands import Keys
from tests.support.playouts import any_table, bot_game, last_state, random_game, seeds
from tests.support.saving import FIXTURES

STOCK_OUT = FIXTURES / "format-2/won-by-stock-out.toml"
SETTINGS = """# mine
name = "Zoë"
bot = "expert"
theme = "high-contrast"
ascii-cards = true
[keys]
side1 = "y"
"""
AS_SAVED = {
    "clean": lambda text: text,
    "BOM": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "blank lines": lambda text: "\n" + text.replace("\n", "\n \n"),
    "no last newline": str.rstrip,
    "capitals": lambda text: re.sub(
        r"(?m)^(?!name)([\w-]+ =| +)(.*)", lambda m: m[1] + m[2].upper(), text
    ),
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
    expected = Settings(
        "Zoë",
        "expert",
        theme="high-contrast",
        ascii_cards=True,
        keys=Keys().rebound({"side1": "y"}),
    )
    assert load_settings(file(change(SETTINGS))) == expected


def test_dots_in_comments_and_quotes_are_free(file):
    assert (
        load_settings(
            file(
                f"# {'.' * 200}\n" + "".join(f"# it's {n}.\n" for n in range(200)) + "name = 'A.B.'"
            )
        ).name
        == "A.B."
    )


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
        ("speed = fast", "not valid TOML: line 1, 'speed = fast', .*text needs quotes"),
        ("ascii-cards = yes", "bare yes or no; write true or false"),
        ("name = ‘Ann’", "curly quotes"),
        ("name = 1" + "0" * 4000, "name must be text.{,400}$"),
        ("name" + ".a" * 2000 + " = 1", "over 100 dots and brackets"),
        ("[name" + '."a"' * 2000 + "]", "over 100 dots and brackets"),
        ("name = {" + "a." * 2000 + "a = 1}", "over 100 dots and brackets"),
        ("a = " + "[" * 5000, "over 100 dots and brackets"),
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


def awkward_game():
    game = bot_game(
        "a long deal code, " * 9 + 'with "quotes" \\ and\nmore',
        ("casual",) * 4,
        preset_rules("long", 4),
    )
    seats = (
        Seat('李 "x" = True'),
        Seat("[/]", "casual"),
        Seat("李 " * 19 + "明", guest=True),
        Seat('"\\' * 20),
    )
    notes = {"hints": 90, "hinted": frozenset(range(60)), "undone": frozenset({3})}
    return replace(game, setup=replace(game.setup, seats=seats), **notes)


@as_saved
def test_a_record_comes_back_as_it_was_exported(file, change):
    game = bot_game("export", rules=Rules(6, 4, recycle="when-empty"))
    game = replace(
        game,
        setup=replace(game.setup, seats=(Seat("[/]", "casual"), Seat('李 "x" = True'))),
        hints=2,
    )
    assert read_record(file(change(write_record(game)))) == replace(game, imported=True)


@pytest.mark.parametrize("indent", ["", "\t", " " * 8])
def test_a_record_survives_being_indented_and_wrapped_at_72_columns(file, indent):
    text = textwrap.indent(write_record(awkward_game()), indent)
    assert max(len(line.encode()) for line in text.splitlines()) <= 72
    assert read_record(file(text)) == replace(awkward_game(), imported=True)


def test_rules_left_out_of_a_record_are_the_standard_for_its_seats(file):
    game = bot_game("three", ("casual",) * 3, preset_rules("quick", 3))
    text = re.sub(r"(?s)center-stacks.*(?=\[end])", "", write_record(game))
    assert read_record(file(text)).setup == game.setup


def test_a_record_is_whole_or_refused_wherever_it_is_cut(file):
    game = read_record(STOCK_OUT)
    assert last_state(game).outcome.points == 4
    text = write_record(game)
    assert read_record(file(text.rstrip())) == game
    for end in range(len("format = 3"), len(text.rstrip())):
        with pytest.raises(BadFileError, match="its end is missing"):
            read_record(file(text[:end]))
    for start in range(1, len(text), 5):
        with pytest.raises(BadFileError):
            read_record(file(text[start:]))


def test_a_rule_that_is_lost_from_the_middle_cannot_change_the_result(file):
    text = write_record(read_record(STOCK_OUT)).replace('stock-out = "fewer-wins"\n', "")
    with pytest.raises(BadFileError, match=r"'seat . wins by 4', but .* lead to 'draw'"):
        read_record(file(text))


def test_names_can_be_changed_and_comments_added_by_hand(file):
    text = exported("Ann", "Annie").replace("\n[", "\n# a remark\n[") + "# Sent from my phone"
    assert read_record(file(text)).setup.names == ("Annie", "Casual")


@given(seeds, any_table)
def test_a_record_holds_any_rules_and_resignations_out_of_turn(file, seed, table):
    rules, seats = table
    moves = [move for _, move in random_game(seed, rules, seats, resigning=0.03)]
    setup = Setup((Seat.of_bot("casual"),) * seats, rules)
    game = Record(setup, str(seed), tuple(moves[:-1]), imported=True)
    assert read_record(file(write_record(game))) == game


def test_the_record_in_the_manual_imports(file):
    manual = (FIXTURES.parents[1] / "docs/settings.md").read_text(encoding="utf-8")
    example = re.search(r"(?s)```toml\n(format = .*?)```", manual)[1]
    assert read_record(file(example)).setup.names == ("You", "Expert")


def test_an_unfinished_game_is_never_written():
    with pytest.raises(ValueError, match="hidden cards"):
        write_record(replace(bot_game("export"), actions=()))


def in_format_2(text):
    return text.replace("format = 3", "format = 2").partition("[end]")[0]


def exported(old="", new=""):
    return write_record(bot_game("export")).replace(old, new, 1)


def with_turn(number, change):
    fields = tomllib.loads(exported())
    fields["turns"][number - 1] = change(fields["turns"][number - 1])
    return tomlkit.dumps(fields)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            lambda: with_turn(3, lambda _: "payoff side1"),
            "turn 3, 'payoff side1', is illegal. A payoff card[^.]*.$",
        ),
        (lambda: with_turn(2, lambda _: "7x center1"), "turn 2: '7x' is not a card"),
        (lambda: with_turn(1, lambda turn: f"{turn}, resign"), "turn 1 goes on after its discard"),
        (lambda: with_turn(1, lambda _: "resign"), "turn 2 comes after the end"),
        (lambda: with_turn(0, lambda _: ""), "unfinished"),
        (lambda: "format = 4\nwhatever = 1", "format 4"),
        (lambda: exported("wins by ", "wins by 1"), "moves and rules lead to 'seat . wins by .'"),
        (lambda: "extra = 1\n" + exported(), "unknown field `extra`"),
        (lambda: "hinted = [999]\n" + exported(), "hinted and undone count actions"),
        (lambda: exported("[end]", "partners = true\n[end]"), "no house rule 'partners'"),
        (lambda: exported() + "[[seats]]\nname = 'x'\n" * 3, "two to four seats"),
        (lambda: in_format_2(exported('name = "Ann"', 'bot = "master"')), "a person in one"),
        (lambda: exported('"casual"', '"god"'), "bot must be"),
        (
            lambda: exported('"export"', '"exprot"'),
            "the deal code 'exprot' or a rule may be mistyped",
        ),
        (lambda: exported('"export"', "2024"), "deal code needs quotes"),
        (lambda: exported('"export"', "“export”"), "line 2, .* has curly quotes"),
        (lambda: exported('"export"', '"export”'), "line 2, .* has curly quotes"),
        (lambda: exported("    ", "\u00a0 \u00a0 "), "line 4, .* has a no-break space"),
        (lambda: exported("jokers = false", "jokers = no"), "has a bare yes or no"),
        (lambda: exported(" side", "\nside"), "line that was wrapped"),
        (lambda: textwrap.indent(exported(), "> "), "e-mail's quote mark"),
        (lambda: "a." * 30_000 + "a = 1", "over 100 dots"),
        (lambda: exported("format = 3", 'format = "3"'), "format must be a number"),
        (lambda: exported('name = "Ann"', ""), "each seat needs a name"),
        (lambda: exported().replace("\n", "\r"), "lines end in CR alone"),
        (lambda: f"```toml\n{exported()}```", "code fence"),
        (lambda: "", "not a game record"),
    ],
)
def test_a_bad_record_is_named_with_its_fault(file, text, message):
    with pytest.raises(BadFileError, match=message):
        read_record(file(text()))
