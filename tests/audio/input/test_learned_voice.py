"""The real recogniser, after a lesson."""

import math
import shutil
from pathlib import Path

import pytest

from tests.audio.input.conftest import VOICE
from tests.support.sound_card import synthesize
from voice99.audio.recordings import framed, utterances
from voice99.cli.hear import as_typed, outcome, verdicts
from voice99.language.hearing import patience
from voice99.language.vocabulary import TAUGHT_WORDS
from voice99.player.voiceprint import Imprint
from voice99.store import voice_file

# This player says some words in their own way.
LISP = {"three": "fwee", "seven": "theven", "six": "thickth", "queen": "kween"}


def hear(recogniser, text, voice, pace=160):
    return utterances(framed(synthesize(text, voice, words_a_minute=pace)), recogniser, patience)


@pytest.fixture
def teach(moonshine):
    def lesson(voice):
        said = {word: hear(moonshine, LISP.get(word, word), voice, 140) for word in TAUGHT_WORDS}
        moonshine.know(
            tuple(
                Imprint.of(word, heard[0].frames, heard[0].guesses) for word, heard in said.items()
            )
        )

    yield lesson
    moonshine.know(())


def lisped(moonshine):
    """How many of the lisped words are heard, summed by their probability."""
    heard = {word: dict(hear(moonshine, LISP[word], "en-us")[0].guesses) for word in LISP}
    return sum(math.exp(guesses.get(word, -math.inf)) for word, guesses in heard.items())


def test_a_word_that_was_missed_is_heard_after_the_lesson(moonshine, teach):
    before = lisped(moonshine)
    teach("en-us")
    assert lisped(moonshine) > max(before + 0.5, 3.5)


@pytest.mark.usefixtures("teach")  # it forgets the voice afterwards
def test_a_lesson_that_release_49ed3d4_stored_still_helps(moonshine):
    before = lisped(moonshine)
    voice_file.path("Ann").parent.mkdir(parents=True)
    shutil.copy(Path(__file__).with_name("lisp_49ed3d4.json"), voice_file.path("Ann"))
    moonshine.know(voice_file.load("Ann"))
    assert lisped(moonshine) > max(before + 0.5, 3.5)


def test_other_words_and_other_people_are_heard_as_before(moonshine, teach):
    def outcomes():
        trials = [(word, VOICE) for word in (*TAUGHT_WORDS, "fine", "heaven")]
        trials += [(words, "en-us") for words in ("don't play the five", "thirty", "status")]
        ends = (outcome(verdicts(hear(moonshine, *trial))) for trial in trials)
        return [as_typed(end) if end.trust == "act" else "" for end in ends]

    before = outcomes()
    teach("en-us")
    after = outcomes()
    assert [each for each, was in zip(after, before, strict=True) if was] == [*filter(None, before)]
    assert after[15:18] == ["", "", ""]
