"""A typed or spoken request belongs to the state of things when it was begun."""

import pytest

from tests.dialogue.rig import Rig
from voice99.dialogue.input.routing import UNSEEN
from voice99.language.phrasing import general, turns


def begin(rig, by_voice):
    """Begin a request, and give the function that finishes it with some words."""
    if by_voice:
        rig.begin_speech()
        return rig.end_speech
    rig.dialogue.keyboard.line_started()
    return lambda words: enter(rig, words)


def enter(rig, words):
    known = len(rig.lines)
    rig.dialogue.keyboard.line(words)
    rig.settle()
    return rig.since(known)


def meanwhile(rig, *commands):
    for command in commands:
        rig.dialogue.keyboard.enter(command)
        rig.settle()


def about_to_lose():
    return Rig.playing("5H 6H 7H", 98, bots=1, tokens=1)


@pytest.mark.parametrize("by_voice", [False, True])
@pytest.mark.parametrize("words", ["play again", "start", "set up", "classic"])
def test_words_begun_before_the_game_ended_keep_its_result(words, by_voice):
    rig = about_to_lose()
    finish, scene = begin(rig, by_voice), rig.stage.scene
    meanwhile(rig, "five")
    assert finish(words).startswith(general.GAME_ENDED)
    assert rig.stage.scene is scene
    rig.type(words)
    assert rig.stage.scene is not scene


@pytest.mark.parametrize("by_voice", [False, True])
def test_a_second_play_again_does_not_offer_to_end_the_new_game(by_voice):
    rig = about_to_lose()
    rig.type("five")
    finish = begin(rig, by_voice)
    meanwhile(rig, "play again")
    assert finish("play again").startswith(general.GAME_BEGAN)
    assert not rig.stage.questions


def test_a_question_is_answered_whenever_it_was_begun():
    rig = about_to_lose()
    finish = begin(rig, by_voice=False)
    meanwhile(rig, "five")
    assert finish("why") == rig.type("why")
    rig.dialogue.keyboard.line_started(UNSEEN)
    assert enter(rig, "tokens") == rig.type("tokens")


@pytest.mark.parametrize(
    ("words", "why"), [("five", general.NOT_PLAYED), ("quit", general.NOT_DONE)]
)
def test_nothing_else_is_taken_from_a_screen_that_is_not_known(words, why):
    rig = Rig.playing("5H 6H 7H")
    rig.dialogue.keyboard.line_started(UNSEEN)
    assert enter(rig, words).startswith(why)
    assert (rig.plays, rig.stage.questions) == ([], [])


def test_the_answer_to_a_question_that_has_closed_is_refused_in_true_words():
    rig = Rig.playing("5H 6H 7H", 1, "nuggets")
    rig.type("five")
    finish = begin(rig, by_voice=False)
    meanwhile(rig, "back")
    assert finish("6").startswith(general.QUESTION_CLOSED)
    assert not rig.stage.questions


def test_a_yes_to_a_question_that_has_closed_does_not_end_a_pause():
    rig = Rig.playing("5H 6H 7H")
    rig.type("quit")
    finish = begin(rig, by_voice=False)
    meanwhile(rig, "pause")
    assert finish("yes").startswith(general.NO_QUESTION)
    assert rig.stage.scene.paused


def test_the_turn_is_said_to_have_changed_only_if_it_has():
    rig = Rig.playing("5H 6H 7H")
    finish = begin(rig, by_voice=False)
    rig.stage.next_turn()  # as when a connection is lost and found again
    assert finish("five").startswith(general.NOT_PLAYED)
    finish = begin(rig, by_voice=False)
    meanwhile(rig, "six")
    assert finish("five").startswith(turns.TURN_CHANGED)
