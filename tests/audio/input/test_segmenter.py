"""Synthesized voices through the real segmenter, recogniser and judge, as fast as they will go."""

import math

import numpy as np
import pytest

from tests.audio.input.conftest import VOICE
from tests.support.sound_card import synthesize
from voice99.audio.input.echo import Canceller
from voice99.audio.input.segmenter import Segmenter
from voice99.audio.recognisers import Recogniser, Recognition
from voice99.audio.recordings import framed, utterances, with_chatter
from voice99.audio.reports import Heard, SpeechStarted
from voice99.audio.samples import FRAME, RATE, at_level, silence
from voice99.cli.hear import as_typed, verdicts
from voice99.game.cards import RANK_NAMES
from voice99.language.commands import play_in
from voice99.language.hearing import AFTER_COMMAND, AFTER_WHOLE, Situation, Trust, judge, patience

CHATTER = "I would like a large coffee with some milk and a little brown sugar if you have any"


def said(*parts, voice=VOICE, level=-22):
    """Each part is some words, or the seconds of a pause."""

    def sound(part):
        if not isinstance(part, str):
            return silence(part)
        words = synthesize(part, voice)
        loud = np.flatnonzero(np.abs(words) > 0.01)
        return at_level(words[loud[0] : loud[-1]], level)

    return np.concatenate([sound(part) for part in parts])


def noise(seconds, level):
    samples = np.random.default_rng(0).standard_normal(round(seconds * RATE))
    return (samples * 10 ** (level / 20)).astype(np.float32)


@pytest.fixture
def acts(moonshine):
    def hear(samples):
        heard = verdicts(utterances(framed(samples), moonshine, patience))
        return [as_typed(verdict) for verdict in heard if verdict.trust is Trust.ACT]

    return hear


def stream(recogniser, samples, played=None):
    """Each report, with the second at which it came."""
    reports, now = [], 0.0
    canceller = None if played is None else Canceller()
    segmenter = Segmenter(
        recogniser, patience, lambda report: reports.append((now, report)), canceller
    )
    for at, frame in enumerate(framed(samples)[:-1]):
        now = (at + 1) * FRAME / RATE
        segmenter.hear(frame, None if played is None else played[at * FRAME : (at + 1) * FRAME])
    return reports


def command(report):
    return as_typed(judge(report.guesses, Situation()))


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("five", "play 5"),
        ("play the queen", "play queen"),
        ("ten down", "play 10 minus"),
        ("five, no, six", "play 6"),
        ("what's the total", "total"),
        ("ninety seven", "97"),
        ("minus twelve", "-12"),
        ("is it fifty five", "55"),
        ("play ace", "play ace"),
        ("oops", "oops"),
        ("undo that", "oops"),
        ("yes please", "yes"),
        ("I'm going to play the seven", "play 7"),
        ("okay, I would like to use the seven", "play 7"),
        ("I have no idea what to do", "help"),
        ("hey dealer, play seven", "play 7"),
    ],
)
def test_commands(acts, words, expected):
    assert acts(said(words)) == [expected]


@pytest.mark.parametrize(
    "words",
    [
        *(
            "fine",
            "heaven",
            "thing",
            "late",
            "don't play the five",
            "I won't play the seven",
        ),
        *("I had a five earlier", "I'll play the king next time", "Ada, five makes thirty"),
    ],
)
@pytest.mark.parametrize("voice", [VOICE, "flite:awb"])
def test_other_words_play_nothing(acts, words, voice):
    assert acts(said(words, voice=voice)) == []


@pytest.mark.parametrize("voice", [VOICE, "flite:kal16"])
def test_rhymes_and_sentences_like_a_play_play_no_card(moonshine, voice):
    def plays(words):
        heard = verdicts(utterances(framed(said(words, voice=voice)), moonshine, patience))
        return any(each.trust is Trust.ACT and play_in(each.command) for each in heard)

    rhymes = "pen,when,clean,green,fix,door,shoe,mine,drive,face,black,sing,late,heaven,see,one"
    sentences = "play fair,play nice,play the song,let's play chess,I lost the queen"
    assert [words for words in f"{rhymes},{sentences}".split(",") if plays(words)] == []


@pytest.mark.parametrize(("rank", "name"), RANK_NAMES.items())
def test_each_card_in_the_hand_is_played_by_its_name_alone(moonshine, rank, name):
    heard = utterances(framed(said(name)), moonshine, patience)
    (verdict,) = verdicts(heard, Situation(frozenset(rank)))
    assert (verdict.trust, play_in(verdict.command).card.rank) == (Trust.ACT, rank)


def test_a_pause_does_not_split_what_is_unfinished(acts):
    assert acts(said("play", 0.9, "five")) == ["play 5"]
    assert acts(said("don't", 0.7, "play the five")) == []
    assert acts(said("what if I play the", 0.8, "king")) == ["what if i play king"]


@pytest.mark.parametrize("level", [-45, -6])
def test_a_quiet_voice_and_a_clipping_one(acts, level):
    assert acts(np.clip(said("play seven", level=level), -1, 1)) == ["play 7"]


def test_a_slow_total_is_one_utterance(acts):
    assert acts(said("ninety", 0.7, "seven")) == ["97"]


def test_only_short_words_close_by_and_alone_are_near(moonshine):
    def near(*parts):
        sound = np.concatenate(parts)
        sound += noise(len(sound) / RATE, -60)
        return [
            heard.near for heard in utterances(framed(sound), moonshine, patience) if heard.guesses
        ]

    word, faint = said(2.0, "wibble", 1.0), said(2.0, "wibble", 1.0, level=-40)
    assert near(word) == [True]
    assert near(said(2.0, CHATTER), word)[-1] is False
    assert near(said(2.0, "play five"), faint, word)[1:] == [False, True]


def test_an_interruption_drops_the_words_before_it(moonshine):
    reports = []
    segmenter = Segmenter(moonshine, patience, reports.append)
    for frame in framed(said(0.5, "five", 0.16)):
        segmenter.hear(frame)
    segmenter.interrupt()
    for frame in framed(silence(1)):
        segmenter.hear(frame)
    assert reports == [SpeechStarted(), Heard(())]


@pytest.mark.parametrize(
    ("text", "expected", "pause"),
    [
        ("play five", "play 5", AFTER_WHOLE),
        ("what's the total", "total", AFTER_WHOLE),
        ("five", "play 5", AFTER_COMMAND),
    ],
)
def test_a_whole_command_ends_after_a_short_silence(moonshine, text, expected, pause):
    words = said(text)
    room = noise(len(words) / RATE + 3, -60)
    room[RATE : RATE + len(words)] += words
    (started, first), (ended, second) = stream(moonshine, room)
    assert (first, command(second)) == (SpeechStarted(), expected)
    assert 1 < started < 1.3
    assert ended < 1 + len(words) / RATE + pause + 0.05


def test_a_minute_of_silence_and_noise_draws_nothing(moonshine):
    hum = (0.05 * np.sin(np.arange(10 * RATE) * 2 * np.pi * 120 / RATE)).astype(np.float32)
    knock = noise(1, -10) * np.exp(-np.arange(RATE) / 400, dtype=np.float32)
    sounds = [silence(10), noise(10, -50), noise(10, -20), hum, np.tile(knock, 10), silence(10)]
    heard = utterances(framed(np.concatenate(sounds)), moonshine, patience)
    assert {verdict.trust for verdict in verdicts(heard)} <= {Trust.IGNORE}
    assert not any(each.near for each in heard)


def test_a_command_over_chatter_that_never_stops_is_stamped_when_it_began(moonshine):
    voice = said(4.0, "seven", 3.0, level=-14)
    room = with_chatter(voice, said(CHATTER, voice="flite:slt"), below=2, seed=0)
    reports = stream(moonshine, room)
    ((ended, heard),) = [(at, r) for at, r in reports if isinstance(r, Heard) and command(r)]
    assert command(heard) == "play 7"
    assert ended < 5.3
    began, start = reports[reports.index((ended, heard)) - 1]
    assert (start, 4 < began < 4.4) == (SpeechStarted(), True)


def test_going_deaf_drops_the_words_that_it_cuts(moonshine):
    reports = []
    segmenter = Segmenter(moonshine, patience, reports.append)
    for at, frame in enumerate(framed(said(0.2, "seven is what I had", 1.0))):
        segmenter.hear(frame, deaf=at > 30)
    assert reports == [SpeechStarted(), Heard(())]


def test_words_whose_beginning_was_missed_are_only_asked_about(moonshine):
    reports = []
    segmenter = Segmenter(moonshine, patience, reports.append)
    lost = len(said(0.2, "don't")) // FRAME + 1
    for at, frame in enumerate(framed(said(0.2, "don't", "play the five", 1.0))):
        segmenter.hear(frame, deaf=5 < at <= lost)
    assert judge(reports[-1].guesses, Situation()).trust is Trust.ASK


def echo_of(played, below):
    return np.concatenate([silence(0.1), played])[: len(played)] * np.float32(10 ** (-below / 20))


@pytest.mark.parametrize("below", [6, 20])
def test_the_games_own_voice_is_not_heard(moonshine, below):
    played = said(0.2, "Five.", 0.6, "Ada, five makes thirty.", 0.6, "Did you say nine?", 2.0)
    assert stream(moonshine, echo_of(played, below), played) == []


@pytest.mark.parametrize("change", ["louder", "later"])
def test_nor_when_the_room_changes(moonshine, change):
    before = said(0.2, CHATTER, 0.6)
    played = np.concatenate([before, said("Five.", 0.8, "Seven.", 0.8, "Play the king.", 2.0)])
    room = echo_of(played, 26)
    changed = echo_of(played, 6) if change == "louder" else np.roll(echo_of(played, 12), 2000)
    room[len(before) :] = changed[len(before) :]
    heard = [report for _, report in stream(moonshine, room, played) if isinstance(report, Heard)]
    assert not any(map(command, heard))


def test_the_player_can_talk_over_the_game(moonshine):
    played = said(0.2, "Ben, queen makes twenty two. Your turn, with five, ace, ten.", 2.0)
    room, words = echo_of(played, 20), said("play seven", voice="flite:awb")
    room[2 * RATE : 2 * RATE + len(words)] += words
    (_, started), (_, heard) = stream(moonshine, room, played)
    assert (started, command(heard)) == (SpeechStarted(over_game=True), "play 7")


def test_a_request_is_read_alone_but_not_in_a_run_of_talk(acts):
    request = "you are talking much too fast"
    assert acts(said(request)) == ["slower"]
    assert acts(said(CHATTER, 1.0, request)) == []
    assert acts(said(CHATTER, 3.0, request)) == ["slower"]


def test_cards_and_listed_commands_need_no_decoder(moonshine, monkeypatch, acts):
    monkeypatch.setattr(moonshine, "write", lambda samples: pytest.fail("it would be loaded"))
    for words in ("five", "play the king", "I'll play the seven", "forty", "what is the total"):
        assert len(acts(said(words))) == 1


class Scripted(Recogniser):
    def __init__(self, heard, written):
        self.heard, self.written = (
            [(t, math.log(p)) for t, p in g.items()] for g in (heard, written)
        )
        self.on_writing = lambda: None

    def recognise(self, samples):
        return Recognition(self.heard)

    def write(self, samples):
        self.on_writing()
        return self.written


@pytest.mark.parametrize(
    ("heard", "written", "acted"),
    [
        ({"[unk]": 0.52, "play four": 0.47}, {"play four": 0.7}, ["play 4"]),
        ({"[unk]": 0.52, "play four": 0.47}, {"play fair": 0.7}, []),
        ({"[unk]": 0.52, "play four": 0.47}, {"play fjord": 0.05}, []),
        ({"[unk]": 0.52, "play four": 0.47}, {}, []),
        *(({"[unk]": 0.99}, {word: 0.9}, []) for word in ("four", "4", "eleven", "yeah", "deuce")),
        ({"[unk]": 0.7, "four": 0.3}, {"four": 0.9}, []),
        ({"[unk]": 0.99}, {"direction": 0.9}, ["direction"]),
    ],
)
def test_free_writing_can_confirm_a_sentence_but_never_plays_a_word_alone(heard, written, acted):
    reports = utterances(framed(said("play the seven now")), Scripted(heard, written), patience)
    found = verdicts(reports, Situation(frozenset("42A")))
    assert [as_typed(each) for each in found if each.trust is Trust.ACT] == acted


@pytest.mark.parametrize("deaf_after", [0.2, 9])
def test_words_are_written_early_in_the_pause_or_when_the_game_goes_deaf(deaf_after):
    recogniser, reports, times = Scripted({"[unk]": 0.99}, {"pass the salt": 0.9}), [], []
    segmenter, words = Segmenter(recogniser, patience, reports.append), said(0.2, "pass the salt")
    recogniser.on_writing = lambda: times.append(
        (segmenter.history.now * FRAME - len(words)) / RATE
    )
    for at, frame in enumerate(framed(np.concatenate([words, silence(1)]))):
        segmenter.hear(frame, deaf=at * FRAME > len(words) + deaf_after * RATE)
    assert reports[-1].guesses[0][0] == "pass the salt"
    assert [time < 0.4 for time in times] == [True]


def test_a_stressed_first_word_is_not_taken_by_itself(acts):
    first, last = said(0.5, "eight", level=-14), said("I think", 1.0, level=-17)
    between = said("people are coming to dinner on sunday", level=-26)
    assert acts(np.concatenate([first, between, last])) == []
