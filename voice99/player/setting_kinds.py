"""The kinds of setting. The file, the grammar, the help and the dialogue all work from these.

Phrases are templates, as `language.grammar.templates` explains.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple


class Way(NamedTuple):
    """One change that a player can ask for."""

    typed: str  # its plainest wording
    phrases: str = ""  # its other wordings
    reply: str = ""  # a scale's reply is its new value
    topic: str = ""  # of "all commands", if that names it

    @property
    def named(self) -> str:
        """As the help names it, and Tab completes it."""
        return self.typed.removeprefix("talk ") if self.topic else ""


@dataclass(frozen=True)
class Kind:
    note: str  # the comment above it in the file
    up: Way | None = None
    down: Way | None = None
    modes: Mapping[Any, Way] = field(default_factory=dict)  # in the order of `up`
    names: str = ""  # what it is called in "turn NAME up", "NAME off" and "NAME 40"
    typed: str = ""  # the word before a value


@dataclass(frozen=True, kw_only=True)
class Scale(Kind):
    """A number. If it has the modes True and False, they stand for its default and for zero."""

    spoken: str
    allowed: range
    step: int
    unit: str
    listened_for: range
    lowest_by_command: int | None = None

    @property
    def by_command(self) -> range:
        return range(self.lowest_by_command or self.allowed.start, self.allowed.stop)


def switch(note: str, names: str, *, on: Way, off: Way) -> Kind:
    return Kind(note, modes={True: on, False: off}, names=names)


def one_of_a_list(name: str, note: str, topic: str = "") -> Kind:
    """A voice or a device, which is chosen by name or by stepping through those that there are."""
    onwards = Way(f"next {name}", f"(change/switch) {name}", topic=topic)
    return Kind(note, onwards, Way(f"previous {name}"), typed=name)


def setting(default: Any, kind: Kind) -> Any:
    return field(default=default, metadata={"kind": kind})
