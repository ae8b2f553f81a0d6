"""The one grammar, for speech and typing alike. `parse` turns text into a `Said`.

`words` splits the text into standard words, and `sentence` matches them against the templates in
`plays` and `orders_and_questions`. `free_text` reads names. Unlike speech, a typed line can also
hold single keys, card codes such as `7h`, typos and question marks.

This module adds the last guards: where words may not have been meant as an order, their play is
marked as needing a yes, or is dropped.
"""

import re
import unicodedata
from functools import lru_cache
from itertools import pairwise
from string import ascii_lowercase

from msgspec import Struct, field
from msgspec.structs import replace

from voice99.game.cards import RANK_NAMES, SUIT_NAMES
from voice99.language.commands import (
    Aim,
    Arrange,
    Ask,
    AskAbout,
    CardRef,
    Changes,
    Command,
    Do,
    Explain,
    Number,
    Play,
    Reclaim,
    Risk,
    Talking,
    WhatIf,
    WhichCard,
    play_in,
    unsure,
)
from voice99.language.grammar import sentence
from voice99.language.grammar.free_text import read_chat, read_named
from voice99.language.grammar.plays import CONFUSABLE, LEAD_IN, SIGNED, as_cards, states_total
from voice99.language.grammar.sentence import known_words, read_sentence
from voice99.language.grammar.templates import Templates
from voice99.language.grammar.words import DECOYS, NEGATIONS, UNKNOWN, Ranks, Words, split
from voice99.language.network import is_a_word
from voice99.text.english import plural

_ONLY_CARDS = frozenset("RSX")  # unlike "pass" and "ninety-nine", these can only be cards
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
_NAMES_THE_GAME = r"\b(us|to|we|you) play (ninety nine|99)\b"  # "let's play ninety-nine"

_KEYS: dict[str, Command] = {
    "c": Ask.TOTAL,
    "h": Ask.HAND,
    "t": Ask.TURN,
    "s": Ask.TOKENS,
    "r": Do.REPEAT,
    "y": Do.YES,
    "okay": Do.YES,  # only when typed, because people say it aloud as they start to think
    "n": Do.NO,
}

_DICTATED = {"won": 1, "to": 2, "too": 2, "for": 4, "fore": 4, "ate": 8}  # as a whole line
_FAINT = (("to",), ("too",), ("for",), ("fore",))
_RANKS = {rank.lower(): name for rank, name in RANK_NAMES.items() if rank.isalpha()}
_SUITS = {suit.lower(): name for suit, name in SUIT_NAMES.items()}
# The words around "a" or "as" that show it to be an ace. "" stands for the end of the line.
_AFTER_ACE = frozenset({"", "1", "11", "high", "low", "plus", "minus", "equals", "makes", "do"})
_BEFORE_CARD = frozenset({"p", "play", "the", "my", "no", "help", "explain", "if", "does"})
_CHATTY = frozenset(
    """thanks thank then now okay alright all right fine well so and just yes yeah anyway
    instead good your you it""".split()  # noqa: SIM905
)
_HARMLESS_TYPOS = ("play", "please", "the")  # mending one of these leaves the card in no doubt
_SHORT_MENDS = ("the", "ace", "two", "six", "ten")  # other short words are too like people's names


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


def parse(text: str, *, spoken: bool, token_name: str = "token", deck: Ranks = frozenset()) -> Said:
    """What the words mean, whatever the state of the game. "Skip" is a card if `deck` has one.

    Words that the templates do not account for never give a sure `Play`, a `Number` or `Do.YES`.
    """
    if len(text) > _LONGEST_LINE:
        return Said()
    return _parse(re.sub(_INVISIBLE, " ", text), spoken, token_name, deck)


def warm_up() -> None:
    """Compile the templates now, so that the first command is answered as quickly as any."""
    parse("play the five of hearts", spoken=False)


@lru_cache(maxsize=2048)
def _parse(line: str, spoken: bool, token_name: str, deck: Ranks) -> Said:
    woken = re.match(_WAKE, line)
    text = line[woken.end() :] if woken else line
    words = split(text)
    if not words:
        meant = Do.MIC_ON if woken else _wordless(text, spoken)
        return Said(meant, line, has_wake_word=bool(woken))
    if (chat := read_chat(text)) and not _is_about_chat(words[:_LONGEST_COMMAND], text):
        return Said(chat, line, has_wake_word=bool(woken))
    if len(words) > _LONGEST_COMMAND:
        return Said()
    command = _read(words, text, spoken, deck)
    if command is None and (marked := as_cards(words, _ONLY_CARDS)) != words:
        found = read_sentence(marked)  # the game can answer that its deck has no such card
        command = found if isinstance(found, Explain) else None
    if command is None and token_name != "token":
        words = _with_usual_tokens(words, token_name)
        found = read_sentence(words)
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
        asks=words[0] in _ASKING or _has_question_mark(text),
        sounds_like=frozenset(rank for word in cards for rank in CONFUSABLE.get(word, "")),
    )
    return replace(said, command=_unless_only_mentioned(said, spoken), answer=_answer(said))


def _is_about_chat(words: Words, text: str) -> bool:
    """Whether a line that begins with "chat" is a command. "Chat: history" is a message."""
    is_a_command = words in (("chat", "on"), ("chat", "off")) or read_sentence(words) is Ask.CHAT
    return is_a_command and ":" not in text


def _read(words: Words, text: str, spoken: bool, deck: Ranks) -> Command | None:
    if words == ("seven", "up"):
        return None  # the drink
    if UNKNOWN in words:
        return _with_gaps(words, deck)
    return _read_spoken(words, text, deck) if spoken else _read_typed(words, text, deck)


def _with_gaps(words: Words, deck: Ranks) -> Command | None:
    """Any word that was not made out may have been "don't", so no play is sure."""
    if words.count(UNKNOWN) > _MOST_UNKNOWN:
        return None
    command = read_sentence(tuple(word for word in words if word != UNKNOWN), deck)
    if command and command.risk.harmless:
        return command
    return WhichCard() if command is Do.START and "play" in words else unsure(command)


def _read_spoken(words: Words, text: str, deck: Ranks) -> Command | None:
    """The microphone also hears the game, so the game's own sentences must never play a card."""
    if words == ("play", "it", "anyway"):
        return None  # the game asks this, and its echo must not answer it
    if words == ("play", "it"):  # it sounds like "play eight", so it must not confirm another card
        return Play(CardRef("8"), sure=False)
    command = read_sentence(words, deck) or read_named(text, spoken=True)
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
        or re.search(_NAMES_THE_GAME, " ".join(words))
        or (not spoken and _may_be_no_number(words, said.text))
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


def _read_typed(words: Words, text: str, deck: Ranks) -> Command | None:
    """What a typed line means. A question mark turns a play into a question about that play."""
    command = _whole_line(words)
    words = _written_out(words)
    command = (
        command
        or read_sentence(words, deck)
        or read_named(text, spoken=False)
        or _with_typo_mended(words, deck)
    )
    if not _has_question_mark(text) or (isinstance(command, Number) and states_total(words)):
        return command  # "is it five?" answers a sum
    if words[0] in ("can", "could", "would", "will") and words[1:2] == ("you",):
        return command if "please" in words else unsure(command) or command
    return _as_question(command)


def _has_question_mark(text: str) -> bool:
    """Whether the text holds a question mark of any script or width."""
    return any(re.search("QUESTION|INTERROBANG", unicodedata.name(mark, "")) for mark in text)


def _as_question(command: Command | None) -> Command | None:
    if play := play_in(command):
        return WhatIf(play.card, play.value)
    if isinstance(command, Aim):
        at = command.at
        return AskAbout(Ask.DISTANCE, number=at) if isinstance(at, int) else Ask.CARDS
    return command if command and (isinstance(command, Number) or _is_harmless(command)) else None


def _is_harmless(command: Command) -> bool:
    """Whether it can neither play a card, confirm a play, nor pass on the player's own words."""
    is_order = isinstance(command, Changes | Do | Reclaim)
    return (is_order and command.risk is not Risk.CONSENT) or command.risk.harmless


def _with_typo_mended(words: Words, deck: Ranks) -> Command | None:
    """The meaning with one mistyped word mended, if every way of mending it agrees.

    A mended card needs a yes. No play comes of a word that may be a mistyped "not".
    """
    strange = [
        at
        for at, word in enumerate(words)
        if word.isalpha() and not (word in known_words() or word in DECOYS or is_a_word(word))
    ]
    if len(strange) != 1 or len(words[strange[0]]) < 3 or words[:-1] == ("i", "am"):
        return None  # "I'm Nina" is not a mistyped "I'm nine"
    at = strange[0]
    near = _one_typo_from(words[at])
    meanings = {
        word: command
        for word in sorted(near & known_words())
        if len(word) > 3 or word in _SHORT_MENDS
        if (command := read_sentence((*words[:at], word, *words[at + 1 :]), deck))
    }
    could_refuse = near & NEGATIONS
    for word in _HARMLESS_TYPOS:
        if word in meanings and not could_refuse and meanings[word].risk is not Risk.CONSENT:
            return meanings[word]
    mended = {each if _is_harmless(each) else unsure(each) for each in meanings.values()} - {None}
    ranked = {play for play in mended if isinstance(play, Play) and play.card.rank}
    mended = {*ranked} or mended  # "eigth" more likely means the eight than the eighth card
    if len(mended) == 1 and not could_refuse:
        return mended.pop()
    if meanings and all(isinstance(command, Ask) for command in meanings.values()):
        return meanings[max(meanings, key=len)]  # a lost letter is the likeliest typo
    return WhichCard() if words[0] == "play" and at == len(words) - 1 <= 2 else None


def _whole_line(words: Words) -> Command | None:
    """Read a line that is a single key, or a number that dictation wrote as a word or a time."""
    line = " ".join(words)
    if hour := re.fullmatch(r"(\d\d?):00", line):
        return Number(int(hour[1]))
    return Number(_DICTATED[line]) if line in _DICTATED else _KEYS.get(line)


def _may_be_no_number(words: Words, text: str) -> bool:
    """Whether a line that reads as a number may have been meant as something else.

    "5:00" may be a time. Dictation writes "For." with a capital, so "for" may be unfinished typing.
    """
    return words[0].endswith(":00") or (words in _FAINT and text.islower())


def _written_out(words: Words) -> Words:
    """The words with each short form written out."""
    is_chat = _CHATTY.intersection(words) or words[:2] == ("k", "k")
    if is_chat and {"p", "play"}.isdisjoint(words):
        return words  # "k thanks" and "ah well" name no card
    padded = ("", *words, "")
    return tuple(
        part
        for before, word, after in zip(padded, words, padded[2:], strict=False)
        for part in _expand(before, word, after).split()
    )


def _expand(before: str, word: str, after: str) -> str:
    if word == "p":
        return "play"
    if word[0] == "p" and word[1:] in _RANKS:
        return f"play {_RANKS[word[1:]]}"
    if word in _SUITS and before.isdigit():
        return f"of {_SUITS[word]}"
    if word[0] not in _RANKS or (word[1:] and word[1:] not in _SUITS):
        return word
    if word[0] == "a" and not _is_ace(before, word, after):
        return word
    return _RANKS[word[0]] + (f" of {_SUITS[word[1]]}" if word[1:] else "")


def _is_ace(before: str, word: str, after: str) -> bool:
    """Tell an ace from the words "a", "as" and "ah"."""
    if word == "as":
        return after in _AFTER_ACE and (before in _BEFORE_CARD or not (before or after))
    if before == "as":
        return False
    is_total = after.isdecimal() and int(after) > 10
    return after in _AFTER_ACE or is_total or after in ("as", "of", "for", *_SUITS.values())


def _one_typo_from(word: str) -> set[str]:
    """Every spelling with one letter added, lost or changed, or with two neighbours swapped."""
    cuts = [(word[:at], word[at:]) for at in range(len(word) + 1)]
    added = {start + letter + end for start, end in cuts for letter in ascii_lowercase}
    changed = {start + letter + end[1:] for start, end in cuts for letter in ("", *ascii_lowercase)}
    swapped = {start + end[1::-1] + end[2:] for start, end in cuts}
    return (added | changed | swapped) - {word}
