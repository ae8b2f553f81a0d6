"""Speak a fixed list of sentences, outside any game."""

import queue
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import closing, suppress

from voice99.audio.output.speaker import Speaker
from voice99.audio.reports import Notice, SpeakerReport
from voice99.audio.screen_readers import reader_is_running
from voice99.console.streams import is_terminal
from voice99.language.phrasing.narration import Sentence
from voice99.store import settings_file

_LONGEST_SENTENCE = 60  # seconds; only a broken voice takes longer


def read_aloud(
    sentences: Iterable[tuple[Sentence, float]], show: Callable[[str], None] | None = None
) -> None:
    """Say each sentence with its pan. `show` gets each text before it is said, and any fault.

    With no `show`, the text has been printed already. A screen reader speaks what is printed in a
    terminal, so beside one each sentence is either printed or said, unless both are asked for.
    """
    settings = settings_file.load()[0]
    is_followed = is_terminal(sys.stdout) and not settings.screen_text and reader_is_running()
    if is_followed and not show:
        return
    show = show or (lambda text: None)
    reports: queue.SimpleQueue[SpeakerReport] = queue.SimpleQueue()
    with closing(Speaker(settings)) as speaker:
        speaker.start(reports.put)
        for number, (sentence, pan) in enumerate(sentences):
            if not is_followed:
                show(sentence.text)
            speaker.say(number, sentence.text, sentence.sound, pan)
            deadline = time.monotonic() + _LONGEST_SENTENCE
            while time.monotonic() < deadline:
                with suppress(queue.Empty):
                    report = reports.get(timeout=0.2)  # short, so that Ctrl-C works on Windows
                    if not isinstance(report, Notice):
                        break
                    show(report.text)
            if is_followed and not speaker.is_audible():
                show(sentence.text)
