"""The shipped reader: what it may name, and how well it does on sentences that it never met."""

import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from training.sentences import OWN, examples
from voice99.cli.hear import as_typed, of_typed
from voice99.language import network, vocabulary
from voice99.language.commands import AboutCards, Arrange, Ask, Do, Risk, Talking
from voice99.language.grammar import parse
from voice99.language.hearing import Situation, Trust, Verdict
from voice99.language.reader import Bearing, overhear, read, requests
from voice99.paths import bundled

CHECK = Path(__file__).parents[2] / "benchmarks/requests.tsv"
FEWEST_EXAMPLES = 40
UNHEARD = Verdict(Trust.IGNORE, Talking())


def guess(text, **options):
    return read(parse(text, spoken=False), **options)


def test_every_command_has_enough_sentences():
    counts = Counter(label for example in examples(OWN) for label in example.labels)
    assert [label for label in requests() if counts[label] < FEWEST_EXAMPLES] == []


def test_the_weights_are_for_these_commands_and_small():
    assert network.trained().labels == ["-", *requests()], "run python -m training.reader"
    assert (bundled("models") / network.WEIGHTS).stat().st_size <= 2_000_000


def test_it_can_name_nothing_that_plays_consents_or_answers_a_sum():
    for label, command in requests().items():
        assert not isinstance(command, AboutCards)
        assert command.risk not in (Risk.CONSENT, Risk.NUMBER)
        assert parse(label, spoken=True).command == command


def test_sentences_that_it_never_met():
    learned = {example.sentence for example in examples(OWN)}
    tally = Counter()
    for labels, sentence in (each for each in examples(CHECK) if each.sentence not in learned):
        verdict = of_typed(sentence, Situation())
        named = "-" if verdict.trust is Trust.IGNORE else as_typed(verdict)
        kind = "remarks" if labels == ["-"] else "requests"
        tally.update([kind, f"{kind} {'right' if named in labels else verdict.trust}"])
        assert not (verdict.trust is Trust.ACT and isinstance(verdict.command, AboutCards))
    assert tally["requests right"] >= 0.88 * tally["requests"] > 200
    assert tally["requests act"] <= 0.03 * tally["requests"]
    assert tally["remarks right"] >= 0.95 * tally["remarks"] > 100


@pytest.mark.parametrize("label", ["quit", "oops", "play again", "delete", "tell me", "mute"])
def test_it_asks_before_what_ends_deletes_or_takes_back(label):
    sentences = [each.sentence for each in examples(OWN) if each.labels == [label]]
    verdicts = [verdict for verdict in map(guess, sentences) if as_typed(verdict) == label]
    assert {verdict.trust for verdict in verdicts} == {Trust.ASK}


def test_it_never_asks_about_what_means_nothing_now():
    sentences = [example.sentence for example in examples(CHECK)][::3]
    verdicts = [guess(each, bearing=lambda _: Bearing.NONE) for each in sentences]
    assert {verdict.trust for verdict in verdicts} == {Trust.ACT, Trust.IGNORE}


def test_of_the_ways_to_write_it_the_familiar_one_is_read():
    written = [("whats the tote all up to now", -0.5), ("whats the total up to now", -2)]
    verdict = overhear(UNHEARD, written, Situation())
    assert (verdict.command, verdict.said.text) == (Ask.TOTAL, written[1][0])


@pytest.mark.parametrize(
    "text", ["play the king", "yes go ahead", "forty two", "make it thirty three", "play for me"]
)
def test_free_writing_never_plays_consents_or_answers(text):
    for situation in (Situation(), Situation(wants_number=True)):
        assert overhear(UNHEARD, [(text, 0.0)], situation) == UNHEARD


def test_free_writing_needs_the_wake_word_where_that_is_on():
    asleep, words = Situation(needs_wake_word=True), "that's enough for tonight"
    assert overhear(UNHEARD, [(words, 0.0)], asleep) == UNHEARD
    assert overhear(UNHEARD, [(f"hey dealer {words}", 0.0)], asleep).command is Do.QUIT


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.text(max_size=30) | st.lists(st.sampled_from(vocabulary.words())).map(" ".join))
def test_any_words_give_one_of_its_commands_or_none(text):
    verdict = guess(text)
    asks_about_a_set_up = isinstance(verdict.command, Arrange) and verdict.trust is Trust.ASK
    assert asks_about_a_set_up or verdict.command in (Talking(), *requests().values())


@pytest.mark.parametrize("content", [None, b"", b"\x93\x01\x02\x03"])
def test_without_its_weights_it_names_nothing(content, tmp_path, monkeypatch):
    if content is not None:
        (tmp_path / network.WEIGHTS).write_bytes(content)
    monkeypatch.setattr(network, "bundled", lambda _: tmp_path)
    monkeypatch.setattr(network, "trained", network.trained.__wrapped__)
    assert guess("you're talking too fast") == UNHEARD


def test_it_is_not_loaded_to_start_or_to_play_a_card():
    script = (
        "from tests.dialogue.rig import Rig; from voice99.language.network import trained;"
        "assert Rig.playing('5H KS AD').type('status', 'play five');"
        "assert not trained.cache_info().misses"
    )
    subprocess.run([sys.executable, "-c", script], check=True, cwd=CHECK.parents[1])


def test_a_lone_word_that_may_be_a_card_is_no_greeting():
    assert overhear(UNHEARD, [("hey", 0.0)], Situation()) == UNHEARD
