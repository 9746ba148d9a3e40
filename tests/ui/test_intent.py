import pytest
from textual import events

from spite_tui.ui import intent
from spite_tui.ui.intent import PAGE, QUESTION, STEP, SURPRISE, Gate
from tests.support.sitting import key_event, mouse_event


class Hand:
    """Presses things at the times given, and notes which counted."""

    def __init__(self, monkeypatch):
        self.gate, self.now = Gate(), 100.0
        monkeypatch.setattr(intent, "_now", lambda: self.now)

    def press(self, thing, after):
        self.now += after
        event = key_event(thing) if isinstance(thing, str) else mouse_event(events.MouseDown, thing)
        event.time = self.now
        return self.gate.judge(event)

    def sees(self, boundary):
        self.gate.cross(boundary)
        self.gate.shown()


@pytest.fixture
def hand(monkeypatch):
    return Hand(monkeypatch)


@pytest.mark.parametrize("boundary", [SURPRISE, QUESTION])
@pytest.mark.parametrize(("delay", "gap"), [(0.03, 0.03), (0.25, 0.03), (0.66, 0.04), (0.5, 0.2)])
def test_a_held_key_never_gets_across_however_long_it_is_held(hand, boundary, delay, gap):
    assert hand.press("enter", 0)
    hand.sees(boundary)
    assert not any(hand.press("enter", after) for after in [delay, *[gap] * 2000])
    assert hand.press("enter", 0.8)


@pytest.mark.parametrize("boundary", [SURPRISE, QUESTION, PAGE])
def test_a_repeated_click_never_gets_across_but_one_elsewhere_does(hand, boundary):
    assert hand.press((10, 5), 0)
    hand.sees(boundary)
    assert not any(hand.press((10 + shake % 2, 5), 0.5) for shake in range(50))
    assert hand.press((30, 5), 0.5)


def test_a_burst_typed_ahead_of_a_new_turn_is_dropped_whole(hand):
    hand.press("z", 0)
    hand.sees(SURPRISE)
    assert not any(hand.press(key, 0.15) for key in "d8xp5")
    assert hand.press("p", 0.5)


def test_nobody_reacts_to_a_screen_before_it_has_reached_them(hand):
    hand.gate.lag = 10.0
    hand.gate.cross(SURPRISE)
    assert not hand.press("x", 5)
    hand.now += 1
    hand.gate.shown()
    assert (hand.press("p", 0.1), hand.press("z", 0.4)) == (False, True)


def test_keys_typed_quickly_within_a_turn_all_count_and_another_key_may_answer_a_question(hand):
    assert all(
        hand.press(key, 0.001)
        for key in ["5", "5", "enter", "enter", "enter", "enter", "d", "k", "c"]
    )
    hand.sees(QUESTION)
    assert hand.press("y", 0.001)


def test_within_a_turn_a_key_pressed_again_counts_and_one_held_down_does_not(hand):
    assert [hand.press("p", after) for after in (0, 0.3)] == [True, None]
    assert (hand.gate.settle().key, hand.gate.settle()) == ("p", None)
    assert hand.press("z", 1)
    assert not any(hand.press("z", after) for after in [0.4, *[0.03] * 99])
    assert not hand.gate.in_doubt


def test_a_hints_next_move_takes_a_fresh_press(hand):
    hand.press("enter", 0)
    hand.sees(STEP)
    assert not any(hand.press("enter", 0.03) for _ in range(30))
    assert hand.press("enter", 1)


def test_the_click_that_brings_the_window_forward_is_no_move(hand):
    hand.gate.focused(hand.now)
    assert (hand.press((3, 3), 0.01), hand.press((3, 3), 0.4)) == (False, True)
