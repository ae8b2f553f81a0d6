"""The rule sets that come with the game."""

from dataclasses import replace

from voice99.game.cards import ACTION_DECK
from voice99.game.rules import LIMIT, Effect, Rules

_USUAL = {
    "A": Effect((1, 11)),
    **{rank: Effect((int(rank),)) for rank in "2345678"},
    "9": Effect(),
    "T": Effect((-10,)),
    **{rank: Effect((10,)) for rank in "JQK"},
}

MILESTONES = Rules(
    name="milestones",
    effects={
        **_USUAL,
        "2": Effect(halves_from=50),
        "4": Effect((4,), reverses=True),
        "T": Effect((10, -10)),
        "J": Effect((10,), skips=True),
    },
    tokens=5,
    milestones=(33, 66),
    exact_cost=2,
    over_cost=2,
    reverse_needs=3,
)

NUGGETS = Rules(
    name="nuggets",
    effects={
        **_USUAL,
        "4": Effect(reverses=True),
        "KC": Effect(sets=LIMIT),
        "KS": Effect(sets=LIMIT),
    },
    tokens=3,
    token_name="nugget",
    lowest_total=None,
    empty_hand_cost=1,
    must_play=False,
    learning=True,
)

CLASSIC = Rules(
    name="classic",
    effects={**_USUAL, "4": Effect(reverses=True), "K": Effect(sets=LIMIT)},
    tokens=3,
)

ACTIONS = Rules(
    name="actions",
    effects={
        **{rank: Effect((int(rank),)) for rank in "123456789"},
        "+": Effect((10,)),
        "-": Effect((-10,)),
        "P": Effect(),
        "R": Effect(reverses=True),
        "S": Effect(skips=True),
        "N": Effect(sets=LIMIT),
    },
    tokens=3,
    empty_hand_cost=1,
    must_play=False,
    reverse_needs=3,
    reshuffle=True,
    deck=ACTION_DECK,
)

PRESETS = {rules.name: rules for rules in (MILESTONES, NUGGETS, CLASSIC, ACTIONS)}
"""The rule sets by name: "milestones", "nuggets", "classic" and "actions"."""


def with_limit(rules: Rules, limit: int, *, reaching_loses: bool = False) -> Rules:
    """`rules` played to another limit. Milestones stay where they are, so they may not fit.

    Two effects move with the limit: jumping to the highest safe total, and halving the totals
    that are too high to double.
    """
    old, new = rules.highest_total, limit - reaching_loses

    def moved(effect: Effect) -> Effect:
        if effect.sets == old:
            return replace(effect, sets=new)
        if effect.halves_from == old // 2 + 1:
            return replace(effect, halves_from=new // 2 + 1)
        return effect

    return replace(
        rules,
        effects={key: moved(effect) for key, effect in rules.effects.items()},
        exact_cost=0 if reaching_loses else rules.exact_cost,
        limit=limit,
        reaching_loses=reaching_loses,
    )
