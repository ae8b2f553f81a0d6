"""Set positions and seeded games, for the tests of the engine and of the bots."""

import random
from contextlib import suppress
from dataclasses import replace

from voice99.game import DECK, PRESETS, Card, Effect, Move, State, apply, moves_of, new_game
from voice99.game.cards import JOKER, RANKS
from voice99.game.rules import PASSING_ON
from voice99.game.validation import BadRulesError, check_rules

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
ACTIONS = PRESETS["actions"]
TWO_PACKS = replace(
    MILESTONES,
    name="two packs",
    effects={**MILESTONES.effects, "X": Effect()},
    deck=(*DECK, *DECK, JOKER, JOKER),
)
EXTRA_TURNS = replace(
    CLASSIC,
    name="extra turns",
    effects={
        **CLASSIC.effects,
        "A": Effect((1,), plays_again=True),
        "J": Effect((10,), skips=True),
        "Q": Effect(next_plays_twice=True),
    },
)


def wild_rules(rng):
    """Any mixture of every rule. It may not pass `check_rules`."""
    limit, reaching_loses = rng.choice([20, 200, 99, rng.randint(20, 200)]), rng.random() < 0.3
    tame = rng.choice([0, 0.5, 0.95])  # so that stubborn players can hold out

    def effect():
        sums = rng.choice(
            [
                {"adds": tuple(rng.sample(range(-30, 60), rng.choice([1, 2])))},
                {"adds": (rng.randrange(12),)},
                {"sets": rng.randrange(limit + 1 - reaching_loses)},
                {"halves_from": rng.randrange(limit + 2)},
            ]
        )
        if rng.random() < tame:
            sums = {"adds": (rng.randint(-2, 1),)}
        turns = [(), (), ("plays_again",), ("next_plays_twice",), ("skips",), PASSING_ON]
        order = dict.fromkeys(rng.choice(turns), True)
        return Effect(**sums, **order, reverses=rng.random() < 0.2)

    costs = ("landing_cost", "passing_cost", "over_cost", "empty_hand_cost")
    switches = ("must_play", "reshuffle", "play_on", "turn_up", "learning")
    return replace(
        MILESTONES,
        name="wild",
        effects={key: effect() for key in (*RANKS, *rng.sample(DECK, 3))},
        limit=limit,
        reaching_loses=reaching_loses,
        hand_size=rng.choice([1, 2, 3, 8, 10, 13, 17, 25, 26]),
        lowest_total=rng.choice([0, None]),
        milestones=tuple(rng.sample(range(1, limit), rng.randrange(3))),
        exact_cost=0 if reaching_loses else rng.randrange(2),
        reverse_needs=rng.randint(2, 4),
        manual_draw=rng.random() < 0.3,
        **{cost: rng.randrange(3) for cost in costs},
        **{switch: rng.random() < 0.5 for switch in switches},
    )


def wild_tables(count, seed):
    """Wild rules that are accepted, each with a number of players that they have room for."""
    rng = random.Random(seed)
    while count:
        rules = wild_rules(rng)
        with suppress(BadRulesError):
            check_rules(rules)
            count -= 1
            yield rules, rng.choice([2, rules.most_players])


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
