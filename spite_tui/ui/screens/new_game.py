"""Choosing an opponent, a length and house rules."""

from dataclasses import replace
from functools import partial
from typing import Any

from spite_tui.bots.levels import LEVELS
from spite_tui.rules.deal import clean_deal_code
from spite_tui.rules.house_rules import HOUSE_RULES, STANDARD, Choice, spell
from spite_tui.storage.last_choices import FRIEND, LastChoices
from spite_tui.ui.screens.dialogs import Notice, TypeIn
from spite_tui.ui.screens.sheets import BLANK, SheetPage, heading, turned
from spite_tui.ui.widgets.sheet import Item, Row
from spite_tui.words.names import BadNameError, clean_name

_TARGETS = (None, 25, 50, 100)


class NewGameScreen(SheetPage):
    DEFAULT_CLASSES = ""
    HEADING = "New game"
    WIDTH = 76

    def __init__(self) -> None:
        super().__init__()
        self._choices = LastChoices.recall(self.spite.games, self.spite.settings)
        self._deal_code = ""

    def rows(self, width: int) -> list[Row]:  # noqa: ARG002
        choices = self._choices
        hot_seat = choices.opponent == FRIEND
        blurb = "two at one keyboard" if hot_seat else LEVELS[choices.opponent].blurb
        rows: list[Row] = [
            Item("Deal the cards", pick=self._start),
            BLANK,
            self._turner("Opponent", "opponent", (*LEVELS, FRIEND), choices.opponent)._replace(remark=blurb),
            Item("Your name", choices.own_name, partial(self._ask_name, "Your name", "name", choices.own_name)),
        ]
        if hot_seat:
            rows += [
                Item(
                    "Friend's name", choices.friend, partial(self._ask_name, "Friend's name", "friend", choices.friend)
                ),
                self._turner("Hints allowed", "hints_allowed", (True, False), spell(choices.hints_allowed)),
            ]
        return [
            *rows,
            self._turner("Length", "target", _TARGETS, f"match to {choices.target}" if choices.target else "one game"),
            Item("Deal code", self._deal_code or "a new, secret one", self._ask_deal_code),
            BLANK,
            heading("House rules"),
            *map(self._house_rule, HOUSE_RULES.values()),
        ]

    def _turner(self, label: str, field: str, values: tuple[object, ...], shown: str) -> Item:
        return Item(
            label, shown, turn=lambda step: self._set(field, turned(values, getattr(self._choices, field), step))
        )

    def _house_rule(self, rule: Choice) -> Item:
        rules = self._choices.rules
        value, standard = rules.by_key()[rule.key], STANDARD.by_key()[rule.key]
        return Item(
            rule.title,
            spell(value).replace("-", " "),
            turn=lambda step: self._set("rules", rules.with_keys([(rule.key, turned(rule.values, value, step))])),
            remark="" if value == standard else f"standard: {spell(standard).replace('-', ' ')}",
        )

    def _set(self, field: str, value: Any) -> None:
        self._choices = replace(self._choices, **{field: value})
        self.reload()

    def _ask_name(self, title: str, field: str, name: str) -> None:
        self.app.push_screen(TypeIn(title, name, lambda text: self._set(field, clean_name(text))))

    def _ask_deal_code(self) -> None:
        def accept(text: str) -> None:
            self._deal_code = clean_deal_code(text)
            self.reload()

        self.app.push_screen(TypeIn("Deal code: any text, or none for a secret deal", self._deal_code, accept))

    def _start(self) -> None:
        try:
            record = self._choices.record()
        except BadNameError as error:
            self.app.push_screen(Notice("Names", f"Not dealt: {error}."))
            return
        self._choices.keep(self.spite.games, self.spite.settings)
        self.spite.play(replace(record, deal_code=self._deal_code or record.deal_code))
