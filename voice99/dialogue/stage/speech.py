"""What the game says, and in what order.

Speech is slower than the game, so not everything can be said. The `Announcer` writes each sentence
to the transcript, and gives it a priority. The `SpeechQueue` shortens or drops sentences that have
been overtaken, either by newer ones or by the player moving on.
"""

from collections import deque
from collections.abc import Callable
from enum import IntEnum

from msgspec.structs import asdict, replace

from voice99.dialogue.effects import Effect, Write
from voice99.language.phrasing.narration import Sentence

LINES_KEPT = 500
MOST_NEWS = 5  # beyond this, the oldest news is cut down to its gist
MOST_CHAT = 10


class Priority(IntEnum):
    URGENT = 0
    ANSWER = 1
    NEWS = 2
    CHAT = 3


class Utterance(Sentence, frozen=True, kw_only=True):
    number: int
    priority: Priority
    pan: float
    expires: bool  # it is dropped when the turn passes
    begun: bool = False  # it was broken off, and is waiting to be said again


class Announcer:
    def __init__(self, emit: Callable[[Effect], None], *, has_voice: bool) -> None:
        self._emit, self._has_voice = emit, has_voice
        self.muted = False
        self.queue = SpeechQueue()
        self.lines: deque[str] = deque(maxlen=LINES_KEPT)
        self.passage: list[str] = []  # the latest lines that belong together, which "repeat" says
        self.lines_said = 0
        self.last_number = 0  # the number of the newest utterance
        self._passage_ended = False

    @property
    def has_voice(self) -> bool:
        return self._has_voice and not self.muted

    def answer(self, text: str, sound: str | None = None, *, expires: bool = False) -> None:
        self._note(text)
        self._speak(Sentence(text, sound), Priority.ANSWER, expires=expires)

    def refuse(self, text: str, *, expires: bool = False) -> None:
        """Answer with the reason why nothing was done."""
        self.answer(text, "unclear", expires=expires)

    def aside(self, text: str, sound: str | None = None) -> None:
        """Answer with something that "repeat" will leave out."""
        self._emit(Write(text))
        self.unwritten(text, sound)

    def unwritten(self, text: str = "", sound: str | None = None) -> None:
        self._speak(Sentence(text, sound), Priority.ANSWER)

    def interrupt(self, text: str, sound: str) -> None:
        """Say this at once. Whatever it breaks off is said again afterwards."""
        self.queue.break_off()
        self._emit(Write(text))
        self._speak(Sentence(text, sound), Priority.URGENT, expires=True)

    def tell(self, sentence: Sentence, pan: float = 0.0, *, sound_only: bool = False) -> None:
        self._note(sentence.text)
        self._speak(Sentence("", sentence.sound) if sound_only else sentence, Priority.NEWS, pan)

    def notify(self, text: str, sound: str | None = None) -> None:
        """Tell news that is never shortened, however long it has to wait."""
        self.tell(Sentence(text, sound, gist=text))

    def prompt(self, text: str, sound: str | None = None, *, alone: str = "") -> None:
        """Prompt for this turn. `alone` is said in its place if the news before it is dropped."""
        self._note(text)
        self._speak(Sentence(text, sound, gist=alone or text), Priority.NEWS, expires=True)

    def chat(self, text: str, pan: float) -> None:
        self._keep(text)
        self._speak(Sentence(text, "chat"), Priority.CHAT, pan)

    def forget(self, since: int) -> None:
        """Drop everything after the first `since` lines, so that it can't be heard again."""
        for _ in range(min(self.lines_said - since, len(self.lines))):
            self.lines.pop()
        self.passage = []
        self.queue.clear()

    def overtake(self) -> None:
        """The player has moved on, so cut all that is waiting or being said down to its gist."""
        self.queue.overtake(self.last_number)

    def end_passage(self) -> None:
        self._passage_ended = True

    def _speak(
        self, what: Sentence, priority: Priority, pan: float = 0.0, *, expires: bool = False
    ) -> None:
        self.last_number += 1
        if self.has_voice:
            utterance = Utterance(
                **asdict(what), number=self.last_number, priority=priority, pan=pan, expires=expires
            )
            self.queue.add(utterance)

    def _note(self, text: str) -> None:
        if self._passage_ended:
            self.passage, self._passage_ended = [], False
        self.passage.append(text)
        self._keep(text)

    def _keep(self, text: str) -> None:
        self.lines_said += 1
        self.lines.append(text)
        self._emit(Write(text))


class SpeechQueue:
    def __init__(self) -> None:
        self.current: Utterance | None = None
        self._waiting: list[Utterance] = []
        self._chat_waits = False

    @property
    def idle(self) -> bool:
        return self.current is None and self._next_up() is None

    def is_unsaid(self, number: int) -> bool:
        return any(each.number == number and not each.begun for each in self._waiting)

    def add(self, utterance: Utterance) -> None:
        self._waiting.append(utterance)
        self._waiting.sort(key=lambda each: each.priority)
        news = [each for each in self._waiting if each.priority is Priority.NEWS]
        chat = [each for each in self._waiting if each.priority is Priority.CHAT]
        for old in (*news[:-MOST_NEWS], *chat[:-MOST_CHAT]):
            place = self._waiting.index(old)
            self._waiting[place : place + 1] = _gist_of(old)

    def start_next(self) -> Utterance | None:
        if self.current is not None or (utterance := self._next_up()) is None:
            return None
        self._waiting.remove(utterance)
        self.current = utterance
        return utterance

    def finished(self, number: int) -> None:
        if self.current is not None and self.current.number == number:
            self.current = None

    def break_off(self) -> None:
        """Stop the current utterance, to say it again unless it is overtaken first."""
        if self.current is not None:
            self._waiting.insert(0, replace(self.current, begun=True))
            self._waiting.sort(key=lambda each: each.priority)
            self.current = None

    def overtake(self, up_to: int) -> None:
        """Cut the utterances up to this number down to their gist, and drop those with none."""
        if self.current is not None and self.current.number <= up_to:
            self.break_off()
        self._waiting = [
            kept
            for each in self._waiting
            for kept in (_what_survives(each) if each.number <= up_to else [each])
        ]

    def expire(self) -> None:
        """Drop the prompt and the questions of a turn that has passed."""
        if self.current is not None and self.current.expires:
            self.current = None
        self._waiting = [each for each in self._waiting if not each.expires]

    def clear(self) -> None:
        self.current, self._waiting = None, []

    def drop_chat(self) -> None:
        self._waiting = [each for each in self._waiting if each.priority is not Priority.CHAT]

    def make_chat_wait(self, waits: bool) -> None:
        self._chat_waits = waits
        if waits and self.current is not None and self.current.priority is Priority.CHAT:
            self.break_off()

    def _next_up(self) -> Utterance | None:
        first = self._waiting[0] if self._waiting else None
        return None if first and first.priority is Priority.CHAT and self._chat_waits else first


def _what_survives(utterance: Utterance) -> list[Utterance]:
    if utterance.begun:
        # A vital gist survives only one interruption, so that a second key does silence it.
        return [replace(kept, vital=False) for kept in _gist_of(utterance) if utterance.vital]
    return [utterance] if utterance.priority is Priority.CHAT else _gist_of(utterance)


def _gist_of(utterance: Utterance) -> list[Utterance]:
    return [replace(utterance, text=utterance.gist, begun=False)] if utterance.gist else []
