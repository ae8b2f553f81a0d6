"""pyttsx3's own drivers: espeak for real, and the other two over stand-ins for their systems."""

import importlib
import io
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock

import numpy as np
import pytest
import pyttsx3
import soundfile

from tests.audio.output.listening import strongest_pitch
from tests.dialogue.rig import Rig
from voice99.audio.child_process import ChildProcess
from voice99.audio.output import text
from voice99.audio.output.clips import decode
from voice99.audio.output.messages import VOICE, EngineReady, RenderText
from voice99.audio.output.voice_child import SapiEngine, SystemEngine
from voice99.dialogue.stage import Equipment

TALK = (
    "Five makes five. You draw a king. Ada, seven makes twelve. Ben, queen makes twenty two. "
    "Your turn. Ace can make thirty three. King makes a hundred and five, and costs you two tokens."
)


@pytest.mark.skipif(sys.platform != "linux", reason="espeak is the voice on Linux alone")
def test_espeak_talks_at_each_rate_that_is_asked_pauses_included():
    child = ChildProcess(VOICE, "")
    try:
        assert isinstance(child.receive(30), EngineReady)
        for rate in (80, 450, 120, 300, 190, 400):
            seconds = 0
            for piece in text.pieces(TALK):
                child.send(RenderText(piece, "", rate))
                speech = decode(child.receive(30), 8000)
                seconds += len(speech) / 8000 + text.pause_after(piece, rate)
            assert len(TALK.split()) / seconds * 60 == pytest.approx(rate, rel=0.12)
            assert seconds < text.seconds_to_say(TALK, rate) < seconds * 1.5
    finally:
        child.close()


def chosen_by(voices, *wishes):
    """The voice that is set after each wish, if the engine lists these."""
    rig = Rig.at_menu(equipment=Equipment(voices=lambda: voices))
    return [rig.type(wish) and rig.settings.voice for wish in wishes]


def pitch_of(clip):
    """The middle pitch of the loud stretches of speech, in hertz."""
    frames = np.lib.stride_tricks.sliding_window_view(decode(clip, 8000), 320)[::160]
    loud = frames[frames.std(axis=1) > frames.std()]
    periods = [
        np.correlate(each, each, "full")[320 + 24 : 320 + 120].argmax() + 25 for each in loud
    ]
    return 8000 / np.median(periods)


@pytest.mark.skipif(sys.platform != "linux", reason="espeak is the voice on Linux alone")
def test_espeak_has_a_womans_voice_and_goes_back_to_a_mans():
    child = ChildProcess(VOICE, "")
    try:
        wishes = ("a woman's voice", "an American voice", "a man's voice")
        names, pitches = chosen_by(child.receive(30).voices, *wishes), []
        for name in names:
            child.send(RenderText(TALK, name, 190))
            pitches.append(pitch_of(child.receive(30)))
    finally:
        child.close()
    assert names == [
        "English (Great Britain) woman",
        "English (America) woman",
        "English (America)",
    ]
    assert min(pitches[:2]) > 165 > 130 > pitches[2]


@pytest.fixture
def driver(monkeypatch):
    """Starts pyttsx3's real driver for another system, with these modules in place of its own."""

    def start(name, modules, kind=SystemEngine):
        for module, stand_in in modules.items():
            monkeypatch.setitem(sys.modules, module, stand_in)
        monkeypatch.delitem(sys.modules, f"pyttsx3.drivers.{name}", raising=False)
        importlib.import_module(f"pyttsx3.drivers.{name}")
        return kind(pyttsx3.Engine(name))

    return start


def sapi(*voices):
    """Speaks into its stream before it returns, and sends no event. The first is the default."""
    tokens = [
        SimpleNamespace(
            Id=name,
            GetDescription=name.title,
            GetAttribute=dict(zip(("Language", "Gender"), facts, strict=False)).get,
        )
        for name, *facts in voices
    ]
    speaker = MagicMock(Voice=tokens[0], GetVoices=lambda: tokens)

    def speak(words):
        file = speaker.AudioOutputStream.Open.call_args.args[0]
        Path(file).write_text(f"{speaker.Voice.Id} {speaker.Rate} {words}")

    speaker.Speak = speak
    com = MagicMock()
    com.client.CreateObject = lambda name: speaker if name == "SAPI.SPVoice" else MagicMock()
    return dict.fromkeys(["comtypes", "comtypes.client", "comtypes.gen", "pythoncom"], com)


def test_windows_saves_every_sentence_in_an_english_voice_up_to_its_top_rate(driver):
    engine = driver("sapi5", sapi(("hedda", "407"), ("david", "409"), ("hazel", "809")))
    assert list(engine.voices) == ["David", "Hazel"]
    assert engine.render("One.", "", 190) == b"david 1 One."
    assert engine.render("Two.", "hazel", 450) == b"hazel 10 Two."
    assert engine.render("Two.", "hazel", 80) == b"hazel -6 Two."


def test_windows_chooses_by_gender_and_accent_and_only_in_english(driver):
    voices = [("david", "409", "Male"), ("hedda", "407", "Female"), ("hazel", "809", "Female")]
    engine = driver("sapi5", sapi(*voices, ("zira", "409", "Female")))
    wishes = ("a woman's voice",) * 3 + ("a British voice", "a man's voice")
    assert chosen_by(engine.voices, *wishes) == ["Zira", "Hazel", "Zira", "Hazel", "David"]


def test_windows_speaks_even_if_its_voices_cannot_be_listed(driver):
    engine = driver("sapi5", sapi(("sam", "409;9")))
    assert engine.render("One.", "", 190) == b"sam 1 One."


def test_on_windows_every_change_of_rate_is_heard_at_the_same_pitch(driver):
    modules = sapi(("david", "409"))
    speaker = modules["comtypes"].client.CreateObject("SAPI.SPVoice")

    def speak(_):
        """Ten of SAPI's steps make it three times as fast."""
        moments = np.arange(0, 3 ** (-speaker.Rate / 10), 1 / 22050)
        file = speaker.AudioOutputStream.Open.call_args.args[0]
        soundfile.write(file, np.sin(moments * 2 * np.pi * 150) / 2, 22050, format="WAV")

    speaker.Speak = speak
    engine = driver("sapi5", modules, SapiEngine)
    for rate in (80, *range(90, 450, 25), 450):
        speech = decode(engine.render("One.", "", rate), 22050)
        assert len(speech) / 22050 == pytest.approx(157 / rate, abs=0.02)
        assert strongest_pitch(speech, 22050) == pytest.approx(150, abs=4)


def cocoa():
    """Saves only while the run loop turns, and loses the file if it is stopped before then."""
    events, stoppers = [], []

    class Base:
        alloc = classmethod(lambda cls: cls())

    class Stopper(Base):
        addRunLoopStopper_toRunLoop_ = staticmethod(lambda stopper, _: stoppers.append(stopper))  # noqa: N815
        removeRunLoopStopperFromRunLoop_ = staticmethod(lambda _: stoppers.pop())  # noqa: N815
        shouldRun = lambda self: not self.shouldStop  # noqa: E731, N815

    def save(words, file):
        def finish():
            Path(file).write_text(f"{voice.setRate_.call_args.args[0]} {words}")
            voice.setDelegate_.call_args.args[0].speechSynthesizer_didFinishSpeaking_(voice, True)

        events.append(finish)

    system = MagicMock(NSObject=Base, PyObjCAppHelperRunLoopStopper=Stopper)
    system.python_method = lambda method: method
    system.super = lambda _, self: SimpleNamespace(init=lambda: self)
    system.NSURL.fileURLWithPath_ = str
    system.NSTimer.scheduledTimerWithTimeInterval_target_selector_userInfo_repeats_ = (
        lambda _, target, *rest: events.insert(0, lambda: target.onPumpFirst_(None))
    )
    system.NSRunLoop.currentRunLoop().runMode_beforeDate_ = lambda *_: events.pop(0)() or True
    system.AppHelper.stopEventLoop = lambda: stoppers and stoppers[-1].stop()
    voice = system.NSSpeechSynthesizer.alloc().initWithVoice_()
    voice.startSpeakingString_toURL_, voice.stopSpeaking = save, events.clear
    names = ["objc", "AppKit", "Foundation", "PyObjCTools", "PyObjCTools.AppHelper"]
    return dict.fromkeys(names, system)


def test_macos_saves_every_sentence_whole(driver):
    engine = driver("nsss", cocoa())
    made = [engine.render(words, "", rate) for words, rate in [("A", 190), ("B", 190), ("C", 300)]]
    assert made == [b"190 A", b"190 B", b"300 C"]


def cocoa_with(locales, genders=None):
    """A Mac that has these voices, each given by its id."""
    modules = cocoa()
    synthesizer = modules["AppKit"].NSSpeechSynthesizer
    synthesizer.availableVoices = lambda: locales
    synthesizer.attributesForVoice_ = lambda each: {
        "VoiceIdentifier": each,
        "VoiceName": each.rpartition(".")[2],
        "VoiceLocaleIdentifier": locales[each],
        **({"VoiceGender": genders[each]} if genders else {}),
    }
    return modules


SAMANTHA = "com.apple.voice.compact.en-US.Samantha"
MAC_VOICES = {
    "com.apple.speech.synthesis.voice.Albert": "en_US",
    "com.apple.voice.compact.de-DE.Anna": "de_DE",
    "com.apple.speech.synthesis.voice.Bahh": "en_US",
    "com.apple.eloquence.en-US.Grandma": "en_US",
    SAMANTHA: "en_US",
}


@pytest.mark.parametrize(
    ("default", "language", "speaks"),
    [
        ("", "en_GB.UTF-8", None),  # macOS 15, where None is the voice that the player chose
        (None, "C.UTF-8", None),
        ("", "de_DE.UTF-8", SAMANTHA),
        ("com.apple.voice.compact.de-DE.Anna", "de_DE.UTF-8", SAMANTHA),
        (SAMANTHA, "en_US.UTF-8", SAMANTHA),
    ],
)
def test_macos_speaks_in_a_joke_voice_only_if_asked(driver, monkeypatch, default, language, speaks):
    monkeypatch.setenv("LANG", language)
    modules = cocoa_with(MAC_VOICES)
    voice, chosen = modules["AppKit"].NSSpeechSynthesizer.alloc().initWithVoice_(), [None]
    voice.voice, voice.setVoice_ = lambda: default, chosen.append
    engine, heard = driver("nsss", modules), []
    for name in ("", "albert", ""):
        engine.render("One.", name, 190)
        heard.append(chosen[-1])
    assert heard == [speaks, next(iter(MAC_VOICES)), speaks]


def test_macos_chooses_by_gender_accent_and_quality_and_never_a_joke_voice(driver):
    voices = {
        "com.apple.speech.synthesis.voice.Albert": ("en_US", "VoiceGenderMale"),
        "com.apple.eloquence.en-GB.Grandma": ("en_GB", "VoiceGenderFemale"),
        "com.apple.voice.premium.de-DE.Anna": ("de_DE", "VoiceGenderFemale"),
        SAMANTHA: ("en_US", "VoiceGenderFemale"),
        "com.apple.voice.compact.en-GB.Daniel": ("en_GB", "VoiceGenderMale"),
        "com.apple.voice.premium.en-US.Zoe": ("en_US", "VoiceGenderFemale"),
    }
    modules = cocoa_with(
        locales={voice: locale for voice, (locale, _) in voices.items()},
        genders={voice: gender for voice, (_, gender) in voices.items()},
    )
    wishes = ("a man's voice", "a man's voice", "a woman's voice", "a nicer voice")
    chosen = chosen_by(driver("nsss", modules).voices, *wishes)
    assert chosen == ["Daniel", "Daniel", "Samantha", "Zoe"]


def test_the_aiff_that_macos_writes_is_read():
    file = io.BytesIO()
    soundfile.write(file, np.full(22050, 0.5), 22050, format="AIFF")
    assert len(decode(file.getvalue(), 48000)) == 48000
