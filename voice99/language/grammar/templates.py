"""Phrase templates, which both match words and list the sentences that they stand for.

    play five       these words
    (a|b)           either
    [a|b]           either, or nothing
    (a|b/c), [/c]   after a slash: understood, but not listed for a recogniser
    <card>          a slot, whose value goes to the rule's function as `card`
    <total:number>  the slot `number`, whose value goes as `total`

Templates are checked when they are declared, and compiled when they are first used.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, cached_property, lru_cache
from typing import Any, Generic, Protocol, TypeVar

from voice99.language.grammar.words import NO_NAME, Words, spell_out
from voice99.text.numbers import NUMBER_WORDS, read_number, spell

T = TypeVar("T")
Values = dict[str, Any]
Matches = Iterator[tuple[int, Values]]

_MARK = re.compile(r"[()\[\]]|<(\w+)(?::(\w+))?>|[<>]")
_TOKEN = re.compile(r"[()\[\]|/]|[^\s()\[\]|/]+")


class Slot(Protocol):
    def read(self, words: Words, at: int) -> Iterable[tuple[int, Any]]:
        """Each reading that starts at `words[at]`: where it ends, and its value."""

    def sentences(self) -> Iterable[str]: ...

    def known_words(self) -> Iterable[str]: ...


class _Node(Protocol):
    @property
    def first(self) -> str | None:
        """The word that every match starts with, if there is just one."""

    def match(self, words: Words, at: int, values: Values) -> Matches: ...

    def sentences(self) -> Iterable[str]: ...

    def known_words(self) -> Iterable[str]: ...


class _Word:
    def __init__(self, said: str) -> None:
        self._said = said
        self._words = tuple(spell_out(said))
        self.first = self._words[0]

    def match(self, words: Words, at: int, values: Values) -> Matches:
        end = at + len(self._words)
        if words[at:end] == self._words:
            yield end, values

    def sentences(self) -> Iterable[str]:
        return (self._said,)

    def known_words(self) -> Iterable[str]:
        return self._words


class _Capture:
    first = None

    def __init__(self, name: str, slot: Slot) -> None:
        self._name, self._slot = name, slot

    def match(self, words: Words, at: int, values: Values) -> Matches:
        for end, value in self._slot.read(words, at):
            yield end, {**values, self._name: value}

    def sentences(self) -> Iterable[str]:
        return self._slot.sentences()

    def known_words(self) -> Iterable[str]:
        return self._slot.known_words()


class _Sequence:
    def __init__(self, parts: list[_Node]) -> None:
        self._parts = parts
        self.first = parts[0].first if parts else None

    def match(self, words: Words, at: int, values: Values) -> Matches:
        reached = [(at, values)]
        for part in self._parts:
            reached = [step for start, held in reached for step in part.match(words, start, held)]
            if not reached:
                break
        return iter(reached)

    def sentences(self) -> Iterable[str]:
        sentences = [""]
        for part in self._parts:
            endings = list(part.sentences())
            sentences = [f"{start} {ending}".strip() for start in sentences for ending in endings]
        return sentences

    def known_words(self) -> Iterable[str]:
        return (word for part in self._parts for word in part.known_words())


class _Either:
    first = None

    def __init__(self, options: list[_Node], listed: list[_Node]) -> None:
        self._options, self._listed = options, listed
        self._by_first: dict[str | None, list[_Node]] = {None: []}
        for option in options:
            self._by_first.setdefault(option.first, []).append(option)

    def match(self, words: Words, at: int, values: Values) -> Matches:
        if at < len(words):
            for option in self._by_first.get(words[at], ()):
                yield from option.match(words, at, values)
        for option in self._by_first[None]:
            yield from option.match(words, at, values)

    def sentences(self) -> Iterable[str]:
        return (sentence for option in self._listed for sentence in option.sentences())

    def known_words(self) -> Iterable[str]:
        return (word for option in self._options for word in option.known_words())


def _compile(tokens: Iterator[str], slots: Mapping[str, Slot], optional: bool = False) -> _Node:
    """The alternatives up to the closing bracket, or to the end."""
    runs: list[tuple[bool, list[_Node]]] = [(True, [])]
    for token in tokens:
        parts = runs[-1][1]
        if token in (")", "]"):
            break
        if token in ("|", "/"):
            runs.append((token == "|", []))
        elif token in ("(", "["):
            parts.append(_compile(tokens, slots, optional=token == "["))
        elif token.startswith("<"):
            name, _, slot = token[1:-1].partition(":")
            parts.append(_Capture(name, slots[slot or name]))
        else:
            parts.append(_Word(token))
    runs = [run for run in runs if run[1]] + [(True, [])] * optional
    options = [parts[0] if len(parts) == 1 else _Sequence(parts) for _, parts in runs]
    listed = [option for option, (is_listed, _) in zip(options, runs, strict=True) if is_listed]
    return _Either(options, listed)


def _check(template: str, meaning: object, slots: Mapping[str, Slot]) -> None:
    code = getattr(meaning, "__code__", None)
    awaited = [""]  # closing brackets
    for mark in _MARK.finditer(template):
        if mark[0] in "([":
            awaited.append(")" if mark[0] == "(" else "]")
        elif mark[1] is None and mark[0] != awaited.pop():
            raise ValueError(f"a stray {mark[0]} in the template {template!r}")
        elif mark[1] and (mark[2] or mark[1]) not in slots:
            raise ValueError(f"no slot for {mark[0]} in the template {template!r}")
        elif mark[1] and code and mark[1] not in code.co_varnames[: code.co_argcount]:
            raise ValueError(f"no parameter for {mark[0]} in the template {template!r}")
    if awaited != [""]:
        raise ValueError(f"no closing {awaited[-1]} in the template {template!r}")


class Templates(Generic[T]):
    """Templates with their meanings, in order of priority. They can fill a slot of other rules.

    A meaning is a value, or a function of the slots that may return None to refuse the match.
    """

    def __init__(self, rules: Mapping[str, T | Callable[..., T | None]], /, **slots: Slot) -> None:
        for template, meaning in rules.items():
            _check(template, meaning, slots)
        self._rules, self._slots = rules, slots
        # Many templates try the same slot at the same place.
        self._remembered = lru_cache(maxsize=64)(self._read_all)
        self.sentences: Callable[[], list[str]] = cache(self._list_sentences)
        self.known_words: Callable[[], frozenset[str]] = cache(self._list_words)

    @cached_property
    def _compiled(self) -> list[tuple[_Node, T | Callable[..., T | None]]]:
        return [
            (_compile(iter(_TOKEN.findall(template)), self._slots), meaning)
            for template, meaning in self._rules.items()
        ]

    def read(self, words: Words, at: int) -> Iterable[tuple[int, T]]:
        if at >= len(words) or not (words[at] in self.known_words() or words[at].isdigit()):
            return ()
        return self._remembered(words, at)

    def _read_all(self, words: Words, at: int) -> tuple[tuple[int, T], ...]:
        return tuple(self._read(words, at))

    def _read(self, words: Words, at: int) -> Iterator[tuple[int, T]]:
        for node, meaning in self._compiled:
            for end, values in node.match(words, at, {}):
                value = meaning(**values) if callable(meaning) else meaning
                if value is not None:
                    yield end, value

    def whole(self, words: Words) -> T | None:
        """The meaning of exactly these words."""
        return next((value for end, value in self.read(words, 0) if end == len(words)), None)

    def reach(self, words: Words, at: int) -> list[int]:
        """Every place that a run of these phrases from `at` can end, nearest (`at`) first."""
        ends = [at]
        for start in ends:
            ends += {end for end, _ in self.read(words, start)}.difference(ends)
        return sorted(ends)

    def _list_sentences(self) -> list[str]:
        return [sentence for node, _ in self._compiled for sentence in node.sentences()]

    def _list_words(self) -> frozenset[str]:
        return frozenset(word for node, _ in self._compiled for word in node.known_words())


class AnyName:
    """A slot for a player's name: one to four words, listed as just the samples."""

    def __init__(self, samples: Iterable[str]) -> None:
        self._samples = tuple(samples)

    def read(self, words: Words, at: int) -> Iterable[tuple[int, str]]:
        ends = range(at + 1, min(at + 4, len(words)) + 1)
        return [(end, " ".join(words[at:end])) for end in ends if NO_NAME.isdisjoint(words[at:end])]

    def sentences(self) -> Iterable[str]:
        return self._samples

    def known_words(self) -> Iterable[str]:
        return ()


class Numbers:
    """A slot for any unsigned number, listed as just the samples."""

    def __init__(self, samples: Iterable[int] = ()) -> None:
        self._samples = tuple(samples)

    def read(self, words: Words, at: int) -> Iterable[tuple[int, int]]:
        return read_number(words, at)

    def sentences(self) -> Iterable[str]:
        return map(spell, self._samples)

    def known_words(self) -> Iterable[str]:
        return NUMBER_WORDS
