"""The child process that finds the player's screen reader and hands it our text."""

import contextlib
import functools
import subprocess
import sys

from voice99.audio.child_process import Parent
from voice99.audio.libraries import UnusableError
from voice99.audio.output import messages
from voice99.audio.output.readers import Reader, find

_LOOK_SECONDS = 2.0
_POLL_SECONDS = 0.1


def _read_aloud(parent: Parent[messages.ReaderOrder, messages.ReaderNews], reader: Reader) -> None:
    """Pass on each order. After a sentence, ask the reader a few times whether it is talking.

    An error ends the process, and its replacement looks for a reader afresh.
    """
    take, polls, was_talking = 0, 0, False
    while True:
        order = parent.receive(_POLL_SECONDS if polls else _LOOK_SECONDS)
        if isinstance(order, messages.ReadAloud):
            reader.say(order.text, order.rate)
            take, polls, was_talking = order.take, 10, False
        elif order:
            reader.stop()
            polls = 0
        elif polls and reader.talking():
            was_talking = True
            parent.send(messages.ReaderProgress(take, finished=False))
        elif polls and was_talking:
            polls = 0
            parent.send(messages.ReaderProgress(take, finished=True))
        elif polls:
            polls -= 1


@functools.cache
def _explain_once() -> None:
    """Explain with the Mac's `say` command, as the game's speech is waiting for this reader."""
    with contextlib.suppress(OSError):
        subprocess.Popen(["say", messages.CONSENT_NEEDED])


def main(parent: Parent[messages.ReaderOrder, messages.ReaderNews]) -> None:
    def waiting() -> None:
        parent.send(messages.AwaitingConsent())
        _explain_once()

    parent.send(messages.SeekingReader())
    while True:
        fix = None
        try:
            if reader := find(insist="insist" in sys.argv, waiting=waiting):
                parent.send(messages.ReaderFound(reader.name))
                _read_aloud(parent, reader)
        except UnusableError as error:
            fix = str(error)
        parent.send(messages.NoReader(fix))
        parent.receive(_LOOK_SECONDS)


if __name__ == "__main__":
    messages.SCREEN_READER.serve(main)
