"""Turns text into words in a standard form, and keeps the lists of everyday words.

Anything but plain punctuation is kept as a word. The grammar must account for every word, so a
strange symbol stops a line from being taken as a play.
"""

import re
import unicodedata

from voice99.game.cards import SUIT_NAMES
from voice99.text.numbers import spell
from voice99.text.printable import PLAIN_PUNCTUATION

Words = tuple[str, ...]
Ranks = frozenset[str]

UNKNOWN = "[unk]"  # a recogniser's mark for a word outside its list
HESITATIONS = frozenset({"um", "umm", "uh", "uhh", "uhm", "er", "erm", "hm", "hmm", "mm", "eh"})
NEGATIONS = frozenset({"dont", "not", "never", "wont", "cant"})
# A run of words is not taken as a name if it has one of these in lower case.
NO_NAME = frozenset(
    """a an the this that it my your our me us you i he she we they everyone is are was has have be
    too very not to for from with at on off up down out over all some something more less again now
    later please settings volume speed louder quieter softer faster slower male female who what how
    just last hear his people anyone someone previous sums sounds bots todays
    """.split()  # noqa: SIM905
)
# Everyday words that are not commands. A recogniser that did not know them would hear the nearest
# command instead. Those of the second group sound much like a card or "yes".
DECOYS = frozenset(
    """alexa already also always anyone around away bad because been before being better big boy
    came cat chair coffee cold come cool could day dear dinner does dog doing door drink earlier
    eat even ever every face fight find fine fire food friend from fun funny gate girl give god
    going gone good got great had happy has hate he heaven hello her here hi him his hive home
    house hungry into jacket kid kind kitchen knew lace late later laugh light like line live
    look love luck lucky made man may maybe mean might mind mine mom money morning mum music must
    never nice night nobody none nothing off often oh old once only other our outside pack pay
    people phone place played player plays pretty pray quick quite race rain really ring room said
    same saw school see seen she shine should sign sing sir siri sister sit slay sleep some someone
    soon space spring stay still sweet talk tea team tell than their them there these they thing
    think those though thought through time today together told tomorrow tonight took true tv
    very walk want was watch water weather week went were when while white who why wife will win
    wine wish with wonder work would wow year yesterday yet you your

    age aid aim base blue bore bring case chess chicks clean core date den dive drive fate fix floor
    force fork form green guess hen ice keen kick lack mate men mess mix more pace pen picks pour
    rack sack shoe shore sick snow sticks stack store tack tan tent threw tick tie toe tone tool
    town track war wing wore yell zoo fellow follow hollow
    """.split()  # noqa: SIM905
)

_TENS = "|".join(map(spell, range(20, 100, 10)))
_UNITS = "|".join(map(spell, range(1, 10)))
_SUITS = {sign: f" {name} " for sign, name in zip("♣♦♥♠", SUIT_NAMES.values(), strict=True)}
_SYMBOLS = str.maketrans({**PLAIN_PUNCTUATION, **_SUITS, "\N{EM DASH}": " "})
# How dictation writes numbers: "#2", "play 5:00", "play 5:33" and "twentyfour".
_DICTATED = (
    (r"#(?=\d)", " number "),
    (r"(?<=play )((?:the |my )?\d\d?):(?:00|(\d\d))\b", r"\1 \2"),
    (rf"\b({_TENS})(?=(?:{_UNITS})\b)", r"\1 "),
)
_DASH = r"(?<=[a-z])-(?=[a-z])|(?<=\S)\s+-+\s+(?=[a-z])|--+"  # between words, and so not a minus
_WORD = r"""(?x)
    [\[<]unk[\]>]
  | \d+(?:[-.:/]\d+)+      # a time or a fraction stays whole, so that it is not taken for a card
  | \d+(?:st|nd|rd|th)\b
  | \d+
  | [^\W\d_]+(?:'[a-z]+)?
  | [^\s.,!?;:"'()]"""
# Short forms and what they stand for. The keys have no apostrophes, since people leave them out.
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
    "id": "i would",
    "ill": "i will",
    "im": "i am",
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
    "thx": "thanks",
    "wanna": "want to",
    **{f"{word}s": f"{word} is" for word in "he here how it she that what where who".split()},  # noqa: SIM905
}
# These need their apostrophe, because without it they are other words.
_WITH_APOSTROPHE = {"a's": "ace", "we'll": "we will", "we're": "we are", "won't": "will not"}


def spell_out(word: str) -> list[str]:
    """The standard form of one word: "what's" and "whats" are both "what is"."""
    bare = word.replace("'", "")
    return (_WITH_APOSTROPHE.get(word) or _SPELLED_OUT.get(bare, bare)).split()


def split(text: str) -> Words:
    """The words of `text` in standard form, without hesitations."""
    text = re.sub(_DASH, " ", unicodedata.normalize("NFKC", text).lower().translate(_SYMBOLS))
    for written, meant in _DICTATED:
        text = re.sub(written, meant, text)
    found = (word for word in re.findall(_WORD, text) if word not in HESITATIONS)
    return tuple(part for word in found for part in spell_out(word))
