"""How well players' names and the action deck's cards are heard, in synthetic voices.

Usage: python -m benchmarks.names_and_actions

It needs flite and espeak-ng. Each name is said in a family of three, and each card is judged in
random hands of three that hold it.
"""

import random
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from pathlib import Path

from benchmarks.hearing_voices import voices
from voice99.audio.recognisers import Recogniser, drivers
from voice99.audio.recordings import frames_of, utterances
from voice99.audio.reports import Heard
from voice99.cli import hear
from voice99.game.cards import ACTION_RANKS, ALL_RANK_NAMES, RANK_NAMES, RANKS
from voice99.language.commands import (
    Adjust,
    Ask,
    AskAbout,
    CardRef,
    Command,
    Play,
    Talking,
    play_in,
)
from voice99.language.hearing import Situation, Trust, patience
from voice99.language.vocabulary import about_players

COMMON = """Leo Mia Sam,Tom Ben Kate,Jack Anna Emma,Olivia Noah Liam,Max Zoe Lily,Grace John Mary,
    David Sarah James,Lucy Oscar Amy,Priya Ahmed Sofia,Trey Mike Chloe,Ethan Nina Dad"""
RARE = "Kofi Marisol Tobias,Juno Cormac Anika,Dexter Imani Rufus"  # these are not in the lexicon
_TALK = (
    "I'm winning,I'm out,I'm hungry,I'm here,I'm next,I'm good,it's {0}'s turn,{0},{0} come here"
)
_VOICES = {name: say for name, say in voices(None).items() if name.startswith("unseen")}
_DRAWS = 10

Trial = tuple[str, str, Situation, Command]  # its group, the words, the moment and what was meant


def trials(chance: random.Random) -> Iterator[Trial]:
    for kind, families in (("common", COMMON), ("rare", RARE)):
        for known in (tuple(family.split()) for family in families.split(",")):
            asked = Situation(frozenset(), known=known, wants_names=True, wants_yes_or_no=False)
            playing = Situation(known=known, wants_yes_or_no=False)
            for name in known:
                change, report = Adjust("name", value=name), AskAbout(Ask.PROGRESS, name.lower())
                yield f"a {kind} name alone", name, asked, change
                yield f"I'm, and a {kind} name", f"I'm {name}", playing, change
                yield f"how a {kind} name is doing", f"how is {name} doing", playing, report
                yield "a name called out in a game", name, playing, Talking()
            for words in chance.sample(_TALK.format(known[0]).split(","), 3):
                yield "table talk", words, playing, Talking()
            for rank in ("8", "T", chance.choice(RANKS)):  # many names sound like these two
                yield "a card, among names", RANK_NAMES[rank], playing, Play(CardRef(rank))
    for rank, verb, _ in product(ACTION_RANKS, ("", "play "), range(_DRAWS)):
        held = frozenset([rank, *chance.sample(ACTION_RANKS.replace(rank, ""), 2)])
        group = "two to nine" if rank in "23456789" else "the other action cards"
        playing = Situation(held, deck=frozenset(ACTION_RANKS))
        yield group, verb + ALL_RANK_NAMES[rank], playing, Play(CardRef(rank))


@lru_cache(1)
def recogniser_for(known: tuple[str, ...]) -> Recogniser:
    _, recogniser = hear.load(drivers("auto", None))
    recogniser.add(about_players(known))
    return recogniser


@lru_cache(100)
def heard(words: str, voice: str, known: tuple[str, ...]) -> list[Heard]:
    with tempfile.TemporaryDirectory() as folder:
        _VOICES[voice](f"{words}.", file := Path(folder, "said.wav"))
        return utterances(frames_of(file), recogniser_for(known), patience)


def outcome(utterance: list[Heard], situation: Situation, meant: Command) -> str:
    verdict = hear.outcome(hear.verdicts(utterance, situation))
    command = play_in(verdict.command) or verdict.command
    if verdict.trust is Trust.IGNORE:
        return "ignored"
    if command == meant:
        return f"right, {verdict.trust}"
    if verdict.trust is Trust.ACT and isinstance(command, Adjust):
        return "another player or setting"
    if verdict.trust is Trust.ACT and isinstance(command, Play):
        return "a card" if command.card.rank in situation.held else "a card that is not held"
    return f"another command, {verdict.trust}"


def main() -> None:
    tally: dict[str, Counter[str]] = defaultdict(Counter)
    for (group, words, situation, meant), voice in product(trials(random.Random(1)), _VOICES):
        tally[group][outcome(heard(words, voice, situation.known), situation, meant)] += 1
    for group, counts in tally.items():
        shares = (f"{name} {count / counts.total():.1%}" for name, count in counts.most_common())
        print(f"{group}: {'; '.join(shares)}")


if __name__ == "__main__":
    main()
