"""Whole numbers in words: reading them, and spelling them out."""

from collections.abc import Iterator, Sequence

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NAMES = dict(enumerate(_SMALL.split())) | dict(zip(range(20, 91, 10), _TENS.split(), strict=True))
_VALUES = {name: value for value, name in _NAMES.items()}
_VALUES |= {"nought": 0, "won": 1, "fourty": 40, "ninty": 90}
_VALUES |= {str(value): value for value in _NAMES}  # dictation writes "20 4"
# After "ninety", these can only be digits.
_UNITS = {name: value for name, value in _VALUES.items() if 1 <= value <= 9}
_UNITS |= {"to": 2, "too": 2, "tree": 3, "free": 3, "for": 4, "ate": 8, "nein": 9}
_MOST_DIGITS = 6

NUMBER_WORDS = frozenset(filter(str.isalpha, _VALUES)) | {"a", "hundred"}


def spell(number: int) -> str:
    """A number from -999 to 999 in lower-case words, with no hyphens."""
    if number < 0:
        return f"minus {spell(-number)}"
    if number in _NAMES:
        return _NAMES[number]
    if number < 100:
        return f"{_NAMES[number - number % 10]} {_NAMES[number % 10]}"
    hundreds, rest = divmod(number, 100)
    return f"{_NAMES[hundreds]} hundred" + (f" and {spell(rest)}" if rest else "")


def spelled(words: Sequence[str]) -> str:
    """The words as one text, with each number under 1,000 in words."""
    return " ".join(spell(int(w)) if w.isdecimal() and len(w) < 4 else w for w in words)


def read_number(words: Sequence[str], at: int) -> Iterator[tuple[int, int]]:
    """Where the unsigned number that starts at `words[at]` ends, and its value, if there is one.

    Only the longest reading counts, so that "twenty five" is never a twenty and a five.
    """
    word = _word(words, at)
    if found := _hundreds(words, at) or _under_hundred(words, at):
        yield found
    elif word.isascii() and word.isdigit() and len(word) <= _MOST_DIGITS:
        yield at + 1, int(word)


def _word(words: Sequence[str], at: int) -> str:
    return words[at] if 0 <= at < len(words) else ""


def _under_hundred(words: Sequence[str], at: int) -> tuple[int, int] | None:
    value = _VALUES.get(_word(words, at))
    if value is None:
        return None
    if value >= 20 and (unit := _UNITS.get(_word(words, at + 1))):
        return at + 2, value + unit
    return at + 1, value


def _hundreds(words: Sequence[str], at: int) -> tuple[int, int] | None:
    first, second, before = _word(words, at), _word(words, at + 1), _word(words, at - 1)
    if first == "one" and second == "oh" and (unit := _UNITS.get(_word(words, at + 2))):
        return at + 3, 100 + unit
    if second == "hundred" and (first == "a" or _VALUES.get(first, 0) in range(1, 10)):
        end, hundreds = at + 2, 100 * _VALUES.get(first, 1)
    elif first == "hundred" and before not in _VALUES and not before.isdigit():
        end, hundreds = at + 1, 100
    else:
        return None
    rest = _under_hundred(words, end + (_word(words, end) == "and"))
    return (rest[0], hundreds + rest[1]) if rest else (end, hundreds)
