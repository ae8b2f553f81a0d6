"""The full console's hold on the terminal: prompt_toolkit paints the rows and reads the keys."""

import asyncio
import os
import sys
from collections.abc import Callable, Sequence

from prompt_toolkit.application import Application
from prompt_toolkit.data_structures import Point
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import Layout, UIContent, UIControl, Window
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.styles import Style

from voice99.console.keys import ESCAPE_SECONDS, Press, Stroke
from voice99.console.rows import CURSOR, Row
from voice99.console.toolkit_keyboard import strokes

# Only the terminal's own sixteen colours, which suit its background. Each goes with a word or mark.
_STYLE = {
    "bar": "reverse",
    "strong": "bold",
    "frame": "ansibrightblack",
    "heading": "ansicyan",
    "total": "bold ansicyan",
    "turn": "bold ansigreen",
    "red-suit": "ansired",
    "costly": "ansiyellow",
    "selected": "reverse bold",
    "typed": "ansicyan",
}


class _Canvas(UIControl):
    def __init__(self, draw: Callable[[int, int], list[Row]]) -> None:
        self._draw = draw

    def is_focusable(self) -> bool:
        return True

    def create_content(self, width: int, height: int) -> UIContent:
        rows = self._draw(width, height)
        cursors = (
            Point(sum(len(text) for _, text in row[: row.index(CURSOR)]), y)
            for y, row in enumerate(rows)
            if CURSOR in row
        )
        return UIContent(
            get_line=lambda y: [(f"class:{style}" if style else "", s) for style, s in rows[y]],
            line_count=len(rows),
            cursor_position=next(cursors, None),
        )


class Screen:
    def __init__(
        self, draw: Callable[[int, int], list[Row]], on_keys: Callable[[Sequence[Stroke]], None]
    ) -> None:
        self._on_keys = on_keys
        self._arrived: list[Stroke] = []
        bindings = KeyBindings()
        bindings.add(Keys.Any, eager=True)(self._collect)
        self._application: Application[None] = Application(
            Layout(Window(_Canvas(draw))),
            style=Style.from_dict(_STYLE),
            include_default_pygments_style=False,
            key_bindings=bindings,
            full_screen=True,
            color_depth=ColorDepth.DEPTH_1_BIT if os.environ.get("NO_COLOR") else None,
            # Only Windows has no signal for a change of size.
            terminal_size_polling_interval=0.5 if sys.platform == "win32" else None,
        )
        self._application.ttimeoutlen = ESCAPE_SECONDS

    async def run(self) -> None:
        await self._application.run_async(set_exception_handler=False, handle_sigint=False)

    def redraw(self) -> None:
        self._application.invalidate()

    def _collect(self, event: KeyPressEvent) -> None:
        """Keys that arrive together are passed on together, and so belong to one turn."""
        if not self._arrived:
            asyncio.get_running_loop().call_soon(self._pass_on)
        self._arrived += strokes(event.key_sequence)

    def _pass_on(self) -> None:
        arrived, self._arrived = self._arrived, []
        if Press.CONTROL_L in arrived:
            self._application.renderer.clear()
        self._on_keys(arrived)
