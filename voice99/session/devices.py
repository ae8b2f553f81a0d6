"""The session's side of the console, the speaker and the microphone.

The session is given its devices, and never builds one. Only their `close` may block, briefly.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Protocol

from msgspec import Struct

from voice99.console.board import Board
from voice99.console.reports import ConsoleReport, Key, Line
from voice99.dialogue import effects
from voice99.dialogue.input.routing import is_about_a_card
from voice99.dialogue.manager import Dialogue
from voice99.dialogue.stage import Equipment
from voice99.language.commands import Do
from voice99.language.grammar import parse

if TYPE_CHECKING:
    from voice99.audio.input.listener import Listener
    from voice99.audio.output.speaker import Speaker


class Console(Protocol):
    @property
    def scripted(self) -> bool:
        """Whether input is a pipe or a file, and so is read only on `want_line`."""

    def ending_on_signals(self, end: Callable[[int], object]) -> AbstractContextManager[None]:
        """Within this context, a signal to stop calls `end` with the exit status."""

    async def run(self, report: Callable[[ConsoleReport], None]) -> None:
        """Serve the terminal until cancelled or lost, then leave it as it was found."""

    def write(self, line: str) -> None:
        """Add a line to the transcript. It may be called before `run`."""

    def privacy(self, on: bool) -> None:
        """Turning this off wipes all that was written and typed while it was on."""

    def show(self, board: Board) -> None: ...

    def want_line(self) -> None:
        """Ask a scripted console to report its next line, or the end of its input."""


class Devices(Struct, frozen=True):
    console: Console
    speaker: "Speaker | None"
    listener: "Listener | None"

    @property
    def audio(self) -> "list[Speaker | Listener]":
        return [device for device in (self.speaker, self.listener) if device is not None]

    def equipment(self) -> Equipment:
        speaker, listener = self.speaker, self.listener
        return Equipment(
            has_voice=speaker is not None,
            has_own_voice=lambda: speaker is not None and not speaker.reads_for_screen_reader(),
            has_microphone=listener is not None,
            voices=speaker.voices if speaker else tuple,
            speakers=speaker.devices if speaker else tuple,
            microphones=listener.devices if listener else tuple,
            learns_voices=listener.learns_voices if listener else bool,
        )

    def perform(self, effect: effects.AudioEffect) -> None:
        """An effect for a device that is absent is dropped."""
        speaker, listener = self.speaker, self.listener
        match effect:
            case effects.Say(utterance, text, sound, pan) if speaker:
                speaker.say(utterance, text, sound, pan)
            case effects.StopSpeech() if speaker:
                speaker.stop()
            case effects.Prepare(texts) if speaker:
                speaker.prepare(texts)
            case effects.Listen(on) if listener:
                listener.listen(on)
            case effects.CheckMicrophone() if listener:
                listener.check()
            case effects.KnowVoice(voiceprint) if listener:
                listener.know(voiceprint)


class Script:
    """Feeds piped input to the dialogue, one line each time that the game waits for the player.

    In a room it reads one line ahead, so that chat or "leave" need not wait for a turn.
    """

    def __init__(self, console: Console, dialogue: Dialogue) -> None:
        self._console, self._dialogue = console, dialogue
        self._asked = False  # the console has been asked for a line, and has not yet answered
        self._was_awaited = False  # the game has waited for the player since the last line
        self._next: Line | Key | None = None

    def receive(self, report: Line | Key) -> None:
        if isinstance(report, Line) or report is Key.END_OF_INPUT:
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
                self._console.want_line()
            return False
        if stage.timers.running(effects.Timer.DRAW) and not self._is_draw(upcoming):
            stage.timers.cancel(effects.Timer.DRAW)  # no draw is coming, so the bots need not wait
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

    def _is_draw(self, upcoming: Line | Key) -> bool:
        return isinstance(upcoming, Line) and self._dialogue.foresee(upcoming.text) is Do.DRAW

    def _needs_a_turn(self, line: Line) -> bool:
        is_play = is_about_a_card(parse(line.text, spoken=False).command)
        return is_play and not self._dialogue.stage.scene.only_watching
