"""The ladder, the rating, today's deal, and the step that a game's end offers."""

import datetime
import random

import pytest

from tests.dialogue.rig import Rig, play_out
from voice99 import bots
from voice99.bots.ladder import RIVALS
from voice99.dialogue.scenes.contest import MOST_SLIPS
from voice99.errors import UserError
from voice99.game import moves_of, preview, view_of
from voice99.game.cards import RANK_NAMES
from voice99.game.events import Played
from voice99.player.progress import Result
from voice99.store import database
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
    standing = Archive().standing(rig.settings.name)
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
    games = Archive().standing(rig.settings.name).games
    assert ", down " in rig.lines[-1]
    assert '"review"' in rig.lines[-1]
    rig.type("oops", "play again")
    assert rig.table.seats[1].name == RIVALS[0].name
    assert Archive().standing(rig.settings.name).games == games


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


def costly_reply():
    """Speak cards on the ladder until a reply costs a token."""
    for number in range(200):
        rig = Rig.launched(name=f"Player {number}")
        rig.type("ladder")
        while not rig.table.over and any(card.rank not in "AT" for card in rig.table.game.hands[0]):
            events = speak_a_plain_card(rig)
            if any(isinstance(e, Played) and e.seat and e.lost[0] for e in events):
                return rig
            if not events:
                break
        rig.storage.close()
    pytest.fail("no reply ever cost a token")


def test_a_reply_that_cost_a_token_cannot_be_undone_once_it_has_been_heard():
    rig = costly_reply()
    rig.fire("correction")
    assert "your play stays" in rig.say("oops")


@pytest.mark.parametrize("objection", ["oops", "no"])
def test_a_misheard_card_comes_back_at_once_whatever_the_reply_cost(objection):
    assert "Taken back" in costly_reply().say(objection)


def test_a_first_card_that_was_taken_back_costs_no_rating_later():
    rig = Rig.launched()
    rig.type("ladder")
    speak_a_plain_card(rig)
    rig.say("oops")
    rig.storage.close()
    Rig.launched().type("ladder")
    assert Archive().standing("") == Standing()


@pytest.mark.parametrize("name", ["Sam", "Zoe"])
def test_a_guest_cannot_hand_a_ladder_game_to_another_name(name):
    Archive().meet("Sam")
    rig = Rig.launched()
    rig.type("ladder", "play the lowest", "yes")
    assert "saved for Guest" in rig.type(f"I'm {name}")
    assert (len(Archive().scores("", unfinished=True)), Archive().has_record(name)) == (1, False)


def test_neither_a_seed_nor_a_second_copy_shows_the_cards_of_a_game_that_counts():
    first, second = Rig.launched(seed=1), Rig.launched(seed=2)
    for rig in (first, second):
        rig.type("ladder")
    assert first.table.game == second.table.game
    first.type("play the lowest", "yes")
    second.type("play again", "yes")
    assert first.table.game.seed != second.table.game.seed
    first.type("today's deal", "yes", "play the lowest", "yes")
    assert "This is practice" in second.type("today's deal", "yes")


@pytest.mark.parametrize("contest", ["ladder", "today's deal"])
def test_a_result_that_cannot_be_saved_is_not_told_as_a_rating(contest, home):
    rig = Rig.launched()
    rig.type(contest)
    (home / "games.sqlite3").unlink()
    (home / "games.sqlite3").mkdir()
    play_out(rig, well)
    assert rig.lines[-1].startswith("This result could not be saved, so it does not count yet.")
    with pytest.raises(UserError, match="statistics can't be read"):
        rig.type("what's my rating")


@pytest.mark.parametrize(
    "way_out", [("play again", "yes"), ("saved games", "yes", "delete", "yes")]
)
def test_giving_up_counts_as_a_loss_and_says_so_first(way_out):
    rig = Rig.launched()
    rig.type("ladder", "play the lowest", "yes")
    assert Archive().standing(rig.settings.name).games == 0
    assert "counts as a loss" in rig.type(*way_out[:-1])
    rig.type("yes")
    assert Archive().standing(rig.settings.name).rating < START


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
    assert Archive().standing(rig.settings.name) == Standing()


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


def test_a_run_of_wins_is_not_told_from_a_disk_that_lacks_the_latest(monkeypatch):
    def full(*_):
        raise database.UnavailableError("the disk is full")

    archive = Archive()
    for number in range(3):
        archive.add_result(Result(str(number), "Ann", "classic", ("sharp",), True))
    assert archive.run("Ann") == 3
    with monkeypatch.context() as patched:
        patched.setattr(database, "transact", full)
        archive.add_result(Result("lost", "Ann", "classic", ("sharp",), False))
    assert archive.run("Ann") == 0


def test_the_opponents_of_a_contest_cannot_be_weakened():
    assert "fixed" in Rig.launched().type("today's deal", "easier")


def test_the_deal_can_be_reviewed_after_hearing_its_result_again():
    rig = Rig.launched()
    rig.type("today's deal")
    lose(rig)
    assert "you lasted" in rig.type("today's deal")
    rig.type("no")
    assert rig.type("review").startswith("You lost")


def test_a_rival_is_called_by_name_and_not_a_kind_of_bot():
    rig = Rig.launched()
    rig.type("ladder")
    assert rig.type("who am I playing").startswith("You are playing Bumble. ")
