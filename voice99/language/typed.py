"""Writes a command as a player would type it. The grammar reads that back as the same command."""

from voice99.game.cards import ALL_RANK_NAMES, SUIT_NAMES
from voice99.language import commands
from voice99.language.commands import Ask, CardRef, Command, Do, Side
from voice99.language.grammar.plays import ORDINALS
from voice99.player.setting_kinds import KINDS
from voice99.text.english import joined

_RANKS = {rank: name for rank, name in ALL_RANK_NAMES.items() if not rank.isdigit()} | {"T": "10"}
_ASKED_ABOUT = {
    Ask.LAST_PLAY: "what did {} play",
    Ask.HAND_SIZES: "how many cards does {} have",
    Ask.WHY: "why did {} lose a token",
    Ask.CHAT: "what did {} say",
    Ask.PROGRESS: "how is {} doing",
    Ask.STATS: "stats for {}",
    Ask.RATING: "rating for {}",
    Ask.PLAYED: "has the {} been played",
    Ask.RECENT: "last {} moves",
    Ask.DISTANCE: "how far to {}",
}
_AboutNoCard = commands.AskAbout | commands.Changes | commands.AboutRooms


def typed(command: Command) -> str:
    """The command's plainest wording. It does not show doubt, and is empty for `Talking`."""
    match command:
        case Ask() | Do():
            return str(command)
        case commands.Play(card, value, total):
            return joined("play", _card(card, value), "" if total is None else f"makes {total}")
        case commands.Aim(at):
            return f"make it {at}" if isinstance(at, int) else f"play the {at} card"
        case commands.Number(value):
            return str(value)
        case commands.Choose(side):
            return side.value
        case commands.WhatIf(card, value):
            return f"what if i play {_card(card, value)}"
        case commands.Explain(card):
            return f"help {_card(card)}"
        case commands.WhichCard(named):
            return joined("play", " or ".join(map(_card, named)))
        case commands.NoSuchCard(number):
            return f"play {number}"
        case commands.Several(questions):
            return " and ".join(map(typed, questions))
        case commands.Talking():
            return ""
        case _:
            return _about_no_card(command)


def _card(card: CardRef, value: int | Side | None = None) -> str:
    if card.rank is not None:
        name = _RANKS.get(card.rank, card.rank)
        if len(card.suits) == 1:
            name = f"{name} of {SUIT_NAMES[card.suits]}"
        elif card.suits:
            name = f"{'red' if 'H' in card.suits else 'black'} {name}"
    elif card.slot is not None:
        name = f"the {'last' if card.slot < 0 else ORDINALS[card.slot - 1]} card"
    else:
        name = "the new card"
    if value is None:
        return name
    is_usual = isinstance(value, Side) or (card.rank == "A" and value in (1, 11))
    return f"{name} {value}" if is_usual else f"{name} as {value}"


def _about_no_card(command: _AboutNoCard) -> str:
    match command:
        case commands.AskAbout(ask, who, number, rank):
            return _ASKED_ABOUT[ask].format(who or (_card(CardRef(rank)) if rank else number))
        case commands.Difficulty(step, of):
            return joined("harder" if step > 0 else "easier", of)
        case commands.TurnTimer(seconds):
            return "timer off" if seconds is None else f"timer {seconds} seconds"
        case commands.Adjust():
            return _adjustment(command)
        case commands.Arrange():
            return _arrangement(command)
        case commands.Place(level, age):
            return f"level {level}" if age is None else f"i am {age} years old"
        case commands.Challenge(who):
            return f"play against {who}"
        case commands.ChooseVoice(wish):
            return joined(*wish, "voice")
        case commands.Join(code):
            return joined("join", code)
        case commands.AddBot(level):
            return joined("add", level or "", "bot")
        case commands.Remove(who):
            return f"remove {who}"
        case commands.Reclaim(who):
            return f"i am {who} and that's my seat" if who else "that's my seat"
        case commands.Chat(text):
            return joined("chat", text)


def _adjustment(change: commands.Adjust) -> str:
    if change.by is not None:
        return f"{KINDS[change.setting].typed} {'up' if change.step > 0 else 'down'} by {change.by}"
    # Numbers are not looked up, because in Python a volume of 1 equals the mode True.
    if type(change.value) is not int and (way := commands.ways().get(change)):
        return way.typed
    return f"{KINDS[change.setting].typed} {'default' if change.value == '' else change.value}"


def _arrangement(plan: commands.Arrange) -> str:
    parts = (
        plan.rules,
        plan.count is not None and f"{plan.count} opponent{'s' * (plan.count != 1)}",
        " and ".join(plan.levels),
        plan.tokens is not None and f"{plan.tokens} tokens",
        plan.limit is not None and f"limit {plan.limit}",
        plan.people is not None and not plan.names and f"{plan.people} players",
        plan.people is not None and bool(plan.names) and f"play with {' and '.join(plan.names)}",
        plan.people is None and bool(plan.names) and f"players {', '.join(plan.names)}",
    )
    return ", ".join(part for part in parts if part)
