"""The child that owns the output device, and finds another when it goes."""

import contextlib
import functools
import sys
import time

from voice99 import paths
from voice99.audio import portaudio
from voice99.audio.output import SOUNDS
from voice99.audio.tap import Tap
from voice99.audio.worker import Message, Parent, serve

try:
    from voice99.audio.output.children.mixer import Samples, decode
    from voice99.audio.output.children.stream import Stream
except (ImportError, OSError):
    _LIBRARIES_LOAD = False
else:
    _LIBRARIES_LOAD = True

_BEAT_SECONDS = 0.5
# Looking for a missing device closes the one that stands in for it, so the looks thin out.
_LOOK_SECONDS = (0.5, 1.0, 1.0, 2.0, 2.0, 4.0, 4.0, 8.0)


class Playback:
    def __init__(self, parent: Parent, tap: Tap, sounds: dict[str, bytes], wanted: str) -> None:
        self._parent = parent
        self._tap = tap
        self._sounds = sounds
        self._wanted = wanted
        self._stream: Stream | None = None
        self._found = False
        self._opened_before = False
        self._looks = 0
        self._next_look = self._last_busy = time.monotonic()
        self._busy = False
        self._pan = 0.0
        self._ending: tuple[int, int] | None = None  # the utterance's take, and its last frame

    def run(self) -> None:
        self._open()
        last_beat = 0.0
        while True:
            if message := self._parent.receive(min(_BEAT_SECONDS, self._seconds_left())):
                self._obey(message)
            if time.monotonic() - last_beat > _BEAT_SECONDS:
                last_beat = time.monotonic()
                self._parent.send(Message("beat"))
            self._look_after_stream()

    def _seconds_left(self) -> float:
        if not (self._stream and self._ending):
            return _BEAT_SECONDS
        frame = self._ending[1]
        left = self._stream.heard_at(frame) - time.perf_counter()
        return max(left, 0.0 if self._stream.mixer.frame >= frame else 0.02)

    def _obey(self, message: Message) -> None:
        if message.kind == "device":
            self._wanted, self._found = message["name"], False
            self._looks, self._next_look = 0, 0.0
        elif message.kind == "begin":
            self._begin(message)
        elif stream := self._stream:
            mixer = stream.mixer
            if message.kind == "speech":
                speech = decode(message.payload, mixer.rate)
                mixer.add_speech(speech, message["volume"], self._pan, message["pause"])
            elif message.kind == "end":
                self._ending = message["take"], mixer.end
            elif message.kind == "stop":
                mixer.stop()
                self._finish()

    def _begin(self, message: Message) -> None:
        if self._stream:
            try:
                self._stream.wake()
            except portaudio.load().PortAudioError:
                self._open()  # the device went while the stream slept
        if self._stream:
            self._busy, self._ending, self._pan = True, None, message["pan"]
            if file := self._sounds.get(message["sound"]):
                mixer = self._stream.mixer
                mixer.add_sound(_decode_once(file, mixer.rate), message["volume"], self._pan)

    def _finish(self) -> None:
        self._busy, self._ending, self._last_busy = False, None, time.monotonic()

    def _look_after_stream(self) -> None:
        stream = self._stream
        if stream and stream.stalled:
            self._parent.send(Message("stalled"))
            self._finish()
            self._open()
        elif self._ending and not self._seconds_left():
            self._parent.send(Message("done", take=self._ending[0]))
            self._finish()
        elif not self._busy:
            now = time.monotonic()
            if not self._found and now >= self._next_look:
                self._open()
            elif stream:
                stream.rest(idle_for=now - self._last_busy)

    def _open(self) -> None:
        """Open the device that is wanted, or failing that the default one."""
        sounddevice = portaudio.load()
        if self._stream:
            self._stream.close()
            self._stream = None
        if self._opened_before:
            portaudio.rescan()
        self._opened_before = True
        self._looks = 0 if self._found else min(self._looks + 1, len(_LOOK_SECONDS) - 1)
        self._next_look = time.monotonic() + _LOOK_SECONDS[self._looks]
        named = portaudio.find_device(self._wanted, "output")
        for device in dict.fromkeys([named, None]):
            with contextlib.suppress(sounddevice.PortAudioError, ValueError):
                self._stream = Stream(device, self._tap)
                self._found = device is not None or not self._wanted.strip()
                about = {"name": self._stream.name, "devices": portaudio.device_names("output")}
                self._parent.send(Message("open", found=self._found, wanted=self._wanted, **about))
                return
        self._found = False
        self._parent.send(Message("no device"))


@functools.lru_cache(len(SOUNDS))
def _decode_once(sound: bytes, rate: int) -> "Samples":
    return decode(sound, rate)


def _read_sounds() -> tuple[dict[str, bytes], list[str]]:
    """The sounds that can be played, and the names of those that can't."""
    sounds, damaged = {}, []
    for name in SOUNDS:
        try:
            file = (paths.bundled("sounds") / f"{name}.wav").read_bytes()
            decode(file, 24_000)
            sounds[name] = file
        except (OSError, RuntimeError):
            damaged.append(name)
    return sounds, damaged


def main(parent: Parent) -> None:
    fix = "reinstall the Python packages numpy, soundfile and soxr"
    if _LIBRARIES_LOAD:
        sounds, damaged = _read_sounds()
        parent.send(Message("hello", damaged_sounds=damaged))
        try:
            portaudio.load()
        except portaudio.NoPortAudioError as error:
            fix = str(error)
        else:
            device = parent.receive()
            assert device
            Playback(parent, Tap(sys.argv[1]), sounds, device["name"]).run()
    while True:
        parent.send(Message("no library", fix=fix))
        parent.receive(2.0)


if __name__ == "__main__":
    serve(main)
