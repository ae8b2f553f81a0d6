"""The listening loop, given its frames by hand so that no clock decides the result."""

import time

import numpy as np
import pytest

from tests.audio.input.test_segmenter import noise, said
from voice99.audio.input import messages
from voice99.audio.input.loop import ListeningLoop
from voice99.audio.loopback import Loopback
from voice99.audio.recordings import framed
from voice99.audio.reports import Heard
from voice99.audio.samples import FRAME, RATE
from voice99.cli.hear import as_typed, verdicts
from voice99.language.hearing import Trust, patience


class Game:
    """Stands in for the game's end of the pipe."""

    def __init__(self):
        self.orders = [messages.ListenSettings(on=True, microphone="", talk_over=True)]
        self.heard = []

    def receive(self):
        return self.orders.pop()

    def send(self, news):
        if isinstance(news, messages.SpeechPaused):
            self.orders.append(messages.PauseLength(patience(news.guesses)))
        elif isinstance(news, Heard):
            self.heard.append(news)


@pytest.mark.parametrize(("pause", "acted"), [(0.5, []), (1.2, ["play 5"])])
def test_a_screen_reader_that_is_slower_than_its_estimate_plays_no_card(moonshine, pause, acted):
    estimated = said(0.5, "Your turn. You hold", 0.1)
    samples = np.concatenate([estimated, said(pause - 0.1, "five", 1.5)])
    game, loopback = Game(), Loopback()
    loop = ListeningLoop(game, moonshine, loopback)
    for at, frame in enumerate(framed(samples + noise(len(samples) / RATE, -70))):
        loopback.reader_talks_for(60 if at * FRAME < len(estimated) else -60)
        loop._take(frame, time.perf_counter())
    assert [as_typed(each) for each in verdicts(game.heard) if each.trust is Trust.ACT] == acted
