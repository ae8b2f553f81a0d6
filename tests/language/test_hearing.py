import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from voice99.game.cards import RANKS
from voice99.language import hearing, vocabulary
from voice99.language.commands import Number, Talking
from voice99.language.hearing import Situation, Trust, judge, patience
from voice99.language.typed import typed


def guesses(heard):
    return [(words, math.log(probability)) for words, probability in heard.items()]


def verdict(heard, **situation):
    result = judge(guesses(heard), Situation(**situation))
    return f"{result.trust} {typed(result.command)}".strip()


@pytest.mark.parametrize(
    ("heard", "expected"),
    [
        ({"play five": 0.95}, "act play 5"),
        ({"status": 0.9}, "act status"),
        ({"five": 0.5, "nine": 0.4}, "ask 5"),
        ({"five": 0.2, "fine": 0.7}, "ask 5"),
        ({"five": 0.35, "fine": 0.6}, "ask 5"),
        ({"five": 0.005, "fine": 0.9}, "ignore"),
        ({"dont play the five": 0.95, "play the five": 0.02}, "ignore"),
        ({"[unk] play the five": 1.0}, "ask play 5"),
        ({"play five": 0.3, "[unk] play five": 0.7}, "ask play 5"),
        ({"plate": 0.9}, "ask play 8"),
        ({"play eight": 0.6, "plate": 0.35}, "act play 8"),
        ({"its five": 0.99}, "ignore"),
        ({"yeah": 0.6}, "ask yes"),
        ({"yeah": 0.9, "yes": 0.08}, "act yes"),
        ({}, "ignore"),
    ],
)
def test_doubt_becomes_a_question(heard, expected):
    assert verdict(heard) == expected


def test_wordings_of_one_play_add_up_unless_a_number_is_wanted():
    heard = {"play five": 0.45, "five": 0.25, "play the five": 0.25}
    assert verdict(heard).startswith("act")
    assert verdict(heard, wants_number=True).startswith("ask")


def test_a_number_stays_a_number_and_keeps_its_own_words():
    result = judge(guesses({"fine": 0.5, "five": 0.4}), Situation())
    assert (result.command, result.said.text) == (Number(5), "five")


def test_a_costly_card_needs_more():
    heard = {"play king": 0.6}
    assert verdict(heard, costly=frozenset("Q")) == "act play king"
    assert verdict(heard, costly=frozenset("K")) == "ask play king"
    assert verdict({"play king": 0.98}, costly=frozenset("K")) == "act play king"
    assert verdict({"the last card": 0.78}, costly=frozenset("K")).startswith("ask")


def test_the_hand_settles_a_rival_that_is_not_held():
    heard = {"five": 0.72, "nine": 0.25}
    assert verdict(heard, held=frozenset("59K")) == "ask 5"
    assert verdict(heard, held=frozenset("5QK")) == "act 5"


def test_the_hand_breaks_a_tie_but_a_bare_card_is_then_asked_about():
    held = frozenset("5QK")
    assert verdict({"play nine": 0.48, "play five": 0.44}, held=held) == "act play 5"
    assert verdict({"nine": 0.48, "five": 0.44}, held=held) == "ask 5"


def test_a_bare_card_needs_more_than_a_play_unless_it_is_held():
    assert verdict({"play king": 0.8}) == "act play king"
    assert verdict({"king": 0.8}) == "ask play king"
    assert verdict({"king": 0.8}, held=frozenset("5QK")) == "act play king"


def test_a_clearly_said_card_is_never_turned_into_one_that_is_held():
    assert verdict({"nine": 0.98, "five": 0.01}, held=frozenset("5")) == "act 9"
    assert verdict({"nine": 0.9, "five": 0.08}, held=frozenset("5")) == "ask 9"
    assert verdict({"nine": 0.7, "five": 0.25}, held=frozenset("5")) == "ask 5"


def test_the_hand_does_not_make_another_word_a_card():
    assert verdict({"five": 0.6, "fine": 0.35}, held=frozenset("5")) == "ask 5"


def test_the_total_that_a_sum_makes_settles_a_doubt_but_not_a_clear_mistake():
    asked = {"wants_number": True, "expected": frozenset([Number(13)])}
    assert verdict({"thirteen": 0.6, "thirty": 0.35}, **asked) == "act 13"
    assert verdict({"thirty": 0.98, "thirteen": 0.01}, **asked) == "act 30"


@pytest.mark.parametrize("right", [0.025, 0.1, 0.3, 0.45])
def test_a_wrong_total_is_asked_about_if_the_right_one_was_a_close_second(right):
    asked = {"wants_number": True, "expected": frozenset([Number(55)])}
    assert verdict({"fifty nine": 0.99 - right, "fifty five": right}, **asked) == "ask 59"


def test_a_total_that_may_be_misheard_is_asked_about():
    assert verdict({"thirteen": 0.75, "thirty": 0.2}, wants_number=True) == "ask 13"
    assert verdict({"thirteen": 0.96, "thirty": 0.02}, wants_number=True) == "act 13"
    assert verdict({"its thirty": 0.96}, wants_number=True) == "act 30"


def test_a_doubtful_yes_to_no_question_is_not_asked_about():
    assert verdict({"yes": 0.2}, wants_yes_or_no=False) == "ignore"


def test_the_wake_word():
    assert verdict({"play five": 0.99}, needs_wake_word=True) == "ignore"
    assert verdict({"hey dealer play five": 0.99}, needs_wake_word=True) == "act play 5"
    assert verdict({"hey dealer": 0.99}, needs_wake_word=True) == "act listen"


@pytest.mark.parametrize(
    ("words", "said", "expected"),
    [
        ("five makes thirty", "Ada, five makes 30.", "ignore"),
        ("yes", 'Say "yes" or "no".', "ignore"),
        ("nine", "Did you say nine?", "ask 9"),
        ("six", "Ada, five makes 16.", "act 6"),
    ],
)
def test_the_games_own_words_are_not_obeyed(words, said, expected):
    assert verdict({words: 0.99}, own_words=(said,)) == expected
    assert verdict({words: 0.99}).startswith("act")


@pytest.mark.parametrize(
    ("words", "seconds"),
    [
        ("five", hearing.AFTER_COMMAND),
        ("play the king", hearing.AFTER_COMMAND),  # "of hearts" may follow
        ("jack makes ninety", hearing.AFTER_TENS),
        ("play five", hearing.AFTER_WHOLE),
        ("what's the total", hearing.AFTER_WHOLE),
        ("play ace", hearing.AFTER_COMMAND),  # "as eleven" may follow
        ("play ten", hearing.AFTER_COMMAND),  # "down" may follow
        ("minus four", hearing.AFTER_COMMAND),  # it may be "fourteen"
        ("i'll play the king", hearing.AFTER_COMMAND),  # "next time" may follow
        ("hello", hearing.AFTER_TALK),
        ("forty nine fifty", hearing.AFTER_TENS),
        ("fifty fifty one", hearing.AFTER_WHOLE),
        ("yes", hearing.AFTER_COMMAND),
        ("forty two", hearing.AFTER_WHOLE),
        ("dont play the five", hearing.AFTER_COMMAND),
        ("forty", hearing.AFTER_TENS),
        ("what", hearing.AFTER_DOUBT),
        ("nice weather", hearing.AFTER_TALK),
        ("play", hearing.AFTER_OPENING),
        ("play the", hearing.AFTER_OPENING),
        ("dont", hearing.AFTER_OPENING),
        ("what if i play", hearing.AFTER_OPENING),
        ("hey dealer", hearing.AFTER_OPENING),
    ],
)
def test_it_waits_longer_only_for_words_that_may_go_on(words, seconds):
    assert patience(guesses({words: 0.99})) == seconds


def test_only_sure_words_end_early():
    assert patience(guesses({"play five": 0.7})) == hearing.AFTER_COMMAND


def test_every_clearly_heard_sentence_is_acted_on_and_no_refusal_is():
    refusals = set(vocabulary.REFUSALS.sentences()) - {"two hundred"}  # which can answer a sum
    for sentence in vocabulary.sentences():
        result = judge(guesses({sentence: 0.99}), Situation(wants_number=True))
        assert (result.trust is Trust.IGNORE) == (sentence in refusals), sentence


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(
    st.dictionaries(
        st.sampled_from(["five", "nine", "play five", "king", "fine", "yes", "ninety"]),
        st.floats(1e-9, 1),
    ),
    st.frozensets(st.sampled_from(sorted(RANKS))),
)
def test_the_hand_never_plays_a_card_that_was_heard_far_worse_than_another(weights, held):
    shares = {words: weight / sum(weights.values()) for words, weight in weights.items()}
    knowing = judge(guesses(shares), Situation(held=held))
    if knowing.trust is Trust.ACT:
        as_heard = sum(p for words, p in shares.items() if words[-4:] == knowing.said.text[-4:])
        assert as_heard >= max(shares.values()) / 2
    assert (knowing.trust is Trust.IGNORE) == isinstance(knowing.command, Talking)
