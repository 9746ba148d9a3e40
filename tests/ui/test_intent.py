from itertools import pairwise
from random import Random

import pytest
from textual import events

from spite_tui.ui.input import intent
from spite_tui.ui.input.intent import (
    CURTAIN,
    GRAVE,
    PAGE,
    QUESTION,
    STEP,
    SURPRISE,
    Gate,
    Intent,
    Stray,
)
from spite_tui.ui.terminal.keys import ReportedKey
from tests.support.sitting import key_event, mouse_event

# The seconds before a held key's first repeat, and between the later ones.
KEYBOARDS = [(0.15, 0.02), (0.25, 0.03), (0.66, 0.04), (0.5, 0.18), (0.25, 0.25), (1.0, 0.28)]


class Hand:
    """Presses things at the times given, and settles doubts as the app's queue does."""

    def __init__(self, monkeypatch):
        self.gate = Gate()
        self.now = 100.0
        self.counted = 0
        monkeypatch.setattr(intent, "_now", lambda: self.now)

    def press(self, thing, after, *, harmless=False):
        self.now += after
        event = thing
        if isinstance(thing, str):
            event = key_event(thing)
        elif isinstance(thing, tuple):
            event = mouse_event(events.MouseDown, thing)
        event.time = self.now
        if not self.gate.holding.continues(event):
            self.rest()
        verdict = self.gate.judge(event, harmless=harmless)
        self.counted += verdict == Intent.MEANT
        return verdict

    def rest(self):
        """How many presses have counted, once none is in doubt."""
        while self.gate.holding.waiting:
            key = self.gate.holding.next_press()
            self.counted += self.gate.judge_again(key) == Intent.MEANT
        return self.counted

    def taps(self, thing, *gaps):
        """How many of these presses count."""
        before = self.rest()
        for gap in gaps:
            self.press(thing, gap)
        return self.rest() - before

    def sees(self, boundary):
        self.gate.cross(boundary)
        self.gate.shown()


@pytest.fixture
def hand(monkeypatch):
    return Hand(monkeypatch)


def reported(name, *, is_repeat=False):
    return ReportedKey(key_event(name), is_repeat=is_repeat)


@pytest.mark.parametrize("boundary", [None, PAGE, STEP, QUESTION, SURPRISE])
@pytest.mark.parametrize(("delay", "gap"), KEYBOARDS)
def test_a_held_key_acts_once_however_long_it_is_held(hand, boundary, delay, gap):
    assert hand.taps("enter", 0) == 1
    if boundary:
        hand.sees(boundary)
    assert hand.taps("enter", delay, *[gap] * 500) == 0
    assert hand.taps("enter", 0.8) == 1


@pytest.mark.parametrize("seed", range(40))
def test_a_key_held_over_a_jittery_link_acts_once(hand, seed):
    random = Random(seed)
    sent = [0, *(0.5 + repeat / 30 for repeat in range(90))]
    arrived = [0.0]
    for time in sent:
        lag = random.uniform(0, 0.25)
        if 1 < time < 2.4 and random.random() < 0.03:
            lag = 0.9
        arrived.append(max(arrived[-1], time + lag))
    gaps = [later - earlier for earlier, later in pairwise(arrived)]
    assert hand.taps("p", *gaps) == 1


@pytest.mark.parametrize("gap", [0.001, 0.08, 0.15, 0.25, 0.35, 0.6, 1.5])
def test_a_key_pressed_again_within_a_turn_counts_each_time(hand, gap):
    assert hand.taps("enter", 0, gap, gap, gap) == 4


def test_the_terminals_word_for_a_repeat_is_taken_at_any_pace(hand):
    assert {hand.press(reported("p"), 0.2) for _ in range(20)} == {Intent.MEANT}
    assert {hand.press(reported("p", is_repeat=True), 2) for _ in range(5)} == {Stray.HELD}
    hand.sees(SURPRISE)
    assert hand.press(reported("p", is_repeat=True), 2) == Stray.HELD
    assert hand.press(reported("p"), 0.4) == Intent.MEANT


@pytest.mark.parametrize("boundary", [SURPRISE, QUESTION, PAGE])
def test_a_run_of_clicks_never_gets_across_but_one_elsewhere_does(hand, boundary):
    hand.press((10, 5), 0)
    hand.sees(boundary)
    assert {hand.press((10 + shake % 2, 5), 0.5) for shake in range(50)} == {Stray.DOUBLED}
    assert hand.press((30, 5), 0.5) == Intent.MEANT


@pytest.mark.parametrize(
    ("boundary", "first", "again", "other"),
    [
        (GRAVE, "enter", "enter", "down"),
        (GRAVE, (10, 5), (12, 6), (30, 5)),
        (CURTAIN, (10, 5), (9, 4), "g"),
    ],
)
def test_the_press_that_brought_it_up_is_barred_until_another(hand, boundary, first, again, other):
    hand.press(first, 0)
    hand.sees(boundary)
    assert hand.taps(again, 0.1, 0.8, 5, 3600) == 0
    assert hand.taps(other, 1) + hand.taps(again, 1) == 2


def test_keys_typed_ahead_of_a_new_turn_are_dropped_but_typing_on_counts(hand):
    hand.press("z", 0)
    hand.sees(SURPRISE)
    verdicts = [hand.press(key, 0.13) for key in "d8xp5"]
    assert verdicts == [Stray.TOO_EARLY] * 3 + [Intent.MEANT] * 2


def test_enter_counts_right_after_the_hint_that_offers_it(hand):
    hand.press("z", 0)
    hand.sees(SURPRISE)
    hand.press("h", 0.1, harmless=True)
    assert hand.press("enter", 0.2) == Intent.MEANT


def test_nobody_reacts_to_a_screen_before_it_has_reached_them(hand):
    hand.gate.lag = 10.0
    hand.gate.cross(SURPRISE)
    assert hand.press("x", 5) == Stray.TOO_EARLY
    hand.now += 1
    hand.gate.shown()
    assert (hand.press("p", 0.1), hand.press("z", 0.4)) == (Stray.TOO_EARLY, Intent.MEANT)


def test_another_key_may_answer_a_question_at_once(hand):
    hand.press("c", 0)
    hand.sees(QUESTION)
    assert hand.press("y", 0.001) == Intent.MEANT


def test_presses_in_doubt_do_not_cross_into_a_turn_that_the_first_of_them_began(hand):
    for gap in (0, 0.25, 0.25):
        hand.press("enter", gap)
    hand.gate.holding.next_press()
    hand.sees(SURPRISE)
    assert hand.gate.judge_again(hand.gate.holding.next_press()) == Stray.TOO_EARLY


@pytest.mark.parametrize(("in_browser", "verdict"), [(False, Stray.FOCUSING), (True, Intent.MEANT)])
def test_the_click_that_brings_the_window_forward_counts_only_in_a_browser(
    hand, in_browser, verdict
):
    hand.gate.focusing_click_counts = in_browser
    hand.gate.focused(hand.now)
    assert (hand.press((3, 3), 0.01), hand.press((3, 3), 0.4)) == (verdict, Intent.MEANT)
