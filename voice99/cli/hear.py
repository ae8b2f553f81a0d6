"""Say what the game would do with each recording, or with each typed sentence."""

import argparse
import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from voice99.audio.child_process import Failure
from voice99.audio.input.listener import fallback_notice, try_loading
from voice99.audio.libraries import UnusableError
from voice99.audio.recognisers import Driver, Recogniser, drivers
from voice99.audio.reports import Heard, sentence
from voice99.cli import show
from voice99.cli.launch import add_recogniser_arguments
from voice99.errors import UserError
from voice99.game import PRESETS
from voice99.game.cards import RANKS, SUITS, Card
from voice99.language.commands import Aim, Number, Play, play_in
from voice99.language.hearing import NOTHING, Situation, Trust, Verdict, gist_of, judge, patience
from voice99.language.reader import overhear, understand
from voice99.language.typed import typed
from voice99.language.vocabulary import phrases
from voice99.store import voice_file
from voice99.store.text_file import MEGABYTE, read_text

ANY_MOMENT = Situation()  # any card, yes or no might be wanted
_MOST_TYPED = 4 * MEGABYTE


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a recording, at any sample rate")
    parser.add_argument("--hand", metavar="CARDS", help='the cards held, such as "5H AS TD"')
    parser.add_argument("--rules", choices=PRESETS, help="the game, and so its deck")
    parser.add_argument("--sum", type=int, metavar="N", help="a sum is open, and N is its answer")
    parser.add_argument("--name", help="use the voice that was learned under this name")
    parser.add_argument("--typed", action="store_true", help="each FILE has a sentence a line")
    add_recogniser_arguments(parser)


def run(args: argparse.Namespace) -> int:
    held = frozenset() if args.hand is None else held_ranks(args.hand)
    rules = args.rules or ("actions" if held - {*RANKS, "X"} else "classic")
    deck = held.union(card.rank for card in PRESETS[rules].deck)
    known = Situation(held or deck, deck=deck)
    known = known if args.sum is None else with_sum(args.sum, known)
    try_file = _sentences if args.typed else partial(_recording, _recogniser(args))
    status = 0
    for file in args.files:
        try:
            for name, verdict in try_file(file, known):
                show(name, verdict.trust, as_typed(verdict, known), between="\t")
        except UserError as error:
            print(error, file=sys.stderr)
            status = 2
    return status


def _sentences(file: str, known: Situation) -> Iterator[tuple[str, Verdict]]:
    for line in read_text(Path(file), "file of sentences", _MOST_TYPED).split("\n"):
        if words := " ".join(line.split()):
            yield words, of_typed(words, known)


def _recording(recogniser: Recogniser, file: str, known: Situation) -> list[tuple[str, Verdict]]:
    from voice99.audio.recordings import frames_of, utterances  # --typed needs no numpy

    heard = utterances(frames_of(Path(file)), recogniser, patience)
    return [(file, outcome(verdicts(heard, known)))]


def _recogniser(args: argparse.Namespace) -> Recogniser:
    driver, recogniser = load(drivers(args.recogniser, args.model))
    if args.name is not None:
        try:
            recogniser.know(voiceprint := voice_file.load(args.name))
            if not voiceprint:
                raise UserError('No voice is known by that name. Say "learn my voice" in a game.')
            if not recogniser.learns:
                raise UserError(f"{driver.title} can't use a learned voice, so it is left out.")
        except UserError as error:
            print(error, file=sys.stderr)
    return recogniser


def load(chosen: Sequence[Driver]) -> tuple[Driver, Recogniser]:
    """Load the first of `chosen` that works, and print any problems to standard error."""
    from voice99.audio.samples import silence  # --typed needs no numpy

    wanted = phrases()
    problems: list[str] = []
    for driver in chosen:
        try:
            if driver.may_crash and isinstance(trial := try_loading(driver, wanted), Failure):
                raise UnusableError(trial.problem)
            recogniser = driver.load(wanted)
        except UnusableError as error:
            problems.append(str(error))
            continue
        if problems:
            print(fallback_notice(driver, problems), file=sys.stderr)
        recogniser.write(silence(0.5))  # this loads the rest of it, and so finds any fault now
        if recogniser.shortcoming:
            print(recogniser.shortcoming, file=sys.stderr)
        return driver, recogniser
    raise UserError(sentence(problems[0]))


def held_ranks(hand: str) -> frozenset[str]:
    """The ranks in `--hand`. Suits make no difference to hearing, so they may be left out."""
    return frozenset(map(_rank_of, hand.upper().replace(",", " ").split() or [""]))


def _rank_of(word: str) -> str:
    try:
        return Card.read(word + SUITS[0] if word in (*RANKS, "10") else word).rank
    except ValueError:
        example = 'Give ranks or cards, such as --hand "5H AS TD".'
        raise UserError(f'"{word[:40]}" in the hand is not a card. {example}') from None


def with_sum(answer: int, known: Situation = ANY_MOMENT) -> Situation:
    return replace(known, expected=frozenset([Number(answer)]), wants_number=True)


def verdicts(heard: Iterable[Heard], known: Situation = ANY_MOMENT) -> list[Verdict]:
    return [overhear(judge(h.guesses, known), h.written if h.apart else (), known) for h in heard]


def of_typed(words: str, known: Situation) -> Verdict:
    verdict = understand(known.read(words, spoken=False), known)
    is_doubtful = isinstance(verdict.command, Play | Aim) and not verdict.command.sure
    if verdict.said.may_refuse and not known.wants_number:
        is_doubtful |= play_in(verdict.command) is not None  # "no king" may be a refusal
    return replace(verdict, trust=Trust.ASK) if is_doubtful else verdict


def outcome(heard: list[Verdict]) -> Verdict:
    """The verdict on a whole recording: its last command, since that corrects any before it."""
    last = {verdict.trust: verdict for verdict in heard}
    return last.get(Trust.ACT) or last.get(Trust.ASK, NOTHING)


def as_typed(verdict: Verdict, known: Situation = ANY_MOMENT) -> str:
    return typed(gist_of(verdict.command, known))
