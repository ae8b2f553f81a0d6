"""How well players' names and the action deck's cards are heard, in synthetic voices.

Usage: python -m benchmarks.names_and_actions

It needs flite and espeak-ng. Each name is judged in random families of three, and each card in
random hands of three that hold it.
"""

import random
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import product
from pathlib import Path

from benchmarks.hearing_voices import voices
from voice99.audio.recognisers import Recogniser, drivers
from voice99.audio.recordings import frames_of, utterances
from voice99.audio.reports import Heard
from voice99.cli import hear
from voice99.game.cards import ACTION_RANKS, ALL_RANK_NAMES
from voice99.language.commands import Adjust, Ask, AskAbout, CardRef, Command, Play, play_in
from voice99.language.hearing import Situation, Trust, patience

NAMES = """Leo Mia Sam Tom Ben Kate Jack Anna Emma Olivia Noah Liam Max Zoe Lily Grace John Mary
    David Sarah James Lucy Oscar Amy Priya Ahmed Sofia Trey Mike Chloe Ethan Nina"""
_VOICES = {name: say for name, say in voices(None).items() if name.startswith("unseen")}
_DRAWS = 10

Trial = tuple[str, str, Situation, Command]  # its group, the words, the moment and what was meant


def trials(chance: random.Random) -> Iterator[Trial]:
    for name, _ in product(NAMES.split(), range(_DRAWS)):
        family = [name, *chance.sample([each for each in NAMES.split() if each != name], 2)]
        known, change = tuple(chance.sample(family, 3)), Adjust("name", value=name)
        asked = Situation(frozenset(), known=known, wants_names=True, wants_yes_or_no=False)
        playing = Situation(frozenset(chance.sample("A23456789TJQK", 3)), known=known)
        yield "a name alone", name, asked, change
        yield "I'm NAME", f"I'm {name}", playing, change
        report = AskAbout(Ask.PROGRESS, name.lower())
        yield "how is NAME doing", f"how is {name} doing", playing, report
    for rank, verb, _ in product(ACTION_RANKS, ("", "play "), range(_DRAWS)):
        held = frozenset([rank, *chance.sample(ACTION_RANKS.replace(rank, ""), 2)])
        group = "two to nine" if rank in "23456789" else "the other action cards"
        playing = Situation(held, deck=frozenset(ACTION_RANKS))
        yield group, verb + ALL_RANK_NAMES[rank], playing, Play(CardRef(rank))


@cache
def heard(words: str, voice: str, recogniser: Recogniser) -> list[Heard]:
    with tempfile.TemporaryDirectory() as folder:
        _VOICES[voice](f"{words}.", file := Path(folder, "said.wav"))
        return utterances(frames_of(file), recogniser, patience)


def main() -> None:
    _, recogniser = hear.load(drivers("auto", None))
    tally: dict[str, Counter[str]] = defaultdict(Counter)
    for (group, words, situation, meant), voice in product(trials(random.Random(1)), _VOICES):
        verdict = hear.outcome(hear.verdicts(heard(words, voice, recogniser), situation))
        command = play_in(verdict.command) or verdict.command
        if verdict.trust is Trust.IGNORE:
            outcome = "ignored"
        elif command == meant:
            outcome = f"right, {verdict.trust}"
        elif verdict.trust is Trust.ACT and isinstance(command, Adjust):
            outcome = "another player or setting"
        elif verdict.trust is Trust.ACT and isinstance(command, Play):
            outcome = "a card" if command.card.rank in situation.held else "a card that is not held"
        else:
            outcome = f"another command, {verdict.trust}"
        tally[group][outcome] += 1
    for group, counts in tally.items():
        shares = (f"{name} {count / counts.total():.1%}" for name, count in counts.most_common())
        print(f"{group}: {'; '.join(shares)}")


if __name__ == "__main__":
    main()
