"""The ladder, the rating, today's deal, and the step that a game's end offers."""

import datetime
import random

import pytest

from tests.dialogue.rig import Rig, play_out
from voice99 import bots
from voice99.bots.ladder import RIVALS
from voice99.dialogue.scenes.contest import MOST_SLIPS
from voice99.game import moves_of, preview, view_of
from voice99.game.cards import RANK_NAMES
from voice99.game.events import Played
from voice99.store.archive import Archive
from voice99.table.contests import Score, Standing, deal_of, standing_after

START = Standing().rating


def well(view):
    return bots.choose("sharp", view, random.Random(view.turn_id))


def badly(view):
    return min(
        moves_of(view.rules, view.hand), key=lambda m: preview(view.rules, view.total, m).gain
    )


def lose(rig):
    play_out(rig, badly)
    assert rig.table.game.winner != 0


def win_on_the_ladder(rig):
    for _ in range(10):
        rig.type("ladder")
        play_out(rig, well)
        if rig.table.game.winner == 0:
            return
    pytest.fail("the weakest rival won ten games in a row")


def speak_a_plain_card(rig):
    """Play by voice a card that asks nothing, and give the events that followed it."""
    view, known = view_of(rig.table.game, 0), len(rig.table.history)
    plain = [move for move in moves_of(view.rules, view.hand) if move.choice is None]
    move = max(plain, key=lambda move: preview(view.rules, view.total, move).gain)
    rig.say(f"play {RANK_NAMES[move.card.rank]}")
    return rig.table.history[known:]


def test_a_win_opens_the_next_rival_and_raises_the_rating():
    rig = Rig.launched()
    assert "so far" in rig.type(f"play against {RIVALS[1].name}")
    assert RIVALS[0].introduction in rig.type("ladder")
    win_on_the_ladder(rig)
    standing = rig.storage.standing()
    assert standing.change > 0
    assert f"{standing.rating}, up {standing.change}" in rig.lines[-1]
    assert f'"ladder" to play {RIVALS[1].name}' in rig.lines[-1]
    rig.storage.close()
    rig = Rig.launched()
    assert f"{standing.rating}, up {standing.change}" in rig.type("what's my rating")
    rig.type("ladder")
    assert rig.table.seats[1].name == RIVALS[1].name


def test_a_loss_lowers_the_rating_and_offers_the_review():
    rig = Rig.launched()
    while rig.table is None or rig.table.game.winner == 0:  # even bad play can beat the weakest
        rig.type("play again" if rig.table else "ladder")
        play_out(rig, badly)
    games = rig.storage.standing().games
    assert ", down " in rig.lines[-1]
    assert '"review"' in rig.lines[-1]
    rig.type("oops", "play again")
    assert rig.table.seats[1].name == RIVALS[0].name
    assert rig.storage.standing().games == games


@pytest.mark.parametrize("wish", ["hint", "play for me", "tell me", "play the best card"])
def test_a_rated_game_gives_no_help(wish):
    rig = Rig.launched()
    assert "no hints" in rig.type("ladder", wish)
    assert rig.plays == []


def test_a_typed_play_stands_and_a_few_spoken_ones_can_be_taken_back():
    rig = Rig.launched()
    rig.type("ladder")
    for _ in range(MOST_SLIPS):
        speak_a_plain_card(rig)
        assert "Taken back" in rig.say("oops")
    speak_a_plain_card(rig)
    assert "already" in rig.say("oops")
    rig.type("play again", "yes", "play the lowest", "yes")
    assert "only a spoken card" in rig.type("oops")
    assert len(rig.plays) == 1


def test_a_reply_that_cost_a_token_cannot_be_undone():
    for seed in range(200):
        rig = Rig.launched(seed=seed, name=f"Player {seed}")
        rig.type("ladder")
        while not rig.table.over and any(card.rank not in "AT" for card in rig.table.game.hands[0]):
            events = speak_a_plain_card(rig)
            if any(isinstance(e, Played) and e.seat and e.lost[0] for e in events):
                assert "your play stays" in rig.say("oops")
                return
            if not events:
                break
        rig.storage.close()
    pytest.fail("no reply ever cost a token")


@pytest.mark.parametrize(
    "way_out", [("play again", "yes"), ("saved games", "yes", "delete", "yes")]
)
def test_giving_up_counts_as_a_loss_and_says_so_first(way_out):
    rig = Rig.launched()
    rig.type("ladder", "play the lowest", "yes")
    assert rig.storage.standing().games == 0
    assert "counts as a loss" in rig.type(*way_out[:-1])
    rig.type("yes")
    assert rig.storage.standing().rating < START


def test_leaving_neither_ends_a_ladder_game_nor_deals_a_better_hand():
    rig = Rig.launched(seed=None)
    rig.type("classic", "ladder")
    hand = rig.table.game.hands[0]
    rig.type("play again", "yes")
    assert rig.table.game.hands[0] == hand
    rig.type("play the lowest", "yes")
    game = rig.table.id
    assert "classic" in rig.type("set up", "yes", "back")
    rig.type("start", "ladder", "yes")
    assert rig.table.id == game


def test_everyone_gets_the_same_deal_and_only_the_first_try_counts():
    tables, results = [], []
    for seed, name in enumerate(("Ann", "Bob")):
        rig = Rig.launched(seed=seed, name=name)
        rig.type("classic", "today's deal")
        tables.append((rig.table.seats, rig.table.game))
        lose(rig)
        results.append(rig.lines[-1])
    assert tables[0] == tables[1]
    assert results[0] == results[1]
    result = results[0].split(". ")[0]
    assert f"you lasted {len(rig.plays)} plays" in result
    assert "practice" in rig.type("play again")
    assert "no hints" not in rig.type("hint")
    play_out(rig, well)
    assert result in rig.type("today's deal")
    assert rig.storage.standing() == Standing()


def test_each_day_has_its_own_deal(monkeypatch):
    rig, hands = Rig.launched(), set()
    for number in range(1, 6):
        today = datetime.date(2027, 3, number)
        clock = type("Date", (), {"today": staticmethod(lambda today=today: today)})
        monkeypatch.setattr("voice99.session.offline.date", clock)
        assert f"The deal of March {number}." in rig.type("today's deal")
        hands.add(rig.table.game.hands)
        rig.type("set up", "yes", "back")
    assert len(hands) == 5
    assert len({deal_of(f"2027-03-{day:02}").opponents for day in range(1, 29)}) > 5


def test_beating_the_weakest_rival_again_and_again_earns_less_and_less():
    wins = [Score("", RIVALS[0].level, True, 1, 9)] * 200
    assert standing_after(wins).rating < RIVALS[-1].rating
    assert standing_after(wins).change < standing_after(wins[:1]).change
    assert standing_after(wins).beaten == 1


@pytest.mark.parametrize(
    ("bots_now", "play", "run", "offered"),
    [("random", well, 3, "careful"), ("expert", badly, -3, "sharp")],
)
def test_three_results_in_a_row_bring_an_offer_of_other_bots(bots_now, play, run, offered):
    rig = Rig.launched()
    rig.type(f"one {bots_now} bot")
    for _ in range(12):
        rig.type("play again")
        play_out(rig, play)
        if Archive().run("") == run:
            break
        assert '"yes"' not in rig.lines[-1]
    assert f'in a row. Say "yes" to play 1 {offered} bot' in rig.lines[-1]
    rig.type("yes")
    assert rig.table.seats[1].bot == offered
