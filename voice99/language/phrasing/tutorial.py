"""The words of the tutorial. They are built from `Rules`, so it can teach house rules too."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from voice99.game import Rules, moves_of, preview
from voice99.language.phrasing import manual
from voice99.language.phrasing.words import card_name, does, going_over, loss, move_name, number
from voice99.learning.lessons import Lesson, LessonTopic, deck_of
from voice99.text.english import amount, an, capital, joined, listed

# "Skip" alone would do, but not in a game that has a card of that name.
HELP = 'Say "next" for the next lesson, or "skip tutorial" to leave.'
TITLE = "Tutorial, lesson {number} of {count}"
TASK = "Lesson {number}. {task}"
WAITS = "Take your time. The tutorial waits for you."
FINISHED = 'You know the game. Say "help", "hint" or "cards" whenever you like.'
_TRY = "That would do, but try the {card}."


class Words(NamedTuple):
    task: str
    moral: str  # said after the right card
    nudge: str = ""  # said after any other card


def begins(lessons: int) -> str:
    return f'The tutorial has {amount(lessons, "short lesson")}. Say "skip tutorial" to leave it.'


def the_rest(rules: Rules, lessons: Sequence[Lesson]) -> str:
    """Sum up the cards and rules that no lesson covered."""
    about_a_card = ("choice", "special card")
    taught = [rules.effect(each.answers[0].card) for each in lessons if each.topic in about_a_card]
    left = (
        manual.explain(rules, card.rank)
        for card in deck_of(rules)
        if not manual.is_plain(rules, card) and rules.effect(card) not in taught
    )
    return joined(
        *dict.fromkeys(left),
        "A card is turned up to start each round." * rules.turn_up,
        manual.RESHUFFLING * rules.reshuffle,
        manual.winning(rules),
    )


def _marks(rules: Rules) -> str:
    return listed([str(mark) for mark in sorted(rules.milestones)], "or")


def _turn(rules: Rules, lesson: Lesson) -> Words:
    plain = [card for card in deck_of(rules) if manual.is_plain(rules, card)]
    faces = [card_name(rules, card) for card in plain if card.rank in "JQK"]
    tens = listed(list(dict.fromkeys(faces)), "or")
    draw = 'say "draw" for a new card' if rules.manual_draw else "a new card is drawn for you"
    return Words(
        joined(
            "Everyone adds cards to one total.",
            "Most cards add their number." if any(card.rank.isdigit() for card in plain) else "",
            f"{capital(an(tens))} adds ten." if tens else "",
            f'Name a card to play it: try "play {card_name(rules, lesson.hand[0])}".',
        ),
        f"That is a whole turn. After each play, {draw}.",
    )


def _sums(rules: Rules, lesson: Lesson) -> Words:
    return Words(
        "You work out each new total, and a wrong answer costs nothing."
        ' Name a card, and then try saying "count with me".',
        'If a sum is still too hard, say "tell me".',
    )


def _landing(rules: Rules, lesson: Lesson) -> Words:
    return Words(
        f"Land exactly on {_marks(rules)}, and everyone else loses"
        f" {loss(rules, rules.landing_cost)}. Which card makes {lesson.goal}?",
        "Look for that on every turn.",
        f"That does not make {lesson.goal}. Count on from {lesson.total}.",
    )


def _passing(rules: Rules, lesson: Lesson) -> Words:
    holds = [card for card in deck_of(rules) if rules.effect(card).values == (0,)]
    saver = an(card_name(rules, holds[-1])) if holds else ""
    return Words(
        f"Jump past {_marks(rules)}, and you lose {loss(rules, rules.passing_cost)} yourself."
        " You are warned first. This time it can't be helped, so play any card.",
        f"{capital(saver)} would have saved you, since it leaves the total as it is."
        if saver
        else "Keep a small card for times like that.",
    )


def _choice(rules: Rules, lesson: Lesson) -> Words:
    move = lesson.answers[-1]
    name, in_one = card_name(rules, move.card), move_name(rules, move)
    aim = f", and aim for {lesson.goal}" if lesson.goal else ""
    return Words(
        f'The {name} {does(rules, rules.effect(move.card))}. Say "{name}"{aim}.',
        f'Next time you can say it in one breath: "{in_one}".',
        f"That does not make {lesson.goal}. Try the {in_one}." if aim else _TRY.format(card=name),
    )


def _special_card(rules: Rules, lesson: Lesson) -> Words:
    card = lesson.answers[0].card
    name = card_name(rules, card)
    dips = any(preview(rules, 0, move).total < 0 for move in moves_of(rules, [card]))
    return Words(
        joined(
            f"The {name} {does(rules, rules.effect(card))}.",
            "It can even take the total below zero." if dips else "",
            "Play it now.",
        ),
        "",
        _TRY.format(card=name),
    )


def _going_over(rules: Rules, lesson: Lesson) -> Words:
    over, safe = (card_name(rules, card) for card in lesson.hand[:2])
    cost, exact = loss(rules, rules.over_cost), loss(rules, rules.exact_cost)
    return Words(
        f"If you {going_over(rules)}, you lose {cost}, so the game asks first."
        f' Play the {over}, answer "no", and then find the safe card.',
        joined(
            f"Making exactly {number(rules.limit)} is best of all: everyone else loses {exact}."
            if rules.exact_cost and not rules.reaching_loses
            else "",
            "With no safe card, you must pay." if rules.over_cost else "",
            "Play then goes on at the same total." * rules.play_on,
        ),
        f'That would have cost {cost}. In a real game, "oops" takes a play back. Try the {safe}.',
    )


WORDS: dict[LessonTopic, Callable[[Rules, Lesson], Words]] = {
    "turn": _turn,
    "sums": _sums,
    "landing": _landing,
    "passing": _passing,
    "choice": _choice,
    "special card": _special_card,
    "going over": _going_over,
}
