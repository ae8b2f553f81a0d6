"""Key events that are written into a real Windows console."""

import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="needs a Windows console")

PROGRAM = """
import asyncio, ctypes, sys
from prompt_toolkit.win32_types import INPUT_RECORD
from voice99.console.editor import Editor
from voice99.console.keyboard import reading_keys

kernel = ctypes.windll.kernel32
kernel.CreateFileW.restype = ctypes.c_void_p
console = ctypes.c_void_p(kernel.CreateFileW("CONIN$", 0xC0000000, 3, None, 3, 0, None))
kernel.SetStdHandle(-10, console)

def press(code, character="\\0", modifiers=0):
    for is_down in (1, 0):
        record = INPUT_RECORD(1)
        key = record.Event.KeyEvent
        key.KeyDown, key.RepeatCount, key.VirtualKeyCode = is_down, 1, code
        key.uChar.UnicodeChar, key.ControlKeyState = character, modifiers
        kernel.WriteConsoleInputW(console, ctypes.byref(record), 1, ctypes.byref(ctypes.c_ulong()))

async def main():
    strokes = asyncio.Queue()
    press(0x28)  # Down, before the game reads any key
    with reading_keys(Editor([]), strokes.put_nowait, lambda: None):
        print(await strokes.get())
        for key in [(0x11, "\\0", 8), (0x74,), (0x28, "\\0", 8), (0x35, "5"), (0x08, "\\b")]:
            press(0x10)  # Shift alone only pauses a screen reader
            press(*key)
            print(await strokes.get())

asyncio.run(main())
"""


def test_control_and_keys_pressed_before_the_game_reads_them_are_not_dropped():
    output = subprocess.check_output(
        [sys.executable, "-c", PROGRAM],
        creationflags=subprocess.CREATE_NO_WINDOW,
        stdin=subprocess.PIPE,
        text=True,
        timeout=60,
    )
    strokes = output.replace("Press.", "").split()
    assert strokes == ["DOWN", "OTHER", "F5", "OTHER", "5", "BACKSPACE"]
