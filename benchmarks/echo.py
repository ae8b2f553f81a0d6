"""Does the game obey its own voice, and can the player talk over it?

Usage: python -m benchmarks.echo SPEECH_FOLDER [--minutes 10] [--leaks 6 12 20] [--live]

First the game talks alone, leaking into the microphone. Then each held-out command in
SPEECH_FOLDER/commands is said over it, as loud as it was recorded, and the game stops talking as it
does in play. The room is simulated, with a delay and reverberation, and the game speaks in two
voices by turns. With --live, the real speaker and listener use the virtual sound card in real time.
"""

import argparse
import contextlib
import itertools
import os
import queue
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np

from tests.support.sound_card import SoundCard, synthesize, wait_until
from voice99.audio.child_process import ChildState
from voice99.audio.input.echo import Canceller
from voice99.audio.input.listener import Listener
from voice99.audio.input.segmenter import Segmenter
from voice99.audio.output.speaker import Speaker
from voice99.audio.recognisers import Recogniser, drivers
from voice99.audio.recordings import read
from voice99.audio.reports import Heard, SpeechStarted, Spoken
from voice99.audio.samples import FRAME, RATE, Samples, at_level, silence
from voice99.cli.measure import Trial, command_of, find_clips, summary
from voice99.language.commands import Talking
from voice99.language.hearing import Situation, Verdict, judge, patience
from voice99.language.vocabulary import phrases
from voice99.player.settings import Settings, Speech

GAME_LEVEL = -20.0  # decibels, about that of the default voice at the default volume
DELAY = 0.1  # seconds from the loopback to the microphone
STOPS_IN = 0.1
REVERBERATION = 0.25
ROOM_NOISE = -70.0
CARDS = "ace two three four five six seven eight nine ten jack queen king"


def game_talk() -> list[str]:
    """What the game says to a player who names cards at random, and its shortest questions."""
    chance = random.Random(99)
    typed = chance.choices([*CARDS.split(), "one", "down", "yes", "hand", "play again"], k=1500)
    game = [sys.executable, "-m", "voice99", "--plain", "--silent", "--no-mic", "--seed", "1"]
    said = subprocess.run(game, input="\n".join(typed), capture_output=True, text=True, check=True)
    lines = list(dict.fromkeys(said.stdout.splitlines()))
    lines += [f"Did you say {card}?" for card in CARDS.split()]
    lines += [f"{card.title()}." for card in CARDS.split()]
    return chance.sample(lines, len(lines))


class Player:
    """Judges reports as the game does, given what it is saying."""

    def __init__(self) -> None:
        self.saying = ""
        self.interrupted = False
        self.verdicts: list[Verdict] = []
        self._situation = Situation()

    def take(self, report: object) -> None:
        if isinstance(report, SpeechStarted):
            self.interrupted |= report.over_game
            self._situation = Situation(own_words=() if report.over_game else (self.saying,))
        elif isinstance(report, Heard):
            self.verdicts.append(judge(report.guesses, self._situation))


@cache
def spoken(line: str, voice: str) -> Samples:
    return at_level(synthesize(line, voice, words_a_minute=190), GAME_LEVEL)


class SimulatedRoom:
    def __init__(self, leak: float, recogniser: Recogniser) -> None:
        self._chance = np.random.default_rng(0)
        self.player = Player()
        self._segmenter = Segmenter(recogniser, patience, self.player.take, Canceller())
        length = round(REVERBERATION * RATE)
        response = self._chance.standard_normal(length) * np.logspace(0, -3, length)
        response[0] = np.linalg.norm(response) * 2  # the direct sound is 6 dB above the rest
        response *= 10 ** (-leak / 20) / np.linalg.norm(response)
        self._response = np.concatenate([silence(DELAY), response]).astype(np.float32)
        self._ringing = np.zeros(len(self._response) - 1, np.float32)
        self._voices = itertools.cycle(["en-us"] * 20 + ["flite:rms"] * 20)

    def say(self, line: str, over: Samples | None = None, after: float = 0.0) -> float:
        """The game says `line`, and the player says `over` it. Returns the seconds of talk."""
        game = spoken(line, next(self._voices))
        voice = silence(0) if over is None else np.concatenate([silence(after), over, silence(1)])
        length = (max(len(game), len(voice)) // FRAME + 20) * FRAME
        played, said = (np.pad(sound, (0, length - len(sound))) for sound in (game, voice))
        said += self._chance.standard_normal(length) * 10 ** (ROOM_NOISE / 20)
        for at in range(0, length, FRAME):
            if self.player.interrupted and over is not None:
                played[at + round(STOPS_IN * RATE) :] = 0
            echo = np.convolve(played[at : at + FRAME], self._response)
            echo[: len(self._ringing)] += self._ringing
            self._ringing = echo[FRAME:]
            self._segmenter.hear(said[at : at + FRAME] + echo[:FRAME], played[at : at + FRAME])
        return len(game) / RATE


class LiveRoom:
    def __init__(self, leak: float, stack: contextlib.ExitStack) -> None:
        self.player = Player()
        self._card = stack.enter_context(SoundCard(echo=leak))
        os.environ.update(self._card.variables)
        settings = Settings(speech=Speech.OWN)
        self._reports: queue.SimpleQueue[object] = queue.SimpleQueue()
        self._speaker = stack.enter_context(contextlib.closing(Speaker(settings)))
        listener = Listener(
            settings, drivers(), phrases=phrases, patience=patience, loopback=self._speaker.loopback
        )
        stack.callback(listener.close)
        self._speaker.start(self._reports.put)
        listener.start(self._heard)
        wait_until(lambda: listener.state is ChildState.READY, 60)
        self._yields = False

    def say(self, line: str, over: Samples | None = None, after: float = 0.0) -> float:
        began, self._yields = time.monotonic(), over is not None
        self._speaker.say(1, line)
        if over is None:
            while not isinstance(self._reports.get(timeout=60), Spoken):
                pass
            talked = time.monotonic() - began
        else:
            self._card.speak(np.concatenate([silence(after), over, silence(0.8)]))
            self._speaker.stop()
            talked = 0.0
        time.sleep(0.4)
        return talked

    def _heard(self, report: object) -> None:
        self.player.take(report)
        if self._yields and self.player.interrupted:
            self._speaker.stop()


Room = SimulatedRoom | LiveRoom


def exchange(room: Room, line: str, over: Samples | None = None, after: float = 0.0) -> float:
    room.player.saying, room.player.interrupted, room.player.verdicts = line, False, []
    return room.say(line, over, after)


def alone(room: Room, lines: list[str], minutes: float) -> str:
    seconds, trials, interruptions = 0.0, [], 0
    for line in itertools.cycle(lines):
        if seconds >= minutes * 60:
            break
        seconds += exchange(room, line)
        interruptions += room.player.interrupted
        trials.append(Trial("talk", Path(), Talking(), room.player.verdicts))
    return (
        f"{seconds / 60:.1f} minutes of talk, {len(trials)} lines: "
        f"{sum(trial.costs_a_card() for trial in trials)} played a card or confirmed, "
        f"{sum(trial.reacts() for trial in trials)} drew any command or question, "
        f"{interruptions} were taken for the player starting to speak"
    )


def talked_over(room: Room, lines: list[str], clips: list[Path]) -> Iterator[str]:
    long_lines = itertools.cycle(line for line in lines if len(line) > 45)
    chance, trials = random.Random(99), []
    for clip in clips:
        exchange(room, next(long_lines), read(clip), after=chance.uniform(0.3, 1.0))
        trials.append(
            Trial("commands said over it", clip, command_of(clip.parent), room.player.verdicts)
        )
    return summary(trials)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--leaks", type=float, nargs="+", default=[6, 12, 20], metavar="DB")
    parser.add_argument("--commands", type=int, help="say only this many, chosen at random")
    parser.add_argument("--live", action="store_true")
    args = parser.parse_args()
    clips = [file for group, file in find_clips(args.folder, held_out=True) if group == "commands"]
    clips = random.Random(99).sample(clips, len(clips))[: args.commands]
    with tempfile.TemporaryDirectory() as home:
        os.environ["VOICE99_HOME"] = home
        lines = game_talk()
        for leak in args.leaks:
            print(f"Leak at -{leak:g} dB")
            with contextlib.ExitStack() as stack:
                if args.live:
                    room: Room = LiveRoom(leak, stack)
                else:
                    room = SimulatedRoom(leak, drivers()[0].load(phrases()))
                print(alone(room, lines, args.minutes), flush=True)
                print(*talked_over(room, lines, clips), sep="\n", flush=True)


if __name__ == "__main__":
    main()
