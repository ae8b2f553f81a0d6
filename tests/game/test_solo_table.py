"""One person against bots: stale requests, undo and the end of the game."""

import dataclasses

import pytest
from msgspec.structs import replace

from tests.game.positions import MILESTONES, NUGGETS, cards, move, position
from voice99.game import Position, moves_of, view_of
from voice99.game.events import Dealt
from voice99.player.progress import Attempt, SumKind
from voice99.table.messages import DrawCard, PlayCard, Refusal
from voice99.table.solo import (
    LetBotPlay,
    Occasion,
    Setup,
    SolvedPlay,
    Sums,
    TakeBack,
    handle,
    open_table,
)


def table_with(hand="5H 6H JH", total=10, rules=MILESTONES, opponents=("careful", "sharp")):
    return open_table(Setup(rules, opponents, 5, Position(cards(hand), total)), 7, "table")


def play(table, text):
    return handle(table, PlayCard(table.game.turn_id, move(text)))


def let_bots_play(table):
    while table.game.turn != 0 and not table.over:
        table = handle(table, LetBotPlay(table.game.turn_id))
    return table


def test_a_whole_game_is_played_to_a_winner():
    table = table_with()
    while not (table := let_bots_play(table)).over:
        first = moves_of(MILESTONES, table.game.hands[0])[0]
        table = handle(table, PlayCard(table.game.turn_id, first))
    assert table.history[-1].seat == table.game.winner
    assert handle(table, LetBotPlay(table.game.turn_id)) is Refusal.TOO_LATE


def test_an_update_holds_only_the_persons_cards():
    table = table_with()
    events = table.update(Occasion.OPENED).update.events
    dealt = [event for event in events if isinstance(event, Dealt)]
    assert dealt == [Dealt(0, cards("5H 6H JH"))]


def test_a_card_meant_for_the_turn_before_a_jack_is_refused():
    table = table_with(opponents=("careful",))
    again = play(table, "JH")
    assert again.game.turn == 0
    assert handle(again, PlayCard(table.game.turn_id, move("5H"))) is Refusal.TOO_LATE


def test_a_card_not_held_or_out_of_turn_is_refused():
    assert play(table_with(), "7H") is Refusal.ILLEGAL
    assert play(play(table_with(), "5H"), "6H") is Refusal.NOT_YOUR_TURN


def test_a_bot_moves_once_for_each_request_and_never_for_the_person():
    table = table_with()
    assert handle(table, LetBotPlay(table.game.turn_id)) is Refusal.TOO_LATE
    table = play(table, "5H")
    request = LetBotPlay(table.game.turn_id)
    assert handle(handle(table, request), request) is Refusal.TOO_LATE


def test_undo_takes_back_the_play_and_the_replies_once():
    start = table_with(total=28)
    assert handle(start, TakeBack()) is Refusal.NOTHING_TO_UNDO
    undone = handle(let_bots_play(play(start, "6H")), TakeBack())
    assert undone.game._replace(turn_id=start.game.turn_id) == start.game
    assert undone.history == start.history
    assert handle(undone, TakeBack()) is Refusal.NOTHING_TO_UNDO


def test_nothing_said_before_an_undo_counts_after_it():
    later = let_bots_play(play(table_with(), "5H"))
    undone = handle(later, TakeBack())
    for turn_id in range(later.game.turn_id + 1):
        assert handle(undone, PlayCard(turn_id, move("6H"))) is Refusal.TOO_LATE


def test_undo_cannot_be_used_to_fish_for_other_replies():
    first = let_bots_play(play(table_with(opponents=("random",) * 4), "5H"))
    assert let_bots_play(play(handle(first, TakeBack()), "5H")).history == first.history


def test_a_play_that_lost_the_game_can_be_undone():
    lost = play(replace(table_with(), game=position("6H", 28, tokens=(1, 5, 0))), "6H")
    assert lost.over
    assert not handle(lost, TakeBack()).over


@pytest.mark.parametrize(("rules", "over"), [(NUGGETS, True), (MILESTONES, False)])
def test_only_a_game_with_sums_ends_when_the_person_is_out(rules, over):
    table = replace(table_with(rules=rules), game=position("KH", 95, rules=rules, tokens=(1, 3, 3)))
    assert play(table, "KH").over is over


def test_under_manual_draw_the_person_asks_and_the_bots_need_not():
    table = table_with(rules=dataclasses.replace(MILESTONES, manual_draw=True))
    assert handle(table, DrawCard()) is Refusal.NOTHING_TO_DRAW
    table = let_bots_play(play(table, "5H"))
    assert view_of(table.game, 0).hand_sizes == (2, 3, 3)
    assert view_of(handle(table, DrawCard()).game, 0).hand_sizes == (3, 3, 3)


def test_sums_are_counted():
    table = table_with(rules=NUGGETS)
    for right in (True, False):
        move = moves_of(NUGGETS, table.game.hands[0])[0]
        play = PlayCard(table.game.turn_id, move)
        attempt = Attempt(SumKind.SMALL, 2, "plus", 3, 5, right)
        table = let_bots_play(handle(table, SolvedPlay(play, attempt)))
    assert table.sums == Sums(asked=2, right=1)
    assert [seat.name for seat in table.seats] == ["You", "L", "R"]
