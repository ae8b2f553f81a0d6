"""Requests in the player's own words, and remarks that must cost nothing."""

import pytest

from tests.dialogue.outcomes import mentions, open_question
from tests.dialogue.rig import Rig
from voice99.dialogue.stage import Equipment
from voice99.game import PRESETS
from voice99.game.presets import with_limit
from voice99.language.commands import Ask
from voice99.language.phrasing import general
from voice99.table.solo import Sums

BY_BOTH = pytest.mark.parametrize("tell", [Rig.type, Rig.say], ids=["typed", "spoken"])
REMARKS = """would you play the king?|would you pick the king|will you use the five
|hold on, the king
|wait the king|hang on, the five|five, wait, the king|oh no, the king|k thanks|k then|ok k|k k
|ah well|ace is eleven|the king is 38|ace counts as one|the king gives 38|I need to make 33
|I want to get to 33|I have to play the king|well, the king|so, five|and the king|here's a king
|my new card|cancel that play|can you do five plus two|stick the king down
|the king, hmm|aces high|pick one|let's do one|last one"""


def at_28(**options):
    return Rig.playing("5H KS AD", 28, **options)


@BY_BOTH
@pytest.mark.parametrize("remark", [each.strip() for each in REMARKS.split("|")])
def test_a_remark_or_a_question_plays_nothing(tell, remark):
    rig = at_28()
    tell(rig, remark)
    assert rig.plays == []


@pytest.mark.parametrize(
    "order",
    [
        *("would you please play the five", "would you play the five, please", "wait, play five"),
        *("can you play the five, please?", "well, play the five", "okay, five", "make it 33"),
        *("play five\ufffc", "\u200efive", "Play #5", "Play 5:00", "Play 5:33", "5 thirtythree"),
    ],
)
def test_an_order_plays_however_it_is_put_or_dictated(order):
    rig = at_28()
    rig.type(order)
    assert rig.plays == ["5H"]


@pytest.mark.parametrize(
    ("lines", "played"),
    [
        (["For."], ["4C"]),
        (["Too."], ["2H"]),
        *(([faint], []) for faint in ("for", "4:00", "can you play the four?")),
        (["for", "yes"], ["4C"]),
    ],
)
def test_a_lone_dictated_number(lines, played):
    rig = Rig.playing("2H 4C AD", 10)
    rig.type(*lines)
    assert rig.plays == played


@BY_BOTH
@pytest.mark.parametrize(
    ("hand", "total", "lines", "played"),
    [
        ("5H AS KD", 6, ["make it 11"], ["5H"]),
        ("5H AS KD", 20, ["make it 11"], []),
        ("5H AS TD", 11, ["make it 1"], ["TD -10"]),
        ("5H AS KD", 20, ["ace", "make it 11"], ["AS 11"]),
        ("5H AS KD", 10, ["ace", "make it 11"], []),  # its value, or the total?
        ("5H AS KD", 20, ["ace", "one one"], []),
        ("5H AS KD", 28, ["ace", "is it eleven"], []),
        ("5H AS KD", 28, ["ace", "would that make 39"], []),
    ],
)
def test_make_it_names_a_total(tell, hand, total, lines, played):
    rig = Rig.playing(hand, total)
    for line in lines:
        tell(rig, line)
    assert rig.plays == played


@BY_BOTH
@pytest.mark.parametrize(
    ("total", "lines"),
    [
        *((40, [said]) for said in ("four five", "4 5", "40 5", "fortyfive", "it's four five")),
        (40, ["four", "five"]),
        (42, ["four seven"]),
        (39, ["four four"]),
        (35, ["four oh"]),
        (1, ["two, three", "four, five, six"]),
    ],
)
def test_a_total_may_come_digit_by_digit(tell, total, lines):
    rig = Rig.playing("4H 5C AD", total, "nuggets")
    for line in ("five", *lines):
        tell(rig, line)
    assert (rig.plays, rig.table.sums) == (["5C"], Sums(asked=1, right=1))


def test_wrong_digits_are_a_miss():
    rig = Rig.playing("4H 5C AD", 40, "nuggets")
    rig.type("five", "five six", "45")
    assert rig.table.sums == Sums(asked=1, right=0)


def test_a_total_may_reach_the_highest_limit():
    rig = Rig.playing("4H 5C AD", 195, with_limit(PRESETS["nuggets"], 200, reaching_loses=False))
    rig.type("five makes 200")
    assert rig.plays == ["5C"]


@BY_BOTH
@pytest.mark.parametrize(
    ("words", "question", "key_words"),
    [
        ("you're talking too fast", None, ["slower", 165]),
        ("how many cards are still to be drawn", None, ["draw pile"]),
        ("what does pass 33 mean", None, ["jump past"]),
        ("what did she just put down", None, ["played"]),
        ("I want to stop", "confirm", ["stop", "now"]),
        ("that's enough for tonight", "confirm", ["stop", "tonight", "saved"]),
        ("I've never played this before", "confirm", ["tutorial", "leave"]),
        ("stop", None, [general.quiet_already(can_pause=True)]),
    ],
)
def test_the_reply_shows_what_the_words_were_taken_for(tell, words, question, key_words):
    rig = at_28()
    assert mentions(tell(rig, words), *key_words)
    assert open_question(rig) == question


@pytest.mark.parametrize(
    "words",
    ["Call me a taxi", "name this song", "call me an uber", "my name is on the list", "we're out"],
)
def test_a_sentence_is_no_name(words):
    rig = Rig.at_menu(name="Ann")
    assert general.NOT_UNDERSTOOD in rig.type(words)
    assert rig.settings.name == "Ann"
    assert "Hello, Sam" in rig.type("Call me Sam\ufffc")


def test_a_sentence_is_no_players_name():
    rig = Rig.at_menu()
    rig.type("two players", "that was lovely", "Ann and Bob\ufffc", "start")
    assert [seat.name for seat in rig.table.seats] == ["Ann", "Bob"]


@BY_BOTH
def test_having_to_go_deals_no_game(tell):
    rig = Rig.at_menu()
    assert mentions(tell(rig, "I need to go"), "stop")
    assert (rig.table, open_question(rig)) == (None, "confirm")
    tell(rig, "no")
    tell(rig, "I want to play now")
    assert rig.table is not None


@pytest.mark.parametrize("words", ["don't slow down", "not louder", "it's not too fast"])
def test_a_change_that_is_turned_down_is_not_made(words):
    rig = at_28()
    rig.type(words)
    assert rig.settings == at_28().settings


@BY_BOTH
@pytest.mark.parametrize("start", [Rig.at_menu, at_28])
def test_good_night_takes_one_yes(tell, start):
    rig = start()
    tell(rig, "that's enough for tonight")
    tell(rig, "no")
    tell(rig, "that's enough for tonight")
    assert rig.exit_status is None
    tell(rig, "yes")
    assert rig.exit_status == 0


def test_a_play_is_taken_back_only_after_a_yes():
    rig = at_28()
    rig.type("five")
    rig.type("I didn't mean to play that card")
    assert (rig.plays, open_question(rig)) == (["5H"], "doubt oops")
    rig.type("yes")
    assert rig.plays == []


def test_what_means_nothing_here_is_not_asked_about():
    assert "?" not in Rig.at_menu().type("I didn't mean to play that card")


def test_giving_up_on_a_sum_needs_a_yes():
    rig = Rig.playing("4H 5C AD", 40, "nuggets")
    assert "45" not in rig.type("five", "I give up, just give me the answer")
    assert open_question(rig) == "doubt tell me"
    assert "45" not in rig.type("no", "tell me again")
    assert rig.plays == []


def test_a_yes_to_a_guess_is_no_yes_to_the_card_under_it():
    rig = Rig.playing("KH 9C 8S", 95)
    rig.say("king")
    rig.say("I want you to be completely silent from now on")
    assert open_question(rig) == "doubt mute"
    rig.fire("lapse")
    assert mentions(rig.lines[-1], "king")
    assert open_question(rig) == "confirm K"
    rig.say("I want you to be completely silent from now on")
    rig.say("yes")
    assert rig.plays == []


@BY_BOTH
def test_only_a_plain_command_or_a_yes_leaves_the_tutorial(tell):
    rig = Rig.at_menu(first_start=True)
    tell(rig, "I've never played this before")
    tutorial = rig.dialogue.stage.scene
    assert "Tutorial" in rig.dialogue.board().title
    tell(rig, "I'd like to learn")
    tell(rig, "I would like to begin the game now")
    assert open_question(rig) == "doubt start"
    assert rig.dialogue.stage.scene is tutorial
    tell(rig, "yes")
    assert rig.table is not None


def test_in_the_kids_game_easier_means_the_sums():
    rig = Rig.learning(3)
    rig.type("this game is much too difficult for me")
    assert (rig.progress["You"].level, open_question(rig)) == (3, "doubt easier")
    rig.type("yes")
    assert rig.progress["You"].level == 2


def test_how_to_play_is_the_gist_and_help_names_the_voice():
    rig = at_28()
    gist = rig.type("how do I play")
    assert len(gist.split()) < 40 < len(rig.type("rules").split())
    assert '"tutorial"' in gist
    assert all(word in rig.type("help") for word in ("speed", "volume", "voice"))


def test_a_run_of_talk_and_the_games_own_voice_are_not_read():
    rig, words = at_28(), "you're talking too fast"
    assert rig.say(words, apart=False) == ""
    with_a_screen_reader = at_28(equipment=Equipment(has_own_voice=lambda: False))
    with_a_screen_reader.type("direction")
    assert with_a_screen_reader.say(with_a_screen_reader.lines[-1]) == ""


def test_a_browser_takes_own_words_but_not_for_a_device():
    rig = at_28(equipment=Equipment(in_browser=True))
    assert "installed game" in rig.type("could you use a different voice")
    assert "next voice" not in rig.type("help")
    assert rig.dialogue.foresee("which card do you think I should go with") is Ask.HINT
