"""Whatever is written is read back exactly, under the wildest rules that a file may hold."""

import dataclasses
import random

import pytest

from tests.game.positions import wild_tables
from tests.store import games
from voice99.game import PRESETS, Effect, Position
from voice99.game.cards import RANKS
from voice99.game.events import Played, seen_by
from voice99.game.validation import check_rules
from voice99.store.archive import Archive
from voice99.store.record import RecordedGame, game_lines
from voice99.store.record_reader import read_record
from voice99.table.solo import Setup, open_table

NAMES = ("You", "Zoë", '"}{\\', "```", "99", "می\u200cرم", "\U0001f469\u200d\U0001fae9", "x" * 24)
DOUBLE = Effect(halves_from=99)


def wild_rules(rng):
    def effect():
        kinds = [
            Effect(tuple(rng.sample(range(-99, 100), rng.randint(1, 2)))),
            Effect((rng.randint(-99, 9),)),
            Effect(sets=rng.randrange(100)),
            Effect(halves_from=rng.randrange(100)),
        ]
        return dataclasses.replace(
            rng.choice(kinds), reverses=rng.random() < 0.3, skips=rng.random() < 0.3
        )

    doubling = rng.choice([0, 0.9])
    effects = {key: DOUBLE if rng.random() < doubling else effect() for key in (*RANKS, "KS", "2H")}
    rules = dataclasses.replace(
        PRESETS["classic"],
        name=rng.choice(["नियम", "Gran's 2", "classic", "7" * 40]),
        token_name=rng.choice(["life", "Øre"]),
        effects=effects | ({"A": Effect((-99,))} if doubling else {}),
        tokens=rng.choice([1, 2, 3, 9, 99]),
        hand_size=rng.randint(1, 8),
        lowest_total=rng.choice([0, None, None]),
        milestones=tuple(sorted(rng.sample(range(1, 99), rng.randrange(10)))),
        reverse_needs=rng.randint(2, 6),
        **{key: rng.random() < 0.5 for key in ("must_play", "manual_draw", "learning")},
    )
    free = {f"{key}_cost": rng.choice([0, 1, 99]) for key in ("landing", "passing", "exact")}
    dear = {f"{key}_cost": rng.randint(rules.tokens // 2 + 1, 99) for key in ("over", "empty_hand")}
    rules = dataclasses.replace(rules, **free, **dear)
    check_rules(rules)
    return rules


def wild_game(seed):
    rng = random.Random(seed)
    rules = wild_rules(rng)
    names = tuple(rng.sample(NAMES, rng.randint(2, 6)))
    history = games.history(rules, len(names), seed, leavers=True, tokens=rules.tokens)
    return RecordedGame(rules, names, rules.tokens, history)


def test_a_record_whole_and_from_one_seat(tmp_path):
    written = [wild_game(seed) for seed in range(50)]
    written += [game._replace(events=seen_by(1, game.events)) for game in written]
    path = tmp_path / "record.jsonl"
    path.write_text("".join(game_lines(g.rules, g.names, g.tokens, g.events) for g in written))
    for read, game in zip(read_record(path), written, strict=True):
        assert read == game
    plays = [event for game in written for event in game.events if isinstance(event, Played)]
    assert min(play.outcome.total for play in plays) < -(10**9)


@pytest.mark.parametrize("total", [-1_622_016, -99 * 2**50 + 1])
def test_the_lowest_totals_lose_no_digit(tmp_path, total):
    rules = dataclasses.replace(PRESETS["nuggets"], name="deep")
    table = games.advance(open_table(Setup(rules, ("random",), 3, Position((), total)), 1, "a"))
    path = tmp_path / "record.jsonl"
    path.write_text(game_lines(rules, "ab", 3, table.history))
    assert next(read_record(path)).events == table.history
    archive = Archive()
    archive.save(table, "")
    assert archive.unfinished("") == table
    archive.close()


def test_a_saved_game():
    archive = Archive()
    for seed in range(25):
        rng = random.Random(seed)
        rules, player = wild_rules(rng), rng.choice(NAMES)
        setup = Setup(rules, ("random",) * rng.randint(1, 5), rules.tokens)
        table = open_table(setup, rng.getrandbits(rng.choice([8, 63, 200])) - 99, str(seed))
        for _ in range(40):
            if table.decided or (following := games.advance(table)).decided:
                break
            table = following
        assert archive.save(table, player) is not table.decided
        assert table.decided or archive.unfinished(player) == table
    archive.close()
    assert archive.notices() == []


def test_a_saved_game_under_the_newer_house_rules():
    archive = Archive()
    for rules, players in wild_tables(6, seed=1):
        table = open_table(Setup(rules, ("random",) * (players - 1), 99), 1, "game")
        for _ in range(30):
            table = table if (after := games.advance(table)).decided else after
        assert archive.save(table, "")
        assert archive.unfinished("") == table
    archive.close()
