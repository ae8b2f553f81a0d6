"""Measure how well a recogniser hears a folder of recordings, through the microphone's path.

Each recording is heard as it is, and commands again with chatter, across a room and after a voice
lesson. The summary also shows what is gained and lost by knowing the hand or the open sum.
"""

import argparse
import random
import re
import sys
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import groupby
from pathlib import Path
from statistics import fmean

from msgspec import Struct
from msgspec.structs import replace

from voice99.audio.recognisers import Recogniser, drivers
from voice99.audio.recordings import (
    framed,
    frames_of,
    in_room,
    is_held_out,
    read,
    speaker_of,
    utterances,
    with_chatter,
)
from voice99.audio.reports import Heard
from voice99.audio.samples import Samples
from voice99.cli import hear
from voice99.cli.launch import add_recogniser_arguments
from voice99.errors import UserError
from voice99.game.cards import RANKS
from voice99.language.commands import Command, Number, Risk, Talking, play_in
from voice99.language.grammar import parse
from voice99.language.hearing import Situation, Trust, Verdict, is_table_talk, patience
from voice99.language.vocabulary import LESSON_ROUNDS
from voice99.player.voiceprint import Imprint

_SOUND_FILES = (".wav", ".flac", ".ogg", ".opus", ".mp3")
_NARROW = "commands-8khz"
_COMMAND_FOLDERS = ("commands", "children", "card-words", _NARROW, "phrases", "totals")
_OTHER_FOLDERS = ("other-words", "rhymes", "table-talk", "talk", "reading", "noise")
_NEVER_LEARNED_FROM = (_NARROW, "talk")
_CHATTER_BELOW, _NOISE_BELOW = 10.0, 20.0  # decibels below the voice
_HANDS, _HAND_SIZE = 20, 3  # each clip is judged with this many random hands, of this size
_SLIPS = (-10, -2, -1, 1, 2, 10)  # by how much a learner's sum is likely to be wrong

Clip = tuple[str, Path]  # the name of its top folder, and its file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        type=Path,
        metavar="FOLDER",
        help="recordings such as commands/five/*.wav, other-words/*/*.wav, talk/*.wav, noise/*.wav",
    )
    add_recogniser_arguments(parser)
    parser.add_argument(
        "--hand", metavar="CARDS", help='hold these, such as "5H AS TD", and not random hands'
    )
    parser.add_argument(
        "--held-out", action="store_true", help="only the speakers that training can leave out"
    )
    parser.add_argument("--misses", action="store_true", help="also list each clip that went wrong")


def run(args: argparse.Namespace) -> int:
    hand = None if args.hand is None else hear.held_ranks(args.hand)
    clips = find_clips(args.folder, held_out=args.held_out)
    # There is no fallback, as the figures must be those of the recogniser that was asked for.
    driver, recogniser = hear.load(drivers(args.recogniser, args.model)[:1])
    print(f"Measuring {driver.title} on {len(clips)} clips.", flush=True)
    for _, same in groupby(trials(args.folder, clips, recogniser), lambda trial: trial.group):
        group = list(same)
        for trial in group if args.misses else ():
            if not trial.right() if trial.wanted else trial.reacts():
                verdict = hear.outcome(trial.verdicts)
                print(trial.file, verdict.trust, hear.as_typed(verdict), sep="\t")
        print("\n".join(summary(group, hand)), flush=True)
    return 0


class Trial(Struct, frozen=True, dict=True):
    """One hearing of one clip: what was meant, and what the game would have done."""

    group: str
    file: Path
    meant: Command
    verdicts: list[Verdict]
    heard: Sequence[Heard] = ()
    known: Situation = hear.ANY_MOMENT

    @cached_property
    def wanted(self) -> str:
        """The command as it would be typed. Empty when nothing should happen."""
        return hear.as_typed(Verdict(Trust.ACT, self.meant), self.known)

    def knowing(self, known: Situation) -> "Trial":
        """The same hearing, judged again with a known hand or sum."""
        return replace(self, verdicts=hear.verdicts(self.heard, known), known=known)

    def commands(self, *trusts: str) -> list[str]:
        return [hear.as_typed(each, self.known) for each in self.verdicts if each.trust in trusts]

    def right(self) -> bool:
        return self.named() and hear.outcome(self.verdicts).trust == "act"

    def named(self) -> bool:
        return hear.as_typed(hear.outcome(self.verdicts), self.known) == self.wanted

    def wrong(self) -> bool:
        return any(command != self.wanted for command in self.commands("act"))

    def costs_a_card(self) -> bool:
        """Whether the game would take it for a card that is held, or for a yes."""
        acted = [each.command for each in self.verdicts if each.trust is Trust.ACT]
        ranks = {play.card.rank for play in map(play_in, acted) if play}
        return bool(ranks & {None, *self.known.held}) or any(c.risk is Risk.CONSENT for c in acted)

    def reacts(self) -> bool:
        return bool(self.commands("act", "ask"))

    def is_answered(self) -> bool:
        """Whether the game would respond with an action, a question or the sound for a miss."""
        return self.reacts() or any(h.near and not is_table_talk(h.guesses) for h in self.heard)


def _can_be_held_out(folder: str, file: Path) -> bool:
    speaker = speaker_of(file)
    if speaker.startswith(("known", "unseen")):  # a synthetic voice
        return speaker.startswith("unseen")
    return folder in _NEVER_LEARNED_FROM or is_held_out(speaker)


def find_clips(folder: Path, *, held_out: bool = False) -> list[Clip]:
    clips = [
        (group, file)
        for group in (*_COMMAND_FOLDERS, *_OTHER_FOLDERS)
        for file in _sounds_in(folder / group)
        if not held_out or _can_be_held_out(group, file)
    ]
    if not clips:
        raise UserError(
            f"There are no {'held-out ' * held_out}recordings in {folder}. "
            "Put them in folders named for what is said, such as commands/five."
        )
    return clips


def trials(folder: Path, clips: Sequence[Clip], recogniser: Recogniser) -> Iterator[Trial]:
    """Hear every clip as it is, and then in harder conditions, one group after another."""
    plain = []
    for group, file in clips:
        for trial in _tried(group, [file], frames_of, recogniser):
            plain.append(trial)
            yield trial
    commands = [trial.file for trial in plain if trial.group == "commands"]
    talk, noise = ([t.file for t in plain if t.group == group] for group in ("talk", "noise"))

    def mixed(others: list[Path], below: float, room: Path | None, file: Path) -> list[Samples]:
        voice = in_room(read(file), read(room)) if room else read(file)
        seed = zlib.crc32(file.name.encode())
        return framed(with_chatter(voice, read(others[seed % len(others)]), below, seed))

    if talk:
        with_talk = partial(mixed, talk, _CHATTER_BELOW, None)
        yield from _tried("commands with chatter", commands, with_talk, recogniser)
    if (rooms := _sounds_in(folder / "rooms")) and noise:  # training leaves out the last room
        far_off = partial(mixed, noise, _NOISE_BELOW, rooms[-1])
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
            heard = utterances(sound(file), recogniser, patience)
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


Test = Callable[[Trial], bool]

_FOR_COMMANDS: dict[str, Test] = {
    "right at once": Trial.right,
    "right at once or named in the question": Trial.named,
    "wrong command acted on": Trial.wrong,
    "met with silence": lambda trial: not trial.is_answered(),
}
_FOR_OTHERS: dict[str, Test] = {
    "played a card or confirmed": Trial.costs_a_card,
    "acted on": Trial.wrong,
    "acted on or asked about": Trial.reacts,
    "drew any response, even a sound": Trial.is_answered,
}


def summary(group: Sequence[Trial], hand: frozenset[str] | None = None) -> Iterator[str]:
    """The lines of figures for one group. With no `hand`, each clip is judged with random ones."""
    yield f"{group[0].group}: {len(group)} clips"
    for label, happened in (_FOR_COMMANDS if group[0].wanted else _FOR_OTHERS).items():
        yield from _line(label, group, happened, counted=True)
    if not any(trial.heard for trial in group):
        return
    holding = [each for trial in group for each in _with_hands(trial, hand, holds=True)]
    if not group[0].wanted:
        yield from _line(
            "with a hand, played a held card or confirmed", holding, Trial.costs_a_card
        )
        return
    if group[0].group != "totals":
        lacking = [each for trial in group for each in _with_hands(trial, hand, holds=False)]
        yield from _line("with the hand, right at once", holding, Trial.right)
        yield from _line("with the hand, wrong command acted on", holding, Trial.wrong)
        yield from _line("a card that is not held played a held one", lacking, Trial.costs_a_card)
    if group[0].group in ("totals", "children"):
        numbers = [(t, t.meant.value) for t in group if isinstance(t.meant, Number)]
        right = [t.knowing(hear.with_sum(said)) for t, said in numbers]
        wrong = [t.knowing(hear.with_sum(said + slip)) for t, said in numbers for slip in _SLIPS]
        yield from _line("as a sum's right answer, right at once", right, Trial.right)
        yield from _line("as a wrong answer, heard as the right one", wrong, _gives_the_answer)


def _line(
    label: str, group: Sequence[Trial], happened: Test, *, counted: bool = False
) -> Iterator[str]:
    """Every word counts equally, however many clips it has. All totals count as one word."""
    by_word = defaultdict(list)
    for trial in group:
        by_word["" if trial.group == "totals" else trial.wanted].append(happened(trial))
    count = f" ({sum(map(sum, by_word.values()))})" if counted else ""
    if group:
        yield f"  {label}: {fmean(map(fmean, by_word.values())):.1%}{count}"


def _with_hands(trial: Trial, hand: frozenset[str] | None, *, holds: bool) -> list[Trial]:
    """The trial judged with hands that hold the card that it names, or with hands that don't."""
    play = play_in(trial.meant)
    named = {play.card.rank} if play and play.card.rank else set()
    if hand is not None:
        hands = [hand] if (named <= hand) is holds else []
    else:
        chance, others = random.Random(trial.file.name), sorted(set(RANKS) - named)
        kept = frozenset(named if holds else ())
        hands = [kept.union(chance.sample(others, _HAND_SIZE - len(kept))) for _ in range(_HANDS)]
    return [trial.knowing(Situation(each)) for each in hands if holds or named]


def _gives_the_answer(trial: Trial) -> bool:
    return any(v.trust is Trust.ACT and v.command in trial.known.expected for v in trial.verdicts)
