"""Random keys, clicks, drags, pastes and resizes over every screen."""

import asyncio
from collections import Counter
from random import Random

from textual import events
from textual.geometry import Offset, Size

from spite_tui.play.record import Match, Record, Setup
from spite_tui.rules.view import view
from spite_tui.storage.settings import SPEEDS, Pace
from spite_tui.ui import gestures
from spite_tui.ui.screens.history import HistoryScreen, StatisticsScreen
from spite_tui.ui.screens.menu import MenuScreen
from spite_tui.ui.screens.new_game import NewGameScreen
from spite_tui.ui.screens.replay import ReplayScreen
from spite_tui.ui.screens.settings import SettingsScreen
from spite_tui.ui.screens.table import TableScreen
from spite_tui.words.cards import face
from tests.support.playouts import SHORT, bot_game, last_state, stored
from tests.support.seeing import FACE, hand_on
from tests.support.sitting import mouse_event, sitting

_NAMED = ["enter"] * 6 + ["up", "down", "down", "left", "right", "escape", "space"] * 3
_NAMED += ["tab", "home", "end", "pageup", "pagedown", "backspace", "f1", "ctrl+p"]
_TYPED = "a234567891tjqkzxcvpddhhuurlsm?ynbf0é李["
_PASTES = ("[/]", "[@click=app.quit]x", "李明" * 30, "a\x1b[31mb\n", "", "d 5 z")
_SIZES = ((80, 24), (80, 24), (120, 36), (97, 33), (130, 43), (170, 54), (20, 5), (79, 40), (1, 1))


def _key(name):
    return events.Key(name, " " if name == "space" else name if len(name) == 1 else None)


def _burst(random, app):
    def point():
        # Half of the clicks aim at something that can be clicked.
        aimed = random.random() < 0.5
        for _ in range(30):
            spot = random.randrange(-1, app.size.width + 1), random.randrange(-1, app.size.height + 1)
            if not aimed or app.screen.at(Offset(*spot)) is not None:
                break
        return spot

    roll = random.random()
    if (app.size.width < 80 and roll < 0.3) or roll < 0.006:
        size = Size(*random.choice(_SIZES))
        return [events.Resize(size, size)]
    if roll < 0.02:
        return [events.Paste(random.choice(_PASTES))]
    if roll < 0.30:
        here, button = point(), random.choice((1, 1, 1, 3))
        click = [(events.MouseDown, here), (events.MouseUp, here)]
        drag = [(events.MouseDown, here), (events.MouseMove, point()), (events.MouseUp, point())]
        wheel = [(random.choice((events.MouseScrollUp, events.MouseScrollDown)), here)]
        steps = random.choice((click, click, click * 2, drag, drag[:2], wheel))
        return [mouse_event(kind, spot, button) for kind, spot in steps]
    if roll < 0.45 and isinstance(app.screen, TableScreen):
        # Or no game would ever end.
        return [_key("space" if app.screen.game.behind_curtain else "h"), _key("enter")]
    return [_key(random.choice(_NAMED if roll < 0.75 else _TYPED))]


def _check(sitter):
    pages = sitter.app.screen_stack
    table = next((page for page in pages if isinstance(page, TableScreen)), None)
    if table is None or table.game.record.id is None or any(isinstance(page, ReplayScreen) for page in pages):
        return
    saved = sitter.app.games.load(table.game.record.id)
    state, shown = last_state(saved), table.selection.view
    assert shown == view(state, shown.seat), "the saved game does not replay to what is on the table"
    if state.outcome:
        return
    allowed = saved.setup.human if saved.setup.bot else None if table.game.behind_curtain else state.to_move
    assert shown.seat == allowed
    piles = [*shown.center, *(side for player in shown.players for side in player.sides)]
    visible = {*shown.hand, *(p.payoff_top for p in shown.players), *(card for pile in piles for card in pile)}
    lines = sitter.lines
    assert set(FACE.findall("".join(lines))) <= set(map(face, visible)), "a hidden card is on screen"
    assert len(saved.deal_code) < 19 or saved.deal_code not in sitter.text
    if table.watched and sitter.app.size == table.size:
        assert hand_on(lines, shown) <= set(map(face, shown.hand))


async def _check_not_stuck(sitter):
    await sitter.pilot.resize_terminal(80, 24)
    await sitter.until(lambda: sitter.page.watched)
    for _ in range(10):
        if isinstance(sitter.page, TableScreen | MenuScreen):
            break
        await sitter.press("escape")
    assert isinstance(sitter.page, TableScreen | MenuScreen), f"no way out of {sitter.page}"
    if isinstance(sitter.page, TableScreen):
        await sitter.my_turn()


def _fresh_game(random):
    rules = SHORT.with_keys([("center-stacks", random.choice((3, 4))), ("forced-aces", random.random() < 0.3)])
    level = random.choice(("beginner", "master", None))
    setup = Setup.against(level, "[/]", rules) if level else Setup.hot_seat("李明" * 20, "[b]Zoë", rules)
    return Record(setup, match=random.choice((None, Match(6))))


def _move_on(random, app):
    """Left alone, the monkey would spend its life at one table."""
    roll = random.random()
    if roll < 0.15:
        app.open_menu()
    elif roll < 0.35:
        app.open_menu()
        app.push_screen(random.choice((NewGameScreen, HistoryScreen, StatisticsScreen, SettingsScreen))())
    elif roll < 0.55:
        finished = stored(app.games, bot_game(f"monkey {random.randrange(3)}", ("beginner", "casual")))
        app.play(finished)
        app.push_screen(ReplayScreen(finished))
    elif roll < 0.8:
        app.play(_fresh_game(random))


async def run_monkey(seed, count, patch):
    """Returns how many events each kind of page got."""
    for guard in ("ECHO", "TYPED_AHEAD", "KEY_REPEAT_DELAY"):
        patch.setattr(gestures, guard, 0)
    for speed, pace in SPEEDS.items():
        patch.setitem(SPEEDS, speed, Pace(pace.after_discard / 100, pace.per_card / 100))
    random, visits = Random(seed), Counter()
    async with sitting() as sitter:
        app = sitter.app
        # Quit leads back to the menu, which has to be made anew to know that.
        patch.setattr(app, "exit", app.open_menu)
        app.open_menu()
        while visits.total() < count:
            for _ in range(10):
                for _ in range(random.choice((1, 3, 10, 30))):
                    for event in _burst(random, app):
                        visits[type(app.screen).__name__] += 1
                        app.post_message(event)
                    await asyncio.sleep(0)
                await sitter.settle()
                _check(sitter)
            await _check_not_stuck(sitter)
            _move_on(random, app)
    return visits
