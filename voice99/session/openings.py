"""The ways that a session can begin."""

from dataclasses import dataclass

from voice99.dialogue import effects


@dataclass(frozen=True, slots=True)
class ShowMenu:
    pass


@dataclass(frozen=True, slots=True)
class ShowTutorial:
    pass


Opening = (
    ShowMenu
    | ShowTutorial
    | effects.OpenTable
    | effects.ResumeTable
    | effects.HostRoom
    | effects.JoinRoom
)
