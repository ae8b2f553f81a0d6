import pytest

from voice99.audio.recognisers.spelling import spelled
from voice99.text.numbers import spell


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (" Play 5.", "play five"),
        ("Don't PLAY, five!", "dont play five"),
        ("Forty-two", "forty two"),
    ],
)
def test_case_and_punctuation_make_no_difference(text, words):
    assert spelled(text) == words


def test_numerals_are_spelled_as_the_grammar_spells_them():
    assert all(spelled(str(number)) == spell(number) for number in range(-40, 131))


def test_a_homophone_is_a_number_only_when_alone():
    assert (spelled("For."), spelled("Wait for me")) == ("four", "wait for me")
