"""The notation in which the grammar is written.

A template does two jobs: it matches a player's words, and it lists the sentences that a
recogniser should listen for. So the two can't drift apart.

    play five       these words
    (a|b)           a or b
    [a|b]           a, b or nothing
    (a|b/c), [/c]   c follows a slash, so it is understood but is not listed for a recogniser
    <card>          the slot `card`, whose value is passed to the template's meaning as `card`
    <total:number>  the slot `number`, whose value is passed as `total`

Templates are compiled and checked when they are first used, so that they don't delay the launch.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, cached_property, lru_cache
from inspect import signature
from itertools import product
from typing import Any, Generic, NamedTuple, TypeVar

from voice99.language.grammar.words import NO_NAME, Words, spell_out
from voice99.text.numbers import NUMBER_WORDS, read_number, spell

T = TypeVar("T")
_Values = dict[str, Any]  # the values of the slots filled so far, by name
_Matches = Iterable[tuple[int, _Values]]  # where each match ends, and its values

# Every part of a template has `starts`, the words that a match can begin with, so that most parts
# are ruled out without being tried. These two marks can stand among those words.
_ANY_WORD, _NO_WORD = "any word", "no word"
_INNERMOST_GROUP = r"\([^()\[\]]*\)|\[[^()\[\]]*\]"
_LONGEST_NAME = 4  # words
_signature = cache(signature)  # it is slow, and many templates share a meaning


class _Word:
    def __init__(self, written: str) -> None:
        self._written = written
        self.words = tuple(spell_out(written))  # "what's" is matched as "what is"
        self.starts = frozenset(self.words[:1])

    def match(self, words: Words, at: int, values: _Values) -> _Matches:
        end = at + len(self.words)
        return [(end, values)] if words[at:end] == self.words else []

    def sentences(self) -> Iterable[str]:
        return [self._written]


class _Capture:
    def __init__(self, name: str, slot: "Slot") -> None:
        self._name, self._slot = name, slot
        self.starts: frozenset[str] = slot.starts
        self.sentences: Callable[[], Iterable[str]] = slot.sentences

    def match(self, words: Words, at: int, values: _Values) -> _Matches:
        return [(end, {**values, self._name: value}) for end, value in self._slot.read(words, at)]


class _Sequence:
    """One alternative: parts that follow each other."""

    def __init__(self, parts: "list[_Word | _Capture | _Choice]", *, is_listed: bool) -> None:
        self.parts, self.is_listed = parts, is_listed
        self.starts: frozenset[str] = parts[0].starts if parts else frozenset({_NO_WORD})
        for part in parts[1:]:
            if _NO_WORD in self.starts:
                self.starts = (self.starts - {_NO_WORD}) | part.starts

    def match(self, words: Words, at: int, values: _Values) -> _Matches:
        reached = [(at, values)]
        for part in self.parts:
            reached = [step for start, held in reached for step in part.match(words, start, held)]
            if not reached:
                break
        return reached

    def sentences(self) -> Iterable[str]:
        pieces = product(*(part.sentences() for part in self.parts))
        return (" ".join(filter(None, each)) for each in pieces)


class _Choice:
    """A pair of brackets, or a whole template."""

    def __init__(self, options: list[_Sequence]) -> None:
        self._listed = [option for option in options if option.is_listed]
        # Where two readings are equally long, the one that begins with a plain word wins.
        self._options = sorted(options, key=lambda o: not (o.parts and type(o.parts[0]) is _Word))
        self.starts = frozenset[str]().union(*(option.starts for option in options))

    def match(self, words: Words, at: int, values: _Values) -> _Matches:
        marks = (_ANY_WORD, _NO_WORD, *words[at : at + 1])
        for option in self._options:
            if not option.starts.isdisjoint(marks):
                yield from option.match(words, at, values)

    def sentences(self) -> Iterable[str]:
        return (sentence for option in self._listed for sentence in option.sentences())


class _Compiled:
    """A table of templates, compiled. A word or a group that is repeated is compiled only once."""

    def __init__(self, rules: Mapping[str, Any], slots: "Mapping[str, Slot]") -> None:
        self._slots = slots
        self._parts: dict[str, _Word | _Capture | _Choice] = {}  # by the token that stands for each
        self._token_for = cache(self._compile_group)
        self.rules = [(self._compile(text, meaning), meaning) for text, meaning in rules.items()]
        self.starts = frozenset[str]().union(*(template.starts for template, _ in self.rules))
        self.words = [part.words for part in self._parts.values() if isinstance(part, _Word)]

    def _compile(self, template: str, meaning: object) -> _Choice:
        """Raises `ValueError` if the template is not well formed."""
        for name, slot in re.findall(r"<(\w+):?(\w*)>", template):
            if (slot or name) not in self._slots:
                raise ValueError(f"no slot for <{name}> in the template {template!r}")
            if callable(meaning) and name not in _signature(meaning).parameters:
                raise ValueError(f"no parameter for <{name}> in the template {template!r}")
        flat, groups = template, 1
        while groups:
            flat, groups = re.subn(_INNERMOST_GROUP, lambda group: self._token_for(group[0]), flat)
        if re.search(r"[()\[\]]", flat) or template.count("<") != template.count(">"):
            raise ValueError(f"a stray bracket in the template {template!r}")
        return _Choice(self._options(flat))

    def _compile_group(self, group: str) -> str:
        """Compile brackets that hold no others, and return a token to stand in their place."""
        nothing = [_Sequence([], is_listed=True)] if group[0] == "[" else []
        choice = _Choice(self._options(group[1:-1]) + nothing)
        self._parts[token := f"#{len(self._parts)}"] = choice
        return f" {token} "

    def _options(self, text: str) -> list[_Sequence]:
        return [
            _Sequence([self._part(token) for token in tokens.split()], is_listed=bar != "/")
            for bar, tokens in re.findall(r"([|/]?)\s*([^|/\s][^|/]*)", text)
        ]

    def _part(self, token: str) -> _Word | _Capture | _Choice:
        if token not in self._parts:
            name, _, slot = token[1:-1].partition(":")
            is_slot = token[0] + token[-1] == "<>"
            self._parts[token] = (
                _Capture(name, self._slots[slot or name]) if is_slot else _Word(token)
            )
        return self._parts[token]


class Templates(Generic[T]):
    """A table of templates and their meanings, in order of priority. It can itself fill a slot.

    A meaning is a value, or a function or class that is called with the values of the slots. A
    function may return None to refuse the match. A slot may be given as a plain table of meanings.
    """

    def __init__(
        self, rules: Mapping[str, T | Callable[..., T | None]], /, **slots: "Slot | dict[str, Any]"
    ) -> None:
        self._rules = rules
        self._slots: dict[str, Slot] = {
            name: Templates(slot) if isinstance(slot, dict) else slot
            for name, slot in slots.items()
        }
        # Many templates try the same slot at the same place, so the latest readings are kept.
        self._remembered = lru_cache(64)(lambda words, at: tuple(self._read(words, at)))

    @cached_property  # keep this the only one: on Python 3.11, two could deadlock two threads
    def _compiled(self) -> _Compiled:
        return _Compiled(self._rules, self._slots)

    @property
    def starts(self) -> frozenset[str]:
        return self._compiled.starts

    @property
    def known_words(self) -> frozenset[str]:
        """Every word that these templates or their slots use."""
        of_slots = (slot.known_words for slot in self._slots.values())
        return frozenset[str]().union(*self._compiled.words, *of_slots)

    def sentences(self) -> list[str]:
        """The sentences that are listed for a recogniser."""
        return [each for template, _ in self._compiled.rules for each in template.sentences()]

    def read(self, words: Words, at: int) -> Iterable[tuple[int, T]]:
        """Each reading that starts at `words[at]`: where it ends, and its meaning."""
        if at >= len(words) or self._compiled.starts.isdisjoint((_ANY_WORD, _NO_WORD, words[at])):
            return ()
        return self._remembered(words, at)

    def whole(self, words: Words) -> T | None:
        """The meaning of exactly these words."""
        return next((value for end, value in self.read(words, 0) if end == len(words)), None)

    def reach(self, words: Words, at: int) -> list[int]:
        """Every place where a run of these phrases from `at` can end, beginning with `at`."""
        ends = [at]
        for start in ends:
            ends += {end for end, _ in self.read(words, start)}.difference(ends)
        return sorted(ends)

    def _read(self, words: Words, at: int) -> Iterator[tuple[int, T]]:
        marks = (_ANY_WORD, _NO_WORD, words[at])
        for template, meaning in self._compiled.rules:
            if not template.starts.isdisjoint(marks):
                for end, values in template.match(words, at, {}):
                    value = meaning(**values) if callable(meaning) else meaning
                    if value is not None:
                        yield end, value


class OpenSlot(NamedTuple):
    """A slot with too many readings to list, so a recogniser is given only some samples."""

    read: Callable[[Words, int], Iterable[tuple[int, Any]]]
    sentences: Callable[[], Iterable[str]]
    known_words: frozenset[str] = frozenset()
    starts: frozenset[str] = frozenset({_ANY_WORD})


Slot = Templates[Any] | OpenSlot


def any_of(template: str, **slots: Slot) -> Templates[bool]:
    """Phrases that are only matched or listed, and have no meaning of their own."""
    return Templates({template: True}, **slots)


def any_number(samples: Iterable[int] = ()) -> OpenSlot:
    """A slot for a number with no sign."""
    return OpenSlot(read_number, lambda: map(spell, samples), NUMBER_WORDS)


def any_name(samples: Iterable[str], *, owning: bool = False) -> OpenSlot:
    """A slot for a player's name. An `owning` one, such as "Cy's", is given without its "s"."""

    def read(words: Words, at: int) -> Iterable[tuple[int, str]]:
        ends = range(at + 1, min(at + _LONGEST_NAME, len(words)) + 1)
        found = [(end, " ".join(words[at:end])) for end in ends if _is_a_name(words[at:end])]
        if not owning:
            return found
        owners = ((end, name[:-1].strip()) for end, name in found if name[1:].endswith("s"))
        return [(end, name) for end, name in owners if name not in NO_NAME]

    return OpenSlot(read, lambda: samples)


def _is_a_name(words: Words) -> bool:
    """A room tells two people of one name apart with an ending, as in "Cy the second"."""
    has_ending = len(words) > 2 and words[-2] == "the"
    is_a_card = "@" in "".join(words)  # see `plays.as_cards`
    return not is_a_card and NO_NAME.isdisjoint((*words[:-2], words[-1]) if has_ending else words)
