"""What is said of the ladder, the rating and today's deal."""

import calendar
from collections.abc import Sequence

from voice99.bots.ladder import RIVAL_BY_LEVEL, RIVALS
from voice99.table.contests import Score, Standing
from voice99.table.solo import Contest
from voice99.text.english import amount, joined, listed

NO_HELP = 'This game counts, so there are no hints. Say "cards" to hear what each would make.'
NO_SECOND_TRY = "This game counts, so only a spoken card that was misheard can be taken back."
NO_MORE_SLIPS = "This game counts, and {count} plays have been taken back already, so this stays."
REPLY_STANDS = "This game counts, and a reply has cost you a token, so your play stays."
NOT_COUNTED = "This result could not be saved, so it does not count yet."
OPPONENTS_ARE_SET = 'The opponents here are fixed. Say "set up" to choose your own.'
FOR_PRACTICE = "Only the first try counts. Play it again for practice?"
AFTER_THE_DEAL = 'There is a new deal tomorrow. Say "review", "ladder" or "play again".'


def title(contest: Contest, levels: Sequence[str], *, is_new: bool) -> str:
    """Name the contest. A new game also introduces the rivals."""
    rivals = [RIVAL_BY_LEVEL[level] for level in levels]
    step = f"Ladder, step {RIVALS.index(rivals[0]) + 1} of {len(RIVALS)}."
    name = f"{_deal_name(contest.day)}." if contest.day else step
    introductions = (rival.introduction for rival in rivals if is_new)
    return joined(name, "This is practice." * contest.practice, *introductions)


def _deal_name(day: str) -> str:
    _, month, date = map(int, day.split("-"))
    return f"The deal of {calendar.month_name[month]} {date}"


def deal_result(score: Score) -> str:
    """One sentence to compare with a friend's."""
    plays = amount(score.plays, "play")
    if score.won:
        result = f"won with {amount(score.tokens, 'token')} left, in {plays}"
    else:
        result = f"gave up after {plays}" if score.tokens else f"lasted {plays}"
    return f"{_deal_name(score.day)}: you {result}."


def rating(standing: Standing, name: str = "") -> str:
    """With a `name`, this is about another player."""
    whose, change = f"{name}'s" if name else "Your", standing.change
    if not standing.games:
        return f"{whose} rating starts at {standing.rating}. Games on the ladder move it."
    way = f"{'up' if change > 0 else 'down'} {abs(change)}" if change else "as before"
    return f"{whose} rating is {standing.rating}, {way}."


def next_rival(standing: Standing) -> str:
    if standing.beaten == len(RIVALS):
        return f'You have beaten all {len(RIVALS)}. Say "ladder" to play {RIVALS[-1].name} again.'
    return f'Say "ladder" to play {standing.opened[-1].name}.'


def after_the_game(standing: Standing, *, won: bool) -> str:
    try_again = 'Say "review" to hear what cost you, or "play again".'
    return joined(rating(standing), next_rival(standing) if won else try_again)


def not_opened(standing: Standing) -> str:
    names = listed([rival.name for rival in standing.opened], "or")
    return joined(f"On the ladder you can play {names} so far.", next_rival(standing))
