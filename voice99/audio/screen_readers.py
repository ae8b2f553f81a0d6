"""Tells whether a screen reader is running, whether or not the game can speak through it.

This needs no library, so the game's own process can ask.
"""

import contextlib
import os
import subprocess
import sys

ORCA = "orca"  # the name of its process
_WINDOWS = (("wxWindowClassNR", "NVDA"), ("JFWUI2", None))  # the class and title of NVDA and JAWS
_SYNCHRONIZE = 0x100000  # the least access that opens a mutex


def reader_is_running() -> bool:
    with contextlib.suppress(OSError, subprocess.TimeoutExpired):
        if sys.platform == "win32":
            import ctypes

            user, kernel = ctypes.windll.user32, ctypes.windll.kernel32
            # Windows' own flag for a screen reader leaves out Narrator, and other programs set it.
            if narrator := kernel.OpenMutexW(_SYNCHRONIZE, False, "NarratorRunning"):
                kernel.CloseHandle(narrator)
            return bool(narrator) or any(user.FindWindowW(*window) for window in _WINDOWS)
        if sys.platform == "darwin":
            command = ["pgrep", "-x", "-U", str(os.getuid()), "VoiceOver"]
            found = subprocess.run(command, check=False, capture_output=True, timeout=2)
            return found.returncode == 0
        with os.scandir("/proc") as processes:
            return any(_is_our_orca(each) for each in processes if each.name.isdigit())
    return False


def _is_our_orca(process: "os.DirEntry[str]") -> bool:
    """Every process is tried at launch, and `pathlib` would take twice as long."""
    with contextlib.suppress(OSError):
        if sys.platform != "win32" and process.stat().st_uid == os.getuid():
            with open(f"{process.path}/comm", "rb", buffering=0) as name:  # noqa: PTH123
                return name.read(32).strip() == ORCA.encode()
    return False
