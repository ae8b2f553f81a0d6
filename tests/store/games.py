"""Seeded games for the tests of what is stored."""

import random

from voice99.game import PRESETS, apply, draw, forfeit, moves_of, new_game
from voice99.store.record import RecordedGame
from voice99.table.messages import PlayCard
from voice99.table.solo import LetBotPlay, Setup, handle, open_table


def steps(rules, players, seed, *, leavers=False, tokens=3):
    """Each step's events, through a game of random plays."""
    rng = random.Random(seed)
    state, events = new_game(rules, players, tokens, seed)
    yield events
    while state.winner is None:
        owed = [seat for seat in state.owed_draw if state.tokens[seat]]
        if owed and state.draw_pile and rng.random() < 0.4:
            state, events = draw(state, owed[0])
        elif leavers and rng.random() < 0.02:
            state, events = forfeit(state, state.turn)
        else:
            move = rng.choice(moves_of(rules, state.hands[state.turn]))
            state, events = apply(state, move, draws=not rules.manual_draw)
        yield events


def joined(steps):
    return tuple(event for step in steps for event in step)


def history(rules, players, seed, **options):
    return joined(steps(rules, players, seed, **options))


def table(table_id="game", seed=1, rules="milestones", opponents=("random",), tokens=3):
    return open_table(Setup(PRESETS[rules], opponents, tokens), seed, table_id)


def advance(table):
    """The table one play later."""
    game = table.game
    if table.seats[game.turn].bot:
        return handle(table, LetBotPlay(game.turn_id))
    return handle(table, PlayCard(game.turn_id, moves_of(game.rules, game.hands[0])[0]))


def request(news):
    """What moves a game on, from what the person was last told."""
    view = news.update.view
    if not view.my_turn:
        return LetBotPlay(view.turn_id)
    return PlayCard(view.turn_id, moves_of(view.rules, view.hand)[0])


def finish(table):
    while not table.over:
        table = advance(table)
    return table


def recorded(table):
    names = tuple(seat.name for seat in table.seats)
    return RecordedGame(table.game.rules, names, table.starting_tokens, table.history)
