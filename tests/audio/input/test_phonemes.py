"""The shipped weights and lexicon, and the search that uses them."""

import itertools
import math
import shutil

import numpy as np
import pytest

from tests.audio.input.conftest import VOICE, few_phrases
from tests.support.sound_card import synthesize
from training.sentences import NAMES
from voice99.audio.input.listener import try_loading
from voice99.audio.recognisers import driver
from voice99.audio.recognisers.moonshine import ear
from voice99.audio.recognisers.moonshine.decoder import find_model
from voice99.audio.recognisers.moonshine.phonemes import (
    PHONEMES,
    SoundBook,
    run_together,
    search,
    sounds_of,
)
from voice99.cli.hear import load
from voice99.language import vocabulary
from voice99.language.commands import Talking, play_in
from voice99.language.grammar import parse
from voice99.paths import bundled


def test_every_word_of_the_grammar_has_a_pronunciation():
    phrases = (*vocabulary.phrases(), *vocabulary.about_players(NAMES))
    words = {word for phrase in phrases for word in phrase.split()}
    assert words - set(ear.Ear().lexicon) == set(), 'Run "python -m training" to add them'


def test_no_phrase_is_hidden_by_one_that_sounds_the_same_and_means_another_thing():
    def meaning(phrase):
        command = parse(phrase, spoken=True).command
        return play_in(command) or command

    book = SoundBook(vocabulary.phrases(), ear.Ear().lexicon)
    hidden = {p: book.phrase(*book.ways_to_say(p)) for p in vocabulary.sentences()}
    assert [p for p, by in hidden.items() if p != by and meaning(p) != meaning(by)] == []
    assert meaning(book.phrase(*book.ways_to_say("to"))) != Talking()


def test_the_weights_are_small():
    assert (bundled("models") / ear.WEIGHTS).stat().st_size <= 10_000_000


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
        assert math.exp(score) == pytest.approx(
            exact[next(book.ways_to_say(phrase), b"")], rel=1e-4
        )


def test_a_consonant_between_two_words_is_said_once_but_a_vowel_twice():
    assert run_together(map(sounds_of, ["T EH N", "N OW"])) == sounds_of("T EH N OW")
    assert run_together(map(sounds_of, ["P L EY", "EY S"])) == sounds_of("P L EY EY S")


@pytest.mark.parametrize(
    ("name", "said"),
    [("kofi", "K OW F IY"), ("anneke", "AA N AH K AH"), ("xiomara", "Z IY OW M AA R AH")],
)
def test_a_name_that_the_lexicon_lacks_is_guessed_from_its_spelling(name, said):
    assert SoundBook([name], {}).phrase(sounds_of(said)) == name


@pytest.mark.parametrize("name", ["aeiou" * 5, "r2 d2", "007", "h", "a e i o u a e i o u a e"])
def test_any_name_is_said_in_few_ways_and_none_is_silence(name):
    ways = list(SoundBook([], {}).ways_to_say(name))
    assert len(ways) <= 400
    assert b"" not in ways


def test_a_guessed_name_never_hides_a_card():
    book = SoundBook(["nine"], ear.Ear().lexicon)
    book.add(["nyne"])
    assert book.phrase(sounds_of("N AY N")) == "nine"


def flipped(data):
    return data[:50_000] + bytes([data[50_000] ^ 1]) + data[50_001:]


@pytest.mark.parametrize(
    ("name", "damage", "fault"),
    [
        (ear.WEIGHTS, None, "missing"),
        (ear.WEIGHTS, lambda data: b"", "damaged"),
        (ear.WEIGHTS, lambda data: data[:100_000], "damaged"),
        (ear.WEIGHTS, lambda data: b"a text pointer", "damaged"),
        (ear.WEIGHTS, flipped, "damaged"),
        (ear.LEXICON, None, "missing"),
        (ear.LEXICON, lambda data: b"\xff\0junk", "damaged"),
        (ear.LEXICON, lambda data: data[:4000].rpartition(b"\n")[0], "damaged"),
    ],
)
def test_without_its_files_it_says_so_and_still_hears(tmp_path, monkeypatch, name, damage, fault):
    for each in (ear.WEIGHTS, ear.LEXICON):
        shutil.copy(bundled("models") / each, tmp_path)
    file = tmp_path / name
    file.write_bytes(damage(file.read_bytes())) if damage else file.unlink()
    monkeypatch.setattr(ear, "bundled", lambda _: tmp_path)
    recogniser = driver("moonshine").load(few_phrases())
    assert f"{name} is {fault}" in recogniser.shortcoming
    assert recogniser.recognise(synthesize("play five", VOICE)).guesses[0][0] == "play five"


@pytest.fixture
def model(tmp_path):
    return shutil.copytree(find_model(), tmp_path / "model")


def test_the_decoder_is_read_only_when_a_sentence_is_first_written(model):
    file = model / "decoder_model_merged.ort"
    aside = file.rename(model / "aside")
    recogniser = driver("moonshine", model).load(few_phrases())
    assert recogniser.recognise(synthesize("play five", VOICE)).guesses[0][0] == "play five"
    aside.rename(file)
    assert recogniser.write(synthesize("good morning", VOICE))[0][0] == "good morning"
    assert recogniser.shortcoming == ""


def test_a_damaged_decoder_is_told_of_and_cards_are_still_heard(model, listen):
    (model / "decoder_model_merged.ort").write_bytes(b"cut short")
    assert "damaged" in try_loading(driver("moonshine", model), few_phrases()).shortcoming
    rig = listen("moonshine", model).ready()
    assert rig.notices == []
    rig.say("you are talking much too fast")
    assert "reinstall" in rig.wait_for_notice("can't follow your own words")
    assert rig.understands()


def test_hear_tells_of_a_damaged_decoder(model, capsys):
    (model / "tokenizer.bin").write_bytes(b"cut short")
    load([driver("moonshine", model)])
    assert "Moonshine model is damaged" in capsys.readouterr().err
