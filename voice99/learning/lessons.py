"""Finds a position for each lesson of the tutorial, under whatever rules are to be taught."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Literal

from msgspec import Struct

from voice99.game import Card, Move, Outcome, Rules, moves_of, preview
from voice99.game.moves import Cause
from voice99.learning.levels import LEVELS, TO_20

_MOST_SPECIAL_CARDS = 4  # the rest are told at the end

LessonTopic = Literal["turn", "sums", "landing", "passing", "choice", "special card", "going over"]


class Lesson(Struct, frozen=True):
    topic: LessonTopic
    total: int
    hand: tuple[Card, ...]
    answers: tuple[Move, ...]  # the plays that finish the lesson
    goal: int | None = None  # a milestone to land on


def lessons_for(rules: Rules, *, asks_sums: bool) -> tuple[Lesson, ...]:
    """The lessons in order. Any but the first is left out if the rules have no position for it."""
    finder = _Finder(rules)
    found = (
        finder.any_card("turn", 0),
        finder.any_card("sums", 12) if asks_sums else None,
        finder.landing(),
        finder.passing(),
        finder.choice(),
        *islice(finder.special_cards(), _MOST_SPECIAL_CARDS),
        finder.going_over(),
    )
    return tuple(lesson for lesson in found if lesson)


def deck_of(rules: Rules) -> list[Card]:
    """The cards that a player meets under `rules`. The low levels of the kids game use fewer."""
    ranks = next((level.ranks for level in reversed(LEVELS) if level.rules == rules), None)
    return [card for card in dict.fromkeys(rules.deck) if not ranks or card.rank in ranks]


def _is_free(outcome: Outcome) -> bool:
    return outcome.cause is None


class _Finder:
    def __init__(self, rules: Rules) -> None:
        self._rules, self._deck = rules, deck_of(rules)

    def any_card(self, topic: LessonTopic, total: int) -> Lesson:
        liked = "23A" if self._rules == TO_20 else "57K"
        cards = self._cards(total, liked, _is_free) or self._deck
        hand = self._hand(cards)
        return Lesson(topic, total, hand, tuple(moves_of(self._rules, hand)))

    def landing(self) -> Lesson | None:
        rules = self._rules
        for goal in sorted(rules.milestones) if rules.landing_cost else ():
            for total in sorted(range(goal), key=lambda total: abs(goal - 5 - total)):
                if cards := self._cards(total, "", lambda each: each.cause is Cause.LANDED):
                    made = preview(rules, total, Move(cards[0])).total
                    return self._about("landing", total, [Move(cards[0])], made)
        return None

    def passing(self) -> Lesson | None:
        total = max(min(self._rules.milestones, default=0) - 3, 0)
        hand = self._hand(self._cards(total, "68Q", lambda each: each.cause is Cause.PASSED))
        return Lesson("passing", total, hand, tuple(map(Move, hand))) if hand else None

    def choice(self) -> Lesson | None:
        rules = self._rules
        card = next((each for each in self._deck if len(rules.effect(each).values) > 1), None)
        if card is None:
            return None
        moves = moves_of(rules, [card])
        goal, step = max(rules.milestones, default=0), max(rules.effect(card).values)
        if rules.landing_cost and 0 < step <= goal:
            return self._about("choice", goal - step, [Move(card, step)], goal)
        return self._tried_out("choice", moves)

    def special_cards(self) -> Iterator[Lesson]:
        """A lesson for each effect that does not just add, each extra play, reverse and skip."""
        by_effect = {self._rules.effect(card): card for card in reversed(self._deck)}
        for effect, card in sorted(by_effect.items(), key=lambda pair: self._deck.index(pair[1])):
            only_adds = effect.values and max(effect.values) >= 0
            if not only_adds or effect.plays_again or effect.next_plays_twice or card in ("R", "S"):
                moves = moves_of(self._rules, [card])
                if lesson := self._tried_out("special card", moves):
                    yield lesson

    def going_over(self) -> Lesson | None:
        """A lesson whose first card goes over the limit, and whose second card is safe."""
        highest = self._rules.highest_total
        for total in (*range(highest - 4, highest + 1), *range(highest - 5, -1, -1)):
            over = self._cards(total, "K85", lambda each: not each.safe)
            safe = self._cards(total, "P93", _is_free)
            if over and safe:
                hand = (over[0], safe[0], *over[1:2])
                return Lesson("going over", total, hand, (Move(safe[0]),))
        return None

    def _tried_out(self, topic: LessonTopic, moves: list[Move]) -> Lesson | None:
        """A lesson on a high multiple of ten, where these moves cost nobody anything."""
        for total in range(self._rules.limit * 5 // 6 // 10 * 10, -1, -10):
            if all(_is_free(preview(self._rules, total, move)) for move in moves):
                return self._about(topic, total, moves)
        return None

    def _about(
        self, topic: LessonTopic, total: int, moves: list[Move], goal: int | None = None
    ) -> Lesson:
        card = moves[0].card
        others = (each for each in self._cards(total, "379", _is_free) if each.rank != card.rank)
        hand = sorted(self._hand([card, *others]), key=self._deck.index)
        return Lesson(topic, total, tuple(hand), tuple(moves), goal)

    def _hand(self, cards: list[Card]) -> tuple[Card, ...]:
        return tuple(cards[: min(self._rules.hand_size, 3)])

    def _cards(self, total: int, liked: str, fits: Callable[[Outcome], bool]) -> list[Card]:
        """A card of each rank that has one value and whose outcome `fits`, `liked` ranks first."""
        rules, found = self._rules, dict[str, Card]()
        for card in sorted(self._deck, key=lambda card: card.suit != "H"):
            if len(rules.effect(card).adds) == 1 and fits(preview(rules, total, Move(card))):
                found.setdefault(card.rank, card)
        return [found[rank] for rank in dict.fromkeys((*liked, *found)) if rank in found]
