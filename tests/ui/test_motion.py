import pytest
from hypothesis import given, settings
from textual import events
from textual.geometry import Offset, Size

from spite_tui.play.game import advance
from spite_tui.play.seats import Match
from spite_tui.rules.actions import Center
from spite_tui.rules.view import view
from spite_tui.storage.settings import SPEEDS, Pace
from spite_tui.ui.table import board_screen
from spite_tui.ui.table.board import Scene
from spite_tui.ui.table.finale import Finale, finale_beat
from spite_tui.ui.table.layout import table_layout
from spite_tui.ui.table.motion import Stage, storyboard
from spite_tui.ui.table.wide import SMALLEST_WIDE
from spite_tui.words.cards import face
from tests.support.playouts import any_table, random_game, seeds
from tests.support.positions import attempt, card, position
from tests.support.seeing import FACE
from tests.support.sitting import sitting
from tests.support.tables import Player, table_at

STAGE = Stage(table_layout(SMALLEST_WIDE, 2, 3), ascii_only=False, flight=0.2)


def scene(state):
    return Scene(view(state, 0), 0, state.players[0].hand)


def beats(drawing, move, run=0):
    state = position(drawing)
    step = attempt(state, move)
    return storyboard(STAGE, scene(state), scene(step.state), step.events, run)


def text_of(sprites):
    return " ".join(
        "".join(text for text, _ in row) for sprite in sprites for row in sprite.picture.rows
    )


def test_a_card_flies_from_where_it_lay_to_where_it_lands_and_is_in_neither_place_meanwhile():
    (flight,) = beats("hand: A 5", "A center3")
    (start,), (end,) = flight.sprites(0), flight.sprites(1)
    assert (start.region.overlaps(STAGE.layout.near.hand[0]), end.region) == (
        True,
        STAGE.layout.centers[2].card,
    )
    assert (flight.scene.slots, flight.scene.view.center[2]) == ((None, card("5")), ())


def test_a_payoff_card_turns_over_and_a_run_is_counted():
    _, turning = beats("payoff: A 8d", "payoff center1", run=3)
    assert ["8♦" in text_of(turning.sprites(passed)) for passed in (0.1, 0.9)] == [False, True]
    assert (
        turning.scene.view.players[0].payoff_top,
        "3 in a row" in text_of(turning.sprites(0.5)),
    ) == (None, True)


def test_a_queen_is_seen_on_its_stack_before_the_stack_is_swept_into_the_stock():
    _, pause, sweep = beats("center: J - -; hand: Q 5", "Q center1")
    assert (pause.scene.view.center[0][-1], sweep.scene.view.center[0]) == (card("Q"), ())
    assert {sprite.region for sprite in sweep.sprites(1)} == {STAGE.layout.stock.card}


@settings(max_examples=6)
@given(seeds, any_table)
def test_no_frame_shows_a_card_that_the_seat_may_not_see(seed, table):
    stage = Stage(
        table_layout(Size(100, 30), table[1], table[0].center_stacks), ascii_only=False, flight=0.2
    )
    for state, move in list(random_game(seed, *table, resigning=0.005))[:-1:4]:
        step = advance(state, move)
        known = {
            seen
            for now in (state, step.state)
            for seen in FACE.findall(" ".join(map(face, _visible(now))))
        }
        known |= {face(event.card) for event in step.events if hasattr(event, "card")}
        for beat in storyboard(stage, scene(state), scene(step.state), step.events):
            assert set(FACE.findall(text_of([*beat.sprites(0.3), *beat.sprites(1)]))) <= known


def _visible(state):
    seen = view(state, 0)
    return [*seen.hand, *(card for pile in seen.center for card in pile)]


@pytest.mark.parametrize(
    ("move", "target", "verdict"),
    [
        ("payoff center1", 99, Finale.WON),
        ("payoff center1", 3, Finale.MATCH_WON),
        ("resign", 99, Finale.LOST),
        ("resign", 1, Finale.MATCH_LOST),
        ("Qh side1", 99, Finale.DRAWN),
    ],
)
def test_each_ending_has_its_own_finale(move, target, verdict):
    update = Player(table_at("payoff: A; stock:", match=Match(target)).sit(0)).make(move).now
    assert Finale.of(update) == verdict
    frames = {text_of(finale_beat(STAGE, None, kind).sprites(0.5)) for kind in Finale}
    assert len(frames) == len(Finale)


async def test_input_never_waits_for_motion_and_a_late_frame_is_dropped(monkeypatch):
    clock = [0.0]
    monkeypatch.setattr(board_screen, "monotonic", lambda: clock[0])
    monkeypatch.setitem(SPEEDS, "normal", Pace(600, 600))
    async with sitting(table_at("hand: A 2 3 9"), speed="normal") as sitter:
        await sitter.press("a", "2")
        assert (len(sitter.made), sitter.screen.in_motion, "needs 2" in sitter.text) == (
            2,
            True,
            True,
        )
        await sitter.press("right")
        assert (sitter.screen.in_motion, "needs 3" in sitter.text) == (False, True)
        await sitter.press("3")
        clock[0] = 9
        await sitter.until("needs 4")
        assert sitter.screen._frames is None


async def test_at_instant_speed_nothing_flies_but_a_dragged_card_follows_the_pointer():
    async with sitting(table_at("hand: Ad 9")) as sitter:
        await sitter.mouse(
            (events.MouseDown, sitter.point(card("Ad"))), (events.MouseMove, Offset(66, 9))
        )
        assert sitter.lines[7][63:70].strip() == "A♦"
        await sitter.mouse((events.MouseUp, sitter.point(Center(0))))
        assert (len(sitter.made), sitter.screen.in_motion, sitter.text.count("A♦")) == (1, False, 1)
