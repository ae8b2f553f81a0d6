"""The terminal, as a full screen or as plain lines. Knows strings, not cards."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from voice99.console.full import FullConsole
    from voice99.console.plain import PlainConsole
    from voice99.console.scripted import ScriptedConsole


def open_console(
    plain: bool, completions: Sequence[str]
) -> "FullConsole | PlainConsole | ScriptedConsole":
    """The best console that the standard streams allow; with `plain`, one that only appends."""
    from voice99.console import streams

    if not streams.has_keyboard():
        from voice99.console.scripted import ScriptedConsole

        return ScriptedConsole()
    if plain or not streams.has_screen():
        from voice99.console.plain import PlainConsole

        return PlainConsole(completions)
    from voice99.console.full import FullConsole

    return FullConsole(completions)
