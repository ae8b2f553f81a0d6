"""Piped input: a line is taken only when the game waits for the player."""

from voice99.console.reports import Key, Line
from voice99.dialogue.manager import Dialogue
from voice99.session.devices import Console


class Script:
    """In a room it reads one line ahead, so that chat or "leave" need not wait for a turn."""

    def __init__(self, console: Console, dialogue: Dialogue) -> None:
        self._console, self._dialogue = console, dialogue
        self._asked = False
        self._was_awaited = False
        self._next: Line | Key | None = None

    def receive(self, report: Line | Key) -> None:
        if isinstance(report, Line) or report is Key.END_OF_INPUT:
            self._asked, self._next = False, report

    def advance(self, *, in_room: bool) -> bool:
        """Ask for the next line or hand it over, as is due. True if the dialogue was given one."""
        dialogue, upcoming = self._dialogue, self._next
        if not dialogue.quiet:
            return False
        self._was_awaited |= dialogue.waits_for_player
        if upcoming is None:
            if not self._asked and (self._was_awaited or in_room):
                self._asked = True
                self._console.want_line()
            return False
        if dialogue.passes_up_draw(upcoming.text if isinstance(upcoming, Line) else None):
            self._was_awaited = False
            return True
        if not isinstance(upcoming, Line):
            if self._was_awaited:
                dialogue.end_of_input()
            return self._was_awaited
        if not self._was_awaited and dialogue.needs_a_turn(upcoming.text):
            return False
        self._next, self._was_awaited = None, False
        dialogue.keyboard.line(upcoming.text)
        return True
