"""Ways to assert what the dialogue did without pinning its sentences.

`test_wording.py` is the place for whole sentences.
"""

import re

from voice99.dialogue.questions.cards import WhatTotal, WhichColour, WhichValue
from voice99.dialogue.questions.confirming import Doubt, YesOrNo
from voice99.language.typed import typed

_KINDS = {
    Doubt: "doubt",
    YesOrNo: "confirm",
    WhichColour: "colour",
    WhichValue: "value",
    WhatTotal: "sum",
}


def open_question(rig):
    """The kind of the open question, and its rank or command: "value A", "doubt oops" or None."""
    question = rig.dialogue.stage.questions.latest
    if question is None:
        return None
    command = getattr(question, "about", None)
    subject = typed(command) if command else question.rank or ""
    return f"{_KINDS[type(question)]} {subject}".strip()


def mentions(text, *phrases):
    """Whether `text` has each phrase as whole words, in this order and in any letter case."""
    pattern = ".*".join(rf"(?<!\w){re.escape(str(phrase))}(?!\w)" for phrase in phrases)
    return re.search(pattern, text, re.IGNORECASE) is not None
