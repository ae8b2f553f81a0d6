"""Feeds piped input to the dialogue, one line each time that the game waits for the player."""

from collections.abc import Callable

from voice99.console.reports import ConsoleReport, Line
from voice99.dialogue.input.routing import is_about_a_card
from voice99.dialogue.manager import Dialogue
from voice99.dialogue.stage.timers import Timer
from voice99.language.commands import Do


class Script:
    """In a room it reads one line ahead, so that chat or "leave" need not wait for a turn."""

    def __init__(self, want_line: Callable[[], None], dialogue: Dialogue) -> None:
        self._want_line, self._dialogue = want_line, dialogue
        self._asked = False  # the console has been asked for a line, and has not yet answered
        self._was_awaited = False  # the game has waited for the player since the last line
        self._next: ConsoleReport | None = None  # a line, or the end of the input

    def receive(self, report: ConsoleReport) -> None:
        self._asked, self._next = False, report

    def advance(self, *, in_room: bool) -> bool:
        """Ask for the next line or hand it over, as is due. Say whether the dialogue has moved."""
        dialogue, stage, upcoming = self._dialogue, self._dialogue.stage, self._next
        if not dialogue.quiet:
            return False
        self._was_awaited |= dialogue.waits_for_player
        if upcoming is None:
            if not self._asked and (self._was_awaited or in_room):
                self._asked = True
                self._want_line()
            return False
        if stage.timers.running(Timer.DRAW) and not self._is_draw(upcoming):
            stage.timers.cancel(Timer.DRAW)  # no draw is coming, so the bots need not wait
            self._was_awaited = False
            return True
        if not isinstance(upcoming, Line):
            if self._was_awaited:
                stage.exit_status = 0
            return self._was_awaited
        if not self._was_awaited and self._needs_a_turn(upcoming):
            return False
        self._next, self._was_awaited = None, False
        dialogue.keyboard.line(upcoming.text)
        return True

    def _is_draw(self, upcoming: ConsoleReport) -> bool:
        return isinstance(upcoming, Line) and self._dialogue.foresee(upcoming.text) is Do.DRAW

    def _needs_a_turn(self, line: Line) -> bool:
        is_play = is_about_a_card(self._dialogue.keyboard.meaning(line.text).command)
        return is_play and not self._dialogue.stage.scene.only_watching
