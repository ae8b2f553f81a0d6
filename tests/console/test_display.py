"""What the microphone makes of a screen reader that reads the terminal by itself."""

import asyncio
from types import SimpleNamespace

import pytest

from tests.dialogue.rig import Rig
from voice99.audio import loopback, reader_watch
from voice99.console.board import Board, option
from voice99.console.full import FullConsole
from voice99.console.plain import PlainConsole
from voice99.console.reports import Key, Typed
from voice99.dialogue.stage import Equipment, Stage
from voice99.player.settings import Settings, Speech
from voice99.session.display import Display

LINE = "Your turn at 28, with five, seven, nine."  # about four seconds


@pytest.fixture
def shared(monkeypatch):
    monkeypatch.setattr(loopback, "time", SimpleNamespace(perf_counter=lambda: 1000.0))
    memory = loopback.Loopback()
    monkeypatch.setattr(reader_watch, "Loopback", lambda: memory)
    return memory


@pytest.fixture
def new_display(monkeypatch, shared):
    def make(*, reader=lambda: True, system="win32", console=None, **settings):
        monkeypatch.setattr(reader_watch, "reader_is_running", reader)
        monkeypatch.setattr(reader_watch, "sys", SimpleNamespace(platform=system))
        stage = Stage(Settings(**settings), Equipment())
        watch = reader_watch.ReaderWatch(stage.settings, None)
        return Display(console or PlainConsole([]), watch, stage)

    return make


def is_shut_for(shared, seconds):
    return shared.reader_talking(tail=-seconds)


def test_lines_add_up_until_a_key_stops_the_reader_and_its_echo_is_not_heard(new_display, shared):
    terminal = new_display()
    for _ in range(3):
        terminal.write(LINE)
    assert is_shut_for(shared, 12)
    terminal.note(Key.ANY)
    assert not is_shut_for(shared, 0.5)
    terminal.note(Typed("5"))
    assert is_shut_for(shared, 0.5)


@pytest.mark.parametrize(("system", "stays_shut"), [("win32", False), ("darwin", True)])
def test_a_key_ends_the_text_that_was_handed_over_except_to_voiceover(
    new_display, shared, system, stays_shut
):
    shared.reader_talks_for(11)
    new_display(system=system).note(Key.ANY)
    assert is_shut_for(shared, 0.5) == stays_shut


def test_with_no_reader_the_microphone_stays_open(new_display, shared):
    terminal = new_display(reader=lambda: False)
    terminal.write(LINE)
    terminal.note(Typed("5"))
    assert not is_shut_for(shared, 0)
    assert terminal.readable == ""


def test_a_silent_game_believes_the_setting_about_a_reader_that_it_cannot_find(new_display, shared):
    new_display(reader=lambda: False, speech=Speech.SCREEN_READER).write(LINE)
    assert is_shut_for(shared, 4)


def test_an_idle_game_does_not_look_for_a_reader(new_display, monkeypatch):
    monkeypatch.setattr(reader_watch, "_LOOK_SECONDS", 0)
    answers = [True, False]
    terminal = new_display(reader=answers.pop)

    async def idle_and_then_act():
        found = asyncio.Event()
        watching = asyncio.create_task(terminal._watch.run(found.set))
        await asyncio.sleep(0.05)
        assert answers == [True]
        terminal.update(muted=False)
        await found.wait()
        watching.cancel()

    asyncio.run(idle_and_then_act())


@pytest.mark.parametrize(("console", "has_buttons"), [(FullConsole, True), (PlainConsole, False)])
def test_a_reader_can_say_the_buttons_of_a_drawn_table(new_display, console, has_buttons):
    (console := console([])).show(Board(options=(option("No"), option("Yes"))))
    assert ("Yes" in new_display(console=console).readable) == has_buttons


@pytest.mark.parametrize(
    ("total", "typed", "spoken", "played"),
    [
        (28, [], ["five", "yes"], "5H"),
        (28, [], ["play five"], "5H"),
        (28, ["help"], ["play five", "yes"], "5H"),
        (96, ["seven"], ["yes"], "7S"),
        (96, ["seven", "help"], ["yes", "yes"], "7S"),
        (96, ["seven", "help"], ["yes please"], "7S"),
        (10, ["ace"], ["eleven", "yes"], "AD 11"),
        (10, ["ace"], ["high"], "AD 11"),
    ],
)
def test_words_that_are_on_the_terminal_play_no_card_alone(total, typed, spoken, played):
    rig = Rig.playing("5H 7S AD", total)
    for line in typed:
        rig.type(line)
    for words in spoken:
        assert rig.plays == []
        rig.dialogue.voice.readable = "\n".join(rig.lines)
        rig.say(words)
    assert rig.plays == [played]
