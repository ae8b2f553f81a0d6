"""The rules as a value, which the engine, the previews, the bots and the help all read.

`validation` says what each field may hold.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from voice99.game.cards import DECK, Card

NAME_LENGTH = 40
LIMITS = range(20, 201)  # the limits that rules may put on the total

ARITHMETIC = ("adds", "sets", "halves_from")  # a card uses only one of these fields
PASSING_ON = ("skips", "next_plays_twice")  # a card that `plays_again` can't have either of these

LIMIT = 99
PLAYER_COUNTS = range(2, 7)
TOKEN_CHOICES = (3, 5, 7, 9)
STARTING_TOKENS = range(1, 100)  # a rules file may choose any of these
# Discards are shuffled back only until this many have been reused with no token lost. Then the
# draw pile runs out, so that every round ends.
MOST_RECYCLED = 500
NEWEST_FORMAT = 3  # of everything that stores rules: records, saved games and a server's rooms


class Handover(NamedTuple):
    """How the turn moves on after a card."""

    reverses: bool = False
    steps: int = 1  # how many seats the turn moves: 2 skips a player, and 0 keeps the turn
    twice: bool = False  # whoever gets the turn has two plays to make


@dataclass(frozen=True, slots=True)
class Effect:
    """What a card does. `sets` and `halves_from` each take the place of `adds`.

    Two values in `adds` give the player a choice. With `halves_from`, an even total from there up
    is halved, and any other is doubled.
    """

    adds: tuple[int, ...] = (0,)
    sets: int | None = None
    halves_from: int | None = None
    reverses: bool = False
    skips: bool = False
    plays_again: bool = False
    next_plays_twice: bool = False

    @property
    def values(self) -> tuple[int, ...]:
        """What the card may add. Empty if it changes the total in another way."""
        return self.adds if self.sets is None and self.halves_from is None else ()

    def halves(self, total: int) -> bool:
        """Whether the card halves this total."""
        return self.halves_from is not None and total >= self.halves_from and total % 2 == 0

    def new_total(self, total: int, choice: int | None) -> int:
        """The total after this card, before the rules' lowest total is applied."""
        if self.sets is not None:
            return self.sets
        if self.halves_from is not None:
            return total // 2 if self.halves(total) else total * 2
        return total + (self.adds[0] if choice is None else choice)


@dataclass(frozen=True, slots=True)
class Rules:
    """A whole rule set. Take one from `PRESETS`, and vary it with `dataclasses.replace`."""

    name: str
    # What each rank does. An entry for a single card, such as "KS", wins over its rank's.
    effects: Mapping[str, Effect] = field(hash=False)
    tokens: int  # what each player starts with, unless they choose otherwise
    token_name: str = "token"
    hand_size: int = 3
    lowest_total: int | None = 0
    milestones: tuple[int, ...] = ()
    # Tokens lost by everyone else when a player reaches a milestone from below.
    landing_cost: int = 1
    # Tokens lost by a player who jumps over a milestone.
    passing_cost: int = 1
    # Tokens lost by everyone else when a player makes the limit. At 0 it is an ordinary total.
    exact_cost: int = 0
    over_cost: int = 1
    empty_hand_cost: int = 3
    # If false, a player with no safe play pays `over_cost` without playing.
    must_play: bool = True
    # How many players must still be in for a reverse to count.
    reverse_needs: int = 2
    manual_draw: bool = False
    # People work out each sum, lost tokens go in a pot, and bots never play on alone offline.
    learning: bool = False
    # The total must not go over this.
    limit: int = LIMIT
    # Making the limit exactly counts as going over.
    reaching_loses: bool = False
    # All the discards but the last refill the draw pile when it runs out.
    reshuffle: bool = False
    # Only an empty hand ends a round. A card that goes over leaves the total as it was.
    play_on: bool = False
    # A card from the draw pile starts each round's total.
    turn_up: bool = False
    # Every card, in the order that hands are sorted in. Equal cards may repeat.
    deck: tuple[Card, ...] = field(default=DECK, hash=False)

    @property
    def highest_total(self) -> int:
        """The highest total that does not count as going over."""
        return self.limit - self.reaching_loses

    @property
    def cards_to_deal(self) -> int:
        """The most cards that can be dealt. A turn-up or a reshuffle needs one left over."""
        return len(self.deck) - (self.turn_up or self.reshuffle)

    @property
    def most_players(self) -> int:
        """How many players the deck is enough for."""
        return min(self.cards_to_deal // self.hand_size, PLAYER_COUNTS[-1])

    def effect(self, card: Card) -> Effect:
        """What `card` does under these rules."""
        return self.effects.get(card) or self.effects[card[0]]

    def handover(self, effect: Effect, players: int, first_of_two: bool = False) -> Handover:
        """How the turn moves on after `effect`, with this many `players` still in.

        If the first of two plays passes the turn on, the next player must play twice instead.
        """
        reverses = effect.reverses and players >= self.reverse_needs
        steps = 2 if effect.skips else 0 if effect.plays_again else 1
        handover = Handover(reverses, steps, effect.next_plays_twice)
        if not first_of_two and not handover.twice:
            return handover
        if handover == Handover():
            return Handover(steps=0)
        return handover._replace(twice=first_of_two or steps % players != 0)


def format_for(rules: Rules) -> int:
    """The format to store `rules` in. A release that knows only one deck must refuse any other."""
    return 2 if rules.deck == DECK else NEWEST_FORMAT


def crowding(rules: Rules, players: int) -> str:
    """A message saying that the deck is too small for this many players, or empty if it is not."""
    if players * rules.hand_size <= rules.cards_to_deal:
        return ""
    return (
        f"With {rules.hand_size} cards each, the deck is enough for {rules.most_players} players,"
        f" not {players}. Have fewer players, or hands of {rules.cards_to_deal // players} cards."
    )
