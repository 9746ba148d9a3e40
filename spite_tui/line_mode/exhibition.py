"""A game between bots, told turn by turn, with commands to pause it and to step."""

import asyncio
from collections.abc import Callable, Iterator

from spite_tui.line_mode.answers import house_rules
from spite_tui.line_mode.console import QUIT_WORDS, Console
from spite_tui.line_mode.events import sentences
from spite_tui.play.exhibition import Exhibition
from spite_tui.rules.reducer import events_of
from spite_tui.rules.view import view
from spite_tui.storage.settings import Pace
from spite_tui.words import spoken_table
from spite_tui.words.cards import listed, named
from spite_tui.words.names import printable
from spite_tui.words.news import exhibition_ending

_COMMANDS = (
    "Type pause, play, step for one move, turn for the rest of a turn, table to hear every "
    "hand and stack, or quit."
)


class Commentary:
    """Tells an exhibition, and takes the viewer's commands.

    It lasts until the game ends or the player quits.
    """

    def __init__(self, exhibition: Exhibition, console: Console, pace: Pace) -> None:
        self._exhibition = exhibition
        self._console = console
        self._pace = pace
        self._voice = exhibition.record.setup.voice(None)
        self._steps_told = 0
        self._commands: dict[str, Callable[[], None]] = {
            "pause": self._pause,
            "play": exhibition.play,
            "retry": exhibition.play,
            "step": exhibition.step,
            "turn": exhibition.step_turn,
            "table": self._tell_table,
        }
        self._was_shown = asyncio.Event()

    async def run(self) -> None:
        setup = self._exhibition.record.setup
        self._console.say(f"{setup.title}. {_COMMANDS}")
        self._console.tell(house_rules(setup))
        async with asyncio.TaskGroup() as tasks:
            playing = tasks.create_task(self._exhibition.run(self._tell_news))
            commands = tasks.create_task(self._take_commands())
            playing.add_done_callback(lambda _: commands.cancel())
            commands.add_done_callback(lambda _: playing.cancel())

    async def _take_commands(self) -> None:
        while line := await self._console.read():
            word = line.strip().lower()
            if word in QUIT_WORDS:
                return
            if command := self._commands.get(word):
                command()
                await self._exhibition.until_stepped()
            else:
                self._console.say(_COMMANDS)
        # With no more input, a game that is under way is told to its end.
        while not self._exhibition.paused:
            self._was_shown.clear()
            await self._was_shown.wait()

    def _pause(self) -> None:
        self._exhibition.pause()
        self._tell_moves()
        state = self._exhibition.state
        self._console.say(f"Paused at turn {state.turn}, {self._voice.who(state.to_move)} to move.")

    def _tell_news(self) -> float:
        """Unless it is paused, a turn's plays wait to be told in one breath."""
        exhibition = self._exhibition
        self._was_shown.set()
        untold = len(exhibition.steps) - self._steps_told
        turn_told = exhibition.steps[max(self._steps_told - 1, 0)].state.turn
        is_mid_turn = self._steps_told and exhibition.state.turn == turn_told
        is_stopping = exhibition.over or (exhibition.paused and not exhibition.is_stepping)
        if is_mid_turn and not is_stopping:
            return 0
        self._tell_moves()
        if exhibition.failure:
            self._console.say(f"{printable(exhibition.failure)} Type retry to ask it again.")
        if exhibition.over:
            state = exhibition.state
            self._console.say(exhibition_ending(state.outcome, self._voice, state.deal_code))
        return self._pace.after_discard + untold * self._pace.per_card

    def _tell_moves(self) -> None:
        steps = self._exhibition.steps
        self._console.tell(sentences(list(events_of(steps[self._steps_told :])), self._voice))
        self._steps_told = len(steps)

    def _tell_table(self) -> None:
        self._tell_moves()
        self._console.tell(self._table())

    def _table(self) -> Iterator[str]:
        state = self._exhibition.state
        seen = view(state, None)
        yield spoken_table.center(seen)
        for seat, player in enumerate(state.players):
            yield spoken_table.payoff(seen, seat, self._voice)
            hand = listed([named(card) for card in player.hand]) or "nothing"
            yield f"{self._voice.does(seat, 'hold')} {hand}."
            yield from spoken_table.side_stacks(seen, seat, self._voice)
        yield spoken_table.stock(seen)
