import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from voice99.audio.output.text import pause_after, pieces, plain, seconds_to_say


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('<volume level="0"/>Ada', 'volume level="0"/ Ada'),
        ("[[volm 0]] Ada [[h@l'oU]]", "volm 0 Ada h@l'oU"),
        ("\x0180S Ada\x00\r\n\u202e\ud800", "80S Ada"),
        ("\\Spd=30\\ `vs1 {{Pause=9}}", "Spd=30 vs1 Pause=9"),
        ("Zoë's ten makes -10, doesn't it?", "Zoë's ten makes -10, doesn't it?"),
    ],
)
def test_text_stays_text(text, expected):
    assert plain(text) == expected


@pytest.mark.parametrize(
    "expected",
    [
        ["33!", "Ada, seven makes 12.", "Ace, ten, king.", "Which?"],
        ["King makes 105, over 99,", "and costs you 2 tokens."],
        ['Say "help."', "It took 2.5 seconds."],
    ],
)
def test_text_is_cut_at_sentences_and_long_clauses(expected):
    assert pieces(" ".join(expected)) == expected


@settings(derandomize=True, deadline=None)
@given(st.text() | st.text("ab1 ,.<[", min_size=200))
def test_pieces_are_short_and_lose_no_letter(text):
    found = pieces(text)
    assert all(0 < len(piece) <= 160 for piece in found)
    assert list(filter(str.isalnum, "".join(found))) == list(filter(str.isalnum, text))


def test_pauses_follow_the_punctuation_and_the_rate():
    assert pause_after("Go.", 190) > pause_after("Go,", 190) > pause_after("Go", 190)
    assert pause_after("Go.", 400) == pytest.approx(pause_after("Go.", 200) / 2)


def test_digits_take_as_long_as_their_words():
    assert seconds_to_say("77", 190) >= seconds_to_say("seventy seven", 190)
