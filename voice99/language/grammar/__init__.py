"""The one grammar, for speech and typing alike. `parse` turns text into a `Said`.

`words` splits the text into standard words, and `sentence` matches them against the templates in
`plays` and `orders_and_questions`. A typed line goes through `typed_lines` first, and `free_text`
reads names. This module adds the last guards: where words may not have been meant as an order,
their play is marked as needing a yes, or is dropped.
"""

import re
from functools import lru_cache
from itertools import pairwise

from msgspec import Struct, field
from msgspec.structs import replace

from voice99.language.commands import (
    Aim,
    Arrange,
    Ask,
    CardRef,
    Command,
    Do,
    Number,
    Play,
    Talking,
    WhichCard,
    unsure,
)
from voice99.language.grammar import free_text, sentence, typed_lines
from voice99.language.grammar.plays import CONFUSABLE, LEAD_IN, SIGNED, states_total
from voice99.language.grammar.templates import Templates
from voice99.language.grammar.words import UNKNOWN, Words, split
from voice99.text.english import plural

_LONGEST_LINE = 500  # characters
_LONGEST_COMMAND = 30  # words
_MOST_UNKNOWN = 2  # words that the recogniser could not make out

_WAKE = r"(?i)\W*(?:(?:um|uh|oh|okay|ok|the)\W+)*(?:hey|hay|hi|okay|ok)\W+dealer\b[\s,.!:;]*"
_INVISIBLE = "[\u200b\u200e\u200f\u2060\ufeff\ufffc]"  # dictation adds these
_PLAIN_REFUSALS = frozenset({"no", "nope", "never", "cancel", "scratch", "forget", "stop"})
_ASKING = ("is", "does", "would", "could")
# Signs that the player is thinking aloud, unless one of the verbs makes the words an order.
_MUSING = frozenset({"well", "so", "now", "and", "then", "just", "ah"})
_PONDERING = r"(?i)\b(aces|(hm+|eh)\W*$)"  # "aces high", "the king, hmm"
_VERBS = ("play", "put", "lay", "throw", "use", "make", "go", "will", "let")
# In "pick one", the "one" is probably not the ace.
_ANY_ONE = tuple((verb, "one") for verb in ("pick", "choose", "do", "try", "select"))


class Said(Struct, frozen=True):
    """All that the grammar can tell from some words, so that nobody has to read them again."""

    command: Command = field(default_factory=Talking)
    text: str = ""  # exactly as it was typed or heard
    words: Words = ()  # in standard form, without the wake word
    answer: Number | None = None  # the number that it gives, if the game is asking for one
    numbers: tuple[int, ...] = ()  # if it is only several numbers, such as a count or digits
    has_wake_word: bool = False
    corrects: bool = False  # it begins by taking something back, as in "no, the six"
    may_refuse: bool = False  # its card may be the one turned down, as in "no queen"
    asks: bool = False  # it is put as a question, as in "is it eleven"
    sounds_like: frozenset[str] = frozenset()  # the other ranks that its card might have been
    guessed: bool = False  # the command was guessed by the reader, not read by the grammar

    def meaning(self, *, wants_number: bool) -> Command:
        return self.answer if wants_number and self.answer else self.command

    def has(self, *words: str) -> bool:
        """Whether any of these was said."""
        return any(word in self.words for word in words)

    @property
    def in_digits(self) -> bool:
        """Whether it has digits. A typed "90" is a whole number, but "ninety" may go on."""
        return any(map(str.isdigit, self.words))

    @property
    def is_count(self) -> bool:
        """Whether it goes by ones, as in "forty eight, forty nine, fifty"."""
        return {after - before for before, after in pairwise(self.numbers)} - {0} in ({1}, {-1})

    @property
    def digits(self) -> int | None:
        """The number that it spells digit by digit: 45 for "four five"."""
        are_digits = 0 < len(self.numbers) <= 3 and all(0 <= each <= 9 for each in self.numbers)
        return int("".join(map(str, self.numbers))) if are_digits else None


def parse(text: str, *, spoken: bool, token_name: str = "token") -> Said:
    """What the words mean, whatever the state of the game.

    Words that the templates do not account for never give a sure `Play`, a `Number` or `Do.YES`.
    """
    if len(text) > _LONGEST_LINE:
        return Said()
    return _parse(re.sub(_INVISIBLE, " ", text), spoken, token_name)


def warm_up() -> None:
    """Compile the templates now, so that the first command is answered as quickly as any."""
    parse("play the five of hearts", spoken=False)


@lru_cache(maxsize=2048)
def _parse(line: str, spoken: bool, token_name: str) -> Said:
    woken = re.match(_WAKE, line)
    text = line[woken.end() :] if woken else line
    words = split(text)
    if not words:
        meant = Do.MIC_ON if woken else _wordless(text, spoken)
        return Said(meant, line, has_wake_word=bool(woken))
    if words not in (("chat", "on"), ("chat", "off")) and (chat := free_text.read_chat(text)):
        return Said(chat, line, has_wake_word=bool(woken))
    if len(words) > _LONGEST_COMMAND:
        return Said()
    command = _read(words, text, spoken)
    if command is None and token_name != "token":
        words = _with_usual_tokens(words, token_name)
        found = sentence.read_sentence(words)
        command = found if isinstance(found, Ask | Arrange) else None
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
        asks=words[0] in _ASKING or typed_lines.has_question_mark(text),
        sounds_like=frozenset(rank for word in cards for rank in CONFUSABLE.get(word, "")),
    )
    return replace(said, command=_unless_only_mentioned(said, spoken), answer=_answer(said))


def _read(words: Words, text: str, spoken: bool) -> Command | None:
    if words == ("seven", "up"):
        return None  # the drink
    if UNKNOWN in words:
        return _with_gaps(words)
    return _read_spoken(words, text) if spoken else typed_lines.read_typed(words, text)


def _with_gaps(words: Words) -> Command | None:
    """Any word that was not made out may have been "don't", so no play is sure."""
    if words.count(UNKNOWN) > _MOST_UNKNOWN:
        return None
    command = sentence.read_sentence(tuple(word for word in words if word != UNKNOWN))
    if command and command.risk.harmless:
        return command
    return WhichCard() if command is Do.START and "play" in words else unsure(command)


def _read_spoken(words: Words, text: str) -> Command | None:
    """The microphone also hears the game, so the game's own sentences must never play a card."""
    if words == ("play", "it", "anyway"):
        return None  # the game asks this, and its echo must not answer it
    if words == ("play", "it"):  # it sounds like "play eight", so it must not confirm another card
        return Play(CardRef("8"), sure=False)
    command = sentence.read_sentence(words) or free_text.read_named(text, spoken=True)
    if isinstance(command, WhichCard) and len(command.named) > 2:
        return None  # a hand being read out, most likely by the game
    is_preview = words[0] == "the" and "makes" in words and "play" not in words  # "The 5 makes 33."
    is_warning = words[0] == "play" and words[-1] == "anyway"  # "Play the five anyway?"
    return unsure(command) if isinstance(command, Play) and (is_preview or is_warning) else command


def _unless_only_mentioned(said: Said, spoken: bool) -> Command:
    """The command, unless its card may have been only mentioned. Then the play needs a yes."""
    command, words = said.command, said.words
    if isinstance(command, Number) and command.as_play() and states_total(words):
        return Talking()  # "it's five" may be the time
    is_musing = (words[0] in _MUSING and words != ("ah",)) or re.search(_PONDERING, said.text)
    is_sum = isinstance(command, Play) and command.total is not None and words[1] == "plus"
    is_doubtful = (
        (is_musing and not said.has(*_VERBS))
        or words[-2:] in _ANY_ONE
        or (not spoken and typed_lines.may_be_no_number(words, said.text))
        # "Five plus three" is a sum, though it could be read as a five that makes three.
        or (is_sum and any(SIGNED.read(words, 0)) and not said.has("makes", "equals"))
    )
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


def _numbers(words: Words) -> tuple[int, ...]:
    """The numbers in words that are nothing but two or more numbers. "Oh" counts as zero."""
    at, numbers = LEAD_IN.reach(words, 0)[-1], []
    while found := [(at + 1, 0)] if words[at : at + 1] == ("oh",) else list(SIGNED.read(words, at)):
        at, number = max(found)
        numbers.append(number)
        at += words[at : at + 1] in (("and",), ("then",))
    return tuple(numbers) if at == len(words) and len(numbers) > 1 else ()


def _opening(words: Words, politeness: Templates[bool]) -> tuple[int, Words]:
    """How many polite words come first, and the words of any retraction after them."""
    start = politeness.reach(words, 0)[-1]
    return start, words[start : sentence.RETRACTION.reach(words, start)[-1]]


def _with_usual_tokens(words: Words, token_name: str) -> Words:
    """The words with "token" in place of whatever the house rules call a token."""
    line = f" {' '.join(words)} "
    for own, usual in ((plural(token_name), "tokens"), (token_name, "token")):
        line = line.replace(f" {' '.join(split(own))} ", f" {usual} ")
    return tuple(line.split())


def _wordless(text: str, spoken: bool) -> Command:
    """A typed line that is empty asks for a repeat, and one of question marks asks for help."""
    marks = set(text.strip())
    if spoken or marks - {"?"}:
        return Talking()
    return Ask.HELP if marks else Do.REPEAT
