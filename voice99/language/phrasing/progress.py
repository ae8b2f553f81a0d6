"""A learner's progress in words: levels, praise, streaks, badges and the report for a parent."""

from collections.abc import Sequence

from voice99.game.rules import LIMIT
from voice99.language.commands import Difficulty
from voice99.language.phrasing import manual
from voice99.language.phrasing.narration import Sentence
from voice99.language.phrasing.sums import Sum
from voice99.language.phrasing.words import number
from voice99.learning.levels import LEVELS, STARTS, STRETCH, Grasp, grasp_of, level_of, trend
from voice99.player.progress import Attempt, Badge, Progress, SumKind
from voice99.table.solo import Setup
from voice99.text.english import amount, capital, joined, listed

NOT_ASKED = "I'll do this one."
SURE_TO_CHANGE = "Start a new game for that level?"
EASIEST = 'This is the first level. When a sum is hard, say "count with me".'
HARDEST = 'This is the top level. For the whole game, say "set up", then "nuggets".'
SUMS_ARE_OFF = 'Sums are off. Say "totals on" to be asked them.'
ON_THEIR_OWN_TURN = 'In the game, each player can say "harder" or "easier sums" on their own turn.'
LEVEL_RANGE = f"The levels go from 1 to {len(LEVELS)}."
NO_SUM_YET = 'Name a card first, and then say "count with me".'
FOR_MORE = 'For more, say "how is {name} doing".'

_SAY_YOUR_AGE = 'For sums that fit you, say your age on your turn, like "I\'m six".'
_AT_ONCE = ("Right!", "Yes!", "Well done!", "Spot on!", "Good!", "Correct!", "Nice one!")
_IN_THE_END = ("Right!", "That's it.", "You got there.", "Now you have it.")
_FOR_A_KIND = {
    SumKind.CROSSING: "Yes, right across the ten!",
    SumKind.BELOW_ZERO: "Right, even below zero!",
}
_STREAK_STEP = 5
_MISSES_TOLD = 3
_LEVELS = (
    "small cards, up to 20",
    "bigger cards, up to 20",
    "crossing a ten",
    "adding and taking away ten",
    "totals up to 99",
    "totals below zero",
)
_KINDS = {
    SumKind.SMALL: "small cards",
    SumKind.BIGGER: "bigger numbers",
    SumKind.CROSSING: "crossing a ten",
    SumKind.PLUS_TEN: "adding ten",
    SumKind.MINUS_TEN: "taking away ten",
    SumKind.HIGH: "totals over 40",
    SumKind.BELOW_ZERO: "totals below zero",
    SumKind.SPECIAL: "special cards",
}
_BADGES = {
    Badge.STAR: "10 right answers",
    Badge.ROCKET: "15 right in a row",
    Badge.BRIDGE: "crossing a ten, 10 times",
    Badge.DIVER: "10 right answers below zero",
    Badge.CROWN: "100 right answers",
}


def praise(kind: SumKind, said: Sequence[str], *, at_once: bool) -> str:
    """Praise for a right answer. To vary it, choose the words that were `said` longest ago."""
    words = (*_AT_ONCE, _FOR_A_KIND.get(kind, "")) if at_once else _IN_THE_END
    last_said = {line: place for place, line in enumerate(said)}
    return min(filter(None, words), key=lambda each: last_said.get(each, -1))


def other_way_out(wish: Difficulty) -> str:
    """Offer the kids game after "easier" has weakened the bots, in case the sums were meant."""
    return 'For easier sums, say "kids game".' if wish == Difficulty(-1) else ""


def kids_game_instead(is_saved: bool) -> str:
    saved = "This game is saved." if is_saved else ""
    return joined("The kids game has sums at your own level.", saved, "Play the kids game?")


def level(progress: Progress) -> str:
    return f"level {progress.level}: {_LEVELS[progress.level - 1]}"


def chosen(progress: Progress, name: str = "") -> str:
    return f"{name} is at {level(progress)}." if name else f"{capital(level(progress))}."


def unmoved(progress: Progress) -> str:
    """The reply to a wish that leaves the level as it is."""
    return {1: EASIEST, len(LEVELS): HARDEST}.get(progress.level) or chosen(progress)


def sure_to_place(progress: Progress, for_their_age: int) -> str:
    return f"Your sums so far put you at level {progress.level}. Change to level {for_their_age}?"


def opening(setup: Setup, learners: Sequence[Progress], *, says_totals: bool) -> str:
    """The start of a kids game: each player's level, and the aim."""
    levels = map(chosen, learners, setup.people or [""])
    is_new = not all(learner.asked for learner in learners)
    rules, as_a_team = setup.rules, bool(setup.team)
    aim = manual.how_to_play(rules, says_totals=says_totals, as_a_team=as_a_team)
    return joined(
        *levels,
        aim if is_new else joined(f"Don't go over {rules.limit}.", manual.TEAM * as_a_team),
        _SAY_YOUR_AGE if Progress() in learners else "",
        "" if says_totals else SUMS_ARE_OFF,
    )


def news(before: Progress, after: Progress, limit: int = LIMIT, name: str = "") -> list[Sentence]:
    """Announce any badge, change of level or streak that the latest sum has brought."""
    if after.asked != before.asked + 1:
        return []
    who = f"{name}, " if name else ""
    won = [badge for badge in after.badges if badge not in before.badges]
    told = [(f"{who}you win the {each} badge, for {_BADGES[each]}!", str(each)) for each in won]
    if after.level > before.level:
        start = STARTS[level_of(after).rules.name]
        later = "That is for playing alone." if name and start < 0 else "That starts next game."
        when = "" if start in range(limit) else later  # most new sums fit into this game
        told.append((joined(f"{who}you are up to {level(after)}!", when), "level"))
    elif after.level < before.level:
        told.append((f"{who}let's practise {level(after)}.", ""))
    if not told and after.streak and after.streak % _STREAK_STEP == 0:
        told.append((f"{who}that's {after.streak} in a row!", "streak"))
    return [Sentence(capital(text), sound or None, gist=capital(text)) for text, sound in told]


def to_come(progress: Progress) -> str:
    badge = next((each for each in Badge if each not in progress.badges), None)
    return f"Your next badge is the {badge}, for {_BADGES[badge]}." if badge else ""


def report(progress: Progress, name: str) -> list[str]:
    """The lines of the progress report, which is written for a parent."""
    lines = [chosen(progress, name), _score(progress)]
    if not progress.asked:
        return lines
    lines += [
        *_grasps(progress),
        _misses(progress.missed[-_MISSES_TOLD:]),
        _trend(progress),
        f"Right in a row: {progress.streak} now, and {progress.best_streak} at best.",
        f"Badges: {listed(progress.badges)}." if progress.badges else "",
    ]
    at_the_top = level_of(progress) is LEVELS[-1]
    if at_the_top and grasp_of(progress.skill(SumKind.BELOW_ZERO)) is Grasp.FIRM:
        lines.append('Ready for the whole game, "nuggets".')
    return [line for line in lines if line]


def in_short(progress: Progress, name: str) -> str:
    """The report on one of several people."""
    return joined(chosen(progress, name), _score(progress), *_grasps(progress))


def _score(progress: Progress) -> str:
    if not progress.asked:
        return "No sums yet."
    return f"{progress.right:,} of {amount(progress.asked, 'sum')} right on the first try."


def _grasps(progress: Progress) -> list[str]:
    titles = {Grasp.FIRM: "Firm", Grasp.GROWING: "Coming along", Grasp.SHAKY: "Shaky"}
    kinds = {
        title: [_KINDS[skill.kind] for skill in progress.skills if grasp_of(skill) is grasp]
        for grasp, title in titles.items()
    }
    return [f"{title}: {listed(names)}." for title, names in kinds.items() if names]


def _misses(attempts: Sequence[Attempt]) -> str:
    def missed(each: Attempt) -> str:
        question = Sum(each.before, each.operation, each.operand, each.total).question
        how = "needed help" if each.answer is None else f"answered {number(each.answer)}"
        return f"{question}, {how}"

    return f"Missed lately: {'; then '.join(map(missed, attempts))}." if attempts else ""


def _trend(progress: Progress) -> str:
    earlier, latest = trend(progress)
    if len(earlier) < STRETCH // 2:
        return ""
    first = progress.recent[0].level
    way = "up" if progress.level > first else "down"
    return joined(
        f"Trend: {sum(latest)} right of the last {len(latest)},"
        f" after {sum(earlier)} of the {len(earlier)} before.",
        f"That is {way} from level {first}." if first != progress.level else "",
    )
