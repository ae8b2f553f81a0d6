"""Mixes sounds and speech, and feeds them to an open output device.

The `Mixer` only adds up samples. The `Stream` knows the device and the clock, and copies what it
plays to the loopback. `Playback` obeys the game, and opens another device if that one goes away.
"""

import contextlib
import functools
import math
import threading
import time
from typing import Any, NamedTuple

import numpy as np
import soxr

from voice99 import paths
from voice99.audio import loopback, portaudio
from voice99.audio.child_process import Failure, Parent
from voice99.audio.hotplug import Hotplug
from voice99.audio.output import SOUNDS, messages
from voice99.audio.output.clips import decode
from voice99.audio.samples import Samples, to_pcm

# A running stream keeps wireless headphones from dozing off, but costs CPU even when silent. So it
# is closed after this long. If it were only stopped, restarting it could hang on a dead server.
AWAKE_SECONDS = 10.0

_FADE_SECONDS = 0.005  # long enough that a stop doesn't click
_WIDEST = 0.8  # no voice is panned fully to one side, so that one earbud still hears everyone
_BLOCKS_A_SECOND = 50
_USUAL_RATE = 48_000
# The echo canceller copes with a loopback that is early, but not with one that is late, and it has
# to learn afresh after each jump. So the loopback's clock is corrected only past these seconds.
_EARLIEST, _LATEST = 0.15, 0.02

_NO_DEVICE = (
    "I can't find a speaker, so the game goes on as text. "
    "Plug one in, or check the system's sound settings."
)
_IDLE_SECONDS = 0.5
_LONGEST_RETRY = 8.0  # seconds; with no speaker at all, the pauses between tries grow to this

_Parent = Parent[messages.PlaybackOrder, messages.PlaybackNews]
_decode_sound = functools.lru_cache(len(SOUNDS))(decode)


class _Track(NamedTuple):
    start: int
    samples: Samples
    gains: Samples  # one for each channel

    @property
    def end(self) -> int:
        return self.start + len(self.samples)


class Mixer:
    """Time is counted in frames. `mix` may be called from the device's own thread."""

    def __init__(self, rate: int, channels: int) -> None:
        self.rate = rate
        self.channels = channels
        self.frame = 0
        self._tracks: list[_Track] = []
        self._speech_end = 0
        self._lock = threading.RLock()

    @property
    def end(self) -> int:
        """The frame at which everything added so far is over."""
        with self._lock:
            return max(self.frame, self._speech_end, *(track.end for track in self._tracks))

    def add_sound(self, samples: Samples, volume: int, pan: float, *, start: int = 0) -> None:
        """Start a sound at once, or at a later frame, without holding up the speech."""
        angle = (max(-1.0, min(1.0, pan)) * _WIDEST + 1) * math.pi / 4
        sides = [math.cos(angle), math.sin(angle)] if self.channels == 2 else [math.sqrt(0.5)]
        # The volume is squared so that equal steps of the setting sound about equally large.
        gains = np.array(sides, np.float32) * np.float32((volume / 100) ** 2)
        if volume and len(samples):
            with self._lock:
                self._tracks.append(_Track(max(self.frame, start), samples, gains))

    def add_speech(self, samples: Samples, volume: int, pan: float, pause: float) -> None:
        """Queue speech behind any earlier speech, with `pause` seconds of silence after it."""
        with self._lock:
            start = max(self.frame, self._speech_end)
            self.add_sound(samples, volume, pan, start=start)
            self._speech_end = start + len(samples) + round(pause * self.rate)

    def stop(self) -> None:
        fade = np.linspace(1, 0, round(_FADE_SECONDS * self.rate), dtype=np.float32)
        with self._lock:
            sounding = [track for track in self._tracks if track.start < self.frame]
            self._tracks, self._speech_end = [], 0
            for track in sounding:
                tail = track.samples[self.frame - track.start :][: len(fade)]
                self._tracks.append(_Track(self.frame, tail * fade[: len(tail)], track.gains))

    def mix(self, count: int) -> Samples | None:
        """The next `count` frames, with a column for each channel, or None if nothing is left."""
        with self._lock:
            tracks, start, end = self._tracks, self.frame, self.frame + count
            self._tracks, self.frame = [track for track in tracks if track.end > end], end
        if not tracks:
            return None
        block = np.zeros((count, self.channels), np.float32)
        for track in tracks:
            first, last = max(start, track.start), min(end, track.end)
            if first < last:
                samples = track.samples[first - track.start : last - track.start]
                block[first - start : last - start] += samples[:, None] * track.gains
        return np.clip(block, -1, 1, out=block)


class Stream:
    """An open device. Making one raises `sounddevice.PortAudioError` if it can't be used."""

    def __init__(self, device: int | None, speaker_loopback: loopback.Loopback) -> None:
        sounddevice = portaudio.load()
        info = sounddevice.query_devices(device, "output")
        self.name: str = info["name"]
        self.vitals = portaudio.Vitals()
        channels = min(2, info["max_output_channels"])
        try:
            self._stream = self._open(device, _USUAL_RATE, channels)
        except sounddevice.PortAudioError:
            self._stream = self._open(device, round(info["default_samplerate"]), channels)
        self.mixer = Mixer(round(self._stream.samplerate), channels)
        self._loopback = speaker_loopback
        self._to_loopback = soxr.ResampleStream(self.mixer.rate, loopback.RATE, 1, quality="LQ")
        self._loopback_position: int | None = None
        self._origin = time.perf_counter()  # when the mixer's frame 0 is heard
        self.vitals.beat()  # opening may have been slow, and that is not a stall
        try:
            self._stream.start()
        except Exception:
            self.close()
            raise

    def heard_at(self, frame: int) -> float:
        return self._origin + frame / self.mixer.rate

    def close(self) -> None:
        """This blocks if the sound server is frozen, and then the supervisor replaces the child."""
        self._stream.close(ignore_errors=True)

    def _open(self, device: int | None, rate: int, channels: int) -> Any:
        return portaudio.load().RawOutputStream(
            device=device,
            samplerate=rate,
            channels=channels,
            dtype="float32",
            blocksize=rate // _BLOCKS_A_SECOND,
            latency=portaudio.LATENCY,
            callback=self._fill,
            finished_callback=self.vitals.end,
        )

    def _fill(self, buffer: Any, count: int, times: Any, status: Any) -> None:
        self.vitals.beat()
        frame = self.mixer.frame
        self._keep_time(frame, times, underran=bool(status))
        block = self.mixer.mix(count)
        if block is None:
            buffer[:] = bytes(len(buffer))
        else:
            buffer[:] = block.tobytes()
            self._loopback.mixer_talks_until(self.heard_at(frame + count))
        self._copy_to_loopback(frame, block)

    def _keep_time(self, frame: int, times: Any, *, underran: bool) -> None:
        # Some drivers give no times at all.
        delay = times.outputBufferDacTime - times.currentTime
        if not times.currentTime or not 0 <= delay < 1:
            delay = portaudio.LATENCY
        early = time.perf_counter() + delay - self.heard_at(frame)
        if underran or not -_LATEST < early < _EARLIEST:
            self._origin += early
            self._loopback_position = None

    def _copy_to_loopback(self, frame: int, block: Samples | None) -> None:
        if self._loopback_position is None:
            if block is None:
                return
            self._to_loopback.clear()
            self._loopback_position = (
                round(self._origin * loopback.RATE) + frame * loopback.RATE // self.mixer.rate
            )
        mono = np.zeros(0, np.float32) if block is None else block.mean(axis=1)
        samples = self._to_loopback.resample_chunk(mono, last=block is None)
        self._loopback.write(self._loopback_position, to_pcm(samples))
        self._loopback_position = None if block is None else self._loopback_position + len(samples)


class Playback:
    def __init__(self, parent: _Parent, address: str, device: str) -> None:
        self._parent = parent
        self._loopback = loopback.Loopback(address)
        self._sounds = _read_sounds(parent)
        self._wanted = device
        self._hotplug = Hotplug()
        self._utterance: list[messages.PlaybackOrder] = []  # its orders so far; empty when idle
        self._stream: Stream | None = None
        self._device: int | None = None
        self._is_resting = False  # the device works, but its stream was closed for being idle
        self._last_busy = time.monotonic()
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
                self._wanted = name
                self._hotplug.retry(0)
            case messages.BeginPlayback():
                self._begin(order)
            case messages.AddSpeech(clip, volume, pause) if mixer and self._utterance:
                self._utterance.append(order)
                mixer.add_speech(decode(clip, mixer.rate), volume, self._pan, pause)
            case messages.EndPlayback(take) if mixer:
                self._utterance.append(order)
                self._ending = take, mixer.end
            case messages.FallSilent() if mixer:
                mixer.stop()
                self._finish()

    def _begin(self, order: messages.BeginPlayback) -> None:
        if self._hotplug.is_stale():
            self._open()
        elif self._is_resting:
            self._is_resting = False
            try:
                self._stream = Stream(self._device, self._loopback)
            except (portaudio.load().PortAudioError, ValueError):
                self._open()  # the device went away while the stream was resting
        if self._stream:
            self._utterance, self._ending, self._pan = [order], None, order.pan
            if file := self._sounds.get(order.sound or ""):
                mixer = self._stream.mixer
                mixer.add_sound(_decode_sound(file, mixer.rate), order.volume, self._pan)

    def _finish(self) -> None:
        self._utterance, self._ending, self._last_busy = [], None, time.monotonic()

    def _look_after_stream(self) -> None:
        stream = self._stream
        if stream and not stream.vitals.alive:
            self._replace_stream()
        elif self._ending and not self._seconds_left():
            self._parent.send(messages.EndPlayback(self._ending[0]))
            self._finish()
        elif not self._utterance:
            if self._hotplug.is_stale():
                self._open()
            elif stream and time.monotonic() - self._last_busy > AWAKE_SECONDS:
                stream.close()
                self._stream, self._is_resting = None, True

    def _replace_stream(self) -> None:
        """If a device was unplugged, say the utterance again on the one that is left."""
        was_unplugged = self._hotplug.has_changed()
        again = self._utterance if was_unplugged else []
        if not was_unplugged:
            self._parent.send(Failure(messages.SOUND_STOPPED))
        self._finish()
        self._open()
        for order in again:
            self._obey(order)

    def _open(self, *, rescan: bool = True) -> None:
        """Open the device that is wanted, or failing that the default one."""
        sounddevice = portaudio.load()
        if self._stream:
            self._stream.close()
        self._stream, self._is_resting = None, False
        if rescan:
            self._hotplug = Hotplug()
            portaudio.rescan()
        named = portaudio.find_device(self._wanted, "output")
        for device in dict.fromkeys([named, None]):
            with contextlib.suppress(sounddevice.PortAudioError, ValueError):
                self._stream, self._device = Stream(device, self._loopback), device
                if missing := self._wanted.strip() if device is None else "":
                    self._hotplug.retry()
                devices = list(portaudio.devices("output"))
                self._parent.send(messages.OutputOpened(self._stream.name, devices, missing))
                return
        self._hotplug.retry(min(time.monotonic() - self._last_busy, _LONGEST_RETRY))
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
