"""Nobody who talks to the game is left in silence, and other talk still is."""

import pytest

from tests.dialogue.rig import Rig
from voice99.dialogue.questions.voice_lesson import recall_voice
from voice99.dialogue.stage.timers import Timer
from voice99.language.phrasing import listening
from voice99.player.settings import Listening

MUMBLE = {"fine": 0.4}


def at_prompt(hand="5H 6C 9D", total=40, **options):
    rig = Rig.playing(hand, total, speaks=True, **options)
    rig.listen()
    return rig


def miss(rig, **manner):
    """Mumble, and give the words and sounds of the answer."""
    known = len(rig.said)
    rig.say(MUMBLE, **({"near": True} | manner))
    rig.listen()
    return [(say.text, say.sound) for say in rig.said[known:]]


def test_a_miss_gets_a_sound_and_a_second_one_a_word_of_help():
    rig = at_prompt()
    assert miss(rig) == [("", "unclear")]
    [(text, _)] = miss(rig)
    assert text.startswith(listening.NOT_CAUGHT)
    assert "Name a card" in text
    assert miss(rig) == [("", "unclear")]


def test_the_help_is_about_the_open_question():
    rig = at_prompt("AH 6C 9D")
    rig.type("ace")
    rig.listen()
    miss(rig)
    assert "Say one or eleven" in miss(rig)[0][0]


def test_a_command_that_is_understood_starts_the_count_again():
    rig = at_prompt()
    miss(rig)
    rig.say("total")
    rig.listen()
    assert miss(rig) == [("", "unclear")]


def test_talk_gets_nothing_and_nor_do_words_without_the_wake_word():
    assert miss(at_prompt(), near=False) == []
    assert miss(at_prompt(listening=Listening.WAKE_WORD)) == []


@pytest.mark.parametrize(("words", "sounds"), [("pass the salt", 0), ("play the blue thing", 1)])
def test_a_remark_that_is_made_out_is_no_miss_unless_it_is_meant_for_the_game(words, sounds):
    rig = at_prompt()
    known = len(rig.said)
    rig.say(words, near=True)
    assert len(rig.said) - known == sounds


def test_a_miss_while_a_bot_plays_gets_nothing():
    rig = at_prompt()
    rig.type("five")
    assert "unclear" not in [sound for _, sound in miss(rig)]


@pytest.mark.parametrize("place", ["menu", "turn", "question", "over", "tutorial"])
@pytest.mark.parametrize(
    "words",
    [
        *("hello", "high", "are you there", "hello is anyone there", "are you still listening"),
        *("hang on", "wait a minute", "let me think", "i don't know", "i'm confused"),
        *("i have no idea what to do", "i don't know what to do", "what do i do", "i don't get it"),
    ],
)
def test_words_to_the_game_get_a_reply_everywhere(place, words):
    rig = Rig.at_menu() if place in ("menu", "tutorial") else Rig.playing("KH 9C 8S", 95, tokens=1)
    before = {"question": ["king"], "over": ["king", "yes", "skip"], "tutorial": ["tutorial"]}
    for line in before.get(place, ()):
        rig.type(line)
    assert rig.say(words)


def test_one_reminder_until_the_player_speaks_again():
    rig = at_prompt()
    rig.fire("reminder")
    [reminder] = rig.listen()
    assert reminder.startswith(listening.STILL_HERE)
    assert "your turn" in reminder
    assert not rig.stage.timers.running(Timer.REMINDER)
    rig.say("total")
    assert not rig.stage.timers.running(Timer.REMINDER)
    rig.listen()
    assert rig.stage.timers.running(Timer.REMINDER)


@pytest.mark.parametrize("line", ["reminders off", "stop reminding me", "pause"])
def test_no_reminder_for_whoever_does_not_want_one(line):
    rig = at_prompt()
    rig.type(line)
    rig.listen()
    assert not rig.stage.timers.running(Timer.REMINDER)


def test_learning_the_voice_is_offered_once_after_several_misses():
    rig = at_prompt()
    recall_voice(rig.stage)
    replies = [miss(rig)[0][0] for _ in range(4)]
    assert ["learn your voice" in reply for reply in replies] == [False, False, False, True]
    assert "learn my voice" in rig.say("no")
    rig.listen()
    assert not any("learn your voice" in miss(rig)[0][0] for _ in range(8))
    assert rig.lines.count(listening.OFFER) == 1
    assert rig.storage.voice() == ((), False)


def test_a_player_who_is_always_doubted_gets_the_offer_too():
    rig = at_prompt()
    recall_voice(rig.stage)
    for _ in range(8):
        rig.say({"nine": 0.3, "five": 0.2})
        rig.listen()
        rig.say("no")
        rig.listen()
    assert rig.lines.count(listening.OFFER) == 1
    assert rig.storage.voice() == ((), False)


def test_the_reminder_says_what_it_takes_to_be_heard():
    rig = at_prompt(listening=Listening.PUSH_TO_TALK)
    rig.fire("reminder")
    assert rig.listen()[0].endswith("Press Space to talk.")


def test_the_offer_does_not_come_between_a_question_and_its_answer():
    rig = at_prompt("KH 9C 8S", 95)
    recall_voice(rig.stage)
    rig.type("king")
    rig.listen()
    assert not any("learn your voice" in miss(rig)[0][0] for _ in range(8))
