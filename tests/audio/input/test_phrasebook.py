import pytest

from voice99.audio.recognisers.phrasebook import Phrasebook, plain, spelled
from voice99.text.numbers import spell

BOOK = Phrasebook(
    ["play five", "don't play five", "forty two", "minus ten", "one hundred and twelve"]
)


@pytest.mark.parametrize(
    "text", [" Play 5.", "PLAY, five!", "Don't play five", "42", "Forty-two", "-10", "112"]
)
def test_a_phrase_is_followed_letter_by_letter_however_it_is_written(text):
    assert all(BOOK.continues(plain(text[:length])) for length in range(len(text) + 1))
    assert BOOK.holds(plain(text))


@pytest.mark.parametrize("text", ["play six", "pla five", "43", "play five five", "5"])
def test_other_text_leads_nowhere(text):
    assert not BOOK.continues(plain(text))


def test_the_start_of_a_phrase_is_not_a_phrase():
    assert not BOOK.holds("play")


def test_numerals_are_spelled_as_the_grammar_spells_them():
    assert all(spelled(str(number)) == spell(number) for number in range(-40, 131))


def test_a_homophone_is_a_number_only_when_alone():
    assert (spelled("For."), spelled("Wait for me")) == ("four", "wait for me")
