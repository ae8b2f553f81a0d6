import itertools
import textwrap
import time

import pytest
from msgspec.structs import replace

from tests.support import sound_card
from tests.support.sound_card import SoundCard, wait_until
from voice99.audio.output.speaker import Speaker
from voice99.audio.reports import Notice, Spoken
from voice99.player.settings import Settings, Speech

QUICK = Settings(rate=450, speech=Speech.OWN)


class Rig:
    """A started speaker, and all that it has reported."""

    def __init__(self, settings):
        self.settings = settings
        self.speaker = Speaker(settings)
        self.reports = []
        self._numbers = itertools.count()
        self.speaker.start(self.reports.append)

    @property
    def notices(self):
        return [report.text for report in self.reports if isinstance(report, Notice)]

    @property
    def spoken(self):
        return [report.utterance for report in self.reports if isinstance(report, Spoken)]

    def configure(self, **changes):
        self.settings = replace(self.settings, **changes)
        self.speaker.configure(self.settings)

    def begin(self, text, sound=None, pan=0.0):
        number = next(self._numbers)
        self.speaker.say(number, text, sound, pan)
        return number

    def finish(self, number):
        wait_until(lambda: number in self.spoken, what="Spoken")

    def say(self, text, sound=None, pan=0.0):
        self.finish(self.begin(text, sound, pan))

    def hear(self, recording, text, sound=None, pan=0.0):
        """Say it, and return what came out of the speaker."""
        start = time.perf_counter()
        self.say(text, sound, pan)
        recording.wait_for_sound(start)
        recording.wait_for_silence(start, quiet=0.1)
        return recording.samples(start)

    def wait_for_notice(self, words):
        wait_until(lambda: any(words in text for text in self.notices), 60, f"{words!r}")


@pytest.fixture
def new_card():
    if not sound_card.available():
        pytest.skip("needs PulseAudio")
    cards = []
    yield lambda: cards.append(SoundCard()) or cards[-1]
    for card in cards:
        card.close()


@pytest.fixture
def card(new_card, monkeypatch):
    card = new_card()
    card.use(monkeypatch)
    return card


@pytest.fixture
def start(card):
    """Starts a speaker on the virtual card, with these changes to its settings."""
    rigs = []
    yield lambda **changes: rigs.append(Rig(replace(QUICK, **changes))) or rigs[-1]
    for rig in rigs:
        rig.speaker.close()


@pytest.fixture
def plant(tmp_path, monkeypatch):
    """Writes a module that children find ahead of the installed one."""
    folder = tmp_path / "planted"
    folder.mkdir()
    monkeypatch.syspath_prepend(folder)
    return lambda name, source: (folder / f"{name}.py").write_text(textwrap.dedent(source))
