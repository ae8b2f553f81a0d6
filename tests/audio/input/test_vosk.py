"""The real library, with the Korean model, as the English one is not in any package."""

import json
import math
import shutil
from pathlib import Path

import pytest

from tests.support.sound_card import synthesize, wait_until
from voice99.audio.libraries import UnusableError
from voice99.audio.recognisers import driver, drivers
from voice99.audio.recognisers.vosk import weigh
from voice99.audio.recordings import framed, utterances
from voice99.language.hearing import Situation, judge

WORDS = ("여섯", "아니요", "감사합니다", "안녕하세요")


def test_each_word_is_heard_in_turn(korean_model):
    vosk = driver("vosk", korean_model).load([*WORDS, "unheard-of"])
    for word in WORDS:
        (heard,) = utterances(framed(synthesize(word, "ko")), vosk, lambda _: 0.5)
        guesses = heard.guesses
        assert guesses[0][0] == word
        assert sum(math.exp(score) for _, score in guesses) <= 1.0001


def test_words_can_be_added(korean_model):
    vosk = driver("vosk", korean_model).load(WORDS[:2])
    vosk.add([WORDS[2], "unheard-of"])
    assert vosk.recognise(synthesize(WORDS[2], "ko")).guesses[0][0] == WORDS[2]


def test_words_that_are_not_listed_are_written_freely(korean_model):
    vosk = driver("vosk", korean_model).load(WORDS[:2])
    (written, _), *_ = vosk.write(synthesize(WORDS[2], "ko"))
    assert written.endswith(WORDS[2][-2:])  # it makes out no more of a synthetic voice


def test_through_the_microphone(listen, korean_model):
    rig = listen("auto", korean_model, phrases=lambda: WORDS).ready()
    rig.card.speak(synthesize(WORDS[2], "ko"))
    assert wait_until(lambda: rig.heard)[0].guesses[0][0] == WORDS[2]
    assert rig.notices == []


@pytest.mark.parametrize("phrases", [[], ["play five", "what's the total"]])
def test_a_grammar_that_would_be_empty_is_refused(korean_model, phrases):
    with pytest.raises(UnusableError, match="does not know the game's words"):
        driver("vosk", korean_model).load(phrases)


@pytest.mark.parametrize(
    ("folder", "cause"), [(None, "not installed"), ("gone", "no folder"), ("", "damaged")]
)
def test_a_missing_model_is_named(tmp_path, folder, cause):
    with pytest.raises(UnusableError, match=cause):
        driver("vosk", None if folder is None else tmp_path / folder).load(WORDS)


def test_alternatives_become_probabilities_and_homophones_add_up():
    scores = {" two": 200.0, " to": 200.0, "[unk] two": 200.0, "": 200.0}
    guesses = weigh([{"text": text, "confidence": score} for text, score in scores.items()])
    shares = {text: math.exp(score) for text, score in guesses}
    assert shares == pytest.approx({"two": 0.41, "[unk] two": 0.205})


def test_a_lone_guess_plays_a_safe_card_and_confirms_but_a_costly_card_is_asked_about():
    def trust(text):
        situation = Situation(held=frozenset("5K9"), costly=frozenset("K"))
        return judge(weigh([{"text": text, "confidence": 200.0}]), situation).trust

    assert [trust(text) for text in ("five", "king", "yes")] == ["act", "ask", "act"]


def test_it_is_given_whole_phrases(korean_model, monkeypatch):
    vosk, grammars = pytest.importorskip("vosk"), []
    real = vosk.KaldiRecognizer
    monkeypatch.setattr(vosk, "KaldiRecognizer", lambda *a: grammars.extend(a[2:]) or real(*a))
    phrase = f"{WORDS[1]} {WORDS[2]}"
    recogniser = driver("vosk", korean_model).load([phrase, WORDS[0], f"{WORDS[3]} unheard-of"])
    assert json.loads(grammars[0]) == [phrase, WORDS[0]]
    (heard,) = utterances(framed(synthesize(phrase, "ko")), recogniser, lambda _: 0.5)
    assert heard.guesses[0][0] == phrase


def _touch(_, copy):
    Path(copy).touch()


def test_vosk_comes_first_whenever_it_has_a_model(home, korean_model, tmp_path):
    def names(*choice):
        return [each.name for each in drivers(*choice)]

    assert names() == names("moonshine") == ["moonshine"]
    assert names("vosk") == names("auto", tmp_path) == ["vosk", "moonshine"]
    shutil.copytree(korean_model, home / "models/vosk-model-small-ko", copy_function=_touch)
    assert names() == ["vosk", "moonshine"]
    assert names("moonshine") == ["moonshine", "vosk"]
