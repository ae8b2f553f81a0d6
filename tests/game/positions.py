"""Set positions and seeded games, for the tests of the engine and of the bots."""

import random
from dataclasses import replace

from voice99.game import DECK, PRESETS, Card, Effect, Move, State, apply, moves_of, new_game

MILESTONES, NUGGETS, CLASSIC = (PRESETS[name] for name in ("milestones", "nuggets", "classic"))
HOUSE = replace(
    MILESTONES,
    name="house",
    effects={
        **MILESTONES.effects,
        "9": Effect((9,)),
        "7": Effect(),
        "Q": Effect((20, -20), reverses=True, skips=True),
        "KS": Effect(sets=50),
    },
    hand_size=4,
    milestones=(25, 50, 75),
    lowest_total=None,
    landing_cost=2,
)
ALL_RULES = (MILESTONES, NUGGETS, CLASSIC, HOUSE)


def cards(text):
    return tuple(map(Card, text.split()))


def move(text):
    """Read "5H", or "AS 11" for a card with a choice."""
    card, *choice = text.split()
    return Move(Card(card), *map(int, choice))


def position(hand, total=0, *others, rules=MILESTONES, tokens=(5, 5, 5), **fields):
    """Seat 0 is to play. A rival whose hand is not given holds a nine or a four, so can play."""
    hands = [cards(text) for text in (hand, *others)]
    spare = [card for card in DECK if not any(card in held for held in hands)]
    while len(hands) < len(tokens):
        escape = next(card for rank in "94" for card in spare if card.rank == rank)
        spare.remove(escape)
        hands.append((escape, spare.pop(), spare.pop()))
    state = State(rules, 1, tuple(tokens), tuple(hands), tuple(spare), total=total, round=1)
    return state._replace(**fields)


def only(kind, events):
    (event,) = (event for event in events if isinstance(event, kind))
    return event


def random_game(rules, players, seed, tokens=3):
    """Each step of a game of random plays: the state before, the move, the state after, events."""
    rng = random.Random(seed)
    state, _ = new_game(rules, players, tokens, seed)
    while state.winner is None:
        chosen = rng.choice(moves_of(rules, state.hands[state.turn]))
        after, events = apply(state, chosen)
        yield state, chosen, after, events
        state = after


def with_secrets_shuffled(state, seat, rng):
    """The same game, but for what `seat` can't know: others' hands, the pile and the seed."""
    hidden = [card for other, hand in enumerate(state.hands) if other != seat for card in hand]
    hidden += state.draw_pile
    rng.shuffle(hidden)
    hands = tuple(
        hand if other == seat else tuple(hidden.pop() for _ in hand)
        for other, hand in enumerate(state.hands)
    )
    return state._replace(hands=hands, draw_pile=tuple(hidden), seed=rng.getrandbits(32))
