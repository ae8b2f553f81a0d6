"""Learning a voice."""

import pytest

from tests.dialogue.rig import Rig
from voice99.dialogue.effects import KnowVoice, Listen
from voice99.dialogue.stage import Equipment
from voice99.language.phrasing.listening import ONCE_MORE
from voice99.language.vocabulary import LESSON_ROUNDS, TAUGHT_WORDS
from voice99.player.settings import Listening
from voice99.store import voice_file

WORDS = TAUGHT_WORDS * LESSON_ROUNDS


def in_lesson(**options):
    rig = Rig.playing("5H 6C KD", 40, **options)
    assert rig.type("learn my voice").endswith("Ace.")
    return rig


def repeat(rig, words):
    return [rig.say(word, frames=word.encode(), near=True) for word in words]


def kept(rig):
    [effect] = rig.of_kind(KnowVoice)
    assert voice_file.path("").exists()
    return [(imprint.word, imprint.frames.decode()) for imprint in effect.voiceprint]


@pytest.mark.parametrize("listening", Listening)
def test_each_word_is_asked_for_and_kept_and_no_card_is_played(listening):
    rig = in_lesson(listening=listening)
    replies = repeat(rig, WORDS)
    assert replies[:2] == ["Two.", "Three."]
    assert replies[-1].startswith("Done.")
    assert "It is your turn." in replies[-1]
    assert (kept(rig), rig.plays) == ([(word, word) for word in WORDS], [])
    assert rig.of_kind(Listen)[-1].on is (listening is not Listening.PUSH_TO_TALK)


def test_a_word_that_the_ear_gets_wrong_is_learned_all_the_same():
    rig = in_lesson()
    assert rig.say({"eight": 0.6}, frames=b"lisp", near=True) == "Two."
    repeat(rig, WORDS[1:])
    assert kept(rig)[0] == ("ace", "lisp")


def test_what_is_surely_another_word_is_asked_for_once_more():
    rig = in_lesson()
    assert repeat(rig, ["king", "ace"]) == [ONCE_MORE.format(word="ace"), "Two."]


def test_jack_heard_as_back_does_not_end_it():
    rig = in_lesson()
    repeat(rig, WORDS[:10])
    assert rig.say({"back": 0.7}, frames=b"jack", near=True) == "Queen."


def test_a_word_can_be_skipped_or_said_again():
    rig = in_lesson()
    assert repeat(rig, ["skip", "two", "oops", "two"]) == ["Two.", "Three.", "Two.", "Three."]
    repeat(rig, WORDS[2:])
    assert [word for word, _ in kept(rig)] == list(WORDS[1:])


@pytest.mark.parametrize("way", ["cancel", "stop", "quit", "silence", "escape"])
def test_a_lesson_that_is_stopped_keeps_nothing(way):
    rig = in_lesson()
    repeat(rig, WORDS[:5])
    if way == "silence":
        rig.fire("lesson")
    elif way == "escape":
        rig.dialogue.keyboard.escape()
        rig.settle()
    else:
        rig.say(way, frames=b"word")
    assert "Nothing was kept." in rig.since(0)
    assert (rig.of_kind(KnowVoice), rig.exit_status) == ([], None)
    assert rig.say("five") == "Did you say five?"
    rig.fire("wary")
    rig.say("five")
    assert rig.plays == ["5H"]


@pytest.mark.parametrize("words", ["hang on", "continue", "start", "set up", "are you there"])
def test_no_other_command_ends_it_or_is_learned(words):
    rig = in_lesson()
    for _ in range(2):
        rig.type(words)
        repeat(rig, [words] * (" " in words))
    repeat(rig, WORDS)
    assert (kept(rig), rig.plays) == ([(word, word) for word in WORDS], [])


def test_words_over_the_introduction_are_not_the_first_word():
    rig = in_lesson(speaks=True)
    rig.say({"okay": 0.7}, over_game=True, frames=b"okay", near=True)
    assert rig.listen()[-1] == "Ace."


def test_a_word_begun_for_the_lesson_does_not_land_in_the_game():
    rig = in_lesson()
    rig.begin_speech()
    rig.type("cancel")
    rig.end_speech("five", frames=b"five")
    assert rig.plays == []


def test_a_typed_card_plays_nothing_either():
    rig = in_lesson()
    assert "Say ace" in rig.type("five")
    assert rig.plays == []


@pytest.mark.parametrize(
    ("equipment", "cause"),
    [
        (Equipment(has_microphone=False), "without the microphone"),
        (Equipment(learns_voices=lambda: False), "Moonshine"),
    ],
)
def test_where_it_cannot_work_the_reason_is_given(equipment, cause):
    assert cause in Rig.at_menu(equipment=equipment).type("learn my voice")


def test_a_spoken_forget_my_voice_is_confirmed_first():
    rig = Rig.at_menu()
    voice_file.save("", ())
    assert rig.say("forget my voice").startswith("Delete")
    assert voice_file.path("").exists()
    rig.say("yes")
    assert not voice_file.path("").exists()
