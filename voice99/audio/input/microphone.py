"""The input stream. For the child process only."""

import queue
import time
from typing import Any

from voice99.audio import portaudio
from voice99.audio.input.samples import FRAME, RATE, Resampler, Samples, from_pcm

_BACKLOG = 500  # blocks; past this the recogniser is so far behind that sound is dropped
_MOST_AT_ONCE = 10  # blocks
_DRIFT = 0.1  # seconds by which counting samples may part from the clock
_RECHECK_BLOCKS = 50


class NoMicrophoneError(Exception):
    """There is none, or it won't open. The message is a clause with the cause and the fix."""


class Microphone:
    """The device that goes by `name`, or else the default one."""

    def __init__(self, name: str) -> None:
        try:
            self._sounddevice = portaudio.load()
        except portaudio.NoPortAudioError as error:
            raise NoMicrophoneError(f"the sound library is missing, so {error}") from error
        self._blocks: queue.SimpleQueue[tuple[bytes, float]] = queue.SimpleQueue()
        self._vitals = portaudio.Vitals()
        device = portaudio.find_device(name, "input")
        self.is_stand_in = bool(name) and device is None
        try:
            facts = self._sounddevice.query_devices(device, "input")
        except (self._sounddevice.PortAudioError, ValueError) as error:
            raise NoMicrophoneError("no microphone was found, so plug one in") from error
        self.name = "the default microphone" if facts["name"] == "default" else facts["name"]
        self._stream = self._open(device, facts)
        self._resampler = Resampler(self._stream.samplerate)
        self._next: float | None = None  # when the next frame began
        self._lags: list[float] = []

    @property
    def alive(self) -> bool:
        return self._vitals.alive

    @property
    def is_behind(self) -> bool:
        return not self._blocks.empty()

    def frames(self, timeout: float) -> list[tuple[Samples, float]]:
        """The next frames, each with the `time.perf_counter()` at which it began."""
        try:
            frames = self._framed(*self._blocks.get(timeout=timeout))
        except queue.Empty:
            return []
        for _ in range(min(self._blocks.qsize(), _MOST_AT_ONCE)):
            frames += self._framed(*self._blocks.get())
        return frames

    def close(self) -> None:
        self._stream.close()

    def _framed(self, data: bytes, arrived: float) -> list[tuple[Samples, float]]:
        samples = from_pcm(data)
        if (channels := self._stream.channels) > 1:
            samples = samples.reshape(-1, channels).mean(axis=1)
        frames = self._resampler.frames(samples)
        start = self._timed(arrived - len(frames) * FRAME / RATE)
        self._next = start + len(frames) * FRAME / RATE
        return [(frame, start + at * FRAME / RATE) for at, frame in enumerate(frames)]

    def _timed(self, by_clock: float) -> float:
        """Counting samples keeps the echo's delay steady, until some are lost or clocks drift."""
        if self._next is None:
            return by_clock
        self._lags.append(by_clock - self._next)
        if len(self._lags) < _RECHECK_BLOCKS:
            return self._next
        lag, self._lags = min(self._lags), []  # the promptest block is the truest
        return self._next if -_DRIFT / 4 < lag < _DRIFT / 2 else self._next + lag

    def _open(self, device: int | None, facts: dict[str, Any]) -> Any:
        rates = dict.fromkeys((RATE, round(facts["default_samplerate"]), 48_000, 44_100))
        for channels in dict.fromkeys((1, 2, facts["max_input_channels"])):
            for rate in rates:
                try:
                    stream = self._sounddevice.RawInputStream(
                        rate,
                        blocksize=rate * FRAME // RATE,
                        device=device,
                        channels=channels,
                        dtype="int16",
                        latency=portaudio.LATENCY,
                        callback=self._take,
                        finished_callback=self._vitals.end,
                    )
                    stream.start()
                except self._sounddevice.PortAudioError:
                    continue
                self._vitals.beat()
                return stream
        raise NoMicrophoneError(
            f"{self.name} won't open, so close other programs that use it, "
            "and allow microphone access in the privacy settings"
        )

    def _take(self, data: Any, *_: Any) -> None:
        self._vitals.beat()
        if self._blocks.qsize() < _BACKLOG:
            self._blocks.put((bytes(data), time.perf_counter()))
