"""Measure how well a recogniser hears a folder of recordings, through the microphone's path."""

import argparse
import re
import sys
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from voice99.audio.input.recognisers import Choice, Recogniser
from voice99.cli import hear
from voice99.errors import UserError

if TYPE_CHECKING:
    from voice99.language.hearing import Verdict

_SOUND_FILES = (".wav", ".flac", ".ogg", ".mp3")
_CHATTER = "commands with chatter"
_CHATTER_BELOW = 10.0  # decibels
_COMMAND_FOLDERS = ("commands", "commands-8khz", "phrases", "totals")
_OTHER_FOLDERS = ("other-words", "table-talk", "talk", "noise")


@dataclass(frozen=True, slots=True)
class Trial:
    group: str
    file: Path
    wanted: str  # the command as it would be typed; empty when nothing should happen
    heard: "list[Verdict]"

    @property
    def held_out(self) -> bool:
        """Speakers fall into halves, by the name in SPEAKER_N.wav. Only one was tuned on.

        Codes are split by their checksum, and real names at the letter P.
        """
        speaker = re.sub(r"(_nohash)?_\d+$", "", self.file.stem).rpartition("_")[2]
        return speaker.lower() >= "p" if speaker.isalpha() else sum(speaker.encode()) % 2 == 1

    def commands(self, *trusts: str) -> list[str]:
        return [hear.as_typed(verdict) for verdict in self.heard if verdict.trust in trusts]

    def right(self) -> bool:
        return self.named() and hear.outcome(self.heard).trust == "act"

    def named(self) -> bool:
        return hear.as_typed(hear.outcome(self.heard)) == self.wanted

    def wrong(self) -> bool:
        return any(command != self.wanted for command in self.commands("act"))

    def plays_or_confirms(self) -> bool:
        return any(
            re.match(r"yes$|play (?!again|o[fn]|for)", done) for done in self.commands("act")
        )

    def reacts(self) -> bool:
        return bool(self.commands("act", "ask"))


_FOR_COMMANDS: dict[str, Callable[[Trial], bool]] = {
    "right at once": Trial.right,
    "right at once or named in the question": Trial.named,
    "wrong command acted on": Trial.wrong,
}
_FOR_OTHERS: dict[str, Callable[[Trial], bool]] = {
    "played a card or confirmed": Trial.plays_or_confirms,
    "acted on": Trial.wrong,
    "acted on or asked about": Trial.reacts,
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        type=Path,
        metavar="FOLDER",
        help="recordings such as commands/five/*.wav, other-words/*/*.wav, talk/*.wav, noise/*.wav",
    )
    hear.add_recogniser_arguments(parser)
    parser.add_argument("--misses", action="store_true", help="also list each clip that went wrong")


def run(args: argparse.Namespace) -> int:
    from voice99.audio.input.checks import first_that_works
    from voice99.language.hearing import phrases

    clips = find_clips(args.folder)
    # No falling back: the figures must be those of the recogniser that was asked for.
    engines = Choice(args.recogniser, args.model).engines()[:1]
    engine, recogniser, _ = first_that_works(engines, phrases())
    print(f"Measuring {engine.name.title()} on {len(clips)} clips.", flush=True)
    done: list[Trial] = []
    for trial in trials(clips, recogniser):
        if done and trial.group != done[-1].group:
            print("\n".join(summary(done)), flush=True)
            done = []
        done.append(trial)
        if args.misses and (not trial.right() if trial.wanted else trial.reacts()):
            verdict = hear.outcome(trial.heard)
            print(trial.file, verdict.trust, hear.as_typed(verdict), sep="\t")
    print("\n".join(summary(done)))
    return 0


def find_clips(folder: Path) -> list[tuple[str, Path]]:
    """Each group's files. The commands come again, for mixing, if there is talk to mix in."""
    clips = [
        (group, file)
        for group in (*_COMMAND_FOLDERS, *_OTHER_FOLDERS)
        for file in sorted((folder / group).rglob("*"))
        if file.suffix.lower() in _SOUND_FILES
    ]
    if not clips:
        raise UserError(
            f"There are no recordings in {folder}. "
            "Put them in folders named for what is said, such as commands/five."
        )
    if any(group == "talk" for group, _ in clips):
        clips += [(_CHATTER, file) for group, file in clips if group == "commands"]
    return clips


def trials(clips: Sequence[tuple[str, Path]], recogniser: Recogniser) -> Iterator[Trial]:
    from voice99.audio.input.recordings import framed, frames_of, read, with_chatter

    talk = [file for group, file in clips if group == "talk"]
    for group, file in clips:
        try:
            wanted = "" if group in _OTHER_FOLDERS else command_of(file.parent)
            frames = list(frames_of(file))
            if group == _CHATTER:
                seed = zlib.crc32(file.name.encode())
                chatter = read(talk[seed % len(talk)])
                frames = framed(with_chatter(read(file), chatter, _CHATTER_BELOW, seed))
        except UserError as error:
            print(error, "It is left out.", file=sys.stderr)
        else:
            yield Trial(group, file, wanted, hear.verdicts(frames, recogniser))


def summary(group: Sequence[Trial]) -> Iterator[str]:
    if not group:
        return
    held_out = [trial for trial in group if trial.held_out]
    yield f"{group[0].group}: {len(group)} clips, {len(held_out)} of them held out"
    for label, happened in (_FOR_COMMANDS if group[0].wanted else _FOR_OTHERS).items():
        line = f"  {label}: {_share(group, happened)}"
        yield f"{line}, held out {_share(held_out, happened)}" if held_out else line


def _share(group: Sequence[Trial], happened: Callable[[Trial], bool]) -> str:
    count = sum(map(happened, group))
    return f"{count / len(group):.1%} ({count})"


def command_of(folder: Path) -> str:
    from voice99.language.grammar import parse
    from voice99.language.hearing import Trust, Verdict

    command = parse(re.sub(r"[-_]", " ", folder.name), spoken=True)
    if not (wanted := hear.as_typed(Verdict(Trust.ACT, command))):
        raise UserError(f"The folder {folder} is not named for a command.")
    return wanted
