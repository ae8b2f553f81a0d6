"""The child process that turns text into sound files.

Its argument is the path of a Piper model, or is empty for the system's own engine. That engine is
reached through pyttsx3, which only ever saves to a file here: what its `say` plays can't be mixed,
and on Linux can't be stopped.
"""

import contextlib
import os
import sys
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from voice99.audio import libraries
from voice99.audio.child_process import Failure, Parent
from voice99.audio.libraries import UnusableError, on_failure
from voice99.audio.output import messages
from voice99.text.english import best_name

_FASTEST = 449  # words a minute; from 450, espeak changes its method and is slower
# The Mac lists its joke voices and its robotic ones among the rest, with Albert first of all.
_ODD_VOICES = ("com.apple.speech.synthesis.voice.", "com.apple.eloquence.")
_FIXES = {
    "win32": "add an English voice in the Windows speech settings",
    "darwin": "add an English system voice under Spoken Content, in the accessibility settings",
}


class SystemEngine:
    def __init__(self, engine: Any) -> None:
        self._engine = engine
        self._error: Exception | None = None
        self._chosen: tuple[str | None, int] = (None, 0)
        self._saved = threading.Event()
        self._loop: threading.Thread | None = None
        engine.connect("finished-utterance", lambda **_: self._saved.set())
        engine.connect("error", self._fail)
        found = _english_voices(engine)
        self._ids = {name: identity for name, identity, _ in found}
        # macOS 15 gives no name for the voice that the player chose there, and None selects it.
        self._default = engine.getProperty("voice") or None
        in_english = os.environ.get("LANG", "en").startswith(("en", "C"))
        if self._ids and not (self._default in self._ids.values() if self._default else in_english):
            self._default = found[0][1]
        found.sort(key=lambda voice: voice[1] != self._default)
        self.voices = {name: description for name, _, description in found}
        if engine.driver_name == "sapi5":
            engine.startLoop(False)

    def render(self, text: str, voice: str, rate: int) -> bytes:
        """A WAV or AIFF file of `text`, at `rate` words a minute."""
        engine = self._engine
        if self._loop:
            self._loop.join()
        # pyttsx3 runs a command at once unless it is marked busy. On macOS the command must wait
        # for `runAndWait`, or the file is cut short.
        engine.proxy.setBusy(engine.driver_name == "nsss")
        self._choose(voice, rate)
        with _scratch_file() as file:
            engine.save_to_file(text, str(file))
            if engine.driver_name == "sapi5":
                engine.iterate()  # the file is saved already, so skip the loop's 50 ms sleep
            elif engine.driver_name == "nsss":
                engine.runAndWait()
            else:
                self._run_espeak()
            if self._error:
                raise self._error
            return file.read_bytes()

    def _run_espeak(self) -> None:
        """`runAndWait` can lose a new rate, and sleeps for 10 ms after the file is saved."""
        self._saved.clear()
        self._loop = threading.Thread(target=self._engine.proxy.startLoop, args=[True])
        self._loop.start()
        self._saved.wait()

    def _choose(self, voice: str, rate: int) -> None:
        identity = self._ids.get(best_name(voice, self._ids) or "", self._default)
        if identity != self._chosen[0]:
            self._engine.setProperty("voice", identity)
        if (identity, rate) != self._chosen:
            self._engine.setProperty("rate", min(rate, _FASTEST))
        self._chosen = identity, rate

    def _fail(self, exception: Exception, **_: object) -> None:
        self._error = exception
        self._saved.set()


class SapiEngine(SystemEngine):
    """SAPI has only 21 rates, so its speech is stretched from the nearest to the one asked for."""

    _USUAL_RATE = 157  # words a minute at step 0, as pyttsx3 takes it to be
    _STEP = 3**0.1

    def render(self, text: str, voice: str, rate: int) -> bytes:
        from voice99.audio.output import clips

        samples, sample_rate = clips.read(super().render(text, voice, rate))
        step = self._engine.proxy._driver._tts.Rate  # pyttsx3 doesn't expose the step that it chose
        speed = rate / (self._USUAL_RATE * self._STEP**step)
        return clips.as_wav(clips.quicken(samples, sample_rate, speed), sample_rate)


def _english_voices(engine: Any) -> list[tuple[str, str, str]]:
    """Each English voice's name, id and description. The odd ones come last, and have none."""
    try:
        voices = engine.getProperty("voices")
    except Exception:  # on Windows, one voice with two languages breaks the whole list
        return []
    found = [
        (str(voice.name), str(voice.id), f"{voice.languages} {voice.gender} {voice.id}")
        for voice in voices
        if any(str(language).lower().startswith("en") for language in voice.languages)
    ]
    if engine.driver_name == "espeak":  # its voices are all men's, and a variant changes that
        found += [(f"{n} woman", f"{i}+f3", d.replace("Male", "Female")) for n, i, d in found]
    # Before macOS 13, every id looks odd.
    usual = [voice for voice in found if not voice[1].startswith(_ODD_VOICES)] or found
    return usual + [(*voice[:2], "") for voice in found if voice not in usual]


@contextlib.contextmanager
def _scratch_file() -> Iterator[Path]:
    if sys.platform == "linux":  # in memory, so that a full disk doesn't silence the game
        with os.fdopen(os.memfd_create("speech"), "rb") as file:
            yield Path(f"/proc/self/fd/{file.fileno()}")
    else:
        import tempfile

        with tempfile.TemporaryDirectory(prefix="voice99-") as folder:
            yield Path(folder, "speech.aiff" if sys.platform == "darwin" else "speech.wav")


def _load_bundled_espeak() -> None:
    """Load the espeak of `espeakng_loader`. pyttsx3 then finds it as if it were the system's."""
    import espeakng_loader

    # espeak ends the process if the path of its data is long, so it is given a relative one.
    os.chdir(Path(espeakng_loader.get_data_path()).parent)
    os.environ["ESPEAK_DATA_PATH"] = "."
    espeakng_loader.load_library()


def _system_engine() -> SystemEngine:
    with on_failure(libraries.reinstall("pyttsx3")):
        import pyttsx3
    with on_failure(_FIXES.get(sys.platform, "install the system package espeak-ng")):
        try:
            return (SapiEngine if sys.platform == "win32" else SystemEngine)(pyttsx3.init())
        except RuntimeError:
            if sys.platform != "linux":
                raise
            _load_bundled_espeak()
            return SystemEngine(pyttsx3.init())


class PiperEngine:
    _OWN_RATE = 160  # words a minute: the setting at which espeak is as quick as the ljspeech voice
    _PEAK = 0.9

    def __init__(self, model: Path) -> None:
        import json

        from voice99.audio import download

        try:
            import onnxruntime
        except Exception as error:
            raise UnusableError(libraries.mend_onnxruntime(error)) from error
        with on_failure("install the Python package piper-tts"):
            # Only our own download may bring the library. Other voices are mere data.
            sys.path.append(str(download.find("piper").folder))
            import piper
        options = onnxruntime.SessionOptions()
        options.enable_cpu_mem_arena = False  # it would keep the longest sentence's memory for good
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        with on_failure("remove it and fetch it again with voice99 models"):
            config = json.loads(Path(f"{model}.json").read_text(encoding="utf-8"))
            self._voice = piper.PiperVoice(
                onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"]),
                piper.PiperConfig.from_dict(config),
            )
        # Piper's espeak can't open a long path, nor on Windows one that is not ASCII.
        os.chdir(Path(piper.__file__).parent)
        self._voice.espeak_data_dir = Path("espeak-ng-data")
        self._settings = piper.SynthesisConfig
        self.voices: dict[str, str] = {}

    def render(self, text: str, voice: str, rate: int) -> bytes:
        import numpy as np

        from voice99.audio.output.clips import as_wav, quicken

        # The model can slow down well, but hardly speeds up, and drops sounds when it tries.
        speed = rate / self._OWN_RATE
        settings = self._settings(length_scale=max(1.0, 1 / speed), volume=self._PEAK)
        chunks = [chunk.audio_float_array for chunk in self._voice.synthesize(text, settings)]
        samples = np.concatenate([np.zeros(1, np.float32), *chunks])
        sample_rate = self._voice.config.sample_rate
        if speed > 1:
            samples = quicken(samples, sample_rate, speed)
        return as_wav(samples, sample_rate)


def main(parent: Parent[messages.RenderText, messages.VoiceNews]) -> None:
    # espeak plays nothing here, yet it calls the sound server, and waits 30 s for a frozen one.
    os.environ["PULSE_SERVER"] = f"unix:{os.devnull}"
    try:
        engine = PiperEngine(Path(sys.argv[1])) if sys.argv[1] else _system_engine()
        engine.render("Ready.", "", 200)  # this proves that it works, and warms it up
    except UnusableError as error:
        parent.give_up(Failure(str(error), libraries.cause_of(error)))
    parent.send(messages.EngineReady(engine.voices))
    while True:
        if order := parent.receive():
            parent.send(engine.render(order.text, order.voice, order.rate))


if __name__ == "__main__":
    messages.VOICE.serve(main)
