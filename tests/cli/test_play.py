"""What `play` and `resume` hand to the table, and what is asked before a game is spoiled."""

import io
import sys

import pytest
from msgspec.structs import replace

from spite_tui.cli import front_ends, main
from spite_tui.play.record import Record, daily_code
from spite_tui.play.seats import Seat
from spite_tui.rules.actions import Resign
from spite_tui.rules.presets import preset_rules
from spite_tui.storage.records import write_record
from tests.support.playouts import bot_game, stored
from tests.support.tables import seated


@pytest.fixture
def dealt(monkeypatch):
    """The records that reach the table, which saves them and is left at once."""
    records = []

    def full_screen(profile, game):
        records.append(profile.tables.open(game.record).record)

    monkeypatch.setattr(front_ends, "check_terminal", lambda _: None)
    monkeypatch.setattr(front_ends, "full_screen", full_screen)
    return records


@pytest.mark.parametrize(
    ("options", "seats"),
    [
        ("", ["You", "casual"]),
        ("--bot casual --bot Expert --bot master", ["You", "casual", "expert", "master"]),
        ("--name Master --bot master", ["Master", "master"]),
        ("--hotseat", ["Player 1", "Player 2"]),
        ("--hotseat --name Ann", ["Ann", "Player 2"]),
        ("--hotseat --name Ann --name Ann", ["Ann", "Ann"]),
        ("--hotseat --name A --name B --name C --name D", ["A", "B", "C", "D"]),
        ("--hotseat --name A --name B --name C --bot expert", ["A", "B", "C", "expert"]),
    ],
)
def test_the_options_say_who_sits_down(spite, dealt, options, seats):
    spite("play", *options.split())
    assert dealt[0].setup == seated(*seats, rules=preset_rules("standard", len(seats)))


def test_a_rule_changes_the_preset_and_a_match_has_every_seat(spite, dealt):
    spite(
        "play",
        "--rule",
        "payoff-size=7",
        "--preset",
        "Family",
        "--hotseat",
        "--bot",
        "casual",
        "--match",
        50,
    )
    assert dealt[0].setup.rules == replace(preset_rules("family", 3), payoff_size=7)
    assert dealt[0].match.points == (0, 0, 0)


def test_daily_resumes_its_game_whatever_the_bot_is_called(spite, dealt, games):
    setup = replace(seated(), seats=(Seat("You"), Seat("Hal", "master")))
    begun = stored(games, Record(setup, daily_code()))
    spite("play", "--daily", "--bot", "master")
    assert dealt == [begun]


@pytest.mark.parametrize(
    ("who", "options", "cause"),
    [
        (("Ann", "@Sam"), [], "hosted"),
        (("Ann", "@Sam"), ["--plain"], "hosted"),
        (("Ann", "Sam"), ["--plain"], "hands"),
    ],
)
def test_resume_never_shows_a_hand_to_the_wrong_person(spite, dealt, games, who, options, cause):
    stored(games, Record(seated(*who)))
    assert cause in spite("resume", *options, status=1)
    assert dealt == []


@pytest.fixture(params=["play --daily", "play --deal CODE", "import FILE", "review FILE --json"])
def spoiler(request, games, tmp_path, dealt):  # noqa: ARG001
    """A command that shows the cards of game 1, which is under way."""
    stored(games, Record(seated("You", "master"), daily_code()))
    game = bot_game(daily_code())
    file = tmp_path / "game.toml"
    file.write_text(
        write_record(replace(game, actions=(*game.actions[:2], Resign()))), encoding="utf-8"
    )
    return [
        {"CODE": daily_code().upper(), "FILE": file}.get(word, word)
        for word in request.param.split()
    ]


def test_with_nobody_to_ask_a_counted_game_is_spoiled_only_with_yes(spite, games, spoiler):
    assert "game 1 (You v Master) has the same cards" in (refusal := spite(*spoiler, status=1))
    assert "--yes" in refusal
    assert [game.practice for game in games.summaries()] == [False]
    spite(*spoiler, "--yes")
    assert games.load(1).practice


@pytest.mark.parametrize(("typed", "spoiled"), [("\n", False), ("n\n", False), ("y\n", True)])
def test_at_a_terminal_it_asks_first(games, spoiler, monkeypatch, typed, spoiled):
    monkeypatch.setattr(sys, "argv", ["spite", *map(str, spoiler)])
    for name, text in (("stdin", typed), ("stderr", "")):
        monkeypatch.setattr(
            sys, name, type("Terminal", (io.StringIO,), {"isatty": lambda _: True})(text)
        )
    with pytest.raises(SystemExit) as leaving:
        main()
    assert "makes it a practice game. Go on?" in sys.stderr.getvalue()
    assert (games.load(1).practice, not leaving.value.code) == (spoiled, spoiled)


def test_a_deal_that_was_reviewed_is_practice_when_it_is_played(spite, dealt, tmp_path):
    file = tmp_path / "game.toml"
    file.write_text(write_record(replace(bot_game("seen"), actions=(Resign(),))), encoding="utf-8")
    spite("review", file, "--json")
    spite("play", "--deal", "seen")
    assert dealt[0].practice
