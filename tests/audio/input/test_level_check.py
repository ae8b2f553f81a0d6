import numpy as np
import pytest

from tests.support.sound_card import synthesize
from voice99.audio.input.loop import judge_level
from voice99.audio.recordings import framed
from voice99.audio.samples import RATE, at_level


@pytest.mark.parametrize(
    ("voice", "room", "result"),
    [
        (-22, -65, "is clear on"),
        (-52, -75, "too quiet"),
        (-3, -65, "clipping"),
        (-30, -28, "does not stand out"),
        (-200, -200, "No sound at all"),
    ],
)
def test_the_result_names_the_fault_and_the_device(voice, room, result):
    sound = np.random.default_rng(0).standard_normal(4 * RATE) * 10 ** (room / 20)
    words = at_level(synthesize("testing, one, two"), voice)
    sound[: len(words)] += words
    said = judge_level(framed(np.clip(sound, -1, 1).astype(np.float32)), "the headset")
    assert result in said
    assert "the headset" in said
