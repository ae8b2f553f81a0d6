"""Help with the keys, and the words that echo what is typed."""

import unicodedata

from voice99.text.english import joined

HELP = joined(
    "Up and Down go through your hand, a menu or the answers to a question, and Enter chooses.",
    "F5 says the total, F6 your hand, F7 whose turn it is, and F8 the tokens.",
    "Left and Right change a setting. Escape goes back.",
    "Page Up and Page Down go through what was said, and any key stops the speech.",
    "F1 is help, F2 turns the microphone on or off, and Space listens for one command.",
    "Tab completes a command, and Control P and Control N go through what you typed.",
    "Control C leaves at once.",
)
_MARKS = {" ": "space", "-": "minus", "+": "plus", ".": "dot", "=": "equals"}


def echo(text: str, *, erased: bool) -> str:
    """A lone letter is capitalised and a mark is named, or a voice would say "uh" or nothing."""
    if len(text) == 1:
        is_plain = text.isalnum()
        text = text.upper() if is_plain else _MARKS.get(text) or unicodedata.name(text, "").lower()
    return f"{text}, erased" if erased else text
