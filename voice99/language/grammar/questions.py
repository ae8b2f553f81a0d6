"""Questions, which never change the game."""

from voice99.language.commands import Ask, AskAbout, Command, Explain, WhatIf
from voice99.language.commands.asking import TOKEN_WORDS
from voice99.language.grammar.cards import NAMED, RANK_ALONE, USUAL, VALUED, Mention
from voice99.language.grammar.templates import AnyName, Numbers, Templates
from voice99.table.turns import BOT_NAMES

_I_PLAY = "i (play|played|use|used|put down|put|lay|go with|choose|were to play)"
_WHAT_IF = f"""
    (should i play|can i play|what about) the <card:rank> | what if i play [the] <card:rank>
    | what if i play the <card:usual>
    / (what if|what (happens|would happen|will happen) if|if|suppose
      |what's the total if|what (will|would) the total be if) {_I_PLAY} <card>
    / (what if|what about|how about|preview|what about playing) <card>
    / ((should|shall|can|could|may|do) i|(would|will|should|do) you|(should|shall) we)
      (play|use|pick|choose|put down|go with|go for) <card>
    / is it (safe|okay) to (play|use) <card> / (is|would) <card> [be] (safe|okay|good|any good)
    / what (does|would|will) <card> (make|cost [me]|give [me]) / what (would|will) <card> do
    / (does|would|will) <card> (go over|bust [me]|cost me [a token|anything]|put me over)"""
_EXPLAIN = """
    what does (the|a) <card:rank> do | help <card:rank>
    / what (does|do) <card> (do|mean) / (help|explain) [with|on|about] <card>
    / (tell me about|what is|what are) <card> / (what|how much) (is|are) <card> (worth|for)
    / how (does|do) <card> work / how much is <card> / <card> help"""
_HOW_FAR = """(how (far|close|much|many) [more|away|off] [are we|am i|is it] [to|from|until|till|is]
    |(what|how much|what card) do i need (for|to (make|hit|reach|get to))
    |((can|could) (i|we)|i (need|have|hope|wish) to) (hit|make|reach|get|get to|land on)
    |(what|which) [card] (makes|gives|gets me [to]|would make))"""


def _what_if(card: Mention) -> Command | None:
    return WhatIf(card.card, card.value)


_asked: dict[str, Command] = {question.declaration.phrases: question for question in Ask}

QUESTIONS = Templates[Command](
    {
        **_asked,
        _WHAT_IF: _what_if,
        _EXPLAIN: lambda card: None if card.card.rank is None else Explain(card.card),
        "do i have a <card:rank> / (do i [still] have|have i got) [any] <card:named>"
        " / how many <card:named> do i have / what's <card:named>": lambda card: (
            Ask.DREW if card.card.drawn else Ask.HAND
        ),
        "/ (should|shall|do) i play <card> or <other:card>": lambda card, other: Ask.HINT,
        f"/ how many {TOKEN_WORDS} (does|has) <name> (have|got) [left]": lambda name: Ask.TOKENS,
        "what [/card] did (<name>|<name:me>) [just] play [/last]"
        " / (what|which) [card] (did|has) <name> [just|last] (play|played|put down) [last]"
        " / [what was] <name:owner> last (card|play|move)": (
            lambda name: AskAbout(Ask.LAST_PLAY, name)
        ),
        "how many cards does <name> have"
        " / how many cards (does|has|is) <name> (have|got|holding|hold) [left]": (
            lambda name: AskAbout(Ask.HAND_SIZES, name)
        ),
        "[/what were/what are/read/show] [the] last <count> (moves|plays/cards/turns)": (
            lambda count: AskAbout(Ask.RECENT, number=count)
        ),
        f"(how far to|can i (hit|make)) <total> / {_HOW_FAR} <total> [away|off]": (
            lambda total: AskAbout(Ask.DISTANCE, number=total)
        ),
        "/ (has|have) [any] <card:named> been played [yet|already]"
        " / how many <card:named> ((have been|were) played|are (left|gone|out)|have gone)": (
            lambda card: card.card.rank and AskAbout(Ask.PLAYED, rank=card.card.rank)
        ),
        "/ (will|would|does) <card> (make|hit) <total>": lambda card, total: _what_if(card),
        # The game warns that a card would "pass 33".
        "/ what (does|is|do you mean [by]) (pass|passes|passing|land on|lands on) <total> [mean]": (
            lambda total: Ask.MILESTONE
        ),
        "/ why did <name> lose (a|that) (token|life|nugget|point)": lambda name: AskAbout(
            Ask.WHY, name
        ),
    },
    card=VALUED,
    named=NAMED,
    rank=RANK_ALONE,
    usual=USUAL,
    name=AnyName(name.lower() for name in BOT_NAMES),
    me=Templates[str]({"i": "i"}),
    owner=Templates[str](
        {f"{name} / {name}s": name for name in map(str.lower, BOT_NAMES)} | {"my": "i"}
    ),
    count=Numbers(range(2, 11)),
    total=Numbers((33, 66, 99)),
)
