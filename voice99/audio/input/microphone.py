"""The microphone's stream, in the child process. This needs no numpy, and so opens quickly."""

import math
import queue
import re
import sys
import time
from contextlib import suppress
from typing import Any

from msgspec import Struct

from voice99.audio import portaudio
from voice99.audio.child_process import Failure
from voice99.audio.hotplug import Hotplug
from voice99.audio.libraries import UnusableError, on_failure
from voice99.audio.loopback import RATE
from voice99.audio.reports import HALT_SECONDS, Notice, sentence

_BLOCKS_A_SECOND = 50
_BACKLOG = 6 * _BLOCKS_A_SECOND  # older sound is dropped, as the loopback no longer has its echo
_MOST_AT_ONCE = 10
# Without the permission, macOS gives zeros and no error. Elsewhere, zeros may be a noise gate.
REFUSES_WITH_ZEROS = sys.platform == "darwin"
_REFUSAL_BLOCKS = 3 * _BLOCKS_A_SECOND  # a wireless headset may begin with a second of zeros
_REAL_MICROPHONE = re.compile(r"mi[ck]r[oó](?!soft)|\bmic\b|headset|webcam", re.IGNORECASE)


class Block(Struct):
    data: bytes  # 16 bits a sample
    arrived: float  # by `time.perf_counter()`
    wall_time: float  # by `time.time()`, the only clock that runs on through sleep on every system


class Microphone:
    """Opens the device called `name` or, if there is none, the default one as a stand-in."""

    def __init__(self, name: str) -> None:
        self.hotplug = Hotplug()
        try:
            self._sounddevice = portaudio.load()
        except UnusableError as error:
            raise UnusableError(f"the sound library is missing, so {error}") from error
        self._blocks: queue.SimpleQueue[Block] = queue.SimpleQueue()
        self.vitals = portaudio.Vitals()
        self.has_gap = False  # sound was lost, as when the process or the machine is suspended
        self._last_block_at = math.inf
        self._is_read = False  # until it is, a full backlog is expected and is not a gap
        self.has_sounded = False
        self._taken = 0
        device = portaudio.find_device(name, "input")
        self.wanted = name
        self.is_stand_in = bool(name.strip()) and device is None
        if self.is_stand_in:
            self.hotplug.retry()
        self.spares_headset = portaudio.silences_speaker(device)
        if self.spares_headset:
            device = _other_microphone()
        with on_failure("no microphone was found, so plug one in"):
            facts = self._sounddevice.query_devices(device, "input")
        self.name = "the default microphone" if facts["name"] == "default" else facts["name"]
        self._stream = self._open(device, facts)
        self.rate: float = self._stream.samplerate
        self.channels: int = self._stream.channels

    @property
    def is_behind(self) -> bool:
        return not self._blocks.empty()

    @property
    def seems_refused(self) -> bool:
        return REFUSES_WITH_ZEROS and not self.has_sounded and self._taken >= _REFUSAL_BLOCKS

    def blocks(self, timeout: float) -> list[Block]:
        self._is_read = True
        try:
            blocks = [self._blocks.get(timeout=timeout)]
            for _ in range(min(self._blocks.qsize(), _MOST_AT_ONCE)):
                blocks.append(self._blocks.get())
        except queue.Empty:
            return []
        return blocks

    def close(self) -> None:
        self._stream.close()

    def _open(self, device: int | None, facts: dict[str, Any]) -> Any:
        rates = dict.fromkeys((RATE, round(facts["default_samplerate"]), 48_000, 44_100))
        # The system's own mono can cancel a voice. Channels after two may copy the speaker's sound.
        most = facts["max_input_channels"]
        for channels in dict.fromkeys((min(2, most), 1, most)):
            for rate in rates:
                try:
                    stream = self._sounddevice.RawInputStream(
                        rate,
                        blocksize=rate // _BLOCKS_A_SECOND,
                        device=device,
                        channels=channels,
                        dtype="int16",
                        latency=portaudio.LATENCY,
                        callback=self._take,
                        finished_callback=self.vitals.end,
                    )
                    stream.start()
                except self._sounddevice.PortAudioError:
                    continue
                self.vitals.beat()
                return stream
        raise UnusableError(
            f"{self.name} won't open, so close other programs that use it, "
            "and allow microphone access in the privacy settings"
        )

    def _take(self, data: Any, *_: Any) -> None:
        self.vitals.beat()
        before, self._last_block_at = self._last_block_at, time.time()
        self.has_gap |= self._last_block_at - before > HALT_SECONDS
        block = Block(bytes(data), time.perf_counter(), self._last_block_at)
        self.has_sounded = self.has_sounded or any(block.data)
        self._taken += 1
        self._blocks.put(block)
        if self._blocks.qsize() > _BACKLOG:
            self.has_gap |= self._is_read
            with suppress(queue.Empty):
                self._blocks.get_nowait()


def _other_microphone() -> int:
    """A real microphone in place of a headset's, and never a copy of what the speaker plays."""
    for name, device in portaudio.devices("input").items():
        if _REAL_MICROPHONE.search(name) and not portaudio.silences_speaker(device):
            return device
    raise UnusableError(
        "the headset's microphone would silence it, so use another, "
        "or make Hands-Free the speaker in the Windows sound settings"
    )


def no_sound_from(device: str) -> str:
    if REFUSES_WITH_ZEROS:
        return (
            f"No sound at all comes from {device}. If it is not muted, allow your terminal in "
            "System Settings, under Privacy and Security, Microphone. Then start the game again."
        )
    return (
        f"No sound at all comes from {device}. It may be muted, or the wrong device. "
        'Type "devices" to hear the others.'
    )


def examine(name: str) -> Notice | Failure:
    """Listen for a moment, for `voice99 doctor`."""
    try:
        microphone = Microphone(name)
    except UnusableError as error:
        return Failure(sentence(str(error)))
    blocks = 0
    while blocks < 0.3 * _BLOCKS_A_SECOND or (REFUSES_WITH_ZEROS and not microphone.has_sounded):
        if not microphone.vitals.alive:
            raise TimeoutError
        if microphone.seems_refused:
            return Failure(no_sound_from(microphone.name))
        blocks += len(microphone.blocks(timeout=0.1))
    if microphone.is_stand_in:
        others = ", ".join(portaudio.devices("input"))
        return Failure(f"There is no microphone {name}. Choose from: {others}.")
    detail = f"Listening to {microphone.name}."
    if not microphone.has_sounded:
        detail += ' It is silent just now. To test it, type "check microphone" in a game.'
    return Notice(detail)
