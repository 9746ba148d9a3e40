import pytest

from spite_tui.rules.house_rules import BadRuleError, Rules
from spite_tui.rules.presets import BUILT_IN, MOST_OWN_PRESETS, PRESETS, preset_rules


def test_to_king_is_as_published():
    assert preset_rules("to-king", 2) == Rules(
        top_rank="king",
        jokers=True,
        packs=4,
        payoff_size=13,
        center_stacks=4,
        forced_aces=True,
        forced_twos=True,
        recycle="when-empty",
    )


def test_ones_own_preset_has_exactly_its_rules_and_otherwise_follows_the_table():
    presets = BUILT_IN.changed({"Gran's": {"Payoff-Size": "10", "center-stacks": 3}})
    assert presets.rules("GRAN'S", 2) == Rules(payoff_size=10)
    assert presets.rules("Gran's", 4, [("jokers", "yes")]) == Rules(
        payoff_size=10, center_stacks=3, packs=4, jokers=True
    )
    assert BUILT_IN.names == list(PRESETS)


def test_rules_go_by_ones_own_name_for_them_unless_they_are_the_standard():
    presets = BUILT_IN.changed({"short": {"payoff-size": 10}, "usual": {}})
    assert presets.name_of(Rules(payoff_size=10), 2) == "short"
    assert presets.name_of(Rules(), 2) == "standard"
    assert presets.name_of(Rules(payoff_size=11), 2) is None
    assert presets.changed({"short": None}).name_of(Rules(payoff_size=10), 2) == "quick"


@pytest.mark.parametrize(
    ("name", "table", "cause"),
    [
        ("Family", {}, "built in"),
        ("house  rules", {}, "built in"),
        ("OURS", {}, "there is a preset 'ours' already"),
        (" ", {}, "empty"),
        ("x" * 25, {}, "24 characters"),
        ("a\x1b[2J", {}, "control characters"),
        ("gran", 13, "table of rules"),
        ("gran", {"partners": True}, "no house rule 'partners'"),
        ("gran", {"win-bonus": 51}, "win-bonus must be 0 to 50, not 51"),
    ],
)
def test_a_bad_preset_is_named_with_its_fault(name, table, cause):
    with pytest.raises(BadRuleError) as raised:
        BUILT_IN.changed({"ours": {}, name: table})
    assert str(raised.value).startswith(f"preset {name!r}: ")
    assert cause in str(raised.value)


def test_when_there_is_no_room_for_another_a_preset_can_still_be_changed():
    full = BUILT_IN.changed({str(number): {} for number in range(MOST_OWN_PRESETS)})
    assert full.changed({"0": {"packs": 3}}).rules("0", 2).packs == 3
    with pytest.raises(BadRuleError, match="delete one"):
        full.changed({"another": {}})


def test_an_unknown_preset_is_answered_with_those_that_there_are():
    with pytest.raises(BadRuleError, match=r"no preset 'gran'; there are standard, .*, ours"):
        BUILT_IN.changed({"ours": {}}).rules("gran", 2)
