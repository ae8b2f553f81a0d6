"""Names of cards, moves and players: the parts that sentences are made of."""

from collections.abc import Iterable

from msgspec import Struct

from voice99.game import Card, Move, Rules
from voice99.game.cards import COLOURS, RANK_NAMES, SUIT_NAMES, SUITS
from voice99.player.settings import Talk
from voice99.text.english import amount, an

_COLOURS = {suits: colour for colour, suits in COLOURS.items()}
_CARDS_OF = {rank: [rank + suit for suit in SUITS] for rank in RANK_NAMES}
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

    def tokens(self, count: int) -> str:
        return amount(count, self.rules.token_name)


def rank_name(rank: str, suits: str = "") -> str:
    name, suits = RANK_NAMES[rank], "".join(sorted(suits))
    if suits in _COLOURS:
        return f"{_COLOURS[suits]} {name}"
    return f"{name} of {SUIT_NAMES[suits]}" if suits in SUIT_NAMES else name


def card_name(rules: Rules, card: Card) -> str:
    """A card's rank, with its colour or suit only where the rules tell them apart."""
    if rules.effects.keys().isdisjoint(_CARDS_OF[card.rank]):
        return RANK_NAMES[card.rank]
    effect = rules.effect(card)
    alike = "".join(suit for suit in SUITS if rules.effect(Card(card.rank + suit)) == effect)
    if alike == SUITS:
        return rank_name(card.rank)
    return rank_name(card.rank, alike if alike in _COLOURS else card.suit)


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


def loss(rules: Rules, count: int) -> str:
    """The words after "you lose": "nothing", "a token" or "2 tokens"."""
    return {0: "nothing", 1: an(rules.token_name)}.get(count) or amount(count, rules.token_name)


def _is_signed(rules: Rules, card: Card) -> bool:
    return sum(rules.effect(card).adds) == 0
