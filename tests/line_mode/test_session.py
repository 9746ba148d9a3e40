import pytest

from spite_tui.line_mode.console import Console
from spite_tui.line_mode.lines import LONGEST_LINE, lines_of
from spite_tui.line_mode.session import Session
from spite_tui.play.client import Brief
from spite_tui.play.record import Record
from spite_tui.play.seats import Match
from spite_tui.play.table import Table
from spite_tui.rules.legality import legal_moves
from spite_tui.rules.notation import format_action
from spite_tui.words.commands import Keys
from tests.support.listening import MIDGAME, listening
from tests.support.playouts import bot_game
from tests.support.positions import action, position
from tests.support.tables import Player, seated, table_at


def own_actions(table):
    """Up to the end of the first turn."""
    made = list(map(format_action, table.record.actions))
    return made[: next((at + 1 for at, text in enumerate(made) if " side" in text), None)]


async def test_the_table_is_told_once_and_then_only_what_changes():
    async with listening(table_at(MIDGAME)) as ear:
        assert (await ear.heard())[-9:] == [
            "Stock: 20 cards.",
            "Casual's payoff card is a Jack, with 3 left.",
            "Casual's side stacks are empty.",
            "Your payoff card is a Queen, with 3 left.",
            "Your side stacks show 3, nothing, Jack, nothing.",
            "Center needs 7, 3 and Ace.",
            "Hand: 7, 9, 9, 10, King.",
            "Your turn.",
            "You can play the 3 from your 1st side stack, a 7 or a King.",
        ]
        assert await ear.type("z") == [
            "You played a side 3.",
            "Center needs 7, 4 and Ace.",
            "You can play a 7 or a King.",
        ]
        assert await ear.type("u") == [
            "You took a move back.",
            "Your side stacks show 3, nothing, Jack, nothing.",
            "Center needs 7, 3 and Ace.",
            "You can play the 3 from your 1st side stack, a 7 or a King.",
        ]


async def test_a_bots_turn_is_told_in_one_breath_without_its_hand():
    async with listening(
        table_at(f"{MIDGAME}; their payoff: 7c 8d Jh Js; their hand: Qd Qd Qh Qh Qs")
    ) as ear:
        said = await ear.type("d 9 x")
    assert said[1:3] == [
        "Casual played the payoff 7, then the payoff 8.",
        "Casual's payoff card is a Jack, with 2 left.",
    ]
    assert " ".join(said).count("Queen") == 1
    assert said[4:7] == ["Your turn.", "Center needs 9, 3 and Ace.", "Hand: 2, 7, 9, 10, King."]


@pytest.mark.parametrize(
    ("lines", "move"),
    [
        *(
            (line, "7h center1")
            for line in ("7", " Seven ", "play 7", "7h center1", "7 on center 1", "play;7")
        ),
        *((line, "side1 center2") for line in ("z", "play side 1", "side1 center2")),
        *((line, "Kc center2") for line in ("k 3", "king as 3", "k;3", "k;hand;5;3", "kc center2")),
        *(
            (line, "9d side2")
            for line in ("d 9 x", "D9X", "discard 9 2", "discard nine on side stack 2", "d;9;x")
        ),
        *(
            (line, "9d side2")
            for line in ("d 9;side 1;x", "d;9 x", "d 9;7;p;2", "d 7;d 9 x", "d 7;no;9d side2")
        ),
        *((line, "Tc side4") for line in ("d 10 v", "d10v", "d t 4")),
        *((line, "Kc side1") for line in ("d k z;yes", "d k z;table;y", "Kc side1")),
    ],
)
async def test_keys_words_and_notation_make_the_same_move(lines, move):
    async with listening(table := table_at(MIDGAME)) as ear:
        await ear.type(*lines.split(";"))
    assert own_actions(table) == [move]


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ("9", "No center stack needs a 9"),
        ("2", "no 2 in hand"),
        ("p", "No center stack needs a Queen"),
        ("x", "side stack is empty"),
        ("7c center1", "no 7 of clubs in hand"),
        ("7h center2", "needs a 3, not a 7"),
        ("7h center9", "no such stack"),
        ("7h center0", "no such stack"),
        ("k 5", "only be played as an Ace, a 3 or a 7"),
        ("7 z", "one move a line"),
        ("d p z", "payoff card can only go to the center"),
        ("d 9 5", "not a side stack"),
        ("side 5", "not a side stack"),
        ("play side 0", "not a side stack"),
        ("look z", "No other player's name starts with z. You play Casual."),
        ("k 14", "only be played as an Ace, a 3 or a 7"),
        ("d 9 x z", "A discard is d, a card and a side stack"),
        ("d 2 z", "no 2 in hand"),
        ("d;z", "Answer again"),
        ("k;z", "Answer again"),
        ("d k z;no;yes", "nothing to say yes to"),
        ("resign;no;yes", "nothing to say yes to"),
        ("as", "no command as"),
        ("next", "not over"),
        ("say hello", "nobody here"),
        ("\x1b[2J\x07", "no command \\x1b[2j\\x07"),
        ("7" + " " * LONGEST_LINE, "200 characters"),
    ],
)
async def test_a_bad_line_gets_a_reason_and_changes_nothing(lines, reason):
    async with listening(table := table_at(MIDGAME)) as ear:
        (said,) = await ear.type(*lines.split(";"))
    assert reason in said
    assert table.record.actions == ()


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("hand", ["Hand: 7, 9, 9, 10, King."]),
        ("centre", ["Center needs 7, 3 and Ace."]),
        ("side 1", ["Your 1st side stack: 3, over 5."]),
        ("sides", ["Your 1st side stack: 3, over 5.", "Your 3rd side stack: Jack."]),
        (
            "payoff",
            [
                "Your payoff card is a Queen, with 3 left.",
                "Casual's payoff card is a Jack, with 3 left.",
            ],
        ),
        (
            "look cas",
            [
                "Casual's payoff card is a Jack, with 3 left.",
                "Casual's side stacks are empty.",
                "Casual holds 4 cards.",
            ],
        ),
        ("l", ["No moves yet."]),
        ("stock;again;again", ["Stock: 20 cards."]),
        ("", []),
    ],
)
async def test_one_part_of_the_table_can_be_asked_about(line, answer):
    async with listening(table_at(MIDGAME)) as ear:
        assert await ear.type(*line.split(";")) == answer


async def test_a_discard_is_questioned_while_the_payoff_card_fits_or_on_request():
    async with listening(table_at(f"{MIDGAME}; payoff: 7c 4c")) as ear:
        assert await ear.type("d 9 x") == [
            "Your payoff 7 can be played. Type yes to discard a 9 on your 2nd side stack."
        ]
    async with listening(table_at(MIDGAME), confirm_discards=True) as ear:
        assert await ear.type("9d side2") == ["Type yes to discard a 9 on your 2nd side stack."]


async def test_a_y_that_is_also_a_key_answers_no_question():
    async with listening(table := table_at(MIDGAME), keys=Keys().rebound({"side1": "y"})) as ear:
        assert "in full" in (await ear.type("d k c", "y"))[0]
        await ear.type("no", "y")
    assert own_actions(table) == ["side1 center2"]


async def test_a_hint_is_noted_and_yes_makes_its_move_only_while_the_table_is_the_same():
    async with listening(table := table_at(f"{MIDGAME}; payoff: 7c 4c 4d")) as ear:
        assert (await ear.type("hint"))[-1].startswith("Type yes to play")
        assert table.record.hinted == {0}
        assert await ear.type("yes", "yes") == ["There is nothing to say yes to."]
        assert len(table.record.actions) == 1
    async with listening(table := table_at(MIDGAME)) as ear:
        assert await ear.type("hint", "7", "yes") == ["There is nothing to say yes to."]
    async with listening(table_at(MIDGAME, hints_allowed=False)) as ear:
        assert await ear.type("hint") == ["Hints are off in this game."]


async def test_undo_past_a_reply_asks_before_it_makes_practice():
    async with listening(table := table_at(MIDGAME)) as ear:
        assert "practice" in (await ear.type("d 9 x", "undo"))[0]
        assert not table.record.practice
        assert "This is a practice game." in await ear.type("yes")
    assert table.record.actions == ()


async def test_the_end_is_told_and_next_deals_the_next_game_of_the_match():
    async with listening(table_at(f"{MIDGAME}; payoff: 7c", match=Match(25))) as ear:
        assert (await ear.type("p"))[1:] == [
            "You played the last payoff card. You score 3 points.",
            "Match to 25. You have 3 points. Casual has 0 points.",
            "The deal code was position.",
            "Type next for the next game, or quit.",
        ]
        assert await ear.type("7") == ["The game is over. Type next or quit."]
        said = await ear.type("next")
    assert (said[0], "Your turn." in said) == ("A new deal.", True)


async def test_what_other_people_do_is_told_while_the_player_types_nothing():
    table = table_at(f"{MIDGAME}; to move: 2", "Ann", "@Sam")
    async with listening(table) as ear:
        assert {"Sam is not at the table.", "Sam's turn."} <= set(await ear.heard())
        sam = Player(table.sit(1))
        sam.client.say("hello")
        sam.make("3c center2")
        assert await ear.heard() == ["Sam is here.", "Sam says: hello", "Sam played a 3."]
        assert await ear.type("say Hi,  Sam!") == ["You say: Hi, Sam!"]
        assert await ear.type("center") == ["Center needs 7, 4 and Ace."]
        sam.client.leave()
        assert await ear.heard() == ["Sam has left."]


async def test_a_move_typed_early_waits_for_the_turn_unless_it_is_cancelled():
    table = table_at(f"{MIDGAME}; to move: 2", "Ann", "@Sam")
    sam = Player(table.sit(1))
    async with listening(table) as ear:
        assert "waits for your turn" in (await ear.type("d 9 x"))[0]
        assert await ear.type("cancel", "7", "say ready") == ["You say: ready"]
        sam.make("2c side1")
        assert "You played a 7." in await ear.heard()
    assert list(map(format_action, table.record.actions)) == ["2c side1", "7h center1"]


async def test_the_next_game_waits_for_everyone():
    table = table_at(f"{MIDGAME}; payoff: 7c", "Ann", "@Sam")
    sam = table.sit(1)
    async with listening(table) as ear:
        assert await ear.type("p", "next") == ["Waiting for Sam. Type cancel to withdraw."]
        sam.next_game()
        assert "A new deal." in await ear.heard()


class PlayThePayoff:
    start = position(f"{MIDGAME}; payoff: 7c 4c")

    def brief(self, steps):
        solved = len(steps) > 1 or None
        return Brief(
            "One card", "Payoff cards win.", "Press {payoff}.", (action("payoff center1"),), solved
        )

    def objection(self, _steps, move):
        return None if move == action("payoff center1") else "Not that one."

    def reply(self, view):
        return legal_moves(view)[-1]


async def test_an_exercise_is_presented_with_its_hint_and_verdict():
    async def lines():
        for line in ("7", "hint", "yes", "next", "hand"):
            yield line

    said, table = [], Table(Record(seated("Ann", "casual")), exercise=PlayThePayoff())
    await Session(table.sit(0), Console(lines(), said.append), Keys()).run()
    wanted = [
        "One card",
        "Payoff cards win.",
        "Press p.",
        "Not that one.",
        "Type yes to play the payoff 7.",
        "Solved.",
    ]
    assert [line for line in said if line in wanted] == wanted
    assert said[-1] == "Type next to go on, or quit."


@pytest.mark.parametrize("size", [1, 3, 4096])
async def test_lines_are_whole_and_bounded_however_the_bytes_arrive(size):
    data = "\ufeff7\r\nsay é\n".encode() + b"x" * 9000 + b" 7\n\xff\nlast"
    chunks = iter([data[at : at + size] for at in range(0, len(data), size)])

    async def read():
        return next(chunks, b"")

    first, second, long, *rest = [line async for line in lines_of(read) if line]
    assert [first, second, *rest] == ["7", "say é", "\ufffd", "last"]
    assert LONGEST_LINE < len(long) < 1000


async def test_the_replay_and_the_review_wait_for_the_end_of_the_game():
    async with listening(Table(Record(seated("@Ann", "@Sam"), "two369"))) as ear:
        assert await ear.type("replay") == ["The replay comes after the game."]
    async with listening(Table(bot_game("two380", ("beginner", "casual")))) as ear:
        first, second, *_ = await ear.type("replay")
        assert {first.split(". ")[1].split()[0], second.split(". ")[1].split()[0]} == {
            "You",
            "Casual",
        }
        assert first.startswith("Turn 1: Hand: ") and first.split(". ")[0].count(",") == 4
        assert "no more mistakes" in (await ear.type("more"))[0]
        _, totals, _, heading, mistake, *_ = await ear.type("review")
        assert "mistake" in totals and "mattered most" in heading and "Better:" in mistake


@pytest.mark.parametrize(
    ("begun", "asked"), [("d 9", "side 1"), ("k", "side 1"), ("k", "hand"), ("play", "payoff")]
)
async def test_a_question_in_the_middle_of_a_move_is_answered_and_the_move_is_asked_for_again(
    begun, asked
):
    async with listening(table := table_at(MIDGAME)) as ear:
        answer, question = await ear.type(asked), await ear.type(begun)
        assert await ear.type(asked) == answer + question
    assert table.record.actions == ()
