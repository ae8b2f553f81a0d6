"""The set-up: rules, opponents and tokens, alone or several in one breath."""

from dataclasses import replace

from voice99.language.commands import Arrange
from voice99.language.grammar.templates import Numbers, Templates
from voice99.language.grammar.words import Words

BOT = "(bot/opponent/computer/computer player/robot/player)"
_BOTS = "(bots|opponents/bot/opponent/computers/computer/computer players/robots/robot/others)"
_TOKENS = "(tokens/token/lives/life/nuggets/chips)"
_MOST_SEATS = 20  # far more than a table has; it only keeps a list of levels short

LEVEL = Templates[str](
    {
        "random|easy/beginner": "random",
        "careful/medium": "careful",
        "sharp|hard/difficult": "sharp",
        "expert/experts/hardest": "expert",
    }
)
_RULES = Templates[str](
    {
        "milestones/milestone/mile stones/standard": "milestones",
        "nuggets|learning game/learning/gold nuggets/nugget": "nuggets",
        "classic": "classic",
    }
)

_RELATIVES = Templates[str](
    {
        f"[/little/big] {who}": who.capitalize()
        for who in """sister brother mum mom dad mother father son daughter grandma grandpa granny
        cousin wife husband partner""".split()  # noqa: SIM905
    }
)


PARTS = Templates[Arrange](
    {
        "<rules> [/rules|game|mode] | play <rules> / rules <rules>": lambda rules: Arrange(rules),
        f"<tokens> {_TOKENS} [/each] / tokens [to] <tokens>": lambda tokens: Arrange(tokens=tokens),
        f"<count> {_BOTS} / (opponents|bots) [to] <count>": lambda count: Arrange(count=count),
        "<seats> players / <seats> (player [game|mode]|people|of us|humans) / players <seats>"
        " / (there are|we are) <seats> [of us] / a <seats> player game": (
            lambda seats: Arrange(people=seats)
        ),
        "pass and play / hot seat / [play] together": Arrange(people=2),
        "play with [my] <who> / (with|against|and|me and|add) [my] <who>"
        " / [my] <who> (wants to|can|will) play [too] / can [my] <who> play [too]": lambda who: (
            Arrange(people=2, names=(who,))
        ),
        "/ (with|against) [a|the] (computer|bot|bots) / [by|with] myself": Arrange(people=1),
        "no bots / (no|without) (bots|opponents|computers)": Arrange(count=0),
        "/ [the] limit [of|to|is] <limit> / [play] up to <limit>": (
            lambda limit: Arrange(limit=limit)
        ),
        "<count> <level> (bots|opponents) / <count> <level> [" + _BOTS + "|players|player|ones]": (
            lambda count, level: Arrange(count=count, levels=(level,))
        ),
        f"/ (a|an) <level> [{BOT}|one]": lambda level: Arrange(count=1, levels=(level,)),
        f"<level> [bots/{_BOTS}|level|mode] / (level|difficulty|opponents|bots) <level>": (
            lambda level: Arrange(levels=(level,))
        ),
    },
    rules=_RULES,
    level=LEVEL,
    who=_RELATIVES,
    limit=Numbers(),
    tokens=Numbers((3, 5, 7, 9)),
    count=Numbers(range(1, 6)),
    seats=Numbers(range(2, 7)),
)
JOINERS = Templates[bool](
    {
        """/ and / with / against / versus / the / all / play / use / a game (of|with) / i want
        / i'd like / give me / make it / make them / (switch|change) to / set / start with
        / start / new game""": True
    }
)


def read_arrangement(words: Words, at: int) -> list[tuple[int, Arrange]]:
    """The set-up named from `words[at]` on, and where it ends, if there is one."""
    parts: list[Arrange] = []
    while found := [
        part for start in JOINERS.reach(words, at) for part in PARTS.read(words, start)
    ]:
        at, part = max(found, key=lambda reading: reading[0])
        parts.append(part)
    return [(at, _combine(parts))] if parts else []


def _combine(parts: list[Arrange]) -> Arrange:
    rules = next((part.rules for part in reversed(parts) if part.rules), None)
    tokens = next((part.tokens for part in reversed(parts) if part.tokens is not None), None)
    count = next((part.count for part in reversed(parts) if part.count is not None), None)
    limit = next((part.limit for part in reversed(parts) if part.limit is not None), None)
    names = tuple(name for part in parts for name in part.names)
    people = max((part.people for part in parts if part.people is not None), default=None)
    rest = Arrange(
        rules, tokens, count, (), len(names) + 1 if len(names) > 1 else people, names, limit
    )
    groups = [part for part in parts if part.levels]
    if len(groups) < 2:
        return replace(rest, levels=groups[0].levels if groups else ())
    sizes = [1 if group.count is None else min(group.count, _MOST_SEATS) for group in groups]
    levels = [g.levels[0] for g, size in zip(groups, sizes, strict=True) for _ in range(size)]
    if any(group.count is not None for group in groups):
        count = len(levels)
    return replace(rest, count=count, levels=tuple(levels))
