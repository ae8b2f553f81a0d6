"""The 52 cards, and the names of their ranks and suits."""

from typing import Self

RANKS = "A23456789TJQK"
SUITS = "CDHS"
COLOURS = {"black": "CS", "red": "DH"}
_RANK_WORDS = "ace two three four five six seven eight nine ten jack queen king"
RANK_NAMES = dict(zip(RANKS, _RANK_WORDS.split(), strict=True))
SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}


class Card(str):
    """A rank and a suit, spelled as in the game record: "5H", "TD", "AS"."""

    __slots__ = ()

    def __new__(cls, code: str) -> Self:
        if len(code) != 2 or code[0] not in RANKS or code[1] not in SUITS:
            raise ValueError(f"{code!r} is not a card")
        return super().__new__(cls, code)

    @classmethod
    def read(cls, text: str) -> Self:
        """The card that a person means by `text`, such as "5h" or "10D". Raises `ValueError`."""
        return cls(text.strip().upper().replace("10", "T"))

    @property
    def rank(self) -> str:
        """One of A23456789TJQK."""
        return self[0]

    @property
    def suit(self) -> str:
        """One of CDHS."""
        return self[1]


DECK = tuple(Card(rank + suit) for rank in RANKS for suit in SUITS)
"""All 52 cards, from the aces up to the kings."""
