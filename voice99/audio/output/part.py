"""What the player, the voices and the screen reader have in common: a child that can fail."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import partial

from voice99.audio.worker import Message, Supervisor, Worker

Post = Callable[[Callable[[], None]], None]
"""Runs a function on the one thread that owns the parts."""


class State(Enum):
    STARTING = auto()  # worth waiting for
    READY = auto()
    BROKEN = auto()  # go on without it


class Part(ABC):
    """`problem` is a sentence for the player, for as long as something is wrong.

    The child says "hello", and then something at least every `silence` seconds.
    """

    recovery: str

    def __init__(
        self, post: Post, module: str, *arguments: str, silence: float, inherit: Sequence[int] = ()
    ) -> None:
        self.state = State.STARTING
        self.problem: str | None = None
        self._post = post
        self._child = Supervisor(
            partial(Worker, f"{__package__}.children.{module}", *arguments, inherit=inherit),
            self._pass_on,
            lambda reason: post(partial(self._lost, reason)),
            silence=silence,
        )
        self._child.start()

    @property
    def pid(self) -> int | None:
        return self._child.pid

    def close(self) -> None:
        self._child.close()

    def _pass_on(self, message: Message) -> None:
        if message.kind != "beat":
            self._post(partial(self._received, message))

    @abstractmethod
    def _received(self, message: Message) -> None: ...

    @abstractmethod
    def _lost(self, reason: str) -> None: ...
