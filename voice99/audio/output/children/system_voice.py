"""The child that makes speech with the system's own engine, through pyttsx3.

pyttsx3 only ever saves to a file here: its `say` can't be mixed, and on Linux can't be stopped.
"""

import contextlib
import os
import sys
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from voice99.audio import libraries
from voice99.audio.output.children.engine import EngineError, speak_for
from voice99.audio.output.messages import SYSTEM_VOICE
from voice99.text.english import best_name

_FASTEST = 449  # from 450, espeak changes its method and is slower
_FIXES = {
    "win32": "add an English voice in the Windows speech settings",
    "darwin": "add an English system voice under Spoken Content, in the accessibility settings",
}


class SystemEngine:
    def __init__(self, engine: Any) -> None:
        self._engine = engine
        self._error: Exception | None = None
        self._chosen = ("", 0)
        self._saved = threading.Event()
        self._loop: threading.Thread | None = None
        engine.connect("finished-utterance", lambda **_: self._saved.set())
        engine.connect("error", self._fail)
        self._ids = _english_voices(engine)
        self.names = list(self._ids)
        self._default = engine.getProperty("voice")
        if self._ids and self._default not in self._ids.values():
            self._default = self._ids[self.names[0]]
        if engine.driver_name == "sapi5":
            engine.startLoop(False)

    def render(self, text: str, voice: str, rate: int) -> bytes:
        engine = self._engine
        if self._loop:
            self._loop.join()
        # Commands run at once on an engine that is free, and wait for its loop on a busy one.
        engine.proxy.setBusy(engine.driver_name == "nsss")
        self._choose(voice, rate)
        with _scratch_file() as file:
            engine.save_to_file(text, str(file))
            if engine.driver_name == "sapi5":
                engine.iterate()  # it has saved already; its own loop would nap for 50 ms
            elif engine.driver_name == "nsss":
                engine.runAndWait()  # on a free engine, this would cut the file short
            else:
                self._run_espeak()
            if self._error:
                raise self._error
            return file.read_bytes()

    def _run_espeak(self) -> None:
        """Not `runAndWait`, which can lose a new rate. Nor do we wait out the loop's 10 ms nap."""
        self._saved.clear()
        self._loop = threading.Thread(target=self._engine.proxy.startLoop, args=[True])
        self._loop.start()
        self._saved.wait()

    def _choose(self, voice: str, rate: int) -> None:
        identity = self._ids.get(best_name(voice, self.names) or "", self._default)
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
        from voice99.audio.output.children.stretch import quicken_file

        clip = super().render(text, voice, rate)
        step = self._engine.proxy._driver._tts.Rate  # pyttsx3 tells only what it was asked for
        return quicken_file(clip, rate / (self._USUAL_RATE * self._STEP**step))


def _english_voices(engine: Any) -> dict[str, str]:
    """Identities by name."""
    try:
        voices = engine.getProperty("voices")
    except Exception:  # on Windows, one voice with two languages breaks the whole list
        return {}
    return {
        str(voice.name): str(voice.id)
        for voice in voices
        if any(str(language).lower().startswith("en") for language in voice.languages)
    }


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
    """Once it is in the process, pyttsx3 finds it under the system library's name."""
    import espeakng_loader

    # espeak ends the process if the path of its data is long, so it is given a relative one.
    os.chdir(Path(espeakng_loader.get_data_path()).parent)
    os.environ["ESPEAK_DATA_PATH"] = "."
    espeakng_loader.load_library()


def load() -> SystemEngine:
    try:
        import pyttsx3
    except Exception as error:
        raise EngineError(libraries.reinstall("pyttsx3")) from error
    try:
        try:
            return (SapiEngine if sys.platform == "win32" else SystemEngine)(pyttsx3.init())
        except RuntimeError:
            if sys.platform != "linux":
                raise
            _load_bundled_espeak()
            return SystemEngine(pyttsx3.init())
    except Exception as error:
        fix = _FIXES.get(sys.platform, "install the system package espeak-ng")
        raise EngineError(fix) from error


if __name__ == "__main__":
    # espeak plays nothing here, yet it calls on the sound server, and waits 30 s for a frozen one.
    os.environ["PULSE_SERVER"] = f"unix:{os.devnull}"
    SYSTEM_VOICE.serve(lambda parent: speak_for(parent, load))
