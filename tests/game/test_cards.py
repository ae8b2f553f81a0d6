"""What each card does to the total, and what that costs, in each preset."""

import pytest

from tests.game.positions import CLASSIC, MILESTONES, NUGGETS, cards, move, only, position
from voice99.game import DECK, Card, apply, moves_of
from voice99.game.events import Played, RoundBegan


def result(rules, total, play):
    """The new total, what seat 0 and each of two others lost, and whether the round ended."""
    chosen = move(play)
    state, events = apply(position(chosen.card, total, rules=rules), chosen)
    own, first, second = (5 - held for held in state.tokens)
    assert first == second
    ended = any(isinstance(event, RoundBegan) for event in events)
    return only(Played, events).outcome.total, own, first, ended


@pytest.mark.parametrize(
    ("total", "play", "new"),
    [
        (40, "AS 1", 41), (40, "AS 11", 51), (40, "3S", 43), (40, "4S", 44), (40, "5S", 45),
        (40, "6S", 46), (40, "7S", 47), (40, "8S", 48), (40, "9S", 40), (40, "TS 10", 50),
        (40, "TS -10", 30), (40, "JS", 50), (40, "QS", 50), (40, "KS", 50), (40, "KH", 50),
        (0, "2S", 0), (7, "2S", 14), (16, "2S", 32), (50, "2S", 25), (98, "2S", 49),
        (4, "TS -10", 0), (0, "TS -10", 0), (88, "KS", 98),
        # On the way down, standing still, and leaving a milestone
        (43, "TS -10", 33), (76, "TS -10", 66), (66, "2S", 33), (70, "TS -10", 60),
        (33, "9S", 33), (66, "9S", 66), (33, "5S", 38), (66, "KS", 76),
    ],
)  # fmt: skip
def test_milestones_plays_that_cost_nothing(total, play, new):
    assert result(MILESTONES, total, play) == (new, 0, 0, False)


@pytest.mark.parametrize(
    ("total", "play", "expected"),
    [
        (28, "5S", (33, 0, 1, False)),
        (32, "AS 1", (33, 0, 1, False)),
        (56, "TS 10", (66, 0, 1, False)),
        (33, "2S", (66, 0, 1, False)),
        (28, "6S", (34, 1, 0, False)),
        (65, "3S", (68, 1, 0, False)),
        (17, "2S", (34, 1, 0, False)),
        (48, "2S", (96, 1, 0, False)),
        (49, "2S", (98, 1, 0, False)),
        (51, "2S", (102, 2, 0, True)),
        (90, "KS", (100, 2, 0, True)),
        (88, "AS 11", (99, 0, 2, True)),
        (98, "AS 1", (99, 0, 2, True)),
    ],
)
def test_milestones_plays_that_cost_tokens(total, play, expected):
    assert result(MILESTONES, total, play) == expected


@pytest.mark.parametrize(
    ("total", "play", "new"),
    [
        (40, "AS 1", 41), (40, "AS 11", 51), (40, "2S", 42), (40, "3S", 43), (40, "4S", 40),
        (40, "5S", 45), (40, "6S", 46), (40, "7S", 47), (40, "8S", 48), (40, "9S", 40),
        (40, "TS", 30), (40, "JS", 50), (40, "QS", 50), (40, "KH", 50), (40, "KD", 50),
        (40, "KS", 99), (40, "KC", 99), (99, "KC", 99), (4, "TS", -6), (-6, "TS", -16),
        (28, "5S", 33), (28, "6S", 34), (94, "5S", 99), (99, "9S", 99),
    ],
)  # fmt: skip
def test_nuggets_has_no_milestones_and_99_is_ordinary(total, play, new):
    assert result(NUGGETS, total, play) == (new, 0, 0, False)


@pytest.mark.parametrize(
    ("play", "new"), [("KH", 99), ("KS", 99), ("4S", 28), ("9S", 28), ("TS", 18), ("5S", 33)]
)
def test_classic_cards(play, new):
    assert result(CLASSIC, 28, play) == (new, 0, 0, False)


@pytest.mark.parametrize("rules", [NUGGETS, CLASSIC], ids=lambda rules: rules.name)
def test_going_over_costs_one_of_three_tokens(rules):
    assert rules.tokens == 3
    assert result(rules, 95, "5S") == (100, 1, 0, True)


def test_a_card_with_two_values_is_two_plays():
    hand = cards("AS TD 5H")
    assert moves_of(MILESTONES, hand) == list(map(move, ["AS 1", "AS 11", "TD 10", "TD -10", "5H"]))
    assert moves_of(NUGGETS, hand) == list(map(move, ["AS 1", "AS 11", "TD", "5H"]))


def test_the_deck_has_52_different_cards():
    assert len(set(DECK)) == len(DECK) == 52


@pytest.mark.parametrize("code", ["", "K", "PH", "XS", "5h", "10H", "1S", "H5"])
def test_only_real_cards_can_be_made(code):
    with pytest.raises(ValueError, match="not a card"):
        Card(code)
