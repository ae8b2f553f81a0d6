"""Each rival plays as its introduction says, and beats the one before."""

import random
import re
from functools import cache
from itertools import pairwise

import pytest

from tests.game.positions import MILESTONES, move, position, random_game
from voice99.bots import choose
from voice99.bots.ladder import RIVALS, TOKENS
from voice99.cli import main
from voice99.game import moves_of, preview, view_of
from voice99.game.cards import ALL_RANK_NAMES
from voice99.language.phrasing import coaching
from voice99.player.names import alike
from voice99.player.progress import Statistics, Tally
from voice99.simulation import Contest, play
from voice99.table.turns import BOT_NAMES

TRAPS = {30, 31, 32, 63, 64, 65, 97, 98}


@cache
def views():
    games = (random_game(MILESTONES, 2, seed, TOKENS) for seed in range(60))
    return [view_of(state, state.turn) for game in games for state, *_ in game]


def turns_of(level):
    """For many turns: the total, the rival's play, and the outcome of every play that it had."""
    rng = random.Random(1)
    for view in views():
        ways = {m: preview(MILESTONES, view.total, m) for m in moves_of(MILESTONES, view.hand)}
        yield view.total, choose(level, view, rng), ways


def cheapest(ways):
    best = max(outcome.gain for outcome in ways.values())
    return {way: outcome for way, outcome in ways.items() if outcome.gain == best}


def test_bumble_always_makes_the_highest_total():
    for _, chosen, ways in turns_of("bumble"):
        assert ways[chosen].total == max(outcome.total for outcome in ways.values())


def test_cricket_always_takes_the_smallest_hop():
    for total, chosen, ways in turns_of("cricket"):
        assert abs(ways[chosen].total - total) == min(abs(o.total - total) for o in ways.values())


def test_magpie_dawdles_but_never_misses_a_milestone():
    for total, chosen, ways in turns_of("magpie"):
        if any(outcome.others_cost for outcome in ways.values()):
            assert ways[chosen].others_cost
        elif hops := [abs(outcome.total - total) for outcome in ways.values() if outcome.safe]:
            assert abs(ways[chosen].total - total) == min(hops)


def test_squirrel_pays_to_hoard_nines_and_tens():
    paid = 0
    for _, chosen, ways in turns_of("squirrel"):
        if any(outcome.safe and way.card.rank not in "9T" for way, outcome in ways.items()):
            assert chosen.card.rank not in "9T"
            paid += ways[chosen].own_cost and chosen not in cheapest(ways)
    assert paid > 10


def test_badger_plays_every_jack_that_it_can_afford():
    for _, chosen, ways in turns_of("badger"):
        assert chosen in cheapest(ways)
        assert (chosen.card.rank == "J") == any(way.card.rank == "J" for way in cheapest(ways))


def test_walrus_pushes_the_total_up_with_big_cards():
    for _, chosen, ways in turns_of("walrus"):
        totals = [o.total for way, o in cheapest(ways).items() if way.card.rank not in "9T"]
        assert chosen in cheapest(ways)
        assert ways[chosen].total >= max(totals, default=0)


def test_cobra_sets_every_trap_that_it_can_afford():
    for _, chosen, ways in turns_of("cobra"):
        if any(outcome.total in TRAPS for outcome in cheapest(ways).values()):
            assert ways[chosen].total in TRAPS


def test_merlin_is_the_expert_and_remembers_the_cards_played():
    for view in views()[:40]:
        assert choose("merlin", view, random.Random(1)) == choose("expert", view, random.Random(1))

    def play_after(rank):
        played = tuple(card for card in MILESTONES.deck if card.rank == rank)
        state = position("7H 8S", 20, tokens=(5, 5), played=played)
        return choose("merlin", view_of(state, 0), random.Random(1))

    # The seven makes 27, where a six lands on 33. The eight makes 28, where a five does.
    assert (play_after("6"), play_after("5")) == (move("7H"), move("8S"))


@pytest.mark.parametrize(("weaker", "stronger"), list(pairwise(RIVALS)), ids=lambda r: r.name)
def test_each_rival_beats_the_one_before(weaker, stronger):
    """A small sample, and smaller for the slow expert. `benchmarks/ladder.py` has the figures."""
    games = 100 if stronger is RIVALS[-1] else 300
    match = Contest(MILESTONES, (stronger.level, weaker.level), TOKENS, seed=1)
    assert sum(play(match, number).winner == 0 for number in range(games)) >= 0.55 * games
    assert stronger.rating > weaker.rating


def test_no_rival_is_named_like_a_card_or_another_bot():
    for rival in RIVALS:
        others = [each.name for each in RIVALS if each is not rival]
        for name in (*others, *BOT_NAMES, *ALL_RANK_NAMES.values()):
            assert not alike(rival.name, name)


def test_simulate_takes_the_rivals_names(capsys):
    assert main(["simulate", "--players", "Cobra,bumble", "--games", "10", "--seed", "1"]) == 0
    rates = dict(re.findall(r"(\w+): ([\d.]+)%", capsys.readouterr().out))
    assert float(rates["cobra"]) > 50 > float(rates["bumble"])
    assert main(["simulate", "--players", "cobra,squirel"]) != 0
    assert "Did you mean squirrel?" in capsys.readouterr().err


def test_statistics_name_only_the_strongest_rival_that_was_met():
    met = ("careful", "bumble", "magpie", "person", "cricket")
    stats = Statistics("", Tally(10, 5), by_opponents=dict.fromkeys(met, Tally(2, 1)))
    assert coaching.statistics(stats).endswith(
        "is 0. Against careful, you won 1 of 2. Against Magpie, you won 1 of 2."
        " Against people, you won 1 of 2."
    )
