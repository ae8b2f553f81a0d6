"""Doubt, lateness and the microphone's modes."""

import re

import pytest

from tests.dialogue.outcomes import mentions, open_question
from tests.dialogue.rig import Rig
from voice99.dialogue.effects import CheckMicrophone, Listen
from voice99.dialogue.stage import Equipment
from voice99.language.phrasing import general, listening, turns
from voice99.player.settings import Listening

MUMBLED_NINE = {"nine": 0.3, "five": 0.2}


def at_prompt(hand="5H 6C 9D", total=40, **options):
    rig = Rig.playing(hand, total, speaks=True, **options)
    rig.listen()
    return rig


def test_doubt_is_a_question():
    rig = at_prompt()
    assert mentions(rig.say(MUMBLED_NINE), "nine")
    rig.listen()
    assert (rig.plays, open_question(rig)) == ([], "doubt 9")
    rig.say("yes")
    assert rig.plays == ["9D"]


def test_an_unanswered_doubt_lapses_and_plays_nothing():
    rig = at_prompt()
    rig.say(MUMBLED_NINE)
    rig.listen()
    rig.fire("lapse")
    assert rig.say("yes") == ""
    assert rig.plays == []


def test_a_doubt_about_a_costly_card_names_the_cost():
    rig = at_prompt(total=28)
    assert mentions(rig.say({"six": 0.5}), "six", "a token")
    assert open_question(rig) == "doubt 6"


def test_a_doubtful_yes_confirms_nothing():
    rig = at_prompt("KH 9C 8S", 95)
    rig.say("king")
    rig.listen()
    assert mentions(rig.say({"yes": 0.2}), general.WAS_THAT_A_YES, "king")
    assert (rig.plays, open_question(rig)) == ([], "confirm K")


def test_a_doubtful_value_keeps_the_question_under_it():
    rig = at_prompt("AH 9C 8S")
    rig.say("ace")
    rig.listen()
    assert mentions(rig.say({"eleven": 0.3, "seven": 0.2}), 11)
    assert open_question(rig) == "doubt 11"
    rig.listen()
    assert mentions(rig.say("no"), "one", "eleven")
    assert open_question(rig) == "value A"
    rig.listen()
    rig.say({"eleven": 0.3, "seven": 0.2})
    rig.listen()
    rig.say("yes")
    assert rig.plays == ["AH 11"]


@pytest.mark.parametrize("words", ["the", "yes", "ninety nine", "i had a five earlier", "down"])
def test_talk_in_the_room_passes_in_silence(words):
    rig = at_prompt()
    assert (rig.say(words), rig.listen(), rig.plays) == ("", [], [])


def test_a_play_out_of_turn_is_refused_and_not_kept_for_later():
    rig = at_prompt()
    rig.say("five")
    assert mentions(rig.say("six", over_game=True), "not your turn")
    rig.listen()
    assert rig.plays == ["5H"]


def test_a_play_begun_before_the_turn_came_is_refused_aloud():
    rig = at_prompt()
    rig.type("five")
    rig.begin_speech()
    rig.listen()
    assert turns.TURN_CHANGED in rig.end_speech("six")
    assert rig.plays == ["5H"]


def test_a_jack_does_not_let_one_breath_play_two_cards():
    rig = Rig.playing("JH JC 5D", 0, bots=1)
    rig.stage.now = 3
    rig.say("jack")
    assert turns.TURN_CHANGED in rig.say("jack", seconds_ago=0.2)
    assert rig.plays == ["JH"]


def test_a_yes_begun_before_the_question_does_not_answer_it():
    rig = Rig.playing("KH 9C 8S", 95)
    rig.begin_speech()
    rig.type("king")
    assert rig.end_speech("yes").startswith(general.TOO_EARLY)
    assert rig.plays == []


def test_a_correction_just_after_a_play_replaces_it():
    rig = at_prompt()
    rig.say("five")
    rig.say("no six", over_game=True)
    assert rig.plays == ["6C"]
    assert not any(mentions(text, "five", 45) for text in rig.listen())


def test_a_correction_that_comes_later_takes_nothing_back():
    rig = at_prompt()
    rig.say("five")
    rig.fire("correction")
    rig.say("no six", over_game=True)
    assert rig.plays == ["5H"]


def test_a_correction_to_a_card_not_held_takes_nothing_back():
    rig = at_prompt()
    rig.say("five")
    rig.say("no the queen", over_game=True)
    assert rig.plays == ["5H"]


def test_the_player_can_talk_over_the_prompt():
    rig = Rig.playing("5H 6C 9D", 40, speaks=True)
    rig.finish()
    rig.begin_speech(over_game=True)
    assert rig.saying is None
    rig.end_speech("five")
    assert mentions(rig.saying.text, "five", 45)


def test_a_cough_costs_no_words_and_chatter_cannot_stall_the_game():
    rig = Rig.playing("5H 6C 9D", 40, speaks=True)
    opening = rig.saying.text
    rig.say({}, over_game=True)
    assert rig.saying.text == opening
    rig.begin_speech(over_game=True)
    assert rig.saying.text == opening


def test_the_games_own_words_play_nothing():
    rig = Rig.playing("5H 6C 9D", 40, speaks=True)
    rig.type("help")
    assert '"play five"' in rig.saying.text
    rig.say("play five")
    assert rig.plays == []


def test_stop_listening_says_the_way_back():
    rig = at_prompt()
    rig.say("stop listening")
    rig.listen()
    assert "F2" in rig.say("yes")
    assert rig.of_kind(Listen)[-1] == Listen(False)
    rig.say("five")
    assert rig.plays == []
    rig.dialogue.microphone.toggle()
    rig.settle()
    assert rig.of_kind(Listen)[-1] == Listen(True)


@pytest.mark.parametrize("words", ["stop listening", "push to talk", "next microphone"])
def test_what_could_lock_out_a_player_with_no_keyboard_is_asked_first(words):
    rig = at_prompt(equipment=Equipment(microphones=lambda: ["Headset", "Line in"]))
    before = rig.settings
    assert re.search(r"(keyboard|press Space).*\?", rig.say(words))
    rig.listen()
    assert rig.say("no") == listening.STILL_LISTENING
    assert (rig.settings, rig.of_kind(Listen)) == (before, [Listen(True)])
    rig.listen()
    rig.say(words)
    rig.listen()
    rig.say("yes")
    assert (rig.settings, rig.of_kind(Listen)) != (before, [Listen(True)])


@pytest.mark.parametrize("line", ["stop listening", "push to talk"])
def test_whoever_types_it_has_a_keyboard(line):
    rig = at_prompt()
    rig.type(line)
    assert rig.of_kind(Listen)[-1] == Listen(False)


def test_a_card_that_was_held_up_by_a_suspension_is_only_asked_about():
    rig = at_prompt()
    rig.say("five", stale=True)
    assert (rig.plays, open_question(rig)) == ([], "doubt 5")


def test_nor_does_a_yes_from_before_a_suspension_confirm():
    rig = at_prompt("KH 9C 8S", 95)
    rig.say("king")
    rig.listen()
    rig.say("yes", stale=True)
    assert rig.plays == []


def test_speech_that_is_reported_late_belongs_to_the_turn_in_which_it_began():
    rig = Rig.playing("5H 6C 9D", 40)
    rig.dialogue.stage.now = 3
    rig.type("five")
    rig.dialogue.stage.now = 4
    assert turns.TURN_CHANGED in rig.say("six", seconds_ago=2)
    rig.say("six", seconds_ago=0.5)
    assert rig.plays == ["5H", "6C"]


def test_speech_from_just_before_the_first_turn_counts_for_it():
    rig = Rig.playing("5H 6C 9D", 40)
    rig.say("six", seconds_ago=2)
    assert rig.plays == ["6C"]


def test_a_yes_to_did_you_say_needs_less_than_one_that_goes_over_99():
    rig = at_prompt("KH 9C 8S", 95)
    rig.say("king")
    rig.listen()
    assert rig.say({"yes": 0.52}).startswith(general.WAS_THAT_A_YES)
    rig = at_prompt()
    rig.say(MUMBLED_NINE)
    rig.listen()
    rig.say({"yes": 0.52})
    assert rig.plays == ["9D"]


def test_push_to_talk_listens_for_one_command():
    rig = at_prompt(listening=Listening.PUSH_TO_TALK)
    assert rig.of_kind(Listen) == [Listen(False)]
    for words, reply in [("banana", listening.NOT_CAUGHT), ("total", 40)]:
        rig.dialogue.microphone.attend()
        rig.settle()
        assert (rig.of_kind(Listen)[-1], rig.saying.sound) == (Listen(True), "listening")
        rig.listen()
        assert mentions(rig.say(words), reply)
        assert rig.of_kind(Listen)[-1] == Listen(False)
        rig.listen()


@pytest.mark.parametrize("breaths", [["hey dealer play five"], ["hey dealer", "play five"]])
def test_the_wake_word_is_needed_in_wake_word_mode(breaths):
    rig = at_prompt(listening=Listening.WAKE_WORD)
    rig.say("play six")
    for words in breaths:
        rig.listen()
        rig.say(words)
    assert rig.plays == ["5H"]


def test_the_microphone_is_checked_once_the_game_is_quiet():
    rig = at_prompt()
    rig.say("check microphone")
    assert not rig.of_kind(CheckMicrophone)
    rig.listen()
    assert rig.of_kind(CheckMicrophone)


def test_play_eight_heard_as_play_it_confirms_no_other_card():
    rig = at_prompt("KH 8C 9S", 90)
    rig.say("king")
    rig.listen()
    rig.say("play it")
    assert (rig.plays, open_question(rig)) == ([], "doubt 8")


@pytest.mark.parametrize("opening", ["don't play", "do not play", "not", "don't", "what does the"])
def test_a_card_that_may_end_a_refusal_or_a_question_is_asked_about(opening):
    rig = at_prompt()
    rig.say(opening)
    rig.listen()
    rig.say("the five")
    assert (rig.plays, open_question(rig)) == ([], "doubt 5")


@pytest.mark.parametrize("before", ["play", "play the", "what's the total", "don't play the six"])
def test_a_card_after_a_bare_play_or_a_whole_sentence_needs_no_question(before):
    rig = at_prompt()
    rig.say(before)
    rig.listen()
    rig.say("five")
    assert rig.plays == ["5H"]


def test_a_correction_in_three_breaths_plays_only_the_second_card():
    rig = Rig.playing("5H 6C 9D", 40)
    for words in ("five", "no", "six"):
        rig.say(words)
    assert rig.plays == ["6C"]


def test_a_doubtful_no_takes_nothing_back():
    rig = Rig.playing("5H 6C 9D", 40)
    rig.say("five")
    rig.say({"no": 0.1})
    assert rig.plays == ["5H"]


def test_a_doubted_oops_counts_when_it_is_said_again():
    rig = Rig.playing("5H 6C 9D", 40)
    rig.type("five")
    rig.say({"oops": 0.3})
    assert (rig.plays, open_question(rig)) == (["5H"], "doubt oops")
    rig.say("oops")
    assert rig.plays == []


def test_the_microphone_check_asks_for_no_words_that_are_cards():
    assert "testing, testing" in at_prompt().say("check microphone")
