"""Text to words. Whatever is not plain punctuation survives as a word, to be accounted for."""

import re
import unicodedata

from voice99.text.numbers import spell

Words = tuple[str, ...]

UNKNOWN = "[unk]"  # a recogniser's mark for a word outside its list
HESITATIONS = frozenset({"um", "umm", "uh", "uhh", "uhm", "er", "erm", "hm", "hmm", "mm", "eh"})
# With one of these in lower case, the words go on as a sentence and are no name.
NO_NAME = frozenset(
    """a an the this that it my your our me us you i he she we they everyone is are was has have be
    too very not to for from with at on off up down out over all some something more less again now
    later please settings volume speed louder quieter softer faster slower male female who what how
    """.split()  # noqa: SIM905
)

_TENS = "|".join(map(spell, range(20, 100, 10)))
_UNITS = "|".join(map(spell, range(1, 10)))
_SYMBOLS = str.maketrans(
    {
        "\N{RIGHT SINGLE QUOTATION MARK}": "'",
        "\N{LEFT SINGLE QUOTATION MARK}": "'",
        "\N{LEFT DOUBLE QUOTATION MARK}": '"',
        "\N{RIGHT DOUBLE QUOTATION MARK}": '"',
        "\N{MINUS SIGN}": "-",
        "\N{EN DASH}": "-",
        "\N{EM DASH}": " ",
        "♣": " clubs ",
        "♦": " diamonds ",
        "♥": " hearts ",
        "♠": " spades ",
    }
)
# How dictation writes numbers: "#2", "play 5:00", "play 5:33" and "twentyfour".
_DICTATED = (
    (re.compile(r"#(?=\d)"), " number "),
    (re.compile(r"(?<=play )((?:the |my )?\d\d?):(?:00|(\d\d))\b"), r"\1 \2"),
    (re.compile(rf"\b({_TENS})(?=(?:{_UNITS})\b)"), r"\1 "),
)
_DASH = re.compile(r"(?<=[a-z])-(?=[a-z])|(?<=\S)\s+-+\s+(?=[a-z])|--+")
_WORD = re.compile(
    r"""[\[<]unk[\]>]
      | \d+(?:[-.:/]\d+)+      # a time or a fraction stays whole, and so is no card
      | \d+(?:st|nd|rd|th)\b
      | \d+
      | [^\W\d_]+(?:'[a-z]+)?
      | [^\s.,!?;:"'()]""",
    re.VERBOSE,
)
# Keyed without apostrophes, since people leave them out.
_SPELLED_OUT = {
    "+": "plus",
    "-": "minus",
    "=": "equals",
    "%": "percent",
    "&": "and",
    "<unk>": UNKNOWN,
    "1st": "first",
    "2nd": "second",
    "3rd": "third",
    "4th": "fourth",
    "5th": "fifth",
    "cannot": "can not",
    "cant": "can not",
    "didnt": "did not",
    "dont": "do not",
    "dunno": "do not know",
    "gimme": "give me",
    "gonna": "going to",
    "heres": "here is",
    "hows": "how is",
    "id": "i would",
    "ill": "i will",
    "im": "i am",
    "its": "it is",
    "ive": "i have",
    "lemme": "let me",
    "lets": "let us",
    "mic": "microphone",
    "mics": "microphones",
    "mike": "microphone",
    "nevermind": "never mind",
    "ok": "okay",
    "pls": "please",
    "plz": "please",
    "setup": "set up",
    "takeaway": "take away",
    "thats": "that is",
    "thx": "thanks",
    "wanna": "want to",
    "whats": "what is",
    "wheres": "where is",
    "whos": "who is",
}
# These are other words once the apostrophe is gone.
_WITH_APOSTROPHE = {"a's": "ace", "we'll": "we will", "we're": "we are", "won't": "will not"}


def spell_out(word: str) -> list[str]:
    """The standard form of one word: "what's" and "whats" are both "what is"."""
    bare = word.replace("'", "")
    return (_WITH_APOSTROPHE.get(word) or _SPELLED_OUT.get(bare, bare)).split()


def split(text: str) -> Words:
    """The words of `text` in standard form, without hesitations."""
    text = _DASH.sub(" ", unicodedata.normalize("NFKC", text).lower().translate(_SYMBOLS))
    for written, meant in _DICTATED:
        text = written.sub(meant, text)
    found = (word for word in _WORD.findall(text) if word not in HESITATIONS)
    return tuple(part for word in found for part in spell_out(word))
