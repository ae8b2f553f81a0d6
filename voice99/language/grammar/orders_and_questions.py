"""Templates for every command that plays no card: the set-up, orders, settings and questions.

Those that take no argument are declared in `commands`, and each setting in `player`.
"""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import asdict, replace

from voice99.bots.ladder import RIVALS
from voice99.language.commands import (
    TOKEN_WORDS,
    AddBot,
    Adjust,
    Arrange,
    Ask,
    AskAbout,
    Challenge,
    ChooseVoice,
    Command,
    Difficulty,
    Do,
    Explain,
    Place,
    Reclaim,
    Risk,
    Trait,
    TurnTimer,
    WhatIf,
    ways,
)
from voice99.language.grammar.plays import NAMED, RANK_ALONE, USUAL, VALUED
from voice99.language.grammar.templates import Templates, any_name, any_number, any_of
from voice99.language.grammar.words import Words
from voice99.player.setting_kinds import KINDS, Kind, Scale
from voice99.player.settings import Settings
from voice99.table.turns import BOT_NAMES

# The set-up: rules, opponents and tokens, alone or several in one sentence.

_BOT = "(bot/opponent/computer/computer player/robot/player)"
_BOTS = "(bots|opponents/bot/opponent/computers/computer/computer players/robots/robot/others)"
_TOKENS = "(tokens/token/lives/life/nuggets/chips)"
_MOST_SEATS = 20  # far more than a table has. It only stops a huge count from making a huge list

_LEVEL = {
    "random|easy/beginner": "random",
    "careful/medium": "careful",
    "sharp|hard/difficult": "sharp",
    "expert/experts/hardest": "expert",
}
_RULES = {
    "milestones/milestone/mile stones/standard": "milestones",
    "nuggets|learning game/learning/gold nuggets/nugget": "nuggets",
    "classic": "classic",
    "actions | action (deck|cards/game) / action": "actions",
}

_RELATIVES = {
    f"[/little/big] {who}": who.capitalize()
    for who in """sister brother mum mom dad mother father son daughter grandma grandpa granny
    cousin wife husband partner""".split()  # noqa: SIM905
}

SET_UP = Templates[Arrange](
    {
        "<rules> [/rules|game|mode|to <limit>] | play [the] <rules> / rules <rules>": Arrange,
        f"<tokens> {_TOKENS} [/each] / tokens [to] <tokens>": Arrange,
        f"<count> {_BOTS} / (opponents|bots) [to] <count>": Arrange,
        "<people> players / <people> (player [game|mode]|people|of us|humans) / players <people>"
        " / (there are|we are) <people> [of us] / a <people> player game": Arrange,
        "pass and play / hot seat / [play] together": Arrange(people=2),
        "play with [my] <who> / (with|against|and|me and|add) [my] <who>"
        " / [my] <who> (wants to|can|will) play [too] / can [my] <who> play [too]": lambda who: (
            Arrange(people=2, names=(who,))
        ),
        "/ (with|against) [a|the] (computer|bot|bots) / [by|with] myself": Arrange(people=1),
        "no bots / (no|without) (bots|opponents|computers)": Arrange(count=0),
        "/ [the] limit [of|to|is] <limit> / [play] up to <limit> / play to <limit>": Arrange,
        f"<count> <level> (bots|opponents) / <count> <level> [{_BOTS}|players|player|ones]": (
            lambda count, level: Arrange(count=count, levels=(level,))
        ),
        f"/ (a|an) <level> [{_BOT}|one]": lambda level: Arrange(count=1, levels=(level,)),
        f"<level> [bots/{_BOTS}|level|mode] / (level|difficulty|opponents|bots) <level>": (
            lambda level: Arrange(levels=(level,))
        ),
    },
    rules=_RULES,
    level=_LEVEL,
    who=_RELATIVES,
    limit=any_number(),
    tokens=any_number((3, 5, 7, 9)),
    count=any_number(range(1, 6)),
    people=any_number(range(2, 7)),
)
# What may come before each part of the set-up.
JOINERS = any_of(
    """and / but / with / against / versus / the / all / only / play / use / a game (of|with)
    / i want / i'd like / give me / make it / make them / (switch|change) to / set [up]
    / start [a|with] / new game"""
)


def read_arrangement(words: Words, at: int) -> list[tuple[int, Arrange]]:
    """Read as many parts of the set-up as follow `words[at]`, such as "classic with two bots"."""
    parts: list[Arrange] = []
    while found := [
        part for start in JOINERS.reach(words, at) for part in SET_UP.read(words, start)
    ]:
        at, part = max(found, key=lambda reading: reading[0])
        parts.append(part)
    return [(at, _combine(parts))] if parts else []


def plan_in(words: Words) -> Arrange | None:
    """The rules and numbers of a set-up that stand anywhere among other words."""
    parts = (part for at in range(len(words)) for _, part in SET_UP.read(words, at))
    plan = _combine([replace(part, levels=(), names=()) for part in parts])
    if plan.rules not in words:  # their other names, such as "learning", are everyday words
        plan = replace(plan, rules=None)
    return plan if plan.rules or plan.tokens or plan.limit or (plan.count or 0) > 1 else None


def _combine(parts: list[Arrange]) -> Arrange:
    """Where two parts set the same thing, the later one counts. Names and levels add up."""
    fields = (field for part in parts for field in asdict(part).items())
    plan = Arrange(**{name: value for name, value in fields if value is not None})
    names = tuple(name for part in parts for name in part.names)
    people = max((part.people for part in parts if part.people is not None), default=None)
    plan = replace(plan, names=names, people=len(names) + 1 if len(names) > 1 else people)
    groups = [(part.levels[0], part.count) for part in parts if part.levels]
    if len(groups) < 2 or all(count is None for _, count in groups):
        return replace(plan, levels=tuple(level for level, _ in groups))
    seats = ((level, 1 if count is None else min(count, _MOST_SEATS)) for level, count in groups)
    levels = tuple(level for level, count in seats for _ in range(count))
    return replace(plan, count=len(levels), levels=levels)


# Orders.


def _declared(*commands: Ask | Do) -> dict[str, Command]:
    return {f"{command} | {command.declaration.phrases}": command for command in commands}


def _difficulty(step: int, more: str, too: str) -> dict[str, Command]:
    return {
        f"[/make it] {more} | (this is|it's) too {too}": Difficulty(step),
        f"{more} (bots/opponents)": Difficulty(step, "bots"),
        f"{more} sums": Difficulty(step, "sums"),
    }


_CONSENTS = [order for order in Do if order.risk is Risk.CONSENT]
_BOT_NAMES = [name.lower() for name in BOT_NAMES]
_WANT = "(i want|i'd like|give me [back]|[can] i (have|get|take)|take [back]|ask for|reclaim)"
_TIMER = "[set the/set/change the/turn the] (timer/turn timer/time limit)"

# These can cost a card, so few other words may stand around them.
CONSENT = Templates[Command](_declared(*_CONSENTS))
# Few other words may stand around these either, because "I want to stop", "I need to go" and
# "I'd like to learn" mean something else.
TERSE = Templates[Command]({**_declared(Do.HUSH, Do.NO), "/ go": Do.START, "/ learn": Do.LEARN})
ACTIONS = Templates[Command](
    {
        **_declared(*(do for do in Do if do not in (*_CONSENTS, Do.HUSH, Do.NO))),
        f"add (a/an/another/one) [<level>] {_BOT} / add [<level>] {_BOT}": AddBot,
        **_difficulty(1, "harder", "easy"),
        **_difficulty(-1, "easier", "hard"),
        # This is not with the rest of the set-up, because "play to fifty" must be tried before
        # the plays, which would read it as "play two, fifty".
        "/ [let's|i want to|can we|i'd like to] play (to|till|until) <limit>": Arrange,
        "level up": Difficulty(1, "sums"),
        "level down": Difficulty(-1, "sums"),
        "level <level:step> | i'm <age> [years old]"
        " / (play|do|try|i want|(start|i'm|put me) (at|on)|[go|move|change|switch] [me|back] to)"
        " level <level:step> / (set|change) [the|my] level to <level:step>"
        " / (i'm|he's|she's|my (son|daughter) is|age|i [just] turned) [only|nearly|almost] <age>"
        " [and a half] [years old] / <age> (year|years) old": Place,
        "[play [against/with]/challenge/against/take on] <who:rival> [/again]": Challenge,
        f"{_TIMER} [/to/of/for] <seconds> [seconds] | <seconds> seconds (a/per/each) turn"
        " / <seconds> second (timer|turns)": TurnTimer,
        f"/ {_TIMER} [to|of|for] <minutes> (minute|minutes)"
        " / <minutes> (minute|minutes) (a|per) turn": lambda minutes: TurnTimer(60 * minutes),
        f"no timer | {_TIMER} off / (turn off|stop) the timer / no time limit": TurnTimer(None),
        f"that's my seat | (give me|i want) my seat back / [{_WANT}] my [old] (seat|place) [back]"
        " / (that|this|it) (is|was) (my (seat|place)|me|mine) / i'm <who> [and] that's my seat"
        f" / {_WANT} (<who:owner>|the) (seat|place) [back]": Reclaim,
    },
    who=any_name(()),
    owner=any_name((), owning=True),
    level=_LEVEL,
    step=any_number(range(1, 7)),
    age=any_number(range(3, 13)),
    rival={rival.level: rival.level for rival in RIVALS},
    limit=any_number(),
    minutes=any_number(),
    seconds=any_number((15, 20, 30, 45, 60, 90)),
)

# Settings. The name of a player, a voice or a device is read by `free_text`.

_SET = "[/(set|change|turn) [the]]"
_TURN = "[/(turn|switch) [the]]"
_MOST = "(max|maximum/full/highest/top)"
_LEAST = "(minimum/min/lowest)"
_TRAIT = {
    "woman's|female/woman/lady/lady's/girl/girl's": Trait.WOMAN,
    "man's|male/man/boy/boy's": Trait.MAN,
    "british/english/uk": Trait.BRITISH,
    "american": Trait.AMERICAN,
    "nicer|better|natural/nice/more natural/human/more human/real/less robotic": Trait.NICER,
}
_TRAITS = Templates[object]({"<a> [/<b:a>]": lambda a, b=None: (a, b) if b else (a,)}, a=_TRAIT)
_USE = "[/use|give me|get|download|i want|i'd like|(switch|change) to|(speak|talk) (in|with)]"
# How any setting is changed by its name, which goes in place of {0}.
_BY_NAME: dict[object, str] = {
    "up": _SET + " {0} up / (turn up|increase|raise) [the] {0}",
    "down": _SET + " {0} down / (turn down|decrease|lower|reduce) [the] {0}",
    True: _TURN + " {0} on / (turn on|switch on|enable) [the] {0}",
    False: _TURN + " {0} off / (turn off|switch off|disable) [the] {0} / no {0}",
}


def _meanings(key: str, kind: Kind) -> Iterator[tuple[str, Command | Callable[..., Command]]]:
    """The templates for one setting, made from its declaration."""
    for change, way in ways().items():
        if change.setting == key:
            direction = {1: "up", -1: "down"}.get(change.step, change.value)
            by_name = _BY_NAME[direction].format(kind.names) if kind.names else ""
            yield f"{way.typed} | {way.phrases} | {by_name}", change
    if isinstance(kind, Scale):
        template = f"{_SET} {kind.names} [/to/up to/down to] <value:{key}> [/({kind.unit})]"
        yield template, partial(Adjust, key)
        for towards, step in (("up", 1), ("down", -1)):
            verbs = "(increase|raise)" if step > 0 else "(decrease|lower|reduce)"
            yield (
                f"{kind.typed} {towards} by <by>"
                f" / {_SET} {kind.names} {towards} [by] <by> [{kind.unit}]"
                f" / (turn {towards}|{verbs}) [the] {kind.names} [by] <by> [{kind.unit}]",
                partial(Adjust, key, step),
            )
        for ends, value in ((_MOST, kind.allowed[-1]), (_LEAST, kind.by_command[0])):
            yield (
                f"{ends} {kind.typed} / {ends} {kind.names}"
                f" / {_SET} {kind.names} [[up|down] to|at] [the] {ends}",
                Adjust(key, value=value),
            )
        yield f"/ (normal|default|usual) {kind.names}", Adjust(key, value=getattr(Settings(), key))


ADJUSTMENTS = Templates[Command](
    {
        **{each: meaning for key in KINDS for each, meaning in _meanings(key, KINDS[key])},
        "/ turn it up [by] <by> / louder by <by>": partial(Adjust, "speech_volume", 1),
        "/ turn it down [by] <by> / quieter by <by>": partial(Adjust, "speech_volume", -1),
        "/ turn it all the way up": Adjust("speech_volume", value=100),
        "/ half volume": Adjust("speech_volume", value=50),
        "/ <value:rate> words (a|per) minute": partial(Adjust, "rate"),
        f"{_USE} [a/an/the] <wish> (voice/accent) / voice <wish>": ChooseVoice,
    },
    wish=_TRAITS,
    by=any_number((5, 10, 20)),
    **{
        key: any_number(kind.listened_for) for key, kind in KINDS.items() if isinstance(kind, Scale)
    },
)

# Questions.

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
    / (does|would|will) <card> (go over|bust [me]|cost me [a token|anything]|put me over)
    / (will|would|does) <card> (make|hit) <total>"""
_EXPLAIN = """
    what does (the|a) <card:rank> do | help <card:rank>
    / what (does|do) <card> (do|mean) / (help|explain) [with|on|about] <card>
    / (tell me about|what is|what are) <card> / (what|how much) (is|are) <card> (worth|for)
    / how (does|do) <card> work / how much is <card> / <card> help"""
_HOW_FAR = """(how (far|close|much|many) [more|away|off] [are we|am i|is it] [to|from|until|till|is]
    |(what|how much|what card) do i need (for|to (make|hit|reach|get to))
    |((can|could) (i|we)|i (need|have|hope|wish) to) (hit|make|reach|get|get to|land on)
    |(what|which) [card] (makes|gives|gets me [to]|would make))"""

QUESTIONS = Templates[Command](
    {
        **_declared(*Ask),
        _WHAT_IF: lambda card, total=None: WhatIf(card.card, card.value),
        _EXPLAIN: lambda card: None if card.card.rank is None else Explain(card.card),
        "do i have a <card:rank> / (do i [still] have|have i got) [any] <card:named>"
        " / how many <card:named> do i have / what's <card:named>": lambda card: (
            Ask.DREW if card.card.drawn else Ask.HAND
        ),
        "/ (should|shall|do) i play <card> or <other:card>": Ask.HINT,
        f"/ how many {TOKEN_WORDS} (does|has) <who> (have|got) [left]": Ask.TOKENS,
        "what [/card] did (<who>|<who:me>) [just] play [/last]"
        " / (what|which) [card] (did|has) <who> [just|last] (play|played|put down) [last]"
        " / [what was] <who:owner> last (card|play|move)": partial(AskAbout, Ask.LAST_PLAY),
        "what did <who> say"
        " / what (did|has) <who> [just|last] (say|said|write|type) [in [the] chat]"
        " / [read|what was] [the] [last] (message|messages) from <who> / repeat what <who> said"
        " / [read|hear|what was] <who:writer> [last] (message|messages)": partial(
            AskAbout, Ask.CHAT
        ),
        "how many cards does <who> have"
        " / how many cards (does|has|is) <who> (have|got|holding|hold) [left]": (
            partial(AskAbout, Ask.HAND_SIZES)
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
        # The game warns that a card would "pass 33", and a new player may ask what that means.
        "/ what (does|is|do you mean [by])"
        " (pass|passes|passing|land on|lands on) <total> [mean]": Ask.MILESTONE,
        "/ why did <who> lose (a|that) (token|life|nugget|point)": partial(AskAbout, Ask.WHY),
        "/ how ((is|has) <who>|<who> is) (doing|done|getting on) [today|at sums]"
        " / what level is <who> [on|at] / how did <who> do": partial(AskAbout, Ask.PROGRESS),
        "/ [what's|what are] (<who:writer> <ask:record>|<ask:record> (for|of) <who>)": AskAbout,
    },
    card=VALUED,
    named=NAMED,
    rank=RANK_ALONE,
    usual=USUAL,
    who=any_name([*_BOT_NAMES, *(rival.level for rival in RIVALS)]),
    writer=any_name((), owning=True),
    me={"i": "i"},
    record={"progress/level": Ask.PROGRESS, "stats/statistics": Ask.STATS, "rating": Ask.RATING},
    owner={f"{name} / {name}s": name for name in _BOT_NAMES} | {"my": "i"},
    count=any_number(range(2, 11)),
    total=any_number((33, 66, 99)),
)

ALL = (CONSENT, TERSE, ACTIONS, QUESTIONS, ADJUSTMENTS, SET_UP)
