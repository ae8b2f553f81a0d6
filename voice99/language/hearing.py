"""Decide what to do with a recogniser's guesses: act, ask first, or ignore."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache

from voice99.game.cards import RANKS
from voice99.language import vocabulary
from voice99.language.commands import (
    Ask,
    CardRef,
    Command,
    Do,
    Explain,
    NoSuchCard,
    Number,
    Play,
    Talking,
    WhatIf,
    WhichCard,
    play_in,
)
from voice99.language.grammar import WAKE_WORD, has_wake_word, parse, states_total
from voice99.language.numbers import spell
from voice99.language.phrasing.words import RANK_NAMES

Guesses = Sequence[tuple[str, float]]  # words and their log-probability

# Seconds of silence that end an utterance.
AFTER_COMMAND = 0.24
AFTER_DOUBT = 0.44  # or after "forty", which may yet be "forty two"
AFTER_TALK = 0.6
AFTER_OPENING = 1.3  # "play the"


class Trust(StrEnum):
    ACT = "act"
    ASK = "ask"
    IGNORE = "ignore"


@dataclass(frozen=True, slots=True)
class Situation:
    """What the game knows that bears on a doubtful word. The default assumes nothing."""

    held: frozenset[str] = frozenset(RANKS)
    costly: frozenset[str] = frozenset()  # ranks whose play could cost the player tokens
    wants_yes_or_no: bool = True
    wants_number: bool = False
    needs_wake_word: bool = False
    own_words: tuple[str, ...] = ()  # what the game was saying while this was heard
    echo_cancelled: bool = False  # the listener vouches that it was not the game's own voice


@dataclass(frozen=True, slots=True)
class Verdict:
    trust: Trust
    command: Command
    words: str = ""  # the likeliest wording of the command


@dataclass(frozen=True, slots=True)
class _Bar:
    """What a command needs for the game to act on it, or to ask about it."""

    act: float  # its probability
    lead: float  # how many times likelier it is than any other command
    ask: float


_HARMLESS = _Bar(act=0.4, lead=2, ask=0.15)
_USUAL = _Bar(act=0.45, lead=4, ask=0.1)
_TOTAL = _Bar(act=0.6, lead=6, ask=0.15)
_YES = _Bar(act=0.9, lead=10, ask=0.15)
_COSTLY = _Bar(act=0.88, lead=20, ask=0.1)
_LEAST_HEARD = 0.35  # by sound alone, however often players say it
# Coughs and stray words come out as "yeah", "bye" or "one" more often than players do.
_COMMON, _RARE = 3.0, 0.2
_CARDS = tuple(RANK_NAMES.values())
_EVERYDAY = frozenset(
    ("yes", "no", *(form + card for form in ("", "play ", "play the ") for card in _CARDS))
)
_RUN_TOGETHER = {"place": "A", "played": "8", "plate": "8"}  # "play ace" and "play eight"
_UNHELD = 0.25  # the weight of a rival card that is not in the hand
_TIE = 2.0  # a held card this far ahead, once so weighted, is the one asked about
_MORE_PLAYS = ("let's go with the {}", "can you play my {}", "i'll take the {}", "i'll use my {}")
_REFUSALS = ("i won't play", "i can't play", "i don't want to play", "never play", "i played")
_NEGATIONS = frozenset(("dont", "not", "never", "wont", "cant"))
_NOT_ORDERS = _NEGATIONS | {"what", "should", "if", "had", "have"}
_BEFORE_A_CARD = _NEGATIONS | {"play", "the", "a", "an", "my", "does", "about"}
_NOTHING = Verdict(Trust.IGNORE, Talking())
_SAFE = (Do.NO, Do.BACK, Do.HUSH, Do.REPEAT)


@dataclass(slots=True)
class _Meaning:
    command: Command
    words: str
    as_heard: float = 0.0  # its probability by sound alone
    probability: float = 0.0  # allowing for what players mostly say


def judge(guesses: Guesses, situation: Situation) -> Verdict:
    """Weigh `guesses`, each some words and their log-probability."""
    meanings = _meanings(guesses, situation)
    if not meanings:
        return _NOTHING
    best, *rivals = meanings
    bar = _bar(best.command, situation)
    # The hand only weakens rivals: it never lifts a card above one that was heard better.
    weights = [rival.probability * _weight(rival.command, situation) for rival in rivals]
    talk = sum(math.exp(score) for words, score in guesses if _is_talk(words))
    sure = (
        best.probability >= max(bar.act, bar.lead * max(weights, default=0.0))
        and best.as_heard > max(talk, _LEAST_HEARD)
        and not (isinstance(best.command, Play) and not best.command.sure)
    )
    if not situation.echo_cancelled and _is_among(best.words, situation.own_words):
        if " " in best.words or best.command is Do.YES:
            return _NOTHING
        sure = False
    if sure:
        return Verdict(Trust.ACT, best.command, best.words)
    unasked = best.command in (Do.YES, Do.NO) and not situation.wants_yes_or_no
    if unasked or best.probability < bar.ask:
        return _NOTHING
    if weights and max(weights) > best.probability * _weight(best.command, situation) * _TIE:
        best = rivals[weights.index(max(weights))]
    return Verdict(Trust.ASK, best.command, best.words)


def patience(guesses: Guesses) -> float:
    """The seconds of silence after which these words can be taken as all that will be said."""
    verdict = judge(guesses, Situation())
    likeliest = max(guesses, key=lambda guess: guess[1])[0] if guesses else ""
    if _bare(likeliest) in _refusals():
        return AFTER_COMMAND
    if verdict.trust is not Trust.ACT and _is_unfinished(likeliest):
        return AFTER_OPENING
    if verdict.trust is Trust.IGNORE:
        return AFTER_TALK
    if isinstance(verdict.command, WhichCard) or verdict.words in (WAKE_WORD, "dont", "do not"):
        return AFTER_OPENING
    if isinstance(verdict.command, Number):
        may_grow = verdict.words.endswith(("ty", "hundred"))
    else:
        is_answer = isinstance(verdict.command, Play) or verdict.command in (Do.YES, Do.NO)
        may_grow = not is_answer and verdict.words in _openings()
    return AFTER_DOUBT if may_grow or verdict.trust is Trust.ASK else AFTER_COMMAND


def hangs_in_the_air(words: str) -> bool:
    """Whether these begin a refusal or a question, which a card said after a pause would end."""
    said = _bare(words).split()
    return bool(_NOT_ORDERS.intersection(said)) and said[-1] in _BEFORE_A_CARD


def phrases() -> tuple[str, ...]:
    """What a recogniser should listen for: commands, and other words for them to compete with."""
    sentences = vocabulary.sentences()
    return (
        *sentences,
        *(f"{WAKE_WORD} {sentence}" for sentence in sentences),
        *vocabulary.sentences_with_totals(),
        *vocabulary.words(),
        *(form.format(card) for form in _MORE_PLAYS for card in _CARDS),
        *_more_refusals(),
    )


def _meanings(guesses: Guesses, situation: Situation) -> list[_Meaning]:
    """The commands among the guesses, the likeliest first, each with all its wordings summed."""
    heard = sorted(((words, math.exp(score)) for words, score in guesses), key=lambda g: -g[1])
    rest = max(0.0, 1 - sum(probability for _, probability in heard))
    total = rest + sum(probability * _prior(words, situation) for words, probability in heard)
    meanings: dict[Command, _Meaning] = {}
    for words, probability in heard:
        command = _in_context(words, situation)
        if not isinstance(command, Talking):
            gist = _gist(command, situation)
            if isinstance(gist, Play) and "[unk]" not in words:  # which may have been "don't"
                gist = replace(gist, sure=True)
            meaning = meanings.setdefault(gist, _Meaning(command, words))
            meaning.as_heard += probability
            meaning.probability += probability * _prior(words, situation) / total
    return sorted(meanings.values(), key=lambda meaning: -meaning.probability)


def _is_talk(words: str) -> bool:
    return isinstance(parse(words, spoken=True), Talking)


def _prior(words: str, situation: Situation) -> float:
    """It is the same for every card, held or not."""
    command = parse(words, spoken=True)
    if words in _EVERYDAY:
        return _COMMON
    if " " in words or isinstance(command, Talking):
        return 1.0
    if isinstance(command, Number) and situation.wants_number:
        return _COMMON
    is_own_name = isinstance(command, Ask | Do) and words == command
    return 1.0 if is_own_name else _RARE


def _in_context(words: str, situation: Situation) -> Command:
    if situation.needs_wake_word and not has_wake_word(words):
        return Talking()
    if words in _RUN_TOGETHER:
        return Play(CardRef(_RUN_TOGETHER[words]), sure=False)
    command = parse(words, spoken=True)
    if isinstance(command, Number) and not situation.wants_number and states_total(words):
        return Talking()  # "it's five"
    return command


def _gist(command: Command, situation: Situation) -> Command:
    return command if situation.wants_number else play_in(command) or command


def _rank(command: Command, situation: Situation) -> str | None:
    gist = _gist(command, situation)
    return gist.card.rank if isinstance(gist, Play) else None


def _weight(rival: Command, situation: Situation) -> float:
    rank = _rank(rival, situation)
    return _UNHELD if rank and rank not in situation.held else 1.0


def _bar(command: Command, situation: Situation) -> _Bar:
    gist = _gist(command, situation)
    if isinstance(gist, Play):
        named = {gist.card.rank} if gist.card.rank else situation.held
        if named & situation.costly:
            return _COSTLY
        return _USUAL if gist.total is None else _TOTAL
    if isinstance(gist, Number):
        return _TOTAL
    if isinstance(gist, Ask | WhatIf | Explain | WhichCard | NoSuchCard) or gist in _SAFE:
        return _HARMLESS
    return _YES if gist is Do.YES else _USUAL


def _is_unfinished(text: str) -> bool:
    """Whether a card named after a pause would belong to these words, as after "I had a"."""
    words = _bare(text).split()
    if len(words) < 2 or not _is_talk(text):
        return False
    return " ".join(words[:2]) in _openings() or words[-1] in ("a", "an", "the", "my", "play")


def _is_among(words: str, sentences: Sequence[str]) -> bool:
    return any(f" {_bare(words)} " in f" {_bare(sentence)} " for sentence in sentences)


def _bare(text: str) -> str:
    """Lower-case words with no punctuation, and numbers spelled out."""
    letters = (c if c.isalnum() else " " for c in text.lower() if c not in "'\u2019")
    words = "".join(letters).split()
    return " ".join(spell(int(w)) if w.isdecimal() and len(w) < 4 else w for w in words)


def _more_refusals() -> list[str]:
    return [f"{opening} the {card}" for opening in _REFUSALS for card in _CARDS]


@cache
def _refusals() -> frozenset[str]:
    return frozenset(map(_bare, (*vocabulary.refusals(), *_more_refusals())))


@cache
def _openings() -> frozenset[str]:
    sentences = [_bare(sentence).split() for sentence in vocabulary.sentences()]
    return frozenset(" ".join(words[:n]) for words in sentences for n in range(1, len(words)))
