"""The parts that sentences are made of: names of cards, moves and players, and card effects."""

from collections.abc import Iterable

from msgspec import Struct

from voice99.game import Card, Effect, Move, Outcome, Rules
from voice99.game.cards import ALL_RANK_NAMES, COLOURS, SUIT_NAMES, SUITS
from voice99.player.settings import Talk
from voice99.text.english import amount, an, listed

_COLOURS = {suits: colour for colour, suits in COLOURS.items()}
_VALUE_NAMES = {1: "one", 11: "eleven"}


class Audience(Struct, frozen=True):
    """Who will hear a sentence: their game, their seat and the settings that change the wording."""

    rules: Rules
    names: tuple[str, ...]
    seat: int | None  # None for someone who only watches
    talk: Talk = Talk.NORMAL
    overheard: bool = False  # opponents can hear, so cards are named only on request
    ending: str = ""  # what is said in place of a winner, if a removal has decided the game
    warns: bool = True  # the prompt names the cards that would cost tokens
    with_suits: bool = False
    hides_totals: bool = False  # the listener is asked for each new total, so none is given away
    team: int = 0  # this many of the first seats share their tokens and their result

    def card(self, card: Card) -> str:
        """The name of a card in the listener's hand, with its suit if they have asked for suits."""
        return rank_name(card.rank, card.suit) if self.with_suits else card_name(self.rules, card)

    def hand(self, cards: Iterable[Card]) -> str:
        return ", ".join(map(self.card, cards)) or "no cards"

    def name(self, seat: int) -> str:
        return "you" if seat == self.seat else self.names[seat]

    def does(self, seat: int, you_form: str, their_form: str) -> str:
        """A subject and its verb: "You lose", "Ada loses"."""
        return f"You {you_form}" if seat == self.seat else f"{self.names[seat]} {their_form}"

    def side_does(self, seat: int, you_form: str, their_form: str) -> str:
        """Like `does`, for what befalls a whole team: "You both win"."""
        if seat < self.team:
            return f"You {'both' if self.team == 2 else 'all'} {you_form}"
        return self.does(seat, you_form, their_form)

    def tokens(self, count: int) -> str:
        return amount(count, self.rules.token_name)


def rank_name(rank: str, suits: str = "") -> str:
    name, suits = ALL_RANK_NAMES[rank], "".join(sorted(suits))
    if suits in _COLOURS:
        return f"{_COLOURS[suits]} {name}"
    return f"{name} of {SUIT_NAMES[suits]}" if suits in SUIT_NAMES else name


def card_name(rules: Rules, card: Card) -> str:
    """A card's rank, with its colour or suit only where the rules tell them apart."""
    effect, usual = rules.effect(card), rules.effects[card.rank]
    alike = "".join(suit for suit in SUITS if rules.effects.get(card.rank + suit, usual) == effect)
    return rank_name(card.rank, alike if alike in (SUITS, *_COLOURS) else card.suit)


def value_name(rules: Rules, move: Move) -> str:
    """How a player picks this one of a card's two values: "eleven", "minus"."""
    assert move.choice is not None
    if _is_signed(rules, move.card):
        return "plus" if move.choice > 0 else "minus"
    return _VALUE_NAMES.get(move.choice) or number(move.choice)


def move_name(rules: Rules, move: Move) -> str:
    """A move in words that the player can say back: "five", "ace as eleven", "ten down"."""
    card, values = card_name(rules, move.card), rules.effect(move.card).values
    if move.choice is None:
        return card
    if move.card.rank == "A" and set(values) == set(_VALUE_NAMES):
        return f"{card} as {_VALUE_NAMES[move.choice]}"
    higher, lower = ("up", "down") if _is_signed(rules, move.card) else ("high", "low")
    name = f"{card} {higher if move.choice == max(values) else lower}"
    return "seven plus" if name == "seven up" else name  # "seven up" is taken for the drink


def number(value: int) -> str:
    """A negative number gets the word "minus", because voices and screen readers skip a dash."""
    return f"minus {-value}" if value < 0 else str(value)


def makes(before: int, total: int) -> str:
    return f"{'keeps' if total == before else 'makes'} {number(total)}"


def result(card: Card, before: int, total: int) -> str:
    """What a card does to the total, after its name. "Ninety-nine makes 99" would sound odd."""
    return "sets the total to 99" if card.rank == "N" and total == 99 else makes(before, total)


def loss(rules: Rules, count: int) -> str:
    """The words after "you lose": "nothing", "a token" or "2 tokens"."""
    return {0: "nothing", 1: an(rules.token_name)}.get(count) or amount(count, rules.token_name)


def _is_signed(rules: Rules, card: Card) -> bool:
    return sum(rules.effect(card).adds) == 0


def does(rules: Rules, effect: Effect) -> str:
    """An effect in the words of a rule: "adds 10 and skips the next player"."""
    if effect.sets is not None:
        parts = [f"sets the total to {number(effect.sets)}"]
    elif effect.halves_from is not None and not effect.halves(rules.highest_total // 2 * 2):
        parts = ["doubles the total"]
    elif effect.halves_from is not None:
        parts = [f"halves an even total of {effect.halves_from} or more, and doubles any other"]
    elif len(effect.adds) > 1:
        parts = [f"{listed([_adds(value) for value in effect.adds], 'or')}, as you choose"]
    else:
        parts = [_adds(effect.adds[0])]
    if effect.reverses:
        when = f", if {rules.reverse_needs} or more are playing" if rules.reverse_needs > 2 else ""
        parts.append(f"reverses the direction{when}")
    if effect.skips:
        parts.append("skips the next player")
    if effect.next_plays_twice:
        parts.append(f"makes the {'one after' if effect.skips else 'next player'} play twice")
    if effect.plays_again:
        parts.append("gives you another turn")
    return listed(parts)


def going_over(rules: Rules) -> str:
    """What a player must not do under these rules: "go over 99" or "reach 99"."""
    return f"{'reach' if rules.reaching_loses else 'go over'} {rules.limit}"


def overstep(outcome: Outcome) -> str:
    """Where a costly play ends up: "past 33", "over 99" or "the limit"."""
    if outcome.total == outcome.mark:
        return "the limit"
    return f"{'past' if outcome.safe else 'over'} {outcome.mark}"


def _adds(value: int) -> str:
    if value == 0:
        return "leaves the total as it is"
    return f"adds {value}" if value > 0 else f"takes away {-value}"
