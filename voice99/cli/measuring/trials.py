"""Each recording of a folder, heard as it is and again in harder conditions."""

import re
import sys
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from voice99.audio.input.recognisers.interface import Recogniser
from voice99.audio.input.recordings import framed, frames_of, in_room, read, with_chatter
from voice99.audio.input.samples import Samples
from voice99.audio.input.split import DataSplit, speaker_of, split_of
from voice99.audio.reports import Heard
from voice99.cli import hear
from voice99.errors import UserError
from voice99.language.commands import Command, Talking
from voice99.language.grammar import parse
from voice99.language.hearing import Situation, Trust, Verdict, is_table_talk
from voice99.language.vocabulary import LESSON_ROUNDS
from voice99.player.voiceprint import Imprint

_SOUND_FILES = (".wav", ".flac", ".ogg", ".opus", ".mp3")
_NARROW = "commands-8khz"
_COMMAND_FOLDERS = ("commands", "children", "card-words", _NARROW, "phrases", "totals")
_OTHER_FOLDERS = ("other-words", "table-talk", "talk", "reading", "noise")
_NEVER_LEARNED_FROM = (_NARROW, "talk")
_CHATTER_BELOW, _NOISE_BELOW = 10.0, 20.0  # decibels

Clip = tuple[str, Path]  # its folder, and its file


@dataclass(frozen=True)
class Trial:
    group: str
    file: Path
    meant: Command
    verdicts: list[Verdict]
    heard: Sequence[Heard] = ()
    known: Situation | None = None

    @cached_property
    def wanted(self) -> str:
        """The command as it would be typed. Empty when nothing should happen."""
        return hear.as_typed(Verdict(Trust.ACT, self.meant), self.known)

    @property
    def held_out(self) -> bool:
        return is_held_out(self.group.split()[0], self.file)

    def knowing(self, known: Situation) -> "Trial":
        """The same sound, judged with more known."""
        verdicts = hear.verdicts(self.heard, known)
        return Trial(self.group, self.file, self.meant, verdicts, self.heard, known)

    def commands(self, *trusts: str) -> list[str]:
        return [hear.as_typed(each, self.known) for each in self.verdicts if each.trust in trusts]

    def right(self) -> bool:
        return self.named() and hear.outcome(self.verdicts).trust == "act"

    def named(self) -> bool:
        return hear.as_typed(hear.outcome(self.verdicts), self.known) == self.wanted

    def wrong(self) -> bool:
        return any(command != self.wanted for command in self.commands("act"))

    def plays_or_confirms(self) -> bool:
        return any(
            re.match(r"yes$|play (?!again|o[fn]|for)", done) for done in self.commands("act")
        )

    def reacts(self) -> bool:
        return bool(self.commands("act", "ask"))

    def is_answered(self) -> bool:
        """With an action, a question or the sound for a miss."""
        return self.reacts() or any(h.near and not is_table_talk(h.guesses) for h in self.heard)


def is_held_out(folder: str, file: Path) -> bool:
    speaker = speaker_of(file)
    if speaker.startswith(("known", "unseen")):  # a synthetic voice
        return speaker.startswith("unseen")
    return folder in _NEVER_LEARNED_FROM or split_of(speaker) is DataSplit.HELD_OUT


def find_clips(folder: Path, *, held_out: bool = False) -> list[Clip]:
    clips = [
        (group, file)
        for group in (*_COMMAND_FOLDERS, *_OTHER_FOLDERS)
        for file in _sounds_in(folder / group)
        if not held_out or is_held_out(group, file)
    ]
    if not clips:
        raise UserError(
            f"There are no {'held-out ' * held_out}recordings in {folder}. "
            "Put them in folders named for what is said, such as commands/five."
        )
    return clips


def trials(folder: Path, clips: Sequence[Clip], recogniser: Recogniser) -> Iterator[Trial]:
    """One group after another."""
    plain = []
    for group, file in clips:
        for trial in _tried(group, [file], frames_of, recogniser):
            plain.append(trial)
            yield trial
    commands = [trial.file for trial in plain if trial.group == "commands"]
    talk, noise = ([t.file for t in plain if t.group == group] for group in ("talk", "noise"))

    def mixed(voice: Samples, others: list[Path], below: float, file: Path) -> list[Samples]:
        seed = zlib.crc32(file.name.encode())
        return framed(with_chatter(voice, read(others[seed % len(others)]), below, seed))

    def with_talk(file: Path) -> list[Samples]:
        return mixed(read(file), talk, _CHATTER_BELOW, file)

    def far_off(file: Path) -> list[Samples]:
        return mixed(in_room(read(file), read(rooms[-1])), noise, _NOISE_BELOW, file)

    if talk:
        yield from _tried("commands with chatter", commands, with_talk, recogniser)
    if (rooms := _sounds_in(folder / "rooms")) and noise:  # training leaves out the last room
        yield from _tried("commands across a room", commands, far_off, recogniser)
    if recogniser.learns:
        yield from _after_lessons([t for t in plain if t.group == _NARROW], recogniser)


def command_of(folder: Path) -> Command:
    command = parse(re.sub(r"[-_]", " ", folder.name), spoken=True).command
    if isinstance(command, Talking):
        raise UserError(f"The folder {folder} is not named for a command.")
    return command


def _tried(
    group: str,
    files: Iterable[Path],
    sound: Callable[[Path], Iterable[Samples]],
    recogniser: Recogniser,
) -> Iterator[Trial]:
    for file in files:
        try:
            meant = Talking() if group in _OTHER_FOLDERS else command_of(file.parent)
            heard = hear.listen_to(sound(file), recogniser)
        except UserError as error:
            print(error, "It is left out.", file=sys.stderr)
        else:
            yield Trial(group, file, meant, hear.verdicts(heard), heard)


def _after_lessons(plain: Sequence[Trial], recogniser: Recogniser) -> Iterator[Trial]:
    """Each speaker's first clips of a word are the lesson, and the rest are heard after it."""
    lessons: dict[str, list[Imprint]] = defaultdict(list)
    rest: dict[str, list[Path]] = defaultdict(list)
    for trial in plain:
        speaker, word = speaker_of(trial.file), trial.file.parent.name
        frames = trial.heard[0].frames if trial.heard else b""
        if frames and sum(each.word == word for each in lessons[speaker]) < LESSON_ROUNDS:
            lessons[speaker].append(Imprint.of(word, frames, trial.heard[0].guesses))
        else:
            rest[speaker].append(trial.file)
    speakers = list(lessons)
    for label, shift in (("in a voice that was learned", 0), ("after another's was learned", 1)):
        for place, speaker in enumerate(speakers if len(speakers) > shift else ()):
            recogniser.know(tuple(lessons[speakers[place - shift]]))
            yield from _tried(f"{_NARROW} {label}", rest[speaker], frames_of, recogniser)
    recogniser.know(())


def _sounds_in(folder: Path) -> list[Path]:
    return [file for file in sorted(folder.rglob("*")) if file.suffix.lower() in _SOUND_FILES]
