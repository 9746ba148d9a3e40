"""Watching bots, and playing an engine, in a real terminal."""

from tests.support.engines import ScriptedEngine
from tests.support.terminal import Terminal, saved_record

# The second seat starts.
SHORT = ("--rule", "payoff-size=5", "--deal", "down")


def click_on(terminal, label):
    terminal.click((terminal.lines[-1].index(label), len(terminal.lines) - 1))


def test_pause_and_step_by_keys_and_by_mouse(tmp_path):
    engine = ScriptedEngine(tmp_path)
    engine.misbehave("illegal")
    with Terminal("watch", engine.option, engine.option, "--speed", "instant", *SHORT) as terminal:
        terminal.until("answered 'pass'")
        terminal.until("Paused  Turn 1")
        engine.misbehave("")
        terminal.send("\x1b[B")
        terminal.until("Paused  Turn 2")
        click_on(terminal, "turn")
        terminal.until("Paused  Turn 3")
        asked = len(engine.questions)
        click_on(terminal, "step")
        terminal.until(lambda: len(engine.questions) == asked + 1)
        terminal.send(" ")
        terminal.until("r replay")
        terminal.send("r")
        terminal.until("Replay  Turn 1")
        terminal.send("\x03")
        assert terminal.exit_status() == 0
    assert engine.has_ended()


def test_any_key_asks_a_failed_engine_again(tmp_path):
    engine = ScriptedEngine(tmp_path)
    engine.misbehave("crash")
    with Terminal("play", "--bot", engine.option, *SHORT) as terminal:
        terminal.look("no idea")
        assert "private-folder" not in terminal.text
        engine.misbehave("")
        terminal.send(" ")
        terminal.until(lambda: saved_record().actions)
        terminal.send("\x03")
        assert terminal.exit_status() == 0
    assert engine.has_ended()
