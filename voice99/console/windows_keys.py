"""Reads the keys of a Windows console that have no character, which prompt_toolkit drops.

The console can turn keys into escape sequences itself, but it leaves out those that were pressed
before it was asked to, and newer ones then swallow Ctrl. So only `screen` asks, for the mouse.
"""

import sys
from collections.abc import Iterator
from typing import Any

from prompt_toolkit.input import Input
from prompt_toolkit.input.ansi_escape_sequences import REVERSE_ANSI_SEQUENCES

assert sys.platform == "win32"

from prompt_toolkit.input import win32  # noqa: E402

_KEY_EVENT = 1
_CONTROL = 0x11
_MODIFIERS = 0x1F  # the flags of Alt, Ctrl and Shift
_NO_MEANING = "\x00"  # like any key that the game has no use for, this stops the speech


class _Reader(win32.Vt100ConsoleInputReader):
    def _get_keys(self, read: Any, input_records: Any) -> Iterator[str]:
        for record in input_records[: read.value]:
            key = record.Event.KeyEvent
            if record.EventType != _KEY_EVENT or not key.KeyDown:
                continue
            named = win32.ConsoleInputReader.keycodes.get(key.VirtualKeyCode)
            if key.uChar.UnicodeChar != "\x00":
                yield key.uChar.UnicodeChar
            elif named and not key.ControlKeyState & _MODIFIERS:
                yield REVERSE_ANSI_SEQUENCES[named]
            elif named or key.VirtualKeyCode == _CONTROL:
                yield _NO_MEANING


def create_input() -> Input:
    keyboard = win32.Win32Input()
    keyboard.console_input_reader = _Reader()
    keyboard._use_virtual_terminal_input = False
    return keyboard
