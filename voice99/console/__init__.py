"""The keyboard and the screen. This package deals in strings, and knows no rules of the game.

There are three consoles: `full` draws the table, `plain` only appends lines, and `scripted` reads
from a pipe. Each is given lines to write and a `board.Board`, and answers with `reports`.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from voice99.console.scripted import ScriptedConsole
    from voice99.console.terminal import TerminalConsole


def open_console(plain: bool, completions: Sequence[str]) -> "TerminalConsole | ScriptedConsole":
    """Return the best console that the standard streams allow. `plain` rules out the full one."""
    from voice99.console import streams

    if not streams.has_keyboard():
        from voice99.console.scripted import ScriptedConsole

        return ScriptedConsole()
    if plain or not streams.has_screen():
        from voice99.console.plain import PlainConsole

        return PlainConsole(completions)
    from voice99.console.full import FullConsole

    return FullConsole(completions)
