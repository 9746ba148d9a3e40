from random import Random

import pytest
from hypothesis import given, settings
from msgspec.structs import replace

from spite_tui.rules.actions import Center, Payoff, Side
from spite_tui.rules.legality import SIDES, Why, legal_moves
from spite_tui.ui.table.hand import HeldHand, Slot
from spite_tui.ui.table.keyboard import slipped, typed
from spite_tui.ui.table.pointer import Pointer
from spite_tui.ui.table.prompts import Device, complaint, prompt
from spite_tui.ui.table.selection import Question, Selection
from spite_tui.words.commands import Keys
from tests.support.playouts import any_rules, mover_view, random_game, seeds
from tests.support.positions import action, pile, position


def selecting(state):
    view = mover_view(position(state) if isinstance(state, str) else state)
    return Selection(view).following(view)


def click(pointer, selection, spot, time=0):
    return pointer.release(pointer.press(selection, spot, time), spot)


def test_enter_lifts_with_a_center_stack_preselected_and_enter_places():
    lifted = selecting("center: 2 4 4; hand: 5 9").enter()
    assert lifted.targets == [Center(1), Center(2), *SIDES]
    assert lifted.arrow(1, 0).enter().ready == action("5 center3")
    assert lifted.put_back().lifted is None


def test_enter_enter_and_a_double_click_cannot_discard():
    selection = selecting("hand: 5 9")
    pointer = Pointer()
    assert selection.enter().enter().enter().ready is None
    twice = click(pointer, click(pointer, selection, Slot(0)), Slot(0))
    assert (twice.ready, twice.lifted, twice.complaint.why) == (None, None, Why.NO_STACK_NEEDS_IT)


def test_up_and_down_move_between_hand_and_piles_and_skip_empty_stacks():
    selection = selecting("hand: 5 9; sides: | 2 | | 3")
    assert selection.arrow(1, 0).arrow(0, -1).cursor == Side(1)
    assert selection.arrow(-1, 0).cursor == Side(3)
    assert selection.arrow(-1, 0).arrow(-1, 0).arrow(-1, 0).cursor == Payoff()


def test_to_the_king_a_king_is_played_and_discarded_like_any_other_card():
    selection = selecting(position("center: Q 4 2; hand: Kj K 9", top_rank="king"))
    assert selection.rank_key(13).ready == action("K center1")
    assert keyed(selection, "dkz")[0] == [action("K side1")]
    only_a_joker = selecting(position("center: Q 4 2; hand: Kj 9", top_rank="king")).rank_key(13)
    assert complaint(only_a_joker, Keys()) == "You have no King in hand."


def test_w_is_any_wild_card_and_to_the_king_only_the_joker():
    assert keyed(selecting("center: 4 4 4; hand: K 9"), "w")[0] == [action("K center1")]
    to_king = selecting(position("center: Q 4 2; hand: Kj K 9", top_rank="king"))
    assert keyed(to_king, "wk")[0] == [action("Kj center1")]
    assert keyed(to_king, "dwzy")[0] == [action("Kj side1")]
    assert keyed(slipped(to_king, "w", Keys()), "k")[0] == []


def test_a_king_asks_its_rank_only_if_the_stacks_differ():
    assert selecting("center: 4 4 4; hand: K 9").rank_key(13).ready == action("K center1")
    asking = selecting("center: 8 4 2; hand: K 5 7").rank_key(13)
    assert prompt(asking, Keys()).startswith("Play the King as 9, 5 or 3?")
    assert asking.rank_key(5).ready == action("K center2")
    assert (asking.rank_key(7).ready, asking.rank_key(7).question) == (None, Question.WILD_AS)


def test_an_unplayable_rank_is_refused_and_the_message_mentions_the_discard_key():
    message = complaint(selecting("hand: 4 9").rank_key(4), Keys().rebound({"discard": "e"}))
    assert message == "No center stack needs a 4. To discard, press e, the rank, then a side stack."


def test_a_finger_is_told_to_tap_and_of_no_key():
    refused = selecting("hand: 4 9").rank_key(4)
    assert complaint(refused, Keys(), Device.FINGER).endswith("tap it and then a side stack.")
    asking = selecting("center: 8 4 2; hand: K 5").rank_key(13)
    assert prompt(asking, Keys(), Device.FINGER).endswith("? Tap a stack.")


def test_with_no_queen_in_hand_the_message_says_how_to_quit():
    assert "Ctrl+Q quits" in complaint(selecting("hand: 4").rank_key(12), Keys())


def keyed(selection, characters, keys=Keys()):  # noqa: B008
    """The moves that the keys make, were the table not to change, and the last selection."""
    moves = []
    for character in characters:
        selection = typed(selection, character, keys)
        moves += filter(None, [selection.ready])
    return moves, selection


@pytest.mark.parametrize(
    ("drawing", "characters", "reason"),
    [
        ("hand: 8 9; sides: A", "d8z", "you must play your Ace"),
        ("hand: 8 9; sides: A", "d8zy", "you must play your Ace"),
        ("center: 2 2 2; hand: 3 8", "d7z", "You have no 7"),
        ("center: 2 2 2; hand: 3 8", "dpz", "payoff card can only go to the center"),
        ("center: 2 2 2; hand: 3 8", "dz", "rank first"),
        ("center: 2 4 4; hand: 3 8", "k3", "You have no King"),
        ("center: 2 A A; hand: 2 8", "12", "'12' has no meaning"),
    ],
)
def test_a_refused_command_keeps_its_reason_and_its_tail_is_no_new_command(
    drawing, characters, reason
):
    moves, selection = keyed(
        selecting(position(f"sides: 3; {drawing}", forced_aces=True)), characters
    )
    assert moves == []
    assert reason in complaint(selection, Keys())


def test_a_wrong_rank_can_be_corrected_and_after_a_refused_discard_keys_count_again():
    selection = selecting("center: 4 - -; hand: 5 9; sides: A")
    assert keyed(selection, "d79x")[0] == [action("9 side2")]
    assert keyed(selection, "d7zz")[0] == [action("side1 center2")]


def test_y_agrees_even_where_it_is_a_side_stacks_key_and_is_the_tail_of_a_refused_discard():
    german = Keys().rebound({"side1": "y"})
    assert keyed(selecting("hand: K 9; sides: A"), "dkcy", german)[0] == [action("K side3")]
    assert keyed(selecting("hand: 9; sides: A"), "dkcy", german)[0] == []


@pytest.mark.parametrize(("first", "rest"), [("d", "5z"), ("k", "5")])
def test_a_command_whose_first_key_did_not_count_is_dropped_whole(first, rest):
    selection = slipped(selecting("center: 4 - -; hand: 5 K; sides: A"), first, Keys())
    assert keyed(selection, rest)[0] == []
    assert keyed(selection, f"{rest}5")[0] == [action("5 center1")]


@pytest.mark.parametrize(
    ("drawing", "rank", "always", "asks"),
    [
        ("hand: K 2", 13, False, True),
        ("hand: 9; payoff: A", 9, False, True),
        ("hand: A 9", 9, False, False),
        ("hand: 9", 9, True, True),
    ],
)
def test_only_a_king_a_playable_payoff_card_or_the_setting_makes_a_discard_ask(
    drawing, rank, always, asks
):
    selection = (
        replace(selecting(drawing), always_confirm=always)
        .discard_key()
        .rank_key(rank)
        .pile_key(Side(0))
    )
    assert (selection.question == Question.ARE_YOU_SURE, selection.ready is None) == (asks, asks)
    assert not asks or selection.enter().ready.is_discard


@pytest.mark.parametrize("drawing", ["hand: Kh Ks 9", "hand: Ks 9; payoff: A"])
def test_the_discard_that_a_hint_proposes_is_not_questioned_but_another_is(drawing):
    discard = action("Ks side2")
    hinted = selecting(f"center: 2 - -; {drawing}").suggest([discard])
    assert hinted.enter().ready == discard
    assert hinted.point_at(Side(1)).ready == discard
    assert keyed(hinted, "dkx")[0] == [discard]
    assert keyed(hinted.put_back(), "dkx")[1].question == Question.ARE_YOU_SURE


FORCED = [
    ("hand: A 8", {"forced_aces": True}, "a", "Ace"),
    ("center: A 4 4; hand: 2 8", {"forced_twos": True}, "2", "2"),
]


@pytest.mark.parametrize(("drawing", "rule", "key", "forced"), FORCED)
def test_while_a_card_is_forced_no_discard_is_advised_or_refused_for_another_reason(
    drawing, rule, key, forced
):
    selection = selecting(position(f"{drawing}; sides: | 9", **rule))
    reason = f"you must play your {forced} before you discard"
    clicked = click(Pointer(), selection, Slot(1))
    for refused in (clicked, selection.rank_key(8), selection.arrow(1, 0).enter()):
        for device in Device:
            said = complaint(refused, Keys(), device)
            assert reason in said and "To discard" not in said
    for side in (Side(0), Side(1)):
        assert reason in complaint(click(Pointer(), clicked, side), Keys())
    assert keyed(selection, f"d8{key}")[1].ready.source == selection.view.hand[0]


@pytest.mark.parametrize(("drawing", "rule", "key", "forced"), FORCED)
def test_while_a_card_is_forced_nobody_is_asked_what_to_discard(drawing, rule, key, forced):
    asking = selecting(position(drawing, **rule)).discard_key()
    for device in Device:
        said = prompt(asking, Keys(), device)
        assert f"you must play your {forced}" in said
        assert "which card" not in said
    assert keyed(asking.put_back(), key)[1].ready.source == asking.view.hand[0]


def test_a_hint_is_marked_and_not_lifted_so_a_side_key_still_plays():
    hinted = selecting("hand: 9 Q; sides: A").suggest([action("9 side1")])
    assert hinted.enter().ready == action("9 side1")
    assert hinted.pile_key(Side(0)).ready == action("side1 center1")


def test_a_click_on_a_hints_target_makes_its_move_and_one_on_its_card_keeps_it_up():
    hinted = selecting("hand: 9 Q; sides: T").suggest([action("9 side1")])
    assert hinted.point_at(Side(0)).ready == action("9 side1")
    assert (hinted.point_at(Slot(0)).hint, hinted.point_at(Slot(0)).target) == (
        hinted.hint,
        Side(0),
    )
    assert hinted.point_at(Slot(1)).hint == ()


def test_with_a_side_card_lifted_a_click_on_another_lifts_that_one():
    pointer = Pointer()
    lifted = click(pointer, selecting("sides: A | Ad"), Side(0))
    assert click(pointer, lifted, Side(1)).lifted == Side(1)


def test_a_click_on_a_playable_side_card_discards_only_if_no_second_click_follows():
    for second_click, move in ((True, "side1 center1"), (False, "9 side1")):
        pointer = Pointer()
        clicked = click(
            pointer, click(pointer, selecting("hand: 9 Q; sides: A"), Slot(0)), Side(0), 5
        )
        assert clicked.ready is None
        assert (
            click(pointer, clicked, Side(0), 5.2) if second_click else pointer.decide(clicked)
        ).ready == action(move)


def test_a_slow_second_click_puts_the_card_back_and_a_drag_off_the_stacks_does_too():
    pointer = Pointer()
    lifted = click(pointer, selecting("hand: A 9"), Slot(0))
    assert (lifted.lifted, click(pointer, lifted, Slot(0), time=99).lifted) == (Slot(0), None)
    assert pointer.release(pointer.press(lifted, Slot(1), 999), None).lifted is None


def test_hand_cards_keep_their_places_until_new_ones_are_drawn():
    hand = HeldHand().holding(pile("9 5 5 2"))
    played = hand.holding(pile("9 5 2"), Slot(1))
    assert [card and card.rank for card in played.slots] == [2, None, 5, 9]
    assert played.holding(pile("9 5 5 2")) == hand
    assert played.holding(pile("9 7 5 3 2")).slots == pile("9 7 5 3 2")


@settings(max_examples=8)
@given(seeds, any_rules)
def test_whatever_is_pressed_only_legal_moves_come_out_and_there_is_something_to_say(seed, rules):
    random = Random(seed)
    for state, _ in list(random_game(seed, rules))[:-1:9]:
        selection = selecting(state)
        pointer = Pointer()
        spots = [None, *selection.origins, *SIDES, *map(Center, range(rules.center_stacks))]
        for time in range(60):
            spot = random.choice(spots)
            selection = random.choice(
                [
                    selection.enter(),
                    selection.discard_key(),
                    selection.arrow(*random.choice([(1, 0), (-1, 0), (0, 1), (0, -1)])),
                    typed(selection, random.choice("a23456789tjqk10ynw"), Keys()),
                    slipped(selection, random.choice("dkz5"), Keys()),
                    selection.pile_key(random.choice([Payoff(), *SIDES])),
                    pointer.press(selection, spot, time * 20)
                    if time % 2
                    else pointer.release(selection, spot),
                ]
            )
            assert selection.ready in (None, *legal_moves(selection.view))
            assert bool(complaint(selection, Keys())) == bool(selection.complaint)
            assert bool(prompt(selection, Keys())) == bool(
                selection.lifted or selection.question or selection.after_one
            )
            selection = replace(selection, ready=None)
