"""The review of a lost game. Every sentence is checked against the game as the engine played it."""

import random
import re
from collections import Counter
from dataclasses import replace
from typing import NamedTuple

import pytest

from tests.game.positions import CLASSIC, MILESTONES, NUGGETS, cards, move
from voice99.bots import choose
from voice99.bots.coach import advise
from voice99.game import DECK, PRESETS, Position, State, apply, moves_of, new_game, preview, view_of
from voice99.game.events import Played, RoundBegan, Stuck, seen_by
from voice99.game.moves import Cause
from voice99.language.phrasing.coaching import review
from voice99.language.phrasing.narration import reason
from voice99.language.phrasing.words import Audience, card_name, move_name, number

NAMES = ("You", "Ada", "Ben")
TWO_PACKS = replace(MILESTONES, name="two packs", deck=DECK * 2)
NO_MISTAKE = "None of your plays stands out as a mistake."
PLAY = re.compile(
    r"you played the (?P<played>[^,.]+)(, which cost you (?P<cost>\d) \w+)?\."
    r" (Well played|Better was the (?P<better>[^:]+)):"
    r" it (makes|keeps|sets the total to) (?P<total>(minus )?\d+), [^.]+\."
    r"( Later, at (?P<later>\d+), you needed that (?P<needed>[^.]+)\.)?"
)


class Moment(NamedTuple):
    state: State | None  # just before a play; None for a player who was stuck
    round: int
    total: int
    hand: tuple  # seat 0's
    event: Played | Stuck


def lost_game(rules, level, seed):
    """Seat 0's events and the game's moments, or None if seat 0 wins."""
    rng, moments = random.Random(seed), []
    state, history = new_game(rules, 2 + seed % 2, rules.tokens, seed)
    while state.winner is None and state.tokens[0]:
        chosen = choose("sharp" if state.turn else level, view_of(state, state.turn), rng)
        after, events = apply(state, chosen)
        moments.append(Moment(state, state.round, state.total, state.hands[0], events[0]))
        for stuck in (event for event in events if isinstance(event, Stuck)):
            # Under rules where one must play, nobody is stuck, and so the hand is not dealt anew.
            held = apply(state._replace(rules=replace(rules, must_play=True)), chosen)[0].hands[0]
            hand = () if stuck.empty_hand and stuck.seat == 0 else held
            moments.append(Moment(None, state.round, stuck.total, hand, stuck))
        state, history = after, history + events
    return None if state.tokens[0] else (seen_by(0, history), moments)


def costs(rules, total, hand):
    return [preview(rules, total, way).own_cost for way in moves_of(rules, hand)]


def had_to_pay(rules, moment):
    paid = moment.event.lost[0] if moment.event.seat == 0 else 0
    return paid > 0 and all(cost >= paid for cost in costs(rules, moment.total, moment.hand))


def ledger_of(to, moments):
    ledger = Counter()
    for event in (moment.event for moment in moments if moment.event.lost[0]):
        cause = event.outcome.cause if isinstance(event, Played) else None
        if cause is Cause.LANDED:
            ledger["someone landed on a milestone"] += event.lost[0]
        elif cause is Cause.PASSED:
            ledger["you passed a milestone"] += event.lost[0]
        else:
            ledger[reason(to, event)] += event.lost[0]
    return ledger


def is_true_of(rules, said, moment, rest_of_round):
    if moment.state is None or moment.event.seat != 0:
        return False
    played, best = moment.event, advise(view_of(moment.state, 0))
    praised_or_better = best.outcome if said["better"] else played.outcome
    needs = {
        number(later.total)
        for later in rest_of_round
        if had_to_pay(rules, later)
        and min(costs(rules, later.total, [played.move.card])) < later.event.lost[0]
    }
    return (
        said["played"] == move_name(rules, played.move)
        and int(said["cost"] or 0) == played.lost[0]
        and said["total"] == number(praised_or_better.total)
        # The better play is the hint of that moment, which knows nothing of what came later.
        and said["better"] in (None, move_name(rules, best.move))
        and said["better"] != said["played"]
        and said["needed"] in (None, card_name(rules, played.move.card))
        and said["later"] in (None, *needs)
    )


def check(to, text, moments):
    """Check every sentence of a review, and give the kinds of sentence that it had."""
    rules = to.rules
    opening, *turns = text.split(" In round ")
    shares = re.findall(r"(\d) \w+ when (.+?)(?=, \d| and \d|\.)", opening)
    assert {cause: int(count) for count, cause in shares} == ledger_of(to, moments)
    assert sum(int(count) for count, _ in shares) == rules.tokens
    assert (NO_MISTAKE in opening) == ("Better was" not in text)
    if NO_MISTAKE in opening:
        for state, *_, event in (m for m in moments if m.state and m.event.seat == 0):
            best = advise(view_of(state, 0)).outcome
            assert best.gain <= event.outcome.gain or best.own_cost >= state.tokens[0]
    assert len(turns) == 1
    for turn in turns:
        round_number, total, words = re.fullmatch(r"(\d+), at ([^,]+), (.+)", turn).groups()
        in_round = [moment for moment in moments if moment.round == int(round_number)]
        if said := PLAY.fullmatch(words):
            assert any(
                number(moment.total) == total and is_true_of(rules, said, moment, in_round[n + 1 :])
                for n, moment in enumerate(in_round)
            ), text
            continue
        last = [moment for moment in moments if moment.event.lost[0]][-1]
        ending = f"{reason(to, last.event)}, and you were out."
        if had_to_pay(rules, last) and last.hand:
            ending += f" None of your cards could save you: {to.hand(last.hand)}."
        assert (last.round, number(last.total), ending) == (int(round_number), total, words)
    kinds = (NO_MISTAKE, "Better was", "you needed", "were out", "could save")
    return {kind for kind in kinds if kind in text}


@pytest.mark.parametrize(
    "rules",
    [MILESTONES, CLASSIC, NUGGETS, PRESETS["actions"], TWO_PACKS],
    ids=lambda rules: rules.name,
)
def test_every_sentence_after_a_loss_is_true(rules):
    kinds = set()
    for seed in range(40):
        if game := lost_game(
            rules, ("random", "careful", "sharp", "sharp", "sharp")[seed % 5], seed
        ):
            to = Audience(rules, NAMES[: 2 + seed % 2], 0)
            kinds |= check(to, review(to, game[0]), game[1])
    assert len(kinds) == 5


def review_of(rules, hand, total, play, tokens=1, **audience):
    state, history = new_game(rules, 3, tokens, 1, Position(cards(hand), total))
    history += apply(state, move(play))[1]
    return review(Audience(rules, NAMES, 0, **audience), seen_by(0, history))


def test_a_loss_that_no_card_could_avoid_is_not_blamed():
    # The two costs more than the king, but the player has only one token to lose.
    assert review_of(MILESTONES, "2H KS QD", 65, "2H") == (
        f"You lost 1 token when you went over 99. {NO_MISTAKE}"
        " In round 1, at 65, you went over 99, and you were out."
        " None of your cards could save you: two, king, queen."
    )


def test_a_play_costs_no_more_than_the_player_had():
    assert "which cost you 1 token. Better was the nine" in review_of(MILESTONES, "KS 9D", 95, "KS")


def test_a_player_who_is_still_in_has_not_lost():
    assert review_of(MILESTONES, "KS 9D", 95, "KS", tokens=3).startswith("In round 1")


def test_tokens_are_not_counted_up_for_a_player_who_missed_some_of_the_game():
    history, _ = lost_game(CLASSIC, "random", 2)
    to = Audience(CLASSIC, NAMES[:2], 0)
    first_loss = next(e for e in history if isinstance(e, Played) and e.lost[0])
    second_round = [n for n, event in enumerate(history) if isinstance(event, RoundBegan)][1]
    assert review(to, history).startswith("You lost 3 tokens")
    assert review(to, [e for e in history if e is not first_loss]).startswith("In round")
    assert review(to, history[second_round:]).startswith("In round")


def test_a_team_loses_together():
    state, history = new_game(NUGGETS, 3, 1, 1, Position(cards("5H 9D"), 98))
    history += apply(state, move("5H"))[1]
    mia, leo = (
        review(Audience(NUGGETS, ("Mia", "Leo", "Ada"), seat, team=2), seen_by(seat, history))
        for seat in (0, 1)
    )
    assert mia.startswith("You both lost 1 nugget when you went over 99.")
    assert "lost" not in leo  # the two are read one after the other


@pytest.mark.parametrize(("team", "plays"), [(0, 3), (2, 1)])
def test_with_no_loss_a_review_tells_three_plays_in_order_or_one_for_each_of_a_team(team, plays):
    history, _ = lost_game(CLASSIC, "careful", 1)
    last_deal = max(n for n, event in enumerate(history) if isinstance(event, RoundBegan))
    text = review(Audience(CLASSIC, NAMES, 0, team=team), history[:last_deal])
    rounds = list(map(int, re.findall(r"In round (\d+)", text)))
    assert (len(rounds), rounds) == (plays, sorted(rounds))
