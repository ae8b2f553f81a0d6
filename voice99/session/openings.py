"""The ways that a session can begin."""

from dataclasses import dataclass

from voice99.dialogue.effects import HostRoom, JoinRoom, OpenTable, ResumeTable
from voice99.language.commands import Command
from voice99.table.solo import DEFAULT_SETUP, Setup


@dataclass(frozen=True, slots=True)
class ShowMenu:
    command: Command | None = None  # to carry out there, in place of the welcome
    setup: Setup = DEFAULT_SETUP


Opening = ShowMenu | OpenTable | ResumeTable | HostRoom | JoinRoom
