"""Choosing a voice by what it is like, the first start's check, and the download."""

import pytest

from tests.dialogue.rig import Rig
from voice99.dialogue.effects import ChangeSettings, FetchVoice
from voice99.dialogue.questions.voices import check_comfort, follow_download
from voice99.dialogue.stage import Equipment
from voice99.errors import UserError
from voice99.language.phrasing import general, rooms

VOICES = {
    "George": "['en-GB'] Male george",
    "Zira": "['en-US'] Female zira",
    "David": "['en-US'] Male david",
    "Hazel": "['en-GB'] Female hazel",
    "Piper thorsten": "",
}
NATURAL = {"Piper ljspeech": "en_US-ljspeech-medium.onnx"}
OFFER = general.FETCH_OFFER.format(megabytes=98)
NEXT_OFFER = "The tutorial is offered."


def having(voices=VOICES, **changes):
    return Equipment(**{"voices": lambda: voices, "natural_voice_megabytes": lambda: 98} | changes)


def first_start(equipment=None):
    rig = Rig.at_menu(speaks=True, equipment=equipment or having())
    check_comfort(rig.stage, lambda: rig.stage.say.answer(NEXT_OFFER))
    return rig


def download_reaches(rig, percent, problem=""):
    follow_download(rig.stage, percent, problem)
    rig.settle()


@pytest.mark.parametrize(
    ("wish", "voices"),
    [
        ("a woman's voice", ["Hazel", "Piper ljspeech", "Zira", "Hazel"]),
        ("a man's voice", ["David", "George"]),
        ("a British voice", ["Hazel", "George"]),
        ("an American voice", ["David", "Piper ljspeech", "Zira"]),
        ("a British woman's voice", ["Hazel", "Hazel"]),
        ("a nicer voice", ["Piper ljspeech", "Piper ljspeech"]),
    ],
)
def test_a_wish_goes_round_the_voices_that_fit_and_begins_with_the_likest(wish, voices):
    rig = Rig.at_menu(equipment=having(VOICES | NATURAL))
    for voice in voices:
        assert rig.type(wish).startswith(f"Voice: {voice}.")
        assert rig.of_kind(ChangeSettings)[-1].changes == {"voice": voice}


def test_with_no_other_voice_that_fits_the_player_hears_how_to_get_one():
    rig = Rig.at_menu(equipment=having({"David": VOICES["David"]}))
    assert rig.type("a woman's voice") == general.NO_SUCH_VOICE
    assert rig.settings.voice == ""
    assert rig.type("a man's voice").endswith(general.ONLY_SUCH_VOICE)


@pytest.mark.parametrize(
    ("equipment", "reply"),
    [
        (having(has_own_voice=lambda: False), general.NOT_MY_VOICE),
        (having(in_browser=True), rooms.NOT_IN_A_BROWSER),
    ],
)
def test_only_the_games_own_voice_can_be_chosen(equipment, reply):
    rig = Rig.at_menu(equipment=equipment)
    assert [rig.type("a woman's voice"), rig.type("a nicer voice")] == [reply, reply]


def test_the_check_stays_open_through_changes_until_a_yes():
    rig = first_start()
    assert rig.listen()[-1] == general.COMFORTABLE
    assert rig.type("slower") == f"Rate 165. {general.YES_GOES_ON}"
    assert rig.type("a woman's voice") == f"Voice: Hazel. {general.YES_GOES_ON}"
    assert general.COMFORT_HELP in rig.type("help")
    rig.listen()
    assert rig.say("yes") == NEXT_OFFER
    assert not rig.stage.questions


@pytest.mark.parametrize("line", ["It's fine.", "good", "much better", "it is"])
def test_praise_ends_the_check_but_starts_no_download(line):
    rig = first_start()
    rig.listen()
    rig.type("thanks", "it's not fine", "a nicer voice", line)
    assert not rig.of_kind(FetchVoice)
    rig.type("no")
    assert rig.type(line) == NEXT_OFFER


@pytest.mark.parametrize("hears_the_question", [True, False])
@pytest.mark.parametrize("line", ["start", "tutorial", "set up"])
def test_any_other_command_acts_at_once_and_ends_the_check(line, hears_the_question):
    rig = first_start()
    if hears_the_question:
        rig.listen()
    reply = rig.type(line)
    assert reply == Rig.at_menu(speaks=True).type(line)
    assert not {general.COMFORTABLE, general.YES_GOES_ON, NEXT_OFFER} & set(rig.listen())


def test_nothing_is_asked_if_a_screen_reader_turns_out_to_speak():
    readers = []
    rig = first_start(having(has_own_voice=lambda: not readers))
    readers.append("NVDA")
    assert rig.listen()[1:] == [NEXT_OFFER]


@pytest.mark.parametrize("line", ["no", "a nicer voice"])
def test_a_yes_to_the_download_ends_the_check_and_answers_nothing_else(line):
    rig = first_start()
    rig.listen()
    assert rig.type(line).endswith(OFFER)
    assert not rig.of_kind(FetchVoice)
    assert rig.type("yes") == f"{general.FETCHING} {NEXT_OFFER}"
    assert (len(rig.of_kind(FetchVoice)), rig.stage.questions) == (1, [])


def test_a_player_who_wants_no_download_can_still_adjust_the_speech_and_go_on():
    rig = first_start()
    rig.listen()
    assert rig.type("no") == f"{general.WAYS_TO_ADJUST} {OFFER}"
    assert rig.type("no") == f"{general.ALL_RIGHT} {general.YES_GOES_ON}"
    assert rig.type("slower", "yes") == NEXT_OFFER
    assert not rig.of_kind(FetchVoice)


def test_an_offer_that_was_passed_over_takes_no_later_yes():
    rig = Rig.at_menu(equipment=having())
    rig.type("a nicer voice", "classic", "yes")
    assert not rig.of_kind(FetchVoice)


def test_the_player_hears_why_the_natural_voice_cannot_be_had():
    def refuse():
        raise UserError("Get a library.")

    rig = Rig.at_menu(equipment=having(natural_voice_megabytes=refuse))
    assert rig.type("a nicer voice") == f"Get a library. {general.TRY_OTHER_VOICES}"


def test_progress_waits_out_the_turn_and_the_new_voice_waits_out_a_question():
    voices = dict(VOICES)
    rig = Rig.playing("5H 7C AD", equipment=having(voices))
    assert rig.type("a nicer voice", "yes") == general.FETCHING
    assert rig.type("a nicer voice") == general.FETCHING
    download_reaches(rig, 25)
    download_reaches(rig, 50)
    assert rig.lines[-1] == general.FETCHING
    rig.type("five")
    assert [line for line in rig.lines if "percent" in line] == ["Voice download, 50 percent."]
    question = rig.type("ace")
    voices |= NATURAL
    download_reaches(rig, 100)
    assert (rig.lines[-1], rig.settings.voice) == (question, "")
    assert general.FETCHED in rig.type("one")
    assert (rig.settings.voice, len(rig.of_kind(FetchVoice))) == ("Piper ljspeech", 1)


def test_a_failed_download_changes_nothing_and_can_be_tried_again():
    rig = Rig.at_menu(equipment=having(), voice="Zira")
    rig.type("a nicer voice", "yes")
    download_reaches(rig, 0, "The disk is full.")
    assert "The disk is full." in rig.lines[-1]
    assert (rig.settings.voice, rig.type("a nicer voice")) == ("Zira", OFFER)


def test_quitting_says_that_the_download_stops():
    rig = Rig.at_menu(equipment=having())
    assert rig.type("a nicer voice", "yes", "quit") == f"{general.FETCH_STOPPED} {general.GOODBYE}"
