"""Tell typing from a paste that the terminal has not marked as one.

Keys with no pause between them are a burst, however many reads they take. An Enter in a burst
waits for its end, since only then is it known whether somebody pressed it.
"""

import asyncio
import re
from collections.abc import Callable, Sequence

from voice99.console.editor import Editor
from voice99.console.keys import PAUSE_SECONDS, Paste, Press, Stroke, without_line_feeds
from voice99.text.printable import LONGEST_LINE

_LINE = re.compile(r".*\n\n?|.+")  # a carriage return and its line feed end one line
_LONGEST_PAIR = 20  # characters in two typed lines that a slow link has run together
# An Enter after a pause is a person's, unless a paste begins with it and the rest is on its heels.
_LONE_ENTER_SECONDS = 0.003
_AS_TEXT: dict[Stroke, str] = {Press.ENTER: "\n", Press.TAB: "\t"}


class Bursts:
    def __init__(self, editor: Editor, on_stroke: Callable[[Stroke], None]) -> None:
        self._editor, self._on_stroke = editor, on_stroke
        self._held: list[Stroke] = []
        self._last_key_at = 0.0
        self._timer: asyncio.TimerHandle | None = None

    def add(self, strokes: Sequence[Stroke]) -> None:
        if not strokes:
            return
        loop = asyncio.get_running_loop()
        is_single = len(strokes) == 1 and not self._held and not isinstance(strokes[0], Paste)
        after_pause, self._last_key_at = (
            loop.time() - self._last_key_at > PAUSE_SECONDS,
            loop.time(),
        )
        if is_single and strokes[0] is not Press.ENTER:
            self._on_stroke(strokes[0])
            return
        self.cancel()
        wait = _LONE_ENTER_SECONDS if is_single and after_pause else PAUSE_SECONDS
        self._timer = loop.call_later(wait, self._release)
        for stroke in strokes:
            self._hold(stroke)

    def cancel(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _hold(self, stroke: Stroke) -> None:
        held = self._held
        if isinstance(stroke, Paste) and held and isinstance(held[-1], Paste):
            held[-1] = Paste((held[-1].text + stroke.text)[: LONGEST_LINE * 2])
        elif len(held) < LONGEST_LINE * 2 or stroke is Press.CONTROL_C:
            held.append(stroke)

    def _release(self) -> None:
        burst, self._held = self._held, []
        text = "".join(key if isinstance(key, str) else _AS_TEXT.get(key, "") for key in burst)
        # A paste may stall on its way, and its last piece may look like typing.
        goes_on = self._editor.holds_paste and burst[0] not in (Press.ESCAPE, Press.CONTROL_U)
        if _is_too_much_to_type(text) or (goes_on and "\n" in text and text.strip()):
            burst = [Paste(text), *[Press.CONTROL_C] * (Press.CONTROL_C in burst)]
        elif sum(isinstance(key, str) for key in burst) > 1:  # not to be spelled out as typing
            burst = [Paste(key) if isinstance(key, str) else key for key in burst]
        for stroke in _one_line_at_most(without_line_feeds(burst)):
            self._on_stroke(stroke)


def _one_line_at_most(burst: list[Stroke]) -> list[Stroke]:
    """A second line would answer a question that the player has not heard."""
    enters = [place for place, stroke in enumerate(burst) if stroke is Press.ENTER]
    if len(enters) < 2:
        return burst
    return [*burst[: enters[0]], Press.FIRST_ENTER, *burst[enters[-1] + 1 :]]


def _is_too_much_to_type(text: str) -> bool:
    lines = len(_LINE.findall(text))
    return lines > 2 or len(text) > (_LONGEST_PAIR if lines == 2 else LONGEST_LINE)
