"""The loop that the children with a speech engine share."""

from collections.abc import Callable
from typing import Protocol

from voice99.audio.worker import Message, Parent

_BEAT_SECONDS = 1.0


class EngineError(Exception):
    """The engine can't work here. The message is the fix, as a clause to be spoken."""


class Engine(Protocol):
    names: list[str]

    def render(self, text: str, voice: str, rate: int) -> bytes:
        """A WAV or AIFF file of `text`, at `rate` words a minute."""


def speak_for(parent: Parent, load: Callable[[], Engine]) -> None:
    try:
        engine = load()
        engine.render("Ready.", "", 200)  # proves that it works, and warms it up
    except EngineError as error:
        while True:
            parent.send(Message("broken", fix=str(error)))
            parent.receive(_BEAT_SECONDS)
    parent.send(Message("ready", names=engine.names))
    while True:
        if asked := parent.receive(_BEAT_SECONDS):
            clip = engine.render(asked["text"], asked["voice"], asked["rate"])
            parent.send(Message("clip", clip))
        else:
            parent.send(Message("beat"))
