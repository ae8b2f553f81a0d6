"""Text to a command, with the doubts that come from hearing and from typing."""

import re
import unicodedata
from dataclasses import replace
from functools import lru_cache

from voice99.language.commands import (
    Adjust,
    Aim,
    Arrange,
    Ask,
    AskAbout,
    CardRef,
    Command,
    Difficulty,
    Do,
    Number,
    Play,
    Risk,
    Talking,
    WhatIf,
    WhichCard,
    play_in,
)
from voice99.language.grammar import free_text, sentence, shorthand
from voice99.language.grammar.cards import CONFUSABLE
from voice99.language.grammar.plays import LEAD_IN, PLAYS, SIGNED, STATED_TOTAL
from voice99.language.grammar.said import Said
from voice99.language.grammar.sentence import known_words, read_sentence, unsure
from voice99.language.grammar.table_talk import DECOYS
from voice99.language.grammar.templates import Templates
from voice99.language.grammar.words import UNKNOWN, Words, split
from voice99.language.reader.network import is_a_word
from voice99.text.english import plural

LONGEST_LINE = 500  # characters
_LONGEST_COMMAND = 30  # words
_MOST_UNKNOWN = 2

_WAKE = r"(?i)\W*(?:(?:um|uh|oh|okay|ok|the)\W+)*(?:hey|hay|hi|okay|ok)\W+dealer\b[\s,.!:;]*"
_INVISIBLE = "[\u200b\u200e\u200f\u2060\ufeff\ufffc]"  # dictation adds these
_OUR_QUESTION = ("play", "it", "anyway")  # an echo of it must not answer it
_A_DRINK = ("seven", "up")
_LIKE_PLAY_EIGHT = ("play", "it")  # as a yes, it would confirm a card being turned down
_PLAIN_REFUSALS = frozenset({"no", "nope", "never", "cancel", "scratch", "forget", "stop"})
_ASKING = ("is", "does", "would", "could")
_MUSING = frozenset({"well", "so", "now", "and", "then", "just", "ah"})
_PONDERING = r"(?i)\b(aces|(hm+|eh)\W*$)"  # "aces high", "the king, hmm"
_ANY_ONE = tuple((verb, "one") for verb in ("pick", "choose", "do", "try", "select"))
_VERBS = ("play", "put", "lay", "throw", "use", "make", "go", "will", "let")
_HARMLESS_SLIPS = ("play", "please", "the")
_SHORT_MENDS = ("the", "ace", "two", "six", "ten")  # other short words are near too many names


def parse(text: str, *, spoken: bool, token_name: str = "token") -> Said:
    """What the words mean, whatever the state of the game.

    Words that the rules do not account for never give a sure `Play`, a `Number` or `Do.YES`.
    """
    if len(text) > LONGEST_LINE:
        return Said()
    return _parse(re.sub(_INVISIBLE, " ", text), spoken, token_name)


@lru_cache(maxsize=2048)
def _parse(line: str, spoken: bool, token_name: str) -> Said:
    woken = re.match(_WAKE, line)
    text = line[woken.end() :] if woken else line
    words = split(text)
    command: Command | None
    if not words:
        command = Do.MIC_ON if woken else _wordless(text, spoken)
        return Said(command, line, has_wake_word=bool(woken))
    if words not in (("chat", "on"), ("chat", "off")) and (chat := free_text.read_chat(text)):
        return Said(chat, line, has_wake_word=bool(woken))
    if len(words) > _LONGEST_COMMAND:
        return Said()
    command = None if words == _A_DRINK else (_heard if spoken else _typed)(words, text)
    if command is None and token_name != "token":
        words = _with_usual_tokens(words, token_name)
        command = found if isinstance(found := read_sentence(words), Ask | Arrange) else None
    start, retraction = _opening(words, sentence.BEFORE_CONSENT)
    refusal = set(_opening(words, sentence.BEFORE_PLAY)[1])
    cards = (word for at, word in enumerate(words, 1) if word != "a" or at == len(words))
    said = Said(
        command or Talking(),
        line,
        words,
        numbers=_numbers(words),
        has_wake_word=bool(woken),
        corrects=not sentence.ASKING_FOR_TIME.issuperset(retraction) or "not" in words[start:][:1],
        may_refuse=bool(refusal & _PLAIN_REFUSALS) and not refusal & {"mean", "meant", "said"},
        asks=words[0] in _ASKING or _has_question_mark(text),
        sounds_like=frozenset(rank for word in cards for rank in CONFUSABLE.get(word, "")),
    )
    return replace(said, command=_as_order(said, spoken), answer=_answer(said))


def _as_order(said: Said, spoken: bool) -> Command:
    """A card that is only mentioned is not played."""
    command = said.command
    if isinstance(command, Number) and command.as_play() and _states_total(said.words):
        return Talking()  # "it's five" may be the time
    is_musing = said.words[0] in _MUSING and said.words != ("ah",)
    is_musing = (is_musing or bool(re.search(_PONDERING, said.text))) and not said.has(*_VERBS)
    is_musing |= said.words[-2:] in _ANY_ONE
    is_faint = not spoken and shorthand.may_be_no_number(said.words, said.text)
    is_sum = isinstance(command, Play) and command.total is not None and said.words[1] == "plus"
    is_sum = is_sum and any(SIGNED.read(said.words, 0))  # "five plus three"
    is_doubtful = is_musing or is_faint or (is_sum and not said.has("makes", "equals"))
    return (unsure(command) or command) if is_doubtful else command


def _answer(said: Said) -> Number | None:
    match said.command:
        case _ if said.is_count:
            return Number(said.numbers[-1])
        case _ if said.digits is not None:
            return Number(said.digits)
        case Number(value) | Aim(int(value), sure=True):
            return Number(value)
    return None


def _states_total(words: Words) -> bool:
    return any(
        start == 0 or not any(PLAYS.read(words[:start], 0))
        for start in range(len(words))
        if any(STATED_TOTAL.read(words, start))
    )


def _numbers(words: Words) -> tuple[int, ...]:
    at, numbers = LEAD_IN.reach(words, 0)[-1], []
    while found := list(SIGNED.read(words, at)) or [(at + 1, 0)] * (words[at:][:1] == ("oh",)):
        at, number = max(found)
        numbers.append(number)
        at += words[at : at + 1] in (("and",), ("then",))
    return tuple(numbers) if at == len(words) and len(numbers) > 1 else ()


def _opening(words: Words, politeness: Templates[bool]) -> tuple[int, Words]:
    """Where the sentence begins in earnest, and the words of any retraction there."""
    start = politeness.reach(words, 0)[-1]
    return start, words[start : sentence.RETRACTION.reach(words, start)[-1]]


def _with_usual_tokens(words: Words, token_name: str) -> Words:
    """With "tokens" in place of a house rule's word for them."""
    line = f" {' '.join(words)} "
    for own, usual in ((plural(token_name), "tokens"), (token_name, "token")):
        line = line.replace(f" {' '.join(split(own))} ", f" {usual} ")
    return tuple(line.split())


def _wordless(text: str, spoken: bool) -> Command:
    if spoken:
        return Talking()
    if not text.strip():
        return Do.REPEAT
    return Ask.HELP if set(text.strip()) == {"?"} else Talking()


def _heard(words: Words, text: str) -> Command | None:
    if UNKNOWN in words:
        return _with_gaps(words)
    if words == _OUR_QUESTION:
        return None
    if words == _LIKE_PLAY_EIGHT:
        return Play(CardRef("8"), sure=False)
    command = read_sentence(words) or free_text.read_named(text, spoken=True)
    if isinstance(command, WhichCard) and len(command.named) > 2:
        return None  # a hand being read out, most likely by the game
    if isinstance(command, Play) and _is_our_wording(words):
        return unsure(command)
    return command


def _is_our_wording(words: Words) -> bool:
    """The game previews with "The five makes 33" and warns with "Play the five anyway?"."""
    is_preview = words[0] == "the" and "makes" in words and "play" not in words
    return is_preview or (words[0] == "play" and words[-1] == "anyway")


def _with_gaps(words: Words) -> Command | None:
    """Each unknown word may have been "don't"."""
    if words.count(UNKNOWN) > _MOST_UNKNOWN:
        return None
    command = read_sentence(tuple(word for word in words if word != UNKNOWN))
    if command and command.risk.harmless:
        return command
    return WhichCard() if command is Do.START and "play" in words else unsure(command)


def _typed(words: Words, text: str) -> Command | None:
    if UNKNOWN in words:
        return _with_gaps(words)
    command = shorthand.whole_line(words)
    words = shorthand.expand(words)
    command = (
        command or read_sentence(words) or free_text.read_named(text, spoken=False) or _slip(words)
    )
    if not _has_question_mark(text) or (isinstance(command, Number) and _states_total(words)):
        return command  # "is it five?" answers a sum
    if words[0] in ("can", "could", "would", "will") and words[1:2] == ("you",):
        return command if "please" in words else unsure(command) or command
    return _as_question(command)


def _has_question_mark(text: str) -> bool:
    """In any script or width."""
    return any(re.search("QUESTION|INTERROBANG", unicodedata.name(mark, "")) for mark in text)


def _as_question(command: Command | None) -> Command | None:
    if play := play_in(command):
        return WhatIf(play.card, play.value)
    if isinstance(command, Aim):
        return (
            AskAbout(Ask.DISTANCE, number=command.at) if isinstance(command.at, int) else Ask.CARDS
        )
    return command if command and (isinstance(command, Number) or _is_no_answer(command)) else None


def _is_no_answer(command: Command) -> bool:
    """Whether it can neither play a card, confirm a play, nor pass on the player's own words."""
    is_order = (
        isinstance(command, Adjust | Arrange | Difficulty | Do) and command.risk is not Risk.CONSENT
    )
    return is_order or command.risk.harmless


def _slip(words: Words) -> Command | None:
    """The meaning with one mistyped word mended, if every way of mending it agrees."""
    strange = [
        at
        for at, word in enumerate(words)
        if word.isalpha() and not (word in known_words() or word in DECOYS or is_a_word(word))
    ]
    if len(strange) != 1 or len(words[strange[0]]) < 3:
        return None
    at = strange[0]
    meanings = {
        word: command
        for word in shorthand.near(words[at], known_words())
        if len(word) > 3 or word in _SHORT_MENDS
        if (command := read_sentence((*words[:at], word, *words[at + 1 :])))
    }
    could_refuse = shorthand.near(words[at], ("not", "dont", "never", "wont", "cant"))
    for word in _HARMLESS_SLIPS:
        if word in meanings and not could_refuse and meanings[word].risk is not Risk.CONSENT:
            return meanings[word]
    mended = {each if _is_no_answer(each) else unsure(each) for each in meanings.values()} - {None}
    ranked = {play for play in mended if isinstance(play, Play) and play.card.rank}
    mended = {*ranked} or mended  # "eigth" is sooner the eight than the eighth card
    if len(mended) == 1 and not could_refuse:
        return mended.pop()
    if meanings and all(isinstance(command, Ask) for command in meanings.values()):
        return meanings[max(meanings, key=len)]  # a lost letter is the likeliest slip
    return WhichCard() if words[0] == "play" and at == len(words) - 1 <= 2 else None
