"""What a session needs of its devices. Only `close` may block, and only briefly."""

from collections.abc import Callable, Sequence
from typing import Protocol

from voice99.audio.reports import ListenerReport, SpeakerReport
from voice99.board import Board
from voice99.console.reports import ConsoleReport
from voice99.settings import Settings


class Speaker(Protocol):
    def start(self, report: Callable[[SpeakerReport], None]) -> None: ...

    def say(self, utterance: int, text: str, sound: str | None = None, pan: float = 0.0) -> None:
        """Play `sound` and speak `text`, in place of whatever is being said.

        `pan` runs from -1 (left) to 1 (right). `Spoken` follows, even with no working voice.
        """

    def prepare(self, texts: Sequence[str]) -> None:
        """These are likely to be said next, the first one soonest."""

    def stop(self) -> None: ...

    def configure(self, settings: Settings) -> None: ...

    def voices(self) -> Sequence[str]:
        """The names that the `voice` setting can take, as far as they are known yet."""

    def devices(self) -> Sequence[str]: ...

    def reads_for_screen_reader(self) -> bool:
        """Whether speech goes to the player's screen reader, and not to our own voice."""

    def close(self) -> None: ...


class Listener(Protocol):
    def start(self, report: Callable[[ListenerReport], None]) -> None: ...

    def listen(self, on: bool) -> None:
        """While off, nothing is recognised."""

    def configure(self, settings: Settings) -> None: ...

    def check(self) -> None:
        """Measure the next few seconds instead of recognising them, then send a `Notice`."""

    def devices(self) -> Sequence[str]: ...

    def close(self) -> None: ...


class Console(Protocol):
    @property
    def scripted(self) -> bool:
        """Whether input is a pipe or a file, and so is read only on `want_line`."""

    async def run(self, report: Callable[[ConsoleReport], None]) -> None:
        """Serve the terminal until cancelled, then leave it as it was found."""

    def write(self, line: str) -> None:
        """Add a line to the transcript. It may be called before `run`."""

    def show(self, board: Board) -> None: ...

    def want_line(self) -> None:
        """The game waits for the player: a scripted console now reports one line, or the end."""
