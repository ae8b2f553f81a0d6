"""Fits the weights that pool the opinions, on speakers that the phoneme network never met."""

import pickle
import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from training import corpus, synthetic
from training.augment import vary
from training.clips import Clip
from training.examples import GAME_WORDS, Mix
from training.pronouncing import pronounce
from voice99.audio.recognisers.moonshine.decoder import Frames, search
from voice99.audio.recognisers.moonshine.likeness import KnownVoice, imprint_of
from voice99.audio.recognisers.moonshine.phonemes import (
    Floats,
    PhonemeModel,
    SoundBook,
    phoneme_scores,
)
from voice99.audio.recognisers.moonshine.recogniser import (
    NONE_OF_THESE,
    SECOND_LOOK_SPEED,
    Clues,
    Look,
    Weigher,
)
from voice99.audio.recognisers.phrasebook import Phrasebook
from voice99.audio.recordings import Split
from voice99.audio.samples import Samples, at_speed
from voice99.language import vocabulary
from voice99.player.voiceprint import Imprint

PARTS = 2  # the cases are made in this many parallel processes
_CASES_A_PART = 900
_LISTED_TIER = 2
_TALK = 0.7  # the weight of a case that is no command
_PULL_TO_ZERO = 1e-4


@dataclass(frozen=True, slots=True)
class Case:
    words: str
    frames: tuple[Frames, Frames]  # as recorded, and slowed down
    decoded: dict[str, float]
    listed: bool  # it poses as one of the game's phrases, since those have no real recordings


def cases(data: Path, work: Path, number: int) -> list[Case]:
    """One part of the cases. They are kept on disk, as they don't depend on the phoneme network."""
    file = work / f"cases-{number}.pickle"
    if not file.exists():
        mix, chance = Mix(data, work, Split.FITTING), random.Random(number)
        file.write_bytes(pickle.dumps(list(_strangers(mix, chance))))
    found: list[Case] = pickle.loads(file.read_bytes())
    return found


def fit(
    network: dict[str, Floats], lexicon: dict[str, bytes], cases: Sequence[Case], likeness: float
) -> PhonemeModel:
    chance = random.Random(0)
    several = [case for case in cases if " " in case.words]
    near_misses = [_near_miss(case, several, chance) for case in several if not case.listed]
    extra = dict.fromkeys(
        [*(case.words for case in cases if case.listed), *near_misses], _LISTED_TIER
    )
    phrases = vocabulary.phrases()
    phrases |= {words: tier for words, tier in extra.items() if words not in phrases}
    book = SoundBook(phrases, {w: pronounce([w]) for each in extra for w in each.split()} | lexicon)
    weigher, alone, pooled = Weigher(book, dict(phrases)), [], []
    for case in cases:
        looks = [Look(book, phoneme_scores(network, frames)) for frames in case.frames]
        said = book.phrase(pronounce(case.words.split())) or case.words.replace("'", "")
        # Words cut from sentences are far commoner here than at a table.
        weight = 1.0 if phrases.get(said, _LISTED_TIER) < _LISTED_TIER or case.listed else _TALK
        alone.append((weigher.clues(looks[:1], {}), said, weight))
        pooled.append((weigher.clues(looks, {}, case.decoded), said, weight))
    stages = {"alone": _weights(alone), "pooled": _weights(pooled)}
    return PhonemeModel(
        network, {s: w | {"likeness": likeness} for s, w in stages.items()}, lexicon
    )


def _near_miss(case: Case, others: Sequence[Case], chance: random.Random) -> str:
    """A phrase one word away from the case, as "play five" is from "won't play five"."""
    words = case.words.split()
    changed = chance.choice(chance.choice(others).words.split())
    words[chance.choice((0, -1))] = chance.choice(("", changed))
    return " ".join(words).strip()


def _strangers(mix: Mix, chance: random.Random) -> Iterator[Case]:
    """Cases in about the mix that a game hears: mostly cards and totals, then commands and talk."""
    phrases = vocabulary.phrases()
    kinds: dict[Callable[[random.Random], Clip], int] = {
        mix.single_word: 28,
        mix.game_word: 24,
        mix.total: 6,
        mix.few_words: 18,
        mix.some_words: 10,
        mix.noise: 3,
        lambda chance: synthetic.clip(chance, Split.FITTING): 13,
    }
    clips = [kind(chance) for kind in chance.choices([*kinds], [*kinds.values()], k=_CASES_A_PART)]
    clips = [clip for clip in clips if "(" not in clip.words]
    listed = {clip.words for clip in clips if " " in clip.words and chance.random() < 0.6}
    spellings = Phrasebook([*phrases, *listed])
    for clip in clips:
        frames = _looks(vary(clip, mix.around, chance, gently=chance.random() < 0.5))
        decoded = search(corpus.moonshine(), spellings, frames[0])
        yield Case(clip.words, frames, decoded, clip.words in listed)


def likeness_weight(data: Path, work: Path) -> float:
    """How fast the odds of a word rise with its likeness to the same speaker's example of it.

    It is fitted by itself, and counts as separate evidence: these speakers repeat too few of the
    words that the network misses for a joint fit.
    """
    mix, chance, tables = Mix(data, work, Split.FITTING), random.Random(0), []
    for clips in _words_by_speaker(mix, chance):
        seed, lesson, later = chance.random(), {}, []
        for clip in clips:
            sound = vary(clip, mix.around, random.Random(seed), gently=True)  # all in one room
            imprint = imprint_of(corpus.moonshine().encode(sound), sound)
            if imprint and clip.words in vocabulary.TAUGHT_WORDS and clip.words not in lesson:
                lesson[clip.words] = Imprint(clip.words, imprint)
            else:
                later.append((clip.words, imprint))
        voice = KnownVoice(tuple(lesson.values()))
        tables += [
            ({word: {"likeness": likeness, "any match": 1.0}, NONE_OF_THESE: {}}, said, 1.0)
            for said, imprint in later
            for word, likeness in voice.closeness(imprint).items()
        ]
    return _weights(tables)["likeness"]


def _looks(sound: Samples) -> tuple[Frames, Frames]:
    encode = corpus.moonshine().encode
    return encode(sound), encode(at_speed(sound, SECOND_LOOK_SPEED))


def _words_by_speaker(mix: Mix, chance: random.Random) -> Iterator[list[Clip]]:
    spoken = defaultdict(list)
    for clip in mix.words:
        spoken[clip.speaker].append(clip)
    for sentence in mix.sentences:
        for span in sentence.alignment.words:
            if span.word in GAME_WORDS or ("(" not in span.word and chance.random() < 0.03):
                spoken[sentence.speaker].append(sentence.cut([span], 0.03, 0.05))
    for clips in spoken.values():
        if len({clip.words for clip in clips}.intersection(vocabulary.TAUGHT_WORDS)) >= 3:
            yield chance.sample(clips, len(clips))


def _weights(tables: Sequence[tuple[dict[str, Clues], str, float]]) -> dict[str, float]:
    """Fit by maximum likelihood with Newton's method. Each case is clues, true words and weight."""
    names = sorted({name for table, *_ in tables for clues in table.values() for name in clues})
    problems = [
        (
            np.array([[clues.get(name, 0.0) for name in names] for clues in table.values()]),
            list(table).index(said if said in table else NONE_OF_THESE),
            weight,
        )
        for table, said, weight in tables
    ]
    weights, pull = np.zeros(len(names)), _PULL_TO_ZERO * len(problems)
    for _ in range(25):
        slope, curvature, loss = pull * weights, pull * np.eye(len(names)), 0.0
        for rows, right, weight in problems:
            scores = rows @ weights
            chances = np.exp(scores - np.logaddexp.reduce(scores))
            offsets = rows - chances @ rows
            slope -= weight * offsets[right]
            curvature += weight * offsets.T @ (offsets * chances[:, None])
            loss -= weight * np.log(chances[right]) / len(problems)
        weights -= np.linalg.solve(curvature, slope) / 2
    fitted = dict(zip(names, weights.tolist(), strict=True))
    print(f"Loss {loss:.3f} with", ", ".join(f"{name} {w:.2f}" for name, w in fitted.items()))
    return fitted
