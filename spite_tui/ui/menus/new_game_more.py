"""New game, one step further: the terms of play, single rules, and presets of one's own."""

from collections.abc import Callable
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from spite_tui.play.record import Record
from spite_tui.rules.deal import clean_deal_code
from spite_tui.rules.house_rules import HOUSE_RULES, RuleGroup, RuleValue
from spite_tui.rules.outcome import suggested_target
from spite_tui.rules.presets import PRESETS
from spite_tui.storage.last_choices import TARGETS
from spite_tui.storage.toml_files import BadFileError
from spite_tui.ui.dialogs.choices import Confirm
from spite_tui.ui.dialogs.frame import text
from spite_tui.ui.input.intent import HOLDS_INPUT
from spite_tui.ui.menus.dealing import DealPanel, length_of_play
from spite_tui.ui.menus.draft import Draft, Term
from spite_tui.ui.menus.form import Form, Link, Picker, Row, TypeIn, not_saved, spelled
from spite_tui.ui.workers import in_worker
from spite_tui.words.names import printable
from spite_tui.words.rulebook import in_words

# A rule that has no letter here is still reached by the arrows and the mouse.
_LETTERS = {
    "payoff-size": "p",
    "packs": "n",
    "jokers": "o",
    "center-stacks": "c",
    "king-starts": "w",
    "recycle": "f",
    "top-rank": "t",
    "forced-aces": "a",
    "forced-twos": "2",
    "refill": "u",
    "stock-out": "s",
    "win-bonus": "b",
    "card-points": "i",
}


def preset_label(preset: str) -> str:
    """A player's own name for a preset stays as they wrote it."""
    return preset.capitalize() if preset in PRESETS else preset


class MoreDialog(Form[Record]):
    """It closes with the game to deal, or with None to go back a step."""

    AUTO_FOCUS = ".deal Link"
    DEFAULT_CLASSES = "step"
    rows_wanted = 50

    def __init__(self, draft: Draft) -> None:
        super().__init__("New game: more")
        self._draft = draft
        self._length = Picker(self._lengths, draft.choices.target, self._pick_length)
        self._suggestion = Static(classes="explanation")
        self._code = Link("", self._flow(self._ask_deal_code))
        values = draft.rules.by_key()
        self._pickers = {
            key: Picker(spelled(rule), values[key], partial(self._pick_rule, key))
            for key, rule in HOUSE_RULES.items()
        }
        self._rule_rows = {
            key: Row(_LETTERS.get(key, ""), rule.title, self._pickers[key])
            for key, rule in HOUSE_RULES.items()
        }
        self._reset = Link("", self._reset_rules)
        self._delete = Link("", self._flow(self._delete_preset))
        self._delete_row = Row("x", "Delete the preset", self._delete)
        self._deal = DealPanel(draft, self.finish)

    def _flow(self, steps: Callable[[], object]) -> Callable[[], object]:
        return partial(in_worker, self, steps, HOLDS_INPUT)

    @property
    def _lengths(self) -> dict[int | None, str]:
        return {target: length_of_play(self._draft, target) for target in (None, *TARGETS)}

    def body(self) -> ComposeResult:
        with VerticalScroll(id="choices", can_focus=False):
            yield from self._terms()
            for group in RuleGroup:
                yield text(group, "heading")
                yield from self._rules_of(group)
        yield Row("r", "Reset the rules to", self._reset)
        yield Row("v", "Save them as a preset", Link("Name…", self._flow(self._save_preset)))
        yield self._delete_row
        yield self._deal

    def _terms(self) -> ComposeResult:
        yield Vertical(Row("l", "Length", self._length), self._suggestion, classes="explained")
        yield Row("e", "Deal code", self._code)
        allowed = self._draft.choices.hints_allowed
        yield Row("h", "Hints", Picker({True: "Allowed", False: "Off"}, allowed, self._pick_hints))
        for term in self._draft.further_terms:
            picker = Picker(term.labels, term.value, partial(self._pick_term, term))
            yield Row(term.key, term.title, picker)

    def _rules_of(self, group: RuleGroup) -> ComposeResult:
        for key, rule in HOUSE_RULES.items():
            if rule.group == group:
                explanation = text(rule.explanation, "explanation")
                yield Vertical(self._rule_rows[key], explanation, classes="explained")

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        """A rule comes into view together with the line that explains it."""
        for explained in self.query(".explained"):
            if explained in event.widget.ancestors:
                explained.scroll_visible(animate=False, immediate=True)

    def on_screen_resume(self) -> None:
        self._show()

    def _show(self) -> None:
        draft = self._draft
        self._length.show(draft.choices.target, self._lengths)
        suggested = suggested_target(draft.rules, draft.seats)
        self._suggestion.update(Content(f"At this table a match is often to {suggested}."))
        self._code.show(printable(draft.deal_code) or "New and secret")
        self._show_rules()
        preset = draft.choices.preset
        self._reset.show(preset_label(preset))
        self._delete.show(f"{preset}…")
        self._delete_row.display = preset in draft.presets.own
        self._deal.show()

    def _show_rules(self) -> None:
        draft = self._draft
        usual = draft.preset_rules.by_key()
        for key, value in draft.rules.by_key().items():
            self._pickers[key].show(value)
            remark = "" if value == usual[key] else f"was {in_words(usual[key])}"
            self._rule_rows[key].remark(remark)

    def _pick_length(self, target: int | None) -> None:
        self._draft.choose(target=target)
        self._show()

    def _pick_hints(self, allowed: bool) -> None:
        self._draft.choose(hints_allowed=allowed)
        self._show()

    def _pick_term(self, term: Term, value: object) -> None:
        term.pick(value)
        self._show()

    def _pick_rule(self, key: str, value: RuleValue) -> None:
        self._draft.set_rule(key, value)
        self._show()

    def _reset_rules(self) -> None:
        self._draft.choose(changes={})
        self._show()

    async def _ask_deal_code(self) -> None:
        said = "The same text deals the same cards. Leave it empty for a new, secret deal."
        prompt = TypeIn("Deal code", self._draft.deal_code, clean_deal_code, said)
        code = await self.app.push_screen_wait(prompt)
        if code is not None:
            self._draft.deal_code = code
            self._show()

    async def _save_preset(self) -> None:
        draft = self._draft
        said = "These rules will be offered under this name, and counted under it in Statistics."
        name = await self.app.push_screen_wait(
            TypeIn("Save as a preset", "", draft.preset_name, said)
        )
        if name is None:
            return
        if name in draft.presets.own:
            said = f"You have a preset called {name}. Its games keep the rules that they had."
            question = Confirm("Replace the preset?", said, "Keep it", "Replace it", grave=True)
            if not await self.app.push_screen_wait(question):
                return
        self._change_presets(partial(draft.save_preset, name))

    async def _delete_preset(self) -> None:
        said = f"Games of {self._draft.choices.preset} keep their rules."
        question = Confirm("Delete the preset?", said, "Keep it", "Delete it", grave=True)
        if await self.app.push_screen_wait(question):
            self._change_presets(self._draft.delete_preset)
            self.set_focus(self._reset)

    def _change_presets(self, change: Callable[[], None]) -> None:
        try:
            change()
        except BadFileError as error:
            self.app.push_screen(not_saved(error))
        self._show()
