"""Notices that a sound device has come or gone, or that the system's default has changed.

PortAudio would have to close its streams and probe every device to tell. The system can tell in
microseconds, so it is asked instead.
"""

import contextlib
import ctypes
import functools
import math
import os
import sys
import time
from pathlib import Path

_LOOK_SECONDS = 0.5
_RETRY_SECONDS = 6.0  # trying for a missing device means closing the one that stands in for it
_MAPPER, _GET_PREFERRED = ctypes.c_void_p(0xFFFFFFFF), 0x2015  # Windows tells its default this way
_FACTS_LENGTH, _NAME = 40, slice(4, 36)  # Windows' record of a device, in 16-bit characters
_CORE_AUDIO = "/System/Library/Frameworks/CoreAudio.framework/CoreAudio"
_SYSTEM_OBJECT, _MOST_DEVICES = 1, 256


class Hotplug:
    """Make one just before PortAudio lists the devices. It tells when that list is out of date."""

    def __init__(self) -> None:
        self._known = self._latest = _devices()
        self._next_look, self._retry_at = 0.0, math.inf

    def retry(self, seconds: float = _RETRY_SECONDS) -> None:
        """Try again for a missing device, as nothing tells when one behind a server is back."""
        self._retry_at = time.monotonic() + seconds

    def is_stale(self) -> bool:
        if (now := time.monotonic()) >= self._next_look:
            self._next_look, self._latest = now + _LOOK_SECONDS, _devices()
        return self._latest != self._known or now >= self._retry_at

    def has_changed(self) -> bool:
        """Ask the system at once, to learn if a stream has ended because of an unplugging."""
        return _devices() != self._known


def _devices() -> list[object]:
    """Some values that change whenever the devices do. A failed call must not stop the sound."""
    found: list[object] = []
    with contextlib.suppress(OSError, AttributeError):
        if sys.platform == "win32":
            for way in ("Out", "In"):
                count, ask, describe = (
                    ctypes.windll.winmm[f"wave{way}{call}"]
                    for call in ("GetNumDevs", "Message", "GetDevCapsW")
                )
                default, facts = ctypes.c_size_t(), ctypes.create_unicode_buffer(_FACTS_LENGTH)
                ask(_MAPPER, _GET_PREFERRED, ctypes.byref(default), ctypes.byref(ctypes.c_uint32()))
                # A new default may take over the old one's number, so its name is compared.
                failed = describe(default, facts, ctypes.sizeof(facts))
                found += [count(), failed or "".join(facts[_NAME]).partition("\0")[0]]
        elif sys.platform == "darwin":  # the default output, the default input, and all devices
            found += map(_core_audio_property, (b"dOut", b"dIn ", b"dev#"))
        else:  # a sound server moves our streams by itself, so this is for ALSA's own devices
            config = os.environ.get("ALSA_CONFIG_PATH", "/etc/asound.conf")
            for file in ("/proc/asound/cards", "~/.asoundrc", config):
                with contextlib.suppress(OSError, RuntimeError):
                    found.append(Path(file).expanduser().read_bytes())
    return found


@functools.cache
def _core_audio() -> ctypes.CDLL:
    """Core Audio is told to use a thread of its own. It would wait for a run loop that we lack."""
    library, no_loop = ctypes.CDLL(_CORE_AUDIO), ctypes.c_void_p()
    write = library.AudioObjectSetPropertyData
    write(_SYSTEM_OBJECT, _address(b"rnlp"), 0, None, ctypes.sizeof(no_loop), ctypes.byref(no_loop))
    return library


def _address(code: bytes) -> "ctypes.Array[ctypes.c_uint32]":
    return (ctypes.c_uint32 * 3)(int.from_bytes(code), int.from_bytes(b"glob"), 0)


def _core_audio_property(code: bytes) -> bytes:
    value = (ctypes.c_uint32 * _MOST_DEVICES)()
    size = ctypes.c_uint32(ctypes.sizeof(value))
    read = _core_audio().AudioObjectGetPropertyData
    read(_SYSTEM_OBJECT, _address(code), 0, None, ctypes.byref(size), value)
    return bytes(value)
