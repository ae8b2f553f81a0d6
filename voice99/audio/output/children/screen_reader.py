"""The child that finds the player's screen reader and hands it our text."""

import sys

from voice99.audio.output.children.readers import Reader, UnreachableError, find
from voice99.audio.worker import Message, Parent, serve

_BEAT_SECONDS = 2.0
_POLL_SECONDS = 0.1


def _read_aloud(parent: Parent, reader: Reader) -> None:
    """An error ends the process, and the next one looks for a reader afresh."""
    take, polls, was_talking = 0, 0, False
    while True:
        message = parent.receive(_POLL_SECONDS if polls else _BEAT_SECONDS)
        parent.send(Message("beat"))
        if message and message.kind == "say":
            reader.say(message["text"], message["rate"])
            take, polls, was_talking = message["take"], 10, False
        elif message:
            reader.stop()
            polls = 0
        elif polls and reader.talking():
            was_talking = True
            parent.send(Message("talking", take=take))
        elif polls and was_talking:
            polls = 0
            parent.send(Message("finished", take=take))
        elif polls:
            polls -= 1


def main(parent: Parent) -> None:
    parent.send(Message("hello"))
    while True:
        fix = None
        try:
            if reader := find(insist="insist" in sys.argv):
                parent.send(Message("found", name=reader.name))
                _read_aloud(parent, reader)
        except UnreachableError as error:
            fix = str(error)
        parent.send(Message("none", fix=fix))
        parent.receive(_BEAT_SECONDS)


if __name__ == "__main__":
    serve(main)
