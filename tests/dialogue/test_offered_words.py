"""Whatever the game offers as a choice, under any rules, is understood and listened for."""

import ast
import random
import re
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

import voice99
from tests.dialogue.outcomes import mentions
from tests.dialogue.rig import Rig
from voice99.game import DECK, PRESETS, Effect, moves_of
from voice99.language import vocabulary
from voice99.language.commands import Talking
from voice99.language.grammar import parse
from voice99.language.hearing import bare
from voice99.language.phrasing.words import card_name, move_name, value_name

SOURCE = Path(voice99.__file__).parent
CLASSIC = PRESETS["classic"]


@cache
def listened_for():
    return set(map(bare, vocabulary.sentences()))


def texts_in(folder):
    """Every string of the source that is no docstring."""
    for file in sorted((SOURCE / folder).rglob("*.py")):
        nodes = list(ast.walk(ast.parse(file.read_text(encoding="utf-8"))))
        docstrings = {id(node.value) for node in nodes if isinstance(node, ast.Expr)}
        for node in nodes:
            is_text = isinstance(node, ast.Constant) and isinstance(node.value, str)
            if is_text and id(node) not in docstrings:
                yield node.value


def house(**effects):
    return replace(CLASSIC, effects={**CLASSIC.effects, **effects}, lowest_total=None)


def test_every_quoted_command_is_understood_and_listened_for():
    texts = [*texts_in("language/phrasing"), *texts_in("player")]
    quoted = {words for text in texts for words in re.findall(r'"(\w[\w \']*\w)"', text)}
    assert len(quoted) > 40
    quoted.remove("voice99 doctor")
    assert [words for words in quoted if parse(words, spoken=False).command == Talking()] == []
    assert {bare(words) for words in quoted} - listened_for() == {"chat"}  # which is typed


def test_the_dialogue_words_no_sentence_itself():
    assert [text for text in texts_in("dialogue") if re.search(r"\w \w.*[.?!]", text)] == []


@pytest.mark.parametrize("seed", range(120))
def test_each_way_to_play_a_card_is_played_by_the_name_that_the_game_gives_it(seed):
    rng = random.Random(seed)
    card, size = DECK[seed * 3 % len(DECK)], rng.choice((1, 10, 11, 20, rng.randint(2, 99)))
    values = rng.choice(((size, -size), (1, 11), tuple(rng.sample(range(-99, 100), 2))))
    colour = [
        each
        for each in DECK
        if each.rank == card.rank and (each.suit in "CS") == (card.suit in "CS")
    ]
    rules = house(**dict.fromkeys(rng.choice(([card.rank], colour, [card])), Effect(values)))
    for move in moves_of(rules, [card]):
        in_one_breath = [move_name(rules, move)]
        in_two = [card_name(rules, card), value_name(rules, move).replace("-", "minus ")]
        for words in (in_one_breath, in_two):
            assert set(map(bare, words)) <= listened_for()
            rig = Rig.playing(card, 0, rules)
            for each in words:
                rig.say(each)
            assert rig.plays == [f"{card} {move.choice}"], (words, rig.lines)


@pytest.mark.parametrize(
    ("values", "words", "played"),
    [
        ((10, -10), "queen down", ["QH -10"]),
        ((20, -20), "queen minus twenty", ["QH -20"]),
        ((20, -20), "queen plus 20", ["QH 20"]),
        ((20, -20), "queen minus thirty", []),
        ((10,), "queen up", []),
        ((10,), "queen down", []),
    ],
)
def test_a_value_is_kept_and_never_made_up(values, words, played):
    rig = Rig.playing("QH 5S 9D", 40, house(Q=Effect(values)))
    rig.type(words)
    assert rig.plays == played


@pytest.mark.parametrize(
    ("one", "many"),
    [("life", "lives"), ("penny", "pennies"), ("star", "stars"), ("gold leaf", "gold leaves")],
)
def test_a_house_rules_word_for_tokens_is_said_rightly_and_understood(one, many):
    rig = Rig.playing("QH 5S 9D", 40, replace(CLASSIC, token_name=one))
    for question in (many, f"how many {many} do I have", f"how many {many} has Ada got"):
        assert rig.type(question).startswith(f"You have 5 {many}, Ada has 5")
        assert rig.say(question).startswith(f"You have 5 {many}")
    assert mentions(rig.type(f"why did I lose a {one}"), f"not lost a {one}")
    assert mentions(rig.type("rules"), "last player", many, "wins")


def test_a_word_for_tokens_does_not_take_a_cards_name():
    rig = Rig.playing("QH 5S 9D", 40, replace(CLASSIC, token_name="queen"))
    rig.type("queen")
    assert rig.plays == ["QH"]


@pytest.mark.parametrize(
    ("total", "told"),
    [
        (-10, "which doubles, so minus 10 times 2 is minus 20"),
        (60, "which halves, so 60 divided by 2 is 30"),
    ],
)
def test_a_learner_is_told_what_the_two_really_did(total, told):
    nuggets = PRESETS["nuggets"]
    rules = replace(nuggets, effects={**nuggets.effects, "2": Effect(halves_from=50)})
    assert told in Rig.playing("2H 5S 9D", total, rules, say_totals=False).type("two")


def test_a_side_is_not_heard_for_a_card_that_has_one_value():
    assert Rig.playing("4H 5S 9D", 40).say("four low") == ""
