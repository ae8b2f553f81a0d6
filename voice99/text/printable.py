"""Removes from text whatever a terminal would act on, or could not show."""

import re
import unicodedata

# The grammar refuses far shorter lines, so a line that is cut here is never taken as a command.
LONGEST_LINE = 1000

_ESCAPE_SEQUENCE = re.compile(r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)")
_BREAK = re.compile(r"\r\n|[\t\n\r\u2028\u2029]")
_JOINERS = "\u200c\u200d"  # invisible, but some scripts need them
PLAIN_PUNCTUATION = {
    "\N{MINUS SIGN}": "-",
    "\N{EN DASH}": "-",
    "\N{EM DASH}": "-",
    "\N{LEFT SINGLE QUOTATION MARK}": "'",
    "\N{RIGHT SINGLE QUOTATION MARK}": "'",
    "\N{LEFT DOUBLE QUOTATION MARK}": '"',
    "\N{RIGHT DOUBLE QUOTATION MARK}": '"',
}
_STAND_INS = {
    **PLAIN_PUNCTUATION,
    **dict(zip("♣♦♥♠·×÷", "CDHS|x/", strict=True)),  # noqa: RUF001
    **dict(zip("─│╭╮╰╯═║╔╗╚╝█▒░▲▼◄►", "-|++++=#######.^v<>", strict=True)),
    "→": "->",
}


def clean(text: str) -> str:
    """`text` on one line, without escape sequences, control characters or changes of direction."""
    if text.isprintable():
        return text
    text = _BREAK.sub(" ", _ESCAPE_SEQUENCE.sub("", text))
    return "".join(
        char
        for char in text
        if unicodedata.category(char) not in ("Cc", "Cf", "Co", "Cs") or char in _JOINERS
    )


def tidy(text: str) -> str:
    """Only the visible characters of `text`, with one space between words.

    This is for text that is compared or spoken, such as a name.
    """
    return " ".join("".join(filter(str.isprintable, " ".join(text.split()))).split())


def showable(text: str, encoding: str) -> str:
    """`text` made clean, with a stand-in for each character that the encoding lacks."""
    text = clean(text)
    return text if text.isascii() else "".join(_stand_in(char, encoding) for char in text)


def _stand_in(char: str, encoding: str) -> str:
    try:
        char.encode(encoding)
    except UnicodeEncodeError:
        unaccented = unicodedata.normalize("NFKD", char).encode("ascii", "ignore").decode()
        return _STAND_INS.get(char) or unaccented or "?"
    return char
