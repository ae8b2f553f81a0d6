"""Run recordings through the microphone's path, and say what the game would do with each."""

import argparse
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from voice99.audio.input.recognisers import NAMES, Choice, Recogniser
from voice99.errors import UserError

if TYPE_CHECKING:
    from voice99.audio.input.samples import Samples
    from voice99.language.hearing import Verdict


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a recording, at any sample rate")
    add_recogniser_arguments(parser)


def add_recogniser_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--recogniser",
        type=str.lower,
        choices=NAMES,
        default="auto",
        help="auto is Vosk if its model is installed, and otherwise Moonshine",
    )
    parser.add_argument("--model", type=Path, metavar="DIR", help="the folder of a Vosk model")


def run(args: argparse.Namespace) -> int:
    from voice99.audio.input.checks import first_that_works
    from voice99.audio.input.recordings import frames_of
    from voice99.language.hearing import phrases

    engines = Choice(args.recogniser, args.model).engines()
    engine, recogniser, problems = first_that_works(engines, phrases())
    if problems:
        print(f"Listening with {engine.name.title()}, because {problems[0]}.", file=sys.stderr)
    status = 0
    for file in args.files:
        try:
            verdict = outcome(verdicts(frames_of(Path(file)), recogniser))
        except UserError as error:
            print(error, file=sys.stderr)
            status = 2
        else:
            print(file, verdict.trust, as_typed(verdict), sep="\t", flush=True)
    return status


def verdicts(frames: "Iterable[Samples]", recogniser: Recogniser) -> "list[Verdict]":
    """One for each utterance, when any card might be held and yes or no might be wanted."""
    from voice99.audio.input.recordings import utterances
    from voice99.language.hearing import Situation, judge, patience

    return [judge(guesses, Situation()) for guesses in utterances(frames, recogniser, patience)]


def outcome(heard: "list[Verdict]") -> "Verdict":
    """What a recording comes to: its last command, since that corrects any before it."""
    from voice99.language.commands import Talking
    from voice99.language.hearing import Trust, Verdict

    for trust in (Trust.ACT, Trust.ASK):
        if found := [verdict for verdict in heard if verdict.trust is trust]:
            return found[-1]
    return Verdict(Trust.IGNORE, Talking())


def as_typed(verdict: "Verdict") -> str:
    from voice99.language.commands import play_in
    from voice99.language.typed import typed

    return typed(play_in(verdict.command) or verdict.command)
