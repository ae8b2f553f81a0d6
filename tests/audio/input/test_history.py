import numpy as np
import pytest

from tests.support.sound_card import synthesize
from voice99.audio.input.segmenter import History
from voice99.audio.recordings import framed


@pytest.mark.parametrize("changed", [None, 0, 2])
def test_measuring_frames_together_changes_nothing(changed):
    """A frame may be changed after it was expected, as when its echo is removed."""
    frames = framed(synthesize("play five"))
    singly, together = History(), History()
    for at in range(0, len(frames), 5):
        together.expect(frames[at : at + 5])
        for place, expected in enumerate(frames[at : at + 5]):
            frame = expected / 10 if place == changed else expected
            assert together.add(frame, frame) == pytest.approx(singly.add(frame, frame), abs=1e-3)
    assert singly.voiced(0, singly.now).any()
    assert np.array_equal(together.voiced(0, singly.now), singly.voiced(0, singly.now))
