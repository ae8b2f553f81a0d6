"""The shipped weights and lexicon, and the search that uses them."""

import itertools
import math
import shutil

import numpy as np
import pytest

from tests.audio.input.conftest import VOICE, few_phrases
from tests.support.sound_card import synthesize
from training.sentences import NAMES
from voice99.audio.recognisers import driver
from voice99.audio.recognisers.moonshine import phonemes
from voice99.audio.recognisers.moonshine.phonemes import (
    PHONEMES,
    SoundBook,
    likeliest_sounds,
    run_together,
    score_of,
    search,
    sounds_of,
)
from voice99.language import vocabulary
from voice99.language.commands import Talking, play_in
from voice99.language.grammar import parse
from voice99.paths import bundled


def test_every_word_of_the_grammar_has_a_pronunciation():
    phrases = (*vocabulary.phrases(), *vocabulary.about_players(NAMES))
    words = {word for phrase in phrases for word in phrase.split()}
    assert words - set(phonemes.load().lexicon) == set(), 'Run "python -m training" to add them'


def test_no_phrase_is_hidden_by_one_that_sounds_the_same_and_means_another_thing():
    def meaning(phrase):
        command = parse(phrase, spoken=True).command
        return play_in(command) or command

    book = SoundBook(vocabulary.phrases(), phonemes.load().lexicon)
    hidden = {p: book.phrase(book.sounds(p)) for p in vocabulary.sentences()}
    assert [p for p, by in hidden.items() if p != by and meaning(p) != meaning(by)] == []
    assert meaning(book.phrase(book.sounds("to"))) != Talking()


def test_the_weights_are_small():
    assert (bundled("models") / phonemes.WEIGHTS).stat().st_size <= 2_000_000


def test_the_search_gives_the_sum_over_every_alignment():
    used = [0, *sounds_of("N OW T")]
    scores = np.full((6, len(PHONEMES)), -80, np.float32)
    scores[:, used] = np.log(np.random.default_rng(0).dirichlet(np.ones(4), 6))
    exact = {}
    for path in itertools.product(used, repeat=len(scores)):
        sounds = bytes(sound for sound, _ in itertools.groupby(path) if sound)
        exact[sounds] = exact.get(sounds, 0) + math.exp(scores[range(len(scores)), path].sum())
    words = {"no": "N OW", "note": "N OW T", "oh": "OW", "toe": "T OW"}
    book = SoundBook([*words, "oh oh", "note toe"], {w: sounds_of(p) for w, p in words.items()})
    found = search(book, scores)
    assert len(found) == 7
    for phrase, score in found.items():
        assert math.exp(score) == pytest.approx(exact[book.sounds(phrase)], rel=1e-4)
        assert score_of(book.sounds(phrase), scores) == pytest.approx(score)
    assert likeliest_sounds(scores) in exact


def test_a_consonant_between_two_words_is_said_once_but_a_vowel_twice():
    assert run_together(map(sounds_of, ["T EH N", "N OW"])) == sounds_of("T EH N OW")
    assert run_together(map(sounds_of, ["P L EY", "EY S"])) == sounds_of("P L EY EY S")


def flipped(data):
    return data[:50_000] + bytes([data[50_000] ^ 1]) + data[50_001:]


@pytest.mark.parametrize(
    ("name", "damage", "fault"),
    [
        (phonemes.WEIGHTS, None, "missing"),
        (phonemes.WEIGHTS, lambda data: b"", "damaged"),
        (phonemes.WEIGHTS, lambda data: data[:100_000], "damaged"),
        (phonemes.WEIGHTS, lambda data: b"a text pointer", "damaged"),
        (phonemes.WEIGHTS, flipped, "damaged"),
        (phonemes.LEXICON, None, "missing"),
        (phonemes.LEXICON, lambda data: b"\xff\0junk", "damaged"),
        (phonemes.LEXICON, lambda data: data[:4000].rpartition(b"\n")[0], "damaged"),
    ],
)
def test_without_its_files_it_says_so_and_still_hears(tmp_path, monkeypatch, name, damage, fault):
    for each in (phonemes.WEIGHTS, phonemes.LEXICON):
        shutil.copy(bundled("models") / each, tmp_path)
    file = tmp_path / name
    file.write_bytes(damage(file.read_bytes())) if damage else file.unlink()
    monkeypatch.setattr(phonemes, "bundled", lambda _: tmp_path)
    recogniser = driver("moonshine").load(few_phrases())
    assert f"{name} is {fault}" in recogniser.shortcoming
    assert recogniser.recognise(synthesize("play five", VOICE)).guesses[0][0] == "play five"
