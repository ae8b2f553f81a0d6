"""What the dialogue does with typed lines and single keys."""

from voice99.dialogue.effects import Say
from voice99.dialogue.input.routing import Router, Stamp
from voice99.dialogue.questions.cards import TYPED_PAUSE
from voice99.dialogue.stage import Stage
from voice99.dialogue.stage.timers import Timer
from voice99.language.commands import Chat, Do, Talking
from voice99.language.grammar import Said
from voice99.language.grammar.free_text import names_in
from voice99.language.hearing import Trust, Verdict
from voice99.language.phrasing import general
from voice99.language.reader import newcomer, understand

_ECHO_SECONDS = 2  # for this long, the microphone may hear the echo of a typed 5 as a card


class Keyboard:
    def __init__(self, stage: Stage, router: Router) -> None:
        self._stage, self._router = stage, router
        self._line_stamp: Stamp | None = None
        self._lines_back = 0

    def any_key(self) -> None:
        """Stop the speech, and keep the game quiet for the key that may follow."""
        stage = self._stage
        stage.note_input()
        stage.timers.prolong(Timer.SLOW_ANSWER, TYPED_PAUSE)
        if not stage.floor.is_free:
            stage.floor.hush()

    def line_started(self, stamp: Stamp | None = None) -> None:
        """Note the turn at a line's first key. A browser may lag, so it brings its own `stamp`."""
        self._line_stamp = stamp or Stamp.of(self._stage)

    def line(self, text: str) -> None:
        stamp, self._line_stamp = self._line_stamp, None
        self.enter(text, stamp)

    def enter(self, text: str, stamp: Stamp | None = None) -> None:
        """Run a line, or a command that a key stands for. A half-typed line keeps its stamp."""
        stamp = stamp or Stamp.of(self._stage)
        self._lines_back, verdict, follow = 0, self.meaning(text), self._router.follow
        if not (follow(verdict, stamp) or follow(newcomer(verdict.said), stamp)):
            self._router.not_understood(verdict.command)

    def meaning(self, text: str) -> Verdict:
        """Work out what `text` means at this moment, without acting on it."""
        situation = self._router.situation()
        said = situation.read(text, spoken=False)
        unread = Verdict(Trust.ACT, Talking(), said)  # a question may take the text as names
        are_names = situation.wants_names and names_in(said.text)
        if are_names and isinstance(said.meaning(wants_number=situation.wants_number), Talking):
            return unread
        verdict = understand(said, situation, self._router.bearing)
        return unread if isinstance(verdict.command, Talking) else verdict

    def chat(self, text: str) -> None:
        """Send the text of a browser's chat field. It is never read as a command."""
        self._router.obey(Chat(text.strip()), Said(), Stamp.of(self._stage))

    def echo(self, text: str, *, erased: bool) -> None:
        """Speak typed text at once. It bypasses the queue, which stays held during typing."""
        stage = self._stage
        if stage.settings.key_echo and stage.say.has_voice and stage.equipment.has_own_voice():
            stage.floor.hush()
            stage.timers.start(Timer.WARY, _ECHO_SECONDS)
            stage.emit(Say(0, general.key_echo(text, erased=erased), None, 0.0))

    def escape(self) -> None:
        self._line_stamp = None
        if self._stage.questions or self._stage.browsing_settings:
            self._router.obey(Do.BACK, Said(), Stamp.of(self._stage))

    def announce(self, text: str) -> None:
        """Say what a key has selected, without adding it to the transcript."""
        self._stage.floor.give_back()
        self._stage.say.unwritten(text)

    def look_back(self, steps: int) -> None:
        """Say an earlier line again."""
        lines = self._stage.say.lines
        self._lines_back = min(max(self._lines_back + steps, 1), len(lines))
        line = lines[-self._lines_back] if lines else general.NOTHING_SAID
        self._stage.floor.give_back()
        self._stage.say.aside(line)
