"""The recogniser's phrases and the parser come from one grammar, and agree."""

import re

import pytest

from voice99.game.cards import ALL_RANK_NAMES
from voice99.language import vocabulary
from voice99.language.commands import Ask, Do, Number, Play, Talking
from voice99.language.grammar import parse
from voice99.language.grammar.templates import Templates, any_number
from voice99.language.typed import typed
from voice99.table import room_codes
from voice99.text.numbers import spell


def test_every_sentence_parses_and_types_back():
    refusals = set(vocabulary.REFUSALS.sentences())
    for sentence in vocabulary.sentences():
        assert re.fullmatch(r"[a-z']+( [a-z']+)*", sentence)
        said = parse(sentence, spoken=True)
        command = said.meaning(wants_number=said.command == Talking())
        assert (command == Talking()) == (sentence in refusals), sentence
        if sentence not in refusals and getattr(command, "sure", True):
            assert parse(typed(command), spoken=False).command == command, sentence


def test_every_question_and_action_can_be_said_and_typed():
    listened_for = vocabulary.phrases()
    for command in (*Ask, *Do):
        assert command.value in listened_for
        assert parse(command.value, spoken=True).command is command
        assert parse(command.value, spoken=False).command is command


def test_sentences_with_totals_carry_them():
    for sentence in vocabulary.sentences_with_totals()[::23]:
        play = parse(sentence, spoken=True).command
        assert isinstance(play, Play), sentence
        assert play.total is not None, sentence
        assert sentence.endswith(spell(play.total))


def test_every_number_reads_back():
    for number in range(-99, 200):
        assert parse(spell(number), spoken=True).command == Number(number)
        assert parse(str(number), spoken=False).command == Number(number)


def test_the_word_list_has_every_sentence_word_and_decoys():
    words = set(vocabulary.words())
    assert words >= {word for sentence in vocabulary.sentences() for word in sentence.split()}
    assert words >= {"don't", "not", "fine", "heaven", *room_codes.WORDS}


def test_completions_are_commands():
    deck = frozenset(ALL_RANK_NAMES)
    read = (parse(line, spoken=False, deck=deck) for line in vocabulary.completions())
    assert [said.text for said in read if said.command == Talking()] == ["what if i play"]


@pytest.mark.parametrize("template", ["(a|b", "a]", "(a]", "<card", "<nothing>", "<other:card>"])
def test_a_bad_template_fails_when_it_is_first_used(template):
    with pytest.raises(ValueError, match="in the template"):
        Templates({template: lambda card: card}, card=any_number()).sentences()
