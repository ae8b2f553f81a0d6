"""The child process that owns the output device, and opens another if that one goes away."""

import contextlib
import functools
import sys
import time

from voice99 import paths
from voice99.audio import libraries, portaudio
from voice99.audio.child_process import Failure, Parent
from voice99.audio.libraries import UnusableError
from voice99.audio.loopback import Loopback
from voice99.audio.output import SOUNDS, messages

try:
    from voice99.audio.output.clips import decode
    from voice99.audio.output.mixer import AWAKE_SECONDS, Stream
except (ImportError, OSError):
    _LIBRARIES_LOAD = False
else:
    _LIBRARIES_LOAD = True
    _decode_sound = functools.lru_cache(len(SOUNDS))(decode)

_NO_DEVICE = (
    "I can't find a speaker, so the game goes on as text. "
    "Plug one in, or check the system's sound settings."
)
_IDLE_SECONDS = 0.5
# Looking for a missing device means closing the one in use, so it is done less and less often.
_LOOK_SECONDS = (0.5, 1.0, 1.0, 2.0, 2.0, 4.0, 4.0, 8.0)

_Parent = Parent[messages.PlaybackOrder, messages.PlaybackNews]


class Playback:
    def __init__(self, parent: _Parent, address: str, device: str) -> None:
        self._parent = parent
        self._loopback = Loopback(address)
        self._sounds = _read_sounds(parent)
        self._wanted = device
        self._stream: Stream | None = None
        self._device: int | None = None
        self._is_resting = False  # the device works, but its stream was closed for being idle
        self._found = False  # whether the open device is the one that is wanted
        self._looks = 0
        self._next_look = self._last_busy = time.monotonic()
        self._busy = False
        self._pan = 0.0
        self._ending: tuple[int, int] | None = None  # the utterance's take, and its last frame

    def run(self) -> None:
        self._open(rescan=False)
        while True:
            self._obey(self._parent.receive(min(_IDLE_SECONDS, self._seconds_left())))
            self._look_after_stream()

    def _seconds_left(self) -> float:
        """How long it will be until the end of the utterance is heard."""
        if not (self._stream and self._ending):
            return _IDLE_SECONDS
        frame = self._ending[1]
        left = self._stream.heard_at(frame) - time.perf_counter()
        return max(left, 0.0 if self._stream.mixer.frame >= frame else 0.02)

    def _obey(self, order: messages.PlaybackOrder | None) -> None:
        mixer = self._stream.mixer if self._stream else None
        match order:
            case messages.UseDevice(name) if name != self._wanted:
                self._wanted, self._found = name, False
                self._looks, self._next_look = 0, 0.0
            case messages.BeginPlayback():
                self._begin(order)
            case messages.AddSpeech(clip, volume, pause) if mixer:
                mixer.add_speech(decode(clip, mixer.rate), volume, self._pan, pause)
            case messages.EndPlayback(take) if mixer:
                self._ending = take, mixer.end
            case messages.FallSilent() if mixer:
                mixer.stop()
                self._finish()

    def _begin(self, order: messages.BeginPlayback) -> None:
        if self._is_resting:
            self._is_resting = False
            try:
                self._stream = Stream(self._device, self._loopback)
            except (portaudio.load().PortAudioError, ValueError):
                self._open()  # the device went away while the stream was resting
        if self._stream:
            self._busy, self._ending, self._pan = True, None, order.pan
            if file := self._sounds.get(order.sound or ""):
                mixer = self._stream.mixer
                mixer.add_sound(_decode_sound(file, mixer.rate), order.volume, self._pan)

    def _finish(self) -> None:
        self._busy, self._ending, self._last_busy = False, None, time.monotonic()

    def _look_after_stream(self) -> None:
        stream = self._stream
        if stream and not stream.vitals.alive:
            self._parent.send(Failure(messages.SOUND_STOPPED))
            self._finish()
            self._open()
        elif self._ending and not self._seconds_left():
            self._parent.send(messages.EndPlayback(self._ending[0]))
            self._finish()
        elif not self._busy:
            now = time.monotonic()
            if not self._found and now >= self._next_look:
                self._open()
            elif stream and now - self._last_busy > AWAKE_SECONDS:
                stream.close()
                self._stream, self._is_resting = None, True

    def _open(self, *, rescan: bool = True) -> None:
        """Open the device that is wanted, or failing that the default one."""
        sounddevice = portaudio.load()
        if self._stream:
            self._stream.close()
        self._stream, self._is_resting = None, False
        if rescan:
            portaudio.rescan()
        self._looks = 0 if self._found else min(self._looks + 1, len(_LOOK_SECONDS) - 1)
        self._next_look = time.monotonic() + _LOOK_SECONDS[self._looks]
        named = portaudio.find_device(self._wanted, "output")
        for device in dict.fromkeys([named, None]):
            with contextlib.suppress(sounddevice.PortAudioError, ValueError):
                self._stream, self._device = Stream(device, self._loopback), device
                self._found = device is not None or not self._wanted.strip()
                devices = list(portaudio.devices("output"))
                missing = "" if self._found else self._wanted
                self._parent.send(messages.OutputOpened(self._stream.name, devices, missing))
                return
        self._found = False
        self._parent.send(Failure(_NO_DEVICE))


def _read_sounds(parent: _Parent) -> dict[str, bytes]:
    """Return the sounds that can be played, and tell the game about any that can't."""
    sounds = {}
    for name in SOUNDS:
        with contextlib.suppress(OSError, RuntimeError):
            file = (paths.bundled("sounds") / f"{name}.wav").read_bytes()
            decode(file, 24_000)  # the sounds' own rate, so this only checks the file
            sounds[name] = file
    bad = [name for name in SOUNDS if name not in sounds]
    which = f"The {bad[0]} sound is" if len(bad) == 1 else f"{len(bad)} sounds are"
    problem = f"{which} missing or damaged, so the game goes on without: reinstall voice99."
    parent.send(messages.SoundsRead(problem if bad else ""))
    return sounds


def main(parent: _Parent) -> None:
    """The arguments are the loopback's address and the name of the device to open."""
    fix = libraries.reinstall("numpy", "soundfile", "soxr")
    if _LIBRARIES_LOAD:
        try:
            Playback(parent, *sys.argv[1:]).run()
        except UnusableError as error:  # PortAudio won't load
            fix = str(error)
    parent.give_up(Failure(f"There is no sound, so the game goes on as text: {fix}."))


if __name__ == "__main__":
    messages.PLAYBACK.serve(main)
