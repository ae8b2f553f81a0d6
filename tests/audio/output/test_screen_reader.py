"""Speech through a real Speech Dispatcher, and through stand-ins for other systems' readers."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.audio.output.listening import seconds_of_sound
from tests.support.nvda import Nvda
from tests.support.sound_card import wait_until
from voice99.audio import screen_readers
from voice99.audio.child_process import Program
from voice99.audio.libraries import UnusableError
from voice99.audio.output import messages, reader_child
from voice99.audio.output.messages import CONSENT_NEEDED
from voice99.player.settings import Speech

SENTENCE = "Ada, five makes 30. Your turn."


class Dispatcher:
    """A private Speech Dispatcher on a card of its own, so that its voice is told from ours."""

    def __init__(self, card, folder):
        self.card = card
        self.socket = folder / "socket"
        self._folder = folder
        (folder / "espeak.conf").touch()
        (folder / "speechd.conf").write_text(
            'AudioOutputMethod "pulse"\nLogLevel 0\n'
            f'AddModule "espeak-ng" "sd_espeak-ng" "{folder}/espeak.conf"\n'
        )
        # Without its variants espeak has a hundred voices to list, and not thirteen thousand.
        version = subprocess.check_output(["espeak-ng", "--version"], text=True)
        data, ours = Path(version.split("Data at:")[1].strip()), folder / "espeak-ng-data"
        (ours / "voices").mkdir(parents=True)
        for entry in data.iterdir():
            if entry.name != "voices":
                (ours / entry.name).symlink_to(entry)

    def start(self):
        folder = self._folder
        self.socket.unlink(missing_ok=True)
        options = ["-C", folder, "-L", folder, "-P", folder / "pid", "-S", self.socket]
        places = ["HOME", "XDG_RUNTIME_DIR", "ESPEAK_DATA_PATH"]
        self._process = subprocess.Popen(
            ["speech-dispatcher", "--run-single", "--timeout=0", *options],
            env=self.card.env | dict.fromkeys(places, str(folder)),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            process_group=0,
        )
        wait_until(self.socket.exists, what="Speech Dispatcher")

    def kill(self):
        if self._process.poll() is None:
            os.killpg(self._process.pid, 9)
            self._process.wait()


@pytest.fixture
def dispatcher(new_card, monkeypatch):
    if not shutil.which("speech-dispatcher"):
        pytest.skip("needs Speech Dispatcher")
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:  # a socket's path must be short
        dispatcher = Dispatcher(new_card(), Path(folder))
        monkeypatch.setenv("SPEECHD_ADDRESS", f"unix_socket:{dispatcher.socket}")
        monkeypatch.setenv("SPEECHD_CMD", "/bin/false")  # no client may start another
        dispatcher.start()
        yield dispatcher
        dispatcher.kill()


@pytest.fixture
def in_the_child(plant, monkeypatch):
    """Runs these lines in the screen reader's child, before it starts its work."""

    def run(*lines):
        first = "from voice99.audio import screen_readers\n"
        first += "from voice99.audio.output import messages, reader_child"
        last = "messages.SCREEN_READER.serve(reader_child.main)"
        plant("changed_reader", "\n".join([first, *lines, last]))
        monkeypatch.setattr(messages, "SCREEN_READER", Program("changed_reader"))

    return run


@pytest.fixture
def orca(in_the_child, tmp_path, monkeypatch):
    """A process in Orca's place, under a name that other games on this machine don't look for."""
    program = tmp_path / f"orca{os.getpid()}"
    program.symlink_to(shutil.which("sleep"))
    in_the_child(f"screen_readers.ORCA = {program.name!r}")
    monkeypatch.setattr(screen_readers, "ORCA", program.name)
    with subprocess.Popen([program, "300"]) as process:
        yield process
        process.kill()


@pytest.fixture
def nvda(tmp_path, monkeypatch):
    nvda = Nvda(tmp_path)
    monkeypatch.syspath_prepend(nvda.modules)
    return nvda


@pytest.mark.parametrize("library", ["prismatoid", "spd-say"])
def test_a_running_reader_is_the_only_voice(
    card, dispatcher, orca, plant, start, monkeypatch, library
):
    if library == "spd-say":
        plant("prism", "raise ImportError")
    else:
        pytest.importorskip("prism")
    ours, theirs = card.record(), dispatcher.card.record()
    if library == "prismatoid":
        monkeypatch.setenv("PATH", "/nowhere")
    rig = start(speech=Speech.AUTO)
    loopback = rig.speaker.loopback

    number = rig.begin(SENTENCE)
    wait_until(loopback.reader_talking)
    theirs.wait_for_sound(0)
    rig.finish(number)
    theirs.wait_for_silence(0, quiet=0.1)
    assert rig.speaker.reads_for_screen_reader()
    assert seconds_of_sound(theirs.samples()) > 0.4
    assert ours.sounds() == []

    began = time.perf_counter()
    rig.begin(f"{SENTENCE} " * 100, "turn")
    ours.wait_for_sound(began)
    theirs.wait_for_sound(began)
    rig.speaker.stop()
    theirs.wait_for_silence(began, quiet=0.4, timeout=15)
    wait_until(lambda: not loopback.talking(), timeout=15)
    assert rig.spoken == [number]
    assert rig.notices == []


def test_speech_dispatcher_alone_is_not_a_screen_reader(card, dispatcher, orca, start):
    orca.kill()
    orca.wait()
    rig, theirs = start(speech=Speech.AUTO), dispatcher.card.record()
    rig.hear(card.record(), "One.")
    assert not rig.speaker.reads_for_screen_reader()
    assert theirs.sounds() == []
    assert rig.notices == []


def test_our_voice_stands_in_while_the_reader_is_away(card, dispatcher, start):
    rig, ours = start(speech=Speech.SCREEN_READER), card.record()
    rig.hear(dispatcher.card.record(), "One.")
    dispatcher.kill()
    rig.hear(ours, SENTENCE)
    assert rig.notices == ["Your screen reader stopped answering, so I use my own voice."]

    dispatcher.start()
    wait_until(rig.speaker._working_reader)
    assert len(rig.notices) == 1
    rig.hear(dispatcher.card.record(), "Three.")
    assert rig.notices[1:] == ["Your screen reader is the voice again."]

    rig.configure(speech=Speech.OWN)
    rig.hear(ours, "Four.")
    assert not rig.speaker.reads_for_screen_reader()


@pytest.mark.parametrize(("running", "found"), [({"JAWS", "SAPI"}, "JAWS"), ({"SAPI"}, None)])
def test_on_windows_only_a_real_reader_counts(monkeypatch, running, found):
    prism = pytest.importorskip("prism")

    def create(_, backend):
        features = prism.BackendFeatures(is_supported_at_runtime=backend.name in running)
        return SimpleNamespace(name=backend.name, features=features)

    monkeypatch.setattr(prism.Context, "create", create)
    monkeypatch.setattr(sys, "platform", "win32")
    reader = reader_child.find(insist=False)
    assert (reader and reader.name) == found


def test_voiceover_gets_the_text_as_data_and_never_as_script(monkeypatch):
    commands = []
    done = SimpleNamespace(returncode=0)
    monkeypatch.setattr(subprocess, "run", lambda command, **_: commands.append(command) or done)
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(os, "getuid", lambda: 501, raising=False)
    text = '-e " & (beep) & "'
    reader_child.find(insist=False).say(text, 190)
    program, _, script, argument = commands[-1]
    assert (program, argument) == ("osascript", f" {text}")
    assert "beep" not in script


@pytest.mark.parametrize("allowed", [True, False])
def test_the_first_sentence_waits_for_the_consent_to_use_voiceover_and_says_why(
    card, start, in_the_child, tmp_path, monkeypatch, allowed
):
    answer, said = tmp_path / "answer", tmp_path / "said"
    said.touch()
    commands = {
        "pgrep": "",
        "say": f'echo "say: $1" >>{said}',
        "osascript": f"until [ -s {answer} ] || ! kill -0 $PPID; do sleep 0.05; done\n"
        f'grep -q True {answer} && echo "VoiceOver:$3" >>{said}',
    }
    for name, script in commands.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    in_the_child(
        "reader_child.sys.platform = 'darwin'",
        "reader_child.VoiceOver._PROMPT_SECONDS = 0.1",
    )
    monkeypatch.setattr(reader_child, "sys", SimpleNamespace(platform="darwin"))
    rig, ours = start(speech=Speech.AUTO), card.record()
    first = rig.begin("Welcome.")
    wait_until(lambda: rig.notices and said.read_text())
    assert (rig.notices, rig.spoken, ours.sounds()) == ([CONSENT_NEEDED], [], [])
    answer.write_text(str(allowed))
    rig.finish(first)
    if allowed:
        wait_until(lambda: "VoiceOver: Welcome." in said.read_text())
    else:
        ours.wait_for_sound(0)
        assert "Privacy and Security, Automation" in rig.notices[1]
    assert said.read_text().count(f"say: {CONSENT_NEEDED}") == 1


def test_voiceover_may_talk_on_after_a_stop_so_the_microphone_stays_shut(start, in_the_child):
    in_the_child(
        "reader_child.VoiceOver.say = lambda *_: None",
        "reader_child.find = lambda insist, waiting: reader_child.VoiceOver(waiting)",
    )
    rig = start(speech=Speech.SCREEN_READER)
    rig.begin(f"{SENTENCE} " * 100)
    wait_until(rig.speaker.loopback.reader_talking)
    rig.speaker.stop()
    rig.say("One.")
    assert rig.speaker.loopback.reader_talking(tail=-60)


def test_nvda_asleep_is_told_once_and_every_sentence_is_heard(card, start, nvda):
    rig, ours = start(speech=Speech.SCREEN_READER), card.record()
    rig.say("One.")
    nvda.asleep.touch()
    for _ in range(3):
        wait_until(rig.speaker._working_reader)  # it is found again, though it is still asleep
        assert seconds_of_sound(rig.hear(ours, SENTENCE)) > 0.4
        assert not rig.speaker.reads_for_screen_reader()
    assert rig.notices == ["Your screen reader stopped answering, so I use my own voice."]

    nvda.asleep.unlink()
    wait_until(rig.speaker._working_reader)
    assert len(rig.notices) == 1
    rig.say("Two.")
    assert rig.notices[1:] == ["Your screen reader is the voice again."]
    assert nvda.handed == ["One.", "Two."]


def test_on_windows_a_library_that_will_not_load_is_not_taken_for_no_reader(monkeypatch):
    monkeypatch.setitem(sys.modules, "prism", None)
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(UnusableError, match="prismatoid"):
        reader_child.find(insist=False)
