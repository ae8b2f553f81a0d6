"""The sums that nuggets and the kids game ask for, and the hints that fit each mistake."""

from typing import NamedTuple

from voice99.game import Effect, Move, Rules, preview
from voice99.language.phrasing.words import card_name, number
from voice99.text.english import joined

HELP = 'Say the new total, "tell me" for the answer, or "back" to keep the card.'
GO_ON = "Go on."
_LONGEST_COUNT = 11
_TWINS = (*range(13, 20), *range(30, 100, 10))
_SYMBOLS = {"plus": "+", "minus": "-", "times": "x", "divided by": "/"}


class Sum(NamedTuple):
    before: int
    operation: str
    operand: int
    total: int

    @property
    def question(self) -> str:
        return f"{number(self.before)} {self.operation} {self.operand}"

    @property
    def spoken(self) -> str:
        return f"{self.question} is {number(self.total)}"

    @property
    def written(self) -> str:
        return f"{self.before} {_SYMBOLS[self.operation]} {self.operand} = {self.total}"


def sum_of(rules: Rules, before: int, move: Move) -> Sum:
    """The sum comes from the two totals, since a card may set the total or stop at the lowest."""
    effect, total = rules.effect(move.card), preview(rules, before, move).total
    if effect.halves_from is not None and total == effect.new_total(before, None):
        return Sum(before, "divided by" if effect.halves(before) else "times", 2, total)
    return Sum(before, "minus" if total < before else "plus", abs(total - before), total)


def ask_total(rules: Rules, before: int, move: Move, *, is_part: bool = False) -> str:
    effect, name = rules.effect(move.card), card_name(rules, move.card)
    if effect.sets is not None:
        return f"The {name} sets the total. What's the total?"
    the_sum = sum_of(rules, before, move)
    if the_sum.operand == 0:
        return f"The {name} adds nothing: {the_sum.question}. What's the total?"
    asked = f"Your part is {the_sum.question}" if is_part else the_sum.question.capitalize()
    return f"{asked}. What's the total?"


def ask_heard(answer: int) -> str:
    """A child could take the game's "thirty" for "thirteen", so such numbers get their digits."""
    digits = f", as in {answer // 10} {answer % 10}" if answer in _TWINS else ""
    return f"Did you say {number(answer)}{digits}?"


def unsolved(rules: Rules, before: int, move: Move) -> str:
    """What a move does, without giving the new total away: "gives 47 plus 8"."""
    if rules.effect(move.card).sets is not None:
        return "sets the total"
    return f"gives {sum_of(rules, before, move).question}"


class Tutor:
    """Help with the sum of one move. Each miss gets more of it than the last."""

    def __init__(self, rules: Rules, before: int, move: Move) -> None:
        self.sum = sum_of(rules, before, move)
        self._move, self._effect = move, rules.effect(move.card)
        self._card_advice = _about_the_card(rules, move, self.sum)
        self._method = self._card_advice or _way_to_work_it_out(self.sum)
        self._misses = 0

    def hint(self, wrong_answer: int) -> str:
        """First advice on the likely mistake, then counting together, and then the answer."""
        self._misses += 1
        if self._misses == 2:
            return f"Not quite. Let's do it together. {self.counting()}"
        if self._misses > 2:
            return f"This is a hard one. {self.sum.spoken.capitalize()}. Now you say it."
        slip = _about_the_slip(self._effect, self._move, self.sum, wrong_answer)
        advice = self._card_advice or slip or self._method
        return f'Not quite. {advice} Try again, or say "tell me".'

    def method(self) -> str:
        return f"{self._method} What's the total?"

    def help(self) -> str:
        need = f"We need {self.sum.question}." if self._effect.sets is None else ""
        return joined(need, self._method, 'Say the total, or "count with me", "tell me" or "back".')

    def counting(self) -> str:
        """Count towards the total, and stop one step short so that the player says it."""
        before, _, operand, total = self.sum
        if self._card_advice or operand > _LONGEST_COUNT:
            return self.method()
        way = 1 if total > before else -1
        if operand == 1:
            return f"Just one step. What comes {'after' if way > 0 else 'before'} {number(before)}?"
        if operand == 10 and min(before, total, before - 20 * way) >= 0:
            run_up = (number(before - 10 * way * back) for back in (2, 1, 0))
            return f"Let's count in tens. {', then '.join(run_up)}. What comes next?"
        # Full stops keep the numbers apart, and give time to count along.
        steps = ". ".join(number(step).capitalize() for step in range(before + way, total, way))
        return f"Start at {number(before)}, and {_count(self.sum)}. {steps}. You say the last one."


def _count(the_sum: Sum) -> str:
    """The words of a classroom. To a child, "count up by 4" means 4, 8, 12."""
    return f"count {'on' if the_sum.operation == 'plus' else 'back'} {the_sum.operand}"


def _about_the_card(rules: Rules, move: Move, the_sum: Sum) -> str:
    """Advice on a special card. It is empty for one that simply adds or takes away."""
    name = card_name(rules, move.card)
    if rules.effect(move.card).sets is not None:
        return f"The {name} jumps straight to {number(the_sum.total)}, wherever the total was."
    if the_sum.operand == 0:
        return f"The {name} adds nothing, so the total stays just as it is."
    if the_sum.operation == "times":
        return f"Doubling is {number(the_sum.before)} plus {number(the_sum.before)}."
    if the_sum.operation == "divided by":
        return f"Which number, taken twice, makes {number(the_sum.before)}?"
    return ""


def _about_the_slip(effect: Effect, move: Move, the_sum: Sum, answer: int) -> str:
    """Advice on the mistake that would explain `answer`. It is empty if no usual one does."""
    before, operation, operand, total = the_sum
    adding = operation == "plus"
    if answer == 2 * before - total:
        verb, way = ("adds", "up") if adding else ("takes away", "down")
        return f"This card {verb}, so the total goes {way}."
    if answer == before:
        return f"That is where we are now. {_count(the_sum).capitalize()}."
    if answer == -total:
        return "The answer is below zero." if total < 0 else "The answer is above zero."
    if move.choice is not None and answer - before in effect.adds:
        return f"That is the card's other value. You chose {number(move.choice)}."
    if answer == operand:
        return f"That is the card alone. Start from {number(before)}."
    if total > 9 and str(answer) == str(total)[::-1]:
        return "Those are the right digits, the wrong way round."
    if abs(answer - total) == 10:
        next_ten = before + -before % 10
        if 0 <= before < next_ten < total < before + 10 and answer < total:
            return f"The ones are right, but you go past {next_ten}. Check the tens."
        return "The ones are right. Check the tens."
    side = "high" if answer > total else "low"
    if abs(answer - total) == 1 and operand < 10:
        first = number(before + (1 if adding else -1))
        count = f"From {number(before)}, {_count(the_sum)}, starting with {first}."
        return f"Very close, just too {side}. {count}"
    if abs(answer - total) <= 3 and operand < 10:
        return f"A little too {side}. {_way_to_work_it_out(the_sum)}"
    return ""


def _way_to_work_it_out(the_sum: Sum) -> str:
    before, operation, operand, total = the_sum
    adding = operation == "plus"
    verb = "add" if adding else "take away"
    if before * total < 0:
        return f"It takes {abs(before)} to reach zero. Then {verb} {abs(total)} more."
    if before < 0 or total < 0:
        way = "towards zero" if adding else "below zero"
        return f"Start at {number(before)} and {_count(the_sum)}, {way}."
    if operand == 10:
        return f"{'Adding' if adding else 'Taking away'} ten changes only the tens."
    if operand > 10:
        return f"First {verb} 10, then {operand - 10} more."
    to_next_ten = -before % 10
    if adding and 0 < to_next_ten < operand:
        rest = operand - to_next_ten
        return f"First add {to_next_ten} to reach {before + to_next_ten}, then {rest} more."
    return f"Start at {before} and {_count(the_sum)}."
