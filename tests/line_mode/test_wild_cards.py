import pytest

from spite_tui.line_mode.moves import BadLineError, read_move, words_of
from spite_tui.words.commands import Keys
from tests.support.playouts import mover_view
from tests.support.positions import action, position


def read(line, hand, top_rank):
    view = mover_view(position(f"center: 4 J Q; hand: {hand}", top_rank=top_rank))
    return read_move(words_of(line), view, Keys()).move


@pytest.mark.parametrize(
    ("line", "move"),
    [
        ("k", "K center3"),
        ("w 5", "Kj center1"),
        ("w k", "Kj center3"),
        ("joker as queen", "Kj center2"),
        ("dkx", "K side2"),
        ("dwx", "Kj side2"),
        ("discard wild 2", "Kj side2"),
    ],
)
def test_to_the_king_k_is_a_king_and_w_a_joker(line, move):
    assert read(line, "K Kj", "king") == action(move)


@pytest.mark.parametrize(
    ("line", "hand", "message"),
    [("k", "Kj", "no King"), ("w", "K", "no joker"), ("k 5", "K", "one move a line")],
)
def test_to_the_king_neither_stands_in_for_the_other(line, hand, message):
    with pytest.raises(BadLineError, match=message):
        read(line, hand, "king")


@pytest.mark.parametrize("key", "kw")
@pytest.mark.parametrize("card", ["K", "Kj"])
def test_where_kings_are_wild_either_key_plays_either_card(key, card):
    assert read(f"{key} 5", card, "queen") == action(f"{card} center1")
