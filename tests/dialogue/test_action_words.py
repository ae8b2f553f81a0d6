"""The action deck's words are cards where the deck has them, and only there."""

import pytest

from tests.dialogue.rig import Rig
from voice99.game import PRESETS
from voice99.language import vocabulary
from voice99.language.commands import Talking, play_in
from voice99.language.grammar import parse
from voice99.language.typed import typed

DECK = frozenset(card.rank for card in PRESETS["actions"].deck) | {"X"}
SAID = {
    "1": "one; play one; play the one; five no one",
    "+": "plus ten; play the plus ten; add ten",
    "-": "minus ten; play minus ten; take away ten",
    "P": "pass; play the pass; i pass; i'll pass; let's pass; i want to pass",
    "R": "reverse; play reverse; the reverse card; five no reverse",
    "S": "skip; play my skip; skip please",
    "N": "ninety nine; play ninety nine; let's play the ninety nine",
}
TYPED = {"1": "1; play 1", "+": "+10; play +10", "-": "-10; play -10", "N": "99; play ninety-nine"}


def cases(table):
    return [(card, words) for card, wordings in table.items() for words in wordings.split("; ")]


def holding(hand, total=40):
    return Rig.playing(hand, total, "actions")


@pytest.mark.parametrize(("card", "words"), cases(SAID))
def test_a_card_is_played_by_its_name(card, words):
    for enter in (Rig.type, Rig.say):
        enter(rig := holding(f"{card} 5 9"), words)
        assert rig.plays == [card]


@pytest.mark.parametrize(("card", "words"), cases(TYPED))
def test_a_card_is_played_by_its_figures(card, words):
    (rig := holding(f"{card} 5 9")).type(words)
    assert rig.plays == [card]


@pytest.mark.parametrize(
    "words",
    [
        *("let's play ninety nine", "i want to play ninety nine", "how far to ninety nine"),
        *("skip the tutorial", "skip to the end", "don't skip", "no skip", "what does skip do"),
        *("pass and play", "pass the salt", "what if i pass", "do i have a pass", "i can't pass"),
        *("no one", "play that one", "pick one", "one second", "twenty one", "it's one"),
    ],
)
def test_other_words_that_hold_a_cards_name_cost_no_card(words):
    for hand in ("N S 5", "P 1 5"):
        for enter in (Rig.type, Rig.say):
            enter(rig := holding(hand), words)
            assert rig.plays == []


def test_a_cards_name_in_place_of_a_players_is_kept_as_it_was_said():
    assert typed(parse("what did skip say", spoken=False, deck=DECK).command) == "what did skip say"


def test_a_question_about_a_card_that_the_deck_lacks_is_answered():
    assert Rig.playing("5H 9S JD").type("what does the joker do") == "This game has no jokers."


def test_a_player_who_holds_a_pass_is_not_told_that_they_cannot_pass():
    assert holding("P 5 9").type("skip my turn").startswith('Say "pass"')


def test_the_first_one_is_a_place_in_the_hand():
    (rig := holding("5 1 9")).type("play the last one")
    assert rig.plays == ["9"]


@pytest.mark.parametrize("words", ["pass", "skip", "reverse", "ninety nine", "99", "joker"])
def test_with_the_usual_deck_they_are_no_cards(words):
    rig = Rig.playing("5H 9S JD", 40)
    assert play_in(rig.dialogue.keyboard.meaning(words).command) is None


@pytest.mark.parametrize(("hand", "words"), [("S 6 5", "skip"), ("N 9 5", "ninety nine")])
def test_a_doubtful_card_needs_a_yes(hand, words):
    rig = holding(hand)
    rig.say({words: 0.4, "five": 0.3})
    assert rig.plays == []
    rig.say("yes")
    assert rig.plays == [hand[0]]


def test_a_typo_and_the_readers_guess_play_nothing():
    rig = holding("R P S")
    rig.type("revrse", "no", "i'll sit this one out", "no", "skip this bit", "no")
    assert rig.plays == []


@pytest.mark.parametrize(
    ("hand", "halves"), [("9 N 5", ("ninety", "nine")), ("+ 5 5", ("minus", "ten"))]
)
def test_the_end_of_a_name_that_was_cut_by_a_pause_is_asked_about(hand, halves):
    rig = holding(hand, 54)
    for half in halves:
        rig.say(half)
    assert rig.plays == []


def test_skip_turns_the_guides_page_though_a_skip_is_held():
    rig = holding("S 5 9")
    rig.type("guide")
    assert rig.say("skip").startswith("Part 2")
    rig.type("back", "skip")
    assert rig.plays == ["S"]


def test_every_listed_sentence_is_understood_and_types_back():
    openings = (each.partition("queen")[0] for each in vocabulary.REFUSALS.sentences())
    refusals = (*openings, "no one")
    for sentence in vocabulary.rare_card_sentences():
        command = parse(sentence, spoken=True, deck=DECK).command
        assert (command == Talking()) == sentence.startswith(refusals), sentence
        if command != Talking() and getattr(command, "sure", True):
            assert parse(typed(command), spoken=False, deck=DECK).command == command, sentence
