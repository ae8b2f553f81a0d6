"""The cards, the two packs that they come in, and the names of ranks and suits."""

from collections import Counter
from collections.abc import Iterable
from typing import Self

RANKS = "A23456789TJQK"  # the ranks that have suits
SUITS = "CDHS"
COLOURS = {"black": "CS", "red": "DH"}
_RANK_WORDS = "ace two three four five six seven eight nine ten jack queen king"
RANK_NAMES = dict(zip(RANKS, _RANK_WORDS.split(), strict=True))
SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}

ACTION_RANKS = "123456789+-PRSN"
_ACTION_WORDS = ("plus ten", "minus ten", "pass", "reverse", "skip", "ninety-nine")
ACTION_NAMES = dict(zip("+-PRSN", _ACTION_WORDS, strict=True))
ALL_RANK_NAMES = {"1": "one", **RANK_NAMES, **ACTION_NAMES, "X": "joker"}


class Card(str):
    """A rank and its suit, if it has one, spelled as in the game record: "5H", "TD", "5", "P"."""

    __slots__ = ()

    def __new__(cls, code: str) -> Self:
        has_a_suit = len(code) == 2 and code[0] in RANKS and code[1] in SUITS
        if not has_a_suit and code not in (*ACTION_RANKS, "X"):
            raise ValueError(f"{code!r} is not a card")
        return super().__new__(cls, code)

    @classmethod
    def read(cls, text: str) -> Self:
        """The card that a person means by `text`: "5h", "10D", "skip". Raises `ValueError`."""
        words = text.strip().lower()
        named = _FIGURES.get(words) or _SPELLINGS.get(words.translate(_NO_GAPS))
        return cls(named or words.upper().replace("10", "T"))

    @property
    def rank(self) -> str:
        """One of the keys of `ALL_RANK_NAMES`."""
        return self[0]

    @property
    def suit(self) -> str:
        """One of CDHS, or empty for an action card or a joker."""
        return self[1:]

    def is_called(self, rank: str | None, suits: str = "") -> bool:
        """Whether a player who names this rank, or these suits, or both, may mean this card."""
        # "Five of hearts" may be a five that has no suit, but "the heart" is never a joker.
        has_suit = self.suit in suits if self.suit else rank is not None
        return self.rank in ranks_called(rank or self.rank) and (has_suit or not suits)


_FIGURES = {"+10": "+", "-10": "-", "99": "N"}
_NO_GAPS = str.maketrans("", "", " -_")
_SPELLINGS = {name.translate(_NO_GAPS): rank for rank, name in ALL_RANK_NAMES.items()}

DECK = tuple(Card(rank + suit) for rank in RANKS for suit in SUITS)
"""The usual 52 cards, from the aces up to the kings."""
ACTION_DECK = tuple(Card(rank) for rank in ACTION_RANKS for _ in range(4))
JOKER = Card("X")


def ranks_called(rank: str) -> str:
    """The ranks that go by this one's name. "Ten" also stands for the plus and the minus ten."""
    return "T+-" if rank == "T" else rank


def without(cards: Iterable[Card], taken: Iterable[Card]) -> list[Card]:
    """`cards` in their order, less one card for each in `taken`. Its equals stay."""
    left = list(cards)
    for card in taken:
        if card in left:
            left.remove(card)
    return left


def fits_in(cards: Iterable[Card], deck: Iterable[Card]) -> bool:
    """Whether `deck` holds each of `cards`, as many times over as they are listed."""
    return Counter(cards) <= Counter(deck)
