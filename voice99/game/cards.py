"""The 52 cards."""

from typing import Self

RANKS = "A23456789TJQK"
SUITS = "CDHS"
BLACK_SUITS = "CS"


class Card(str):
    """A rank and a suit, spelled as in the game record: "5H", "TD", "AS"."""

    __slots__ = ()

    def __new__(cls, code: str) -> Self:
        if len(code) != 2 or code[0] not in RANKS or code[1] not in SUITS:
            raise ValueError(f"{code!r} is not a card")
        return super().__new__(cls, code)

    @property
    def rank(self) -> str:
        return self[0]

    @property
    def suit(self) -> str:
        return self[1]


DECK = tuple(Card(rank + suit) for rank in RANKS for suit in SUITS)
