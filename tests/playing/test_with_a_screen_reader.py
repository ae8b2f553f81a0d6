"""The real program in a terminal that a screen reader follows. It speaks all that appears there."""

import os
import re
import threading
import time

import pytest

from tests.playing.program import VOICE99, own_plays
from tests.support.nvda import Nvda
from tests.support.sound_card import SoundCard, available, synthesize
from tests.support.terminal import ROOT, Terminal
from voice99.session.display import STILL

pytestmark = pytest.mark.skipif(not available(), reason="needs PulseAudio")

GAME = ["--hand", "5H 7S 9D", "--total", "28", "--seed", "1"]
CONSOLES = pytest.mark.parametrize("console", [["--plain"], []], ids=["plain", "full"])


@pytest.fixture
def nvda(tmp_path):
    return Nvda(tmp_path)


@pytest.fixture
def card():
    with SoundCard() as card:
        yield card


@pytest.fixture
def play(nvda, card, home):
    def start(*arguments, settings="rate = 450", shell='exec "$@"'):
        home.mkdir(parents=True, exist_ok=True)
        if settings:
            (home / "settings.toml").write_text(f"{settings}\n")
        path = os.pathsep.join([str(nvda.modules), str(ROOT)])
        command = ["sh", "-c", shell, "sh", *VOICE99, *map(str, arguments)]
        return Terminal(command, env=card.variables | {"PYTHONPATH": path})

    return start


def words_written(terminal):
    return re.findall(r"[A-Za-z]\w+", re.sub(r"\x1b\[[0-?]*[ -/]*[@-~]", " ", terminal.output))


def wait_to_hear(terminal, nvda, text):
    terminal.wait_until(lambda: any(text in line for line in nvda.handed), text)


@CONSOLES
def test_each_line_is_heard_once_and_control_l_shows_them(play, nvda, console):
    with play(*GAME, "--no-mic", *console) as terminal:
        terminal.wait_for_keyboard(STILL)
        wait_to_hear(terminal, nvda, "Your turn")
        terminal.press("f5")
        wait_to_hear(terminal, nvda, "The total is 28.")
        terminal.press("down")
        wait_to_hear(terminal, nvda, "33")
        terminal.type("5")
        terminal.wait_until(lambda: terminal.screen.split()[-1] == "5")  # NVDA waits for this echo
        terminal.press("enter")
        wait_to_hear(terminal, nvda, "Five makes 33")
        assert words_written(terminal) == re.findall(r"\w\w+", STILL)
        assert nvda.handed.count("The total is 28.") == 1

        terminal.press("ctrl-l")
        terminal.wait_for("Five makes 33")
        terminal.type("to")
        terminal.press("ctrl-l")
        terminal.wait_until(lambda: terminal.output.count(STILL) == 2)
        assert f"to{STILL}" not in terminal.output
        terminal.press("ctrl-u")
        terminal.enter("what does the jack do")
        wait_to_hear(terminal, nvda, "jack")
        terminal.press("ctrl-d")
        assert terminal.wait_for_exit() == 0
        assert terminal.mode_is_unchanged


def test_control_l_is_remembered_for_a_braille_display(play, nvda):
    with play(*GAME, "--no-mic", "--plain") as terminal:
        terminal.wait_for_keyboard(STILL)
        terminal.press("ctrl-l")
        terminal.wait_for("Your turn")
        terminal.press("ctrl-d")
        assert terminal.wait_for_exit() == 0
    with play("resume", "--no-mic", "--plain", settings=None) as terminal:
        terminal.wait_for("Your turn")
        assert STILL not in terminal.output


@CONSOLES
def test_a_rooms_address_is_shown_since_it_is_never_spoken(play, nvda, console):
    with play("host", "--bind", "127.0.0.1", "--no-mic", *console) as terminal:
        terminal.wait_for("Link: http://127.0.0.1")
        wait_to_hear(terminal, nvda, "code")
        terminal.wait_for_keyboard(STILL)
        terminal.press("ctrl-c")
        terminal.wait_for_exit()
        assert terminal.output.count("Server:") == 1


def test_output_that_goes_to_a_file_is_not_held_back(play, nvda, tmp_path):
    log = tmp_path / "log"
    log.touch()
    with play(*GAME, "--no-mic", shell=f'exec "$@" >{log}') as terminal:
        terminal.wait_until(lambda: "Your turn" in log.read_text())
        assert STILL not in log.read_text()


def test_nvda_asleep_with_no_speaker_leaves_the_game_as_text(play, nvda, card):
    nvda.asleep.touch()
    card.kill()
    with play(*GAME, "--no-mic", "--plain") as terminal:
        terminal.wait_for_keyboard("Your turn")
        notes = terminal.output.count(STILL)
        for asked in (1, 2):
            terminal.wait_until(lambda asked=asked: nvda.times_found > asked)
            terminal.press("f5")
            terminal.wait_until(lambda asked=asked: terminal.output.count("total is 28") == asked)
        assert terminal.output.count(STILL) == notes


def test_the_games_own_voice_is_not_doubled_by_a_reader_that_comes_and_goes(play, nvda):
    nvda.running.unlink()
    with play(*GAME, "--no-mic", "--plain", settings='speech = "own"') as terminal:
        terminal.wait_for_keyboard("Your turn")
        nvda.running.touch()
        terminal.press("escape")  # an idle game does not look for a reader
        terminal.wait_for(STILL)
        terminal.enter("total")
        terminal.wait_for_keyboard(STILL)
        assert "The total" not in terminal.output
        nvda.running.unlink()
        terminal.wait_for("The total is 28.")
        assert nvda.handed == []


def test_a_muted_game_is_left_to_the_reader_and_no_earlier_hand_is_shown(play, nvda):
    with play("--players", "Ann,Bob", *GAME, "--no-mic", "--plain") as terminal:
        terminal.wait_for_keyboard(STILL)
        terminal.enter("ready")
        wait_to_hear(terminal, nvda, "nine")
        terminal.enter("five")
        wait_to_hear(terminal, nvda, "Bob, your turn")
        terminal.press("ctrl-l")
        terminal.wait_for("Bob")
        assert "nine" not in terminal.output
        terminal.press("ctrl-l")
        terminal.wait_until(lambda: terminal.output.count(STILL) == 2)
        terminal.enter("mute")
        wait_to_hear(terminal, nvda, "unmute")
        terminal.enter("total")
        terminal.wait_for("The total is 33.")
        assert "The total is 33." not in nvda.handed
        assert "unmute" not in terminal.output


def test_a_hand_that_was_shown_for_an_instant_does_not_stay_on_a_still_terminal(play, nvda):
    with play("--players", "Ann,Bob", *GAME, "--no-mic", "--plain") as terminal:
        terminal.wait_for_keyboard(STILL)
        terminal.enter("ready")
        wait_to_hear(terminal, nvda, "nine")
        terminal.press("ctrl-l", "ctrl-l")
        terminal.wait_until(lambda: terminal.output.count(STILL) == 2)
        assert "nine" in terminal.output
        assert "nine" not in terminal.screen


def test_with_no_voice_the_readers_words_play_no_card(play, card, tmp_path):
    record = tmp_path / "game.jsonl"

    def say_until(words, reply):
        """The microphone may not be open yet."""
        sound, done = synthesize(words, "flite:rms"), threading.Event()

        def keep_saying():
            while not done.wait(1.0):
                card.speak(sound)

        (speaking := threading.Thread(target=keep_saying)).start()
        try:
            terminal.wait_for(reply)
        finally:
            done.set()
            speaking.join()

    with play(*GAME, "--silent", "--record", record, settings="rate = 80") as terminal:
        terminal.wait_for_keyboard("Your turn")
        assert "\x1b[?1049h" not in terminal.output  # a redrawn screen would be read in fragments
        terminal.press("escape")  # a key stops the reader
        say_until("what's the total", "The total is 28.")
        terminal.enter("all commands")
        terminal.wait_until(lambda: len(words_written(terminal)) > 80)
        card.speak(synthesize("play seven", "flite:rms"))  # the reader is busy with all that text
        terminal.press("escape")
        say_until("five", "Did you say five?")  # this could be the reader's review of one word
        assert own_plays(record) == []


def test_nvda_asleep_is_told_once_and_the_game_goes_on_in_its_own_voice(play, nvda, card):
    nvda.asleep.touch()
    speaker = card.record()
    with play(*GAME, "--no-mic", "--plain") as terminal:
        terminal.wait_for_keyboard(STILL)
        speaker.wait_for_sound(0)
        speaker.wait_for_silence(0, quiet=3)  # by now it has been found again
        asked = time.perf_counter()
        terminal.press("f5")
        speaker.wait_for_sound(asked)
        terminal.press("ctrl-l")
        terminal.wait_for("The total is 28.")
        assert terminal.output.count("screen reader") == 1


def test_an_error_is_printed_and_not_said_as_well(play, nvda):
    with play("--tokens", 4) as terminal:
        assert terminal.wait_for_exit() == 2
        assert "4 tokens" in terminal.output
        assert nvda.handed == []
