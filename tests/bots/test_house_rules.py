"""Bots, hints and reviews under the rules that people add at home."""

import random
from dataclasses import replace
from itertools import islice

import pytest

from tests.game.positions import (
    CLASSIC,
    EXTRA_TURNS,
    NUGGETS,
    cards,
    move,
    position,
    random_game,
    wild_tables,
)
from voice99.bots import EVERY_LEVEL, choose, coach
from voice99.bots.coach import Purpose, Reason, advise, explain
from voice99.bots.expert import rate
from voice99.cli import main
from voice99.game import moves_of, new_game, view_of
from voice99.game.events import Played, seen_by
from voice99.game.presets import with_limit


def test_every_bot_and_hint_is_legal_and_a_review_sees_what_the_player_saw():
    rng = random.Random(1)
    for seed, (rules, players) in enumerate(wild_tables(14, seed=1)):
        history, views = new_game(rules, players, 3, seed)[1], []
        for state, _, _, events in islice(random_game(rules, players, seed), 70):
            history += events
            view = view_of(state, state.turn)
            views += [view] * (state.turn == 0)
            if state.turn_id % 25 == 1:
                picks = {advise(view).move, *(choose(level, view, rng) for level in EVERY_LEVEL)}
                assert picks <= set(moves_of(rules, view.hand))
        rebuilt = [
            view
            for view, event in coach._turns(rules, 0, seen_by(0, history))
            if view.my_turn and isinstance(event, Played)
        ]
        for fact in ("hand", "total", "played", "plays_twice", "direction", "tokens"):
            assert [getattr(v, fact) for v in rebuilt] == [getattr(v, fact) for v in views]


@pytest.mark.parametrize("level", ["sharp", "expert"])
def test_a_good_bot_does_not_corner_itself_on_the_first_of_two_plays(level):
    state = position("KH 5H 6H", 50, rules=EXTRA_TURNS, plays_twice=True)
    assert choose(level, view_of(state, 0), random.Random(1)).card != "KH"


@pytest.mark.parametrize("level", ["sharp", "expert"])
def test_a_good_bot_makes_the_next_player_play_twice_when_it_cannot_be_passed_back(level):
    gone = cards("4C 4D 4H 4S QC QD QS")
    state = position("QH 9H 6H", 99, rules=EXTRA_TURNS, tokens=(3, 3), played=gone)
    assert choose(level, view_of(state, 0), random.Random(1)) == move("QH")


def test_a_hint_gives_playing_twice_as_its_reason():
    view = view_of(position("QH 9H", 99, rules=EXTRA_TURNS), 0)
    assert explain(view, move("QH")).reason is Reason.PLAYS_TWICE


@pytest.mark.parametrize("limit", [20, 200])
def test_a_hint_knows_which_totals_are_high(limit):
    view = view_of(position("9H 5H 8H", limit - 15, rules=with_limit(NUGGETS, limit)), 0)
    advice = advise(view)
    assert advice.move.card != "9H"
    assert advice.keep == ("9H", Purpose.ESCAPE)


def test_the_expert_expects_its_next_card_from_the_discards():
    def rating(discards):
        rules = replace(CLASSIC, reshuffle=True)
        state = position("9H", 99, rules=rules, tokens=(3, 3), draw_pile=(), played=cards(discards))
        return rate(view_of(state, 0))[move("9H")]

    assert rating("TC") > rating("8C") + 0.25


def test_simulate_says_when_the_deck_is_too_small(tmp_path, capsys):
    (tmp_path / "big.toml").write_text("hand_size = 20")
    arguments = ["--rules", str(tmp_path / "big.toml"), "--players", "sharp,sharp,sharp"]
    assert main(["simulate", *arguments]) != 0
    assert "enough for 2 players, not 3" in capsys.readouterr().err
