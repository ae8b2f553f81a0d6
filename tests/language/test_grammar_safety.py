"""Words that must never cost a card."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from voice99.game.cards import RANK_NAMES
from voice99.language import vocabulary
from voice99.language.commands import Choose, Do, Number, Play, Talking
from voice99.language.grammar import parse
from voice99.language.typed import typed

TABLE_TALK = """I have two kings|you played a six|did you play the six|who played the jack
|I might play the six|I was going to play the six|play the six later|play the six if you can
|high five|take five|seven up|five more minutes|at six|six o'clock|6:30|6.6|$6|6%|ten to six
|two for one|thanks Jack|oh, a king|no one|no kings|for sure|me first|too|tree|right
|hey Siri, play Queen|play some music|never mind the six|cancel that six|keep the six
|stop playing the six|no playing the six|anything but the six|play six or not|dnot play 6|quite
|Did you say nine?|You draw a king.|Nine keeps 95.|King and eight go over.|Ace can make 33.
|Ben, queen makes 22.|Your turn at 40.|You have no seven."""
NEGATIONS = ("don't", "dont", "do not", "never", "I won't", "I can't", "let's not", "please don't")
QUESTIONS = ("should I", "can I", "what if I", "did you", "why", "do I", "how do I", "when do I")


def acts(text, spoken):
    """Whether the words could play a card with no further question."""
    command = parse(text, spoken=spoken).command
    if isinstance(command, Play):
        return command.sure
    return isinstance(command, Number | Choose) or command in (Do.YES, Do.PLAY_FOR_ME)


def random_plays(count):
    rng = random.Random(99)
    for _ in range(count):
        yield (
            rng,
            " ".join(
                (
                    rng.choice(("play", "play the", "put down my", "use the", "go with the")),
                    rng.choice(list(RANK_NAMES.values())),
                    rng.choice(("", "", "of hearts", "minus", "as eleven", "makes forty")),
                    rng.choice(("", "please", "now", "instead")),
                )
            ),
        )


@pytest.mark.parametrize("text", [text.strip() for text in TABLE_TALK.split("|")])
def test_table_talk_and_echoes_are_no_command(text):
    assert parse(text, spoken=True).command == Talking()
    assert not acts(text, spoken=False)


def test_our_own_question_and_a_hand_read_out_are_no_answer():
    for echo in ("Play it anyway?", "play it anyway", "Six, ace, ten.", "okay"):
        assert parse(echo, spoken=True).command == Talking()


@pytest.mark.parametrize("echo", ["The five makes 33.", "Play the king anyway?", "10 plus 5."])
def test_what_may_be_our_own_preview_or_warning_needs_a_yes(echo):
    assert parse(echo, spoken=True).command.sure is False


def test_negations_and_questions_never_play():
    for rng, play in random_plays(400):
        assert acts(play, spoken=True), play
        opening = rng.choice(("", "um", "okay", "no,", "yes", "hey dealer", "king, no,"))
        text = f"{opening} {rng.choice(NEGATIONS + QUESTIONS)} {play}"
        assert not acts(text, spoken=rng.random() < 0.5), text
        assert not acts(f"{play}?", spoken=False), play


def test_one_strange_word_anywhere_removes_the_certainty():
    for rng, play in random_plays(400):
        words = rng.choice((play, play, "yes please")).split()
        strange = rng.choice(("[unk]", "tomorrow", "xyzzy", "Ada", "nto", "#", "語", "🙂"))
        words.insert(rng.randint(0, len(words)), strange)
        assert not acts(" ".join(words), spoken=rng.random() < 0.5), words


def test_a_mistyped_or_questioning_yes_is_no_yes():
    assert not any(acts(text, spoken=False) for text in ("yess", "yse", "yes?", "ok?", ""))


def test_an_overlong_line_is_talk():
    assert parse("play six" + " " * 493, spoken=False).command == Talking()
    assert acts("play six" + " " * 492, spoken=False)


WORDS = st.sampled_from([*vocabulary.words(), "[unk]", "-", "+", "?", "0", "10", "a", "p", "no"])


@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(st.text(max_size=30) | st.lists(WORDS, max_size=8).map(" ".join), st.booleans())
def test_nothing_raises(text, spoken):
    assert isinstance(typed(parse(text, spoken=spoken).command), str)
    assert parse(text, spoken=spoken).sounds_like <= set(RANK_NAMES)
