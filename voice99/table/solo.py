"""A game at one computer: people in the first seats, and bots in the rest.

A `SoloTable` is an immutable value that holds the whole game, so it is also what gets saved.
"""

import dataclasses
from collections.abc import Iterable
from enum import Enum, auto
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from voice99.bots.ladder import RIVAL_BY_LEVEL
from voice99.game import Position, Rules, State, apply, new_game, view_of
from voice99.game.engine import Step
from voice99.game.events import Event, Played, Public, RoundBegan, Stuck, Won
from voice99.game.presets import MILESTONES
from voice99.game.rules import PLAYER_COUNTS
from voice99.learning import dealer
from voice99.learning.levels import TO_20, after_sum, rules_for
from voice99.player.names import alike
from voice99.player.progress import Attempt, Progress
from voice99.table.messages import DrawCard, PlayCard, Refusal, Seat, Update
from voice99.table.turns import BOT_NAMES, bot_move, take

OPPONENT_COUNTS = range(PLAYER_COUNTS.start - 1, PLAYER_COUNTS.stop - 1)
_TEAM_SIZES = range(2, PLAYER_COUNTS[-1])  # a team leaves a seat for its opponent
_SPARE_NAME = "Finn"  # for when people have taken some of the bots' usual names


class Contest(Struct, frozen=True):
    """A game that counts for the ladder, or is one day's deal."""

    day: str = ""  # the date of today's deal; empty on the ladder
    practice: bool = False  # a repeat of a day's deal, which does not count
    slips: int = 0  # how many plays have been taken back


class Setup(Struct, frozen=True):
    rules: Rules
    opponents: tuple[str, ...]  # each bot's level
    tokens: int
    position: Position | None = None
    people: tuple[str, ...] = ()  # the people's names, if several share the computer
    adapts: bool = False  # the kids game, where the people's levels decide the rules
    levels: tuple[int, ...] = ()  # the level to move each person to before the game
    contest: Contest | None = None

    @property
    def counts(self) -> bool:
        """Whether the result is compared with others, so that the player gets no help."""
        return self.contest is not None and not self.contest.practice

    @property
    def team(self) -> int:
        """How many people a new game makes into a team. With 0, each plays for themselves."""
        return len(self.people) if self.adapts and len(self.people) in _TEAM_SIZES else 0


DEFAULT_SETUP = Setup(MILESTONES, ("careful", "careful"), MILESTONES.tokens)
KIDS_SETUP = Setup(TO_20, ("careful",), TO_20.tokens, adapts=True)


class Sums(Struct, frozen=True):
    """How many sums a person was asked in this game, and how many they got right at once."""

    asked: int = 0
    right: int = 0


class UndoPoint(Struct, frozen=True):
    """The game just before the last play that a person made."""

    game: State
    history_length: int


class Occasion(Enum):
    """What an update is about. All but `MOVED` carry the game's whole history as their events."""

    OPENED = auto()
    RESUMED = auto()
    TAKEN_BACK = auto()
    MOVED = auto()


class SoloUpdate(Struct, frozen=True):
    """What the dialogue is told of a `SoloTable`, which explains the fields that they share."""

    id: str
    occasion: Occasion
    update: Update
    setup: Setup  # for another game like this one
    sums: tuple[Sums, ...]  # one for each person
    over: bool
    decided: bool
    learners: tuple[Progress, ...]
    repeating: bool
    team: int
    saved: bool = True  # this exact position is on disk, so it can be resumed
    own_table: Setup | None = None  # after a contest, the menu goes back to this


class SoloTable(Struct, frozen=True):
    id: str
    seats: tuple[Seat, ...]
    starting_tokens: int
    game: State
    history: tuple[Event, ...]  # every event, even the bots' secret deals and draws
    sums: Sums = Sums()  # the sums of the person in seat 0
    checkpoint: UndoPoint | None = None
    others_sums: tuple[Sums, ...] = ()  # the sums of any other people, in seat order
    learners: tuple[Progress, ...] = ()  # each person's progress, if the rules ask for sums
    adapts: bool = False  # the kids game: the deal follows the learners, and their levels move
    repeating: bool = False  # this turn was taken back, so its sum has been counted and heard
    contest: Contest | None = None
    team: int = 0  # in the shared kids game, this many people share their tokens and their result

    @property
    def people(self) -> range:
        """The seats that people sit in."""
        return range(sum(seat.bot is None for seat in self.seats))

    @property
    def tokens(self) -> tuple[int, ...]:
        return _pooled(self.game.tokens, self.team, self.starting_tokens)

    @property
    def all_sums(self) -> tuple[Sums, ...]:
        return (self.sums, *self.others_sums)

    @property
    def over(self) -> bool:
        return self.game.winner is not None or (self.game.rules.learning and self.decided)

    @property
    def decided(self) -> bool:
        """Whether each person has won or is out, though bots may play on."""
        return all(map(self.is_decided_for, self.people))

    @property
    def person_has_played(self) -> bool:
        return any(isinstance(e, Played) and e.seat in self.people for e in self.history)

    @property
    def at_the_keys(self) -> int:
        """The seat of the person on turn, or else of the last person who played."""
        if self.game.turn in self.people:
            return self.game.turn
        return self.checkpoint.game.turn if self.checkpoint else 0

    def names_of_people(self, player: str) -> list[str]:
        """The names that their results and progress are kept under. A lone person is `player`."""
        return [self.seats[seat].name if len(self.people) > 1 else player for seat in self.people]

    def is_decided_for(self, seat: int) -> bool:
        return self.game.winner is not None or not self.tokens[seat]

    def has_won(self, seat: int) -> bool:
        winner = self.game.winner
        return winner is not None and (winner == seat or max(winner, seat) < self.team)

    def update(
        self, occasion: Occasion, since: int = 0, refusal: Refusal | None = None
    ) -> SoloUpdate:
        """Tell what the people may know, with the events from place `since` in the history on."""
        people, game, tokens = self.people, self.game, self.starting_tokens
        events = (e for e in self.history[since:] if isinstance(e, Public) or e.seat in people)
        view = view_of(game, self.at_the_keys)._replace(tokens=self.tokens)
        update = Update(self.seats, view, for_a_team(events, self.team, tokens), refusal)
        names = tuple(self.seats[seat].name for seat in people) if people[1:] else ()
        bots = tuple(seat.bot for seat in self.seats if seat.bot)
        setup = Setup(game.rules, bots, tokens, None, names, self.adapts, contest=self.contest)
        state = self.all_sums, self.over, self.decided, self.learners, self.repeating, self.team
        return SoloUpdate(self.id, occasion, update, setup, *state)


def for_a_team(events: Iterable[Event], team: int, starting_tokens: int) -> tuple[Event, ...]:
    """The events as they are told when the first `team` seats share their tokens."""
    return tuple(
        dataclasses.replace(event, tokens=_pooled(event.tokens, team, starting_tokens))
        if team and isinstance(event, Played | Stuck)
        else event
        for event in events
    )


def _pooled(tokens: tuple[int, ...], team: int, starting_tokens: int) -> tuple[int, ...]:
    """The engine charges only the person who was stuck, but the whole team bears the loss."""
    lost = sum(starting_tokens - held for held in tokens[:team])
    return (starting_tokens - lost,) * team + tokens[team:]


class LetBotPlay(Struct, frozen=True):
    """Lets the bot on turn move. The dialogue sends it when it has finished speaking."""

    turn_id: int


class SolvedPlay(Struct, frozen=True):
    """A play for which a sum was asked."""

    play: PlayCard
    attempt: Attempt  # the turn's first sum, which may have been another card's


class TakeBack(Struct, frozen=True):
    """Undo the last play that a person made, and the bots' replies. Its sum stays counted."""


class DrawFor(Struct, frozen=True):
    """A manual draw by one of several people, which may come after their turn has passed."""

    seat: int


SoloRequest = PlayCard | DrawCard | DrawFor | LetBotPlay | SolvedPlay | TakeBack


def open_table(
    setup: Setup, seed: int, table_id: str, learners: tuple[Progress, ...] = ()
) -> SoloTable:
    """Seat the players and deal. With no `learners`, everyone is taken to be new to sums."""
    # In a game with sums, two bots are named for the player's left and right.
    sides = setup.rules.learning and len(setup.opponents) == 2 and not setup.people
    people = setup.people or ("You",)
    levels = setup.opponents or (KIDS_SETUP.opponents if setup.team else ())
    seats = tuple(map(Seat, people))
    for level in levels:
        own = [RIVAL_BY_LEVEL[level].name] if level in RIVAL_BY_LEVEL else []
        names = (*own, *(("L", "R") if sides else BOT_NAMES), _SPARE_NAME)
        free = (name for name in names if not any(alike(name, seat.name) for seat in seats))
        seats += (Seat(next(free), level),)
    learners = (learners or (Progress(),) * len(people)) if setup.rules.learning else ()
    rules = rules_for(learners) if setup.adapts else setup.rules
    game, events = new_game(rules, len(seats), setup.tokens, seed, setup.position)
    if setup.adapts:
        game, events = dealer.redealt(game, events, learners)
    table = SoloTable(table_id, seats, setup.tokens, game, tuple(events), adapts=setup.adapts)
    table = replace(table, learners=learners, contest=setup.contest, team=setup.team)
    return replace(table, others_sums=(Sums(),) * len(people[1:]))


def handle(table: SoloTable, request: SoloRequest) -> SoloTable | Refusal:
    """Give the table after `request`. The new events are at the end of its history."""
    match request:
        case SolvedPlay(play, attempt):
            return handle(table if table.repeating else _counted(table, attempt), play)
        case TakeBack():
            return _take_back(table)
        case _ if table.over:
            return Refusal.TOO_LATE
    if isinstance(outcome := _step(table, request), Refusal):
        return outcome
    if isinstance(request, PlayCard):
        before = UndoPoint(table.game, len(table.history))
        table = replace(table, checkpoint=before, repeating=False)
    (game, events), round_played = outcome, table.game.round
    if table.adapts and game.round != round_played:
        game, events = dealer.redealt(game, events, table.learners)
    table = replace(table, game=game)
    # The engine knows no teams, so it does not see when only one side is left. Seat 0 leads a team.
    sides = {0 if seat < table.team else seat for seat, held in enumerate(table.tokens) if held}
    won = [Won(*sides)] if table.team and len(sides) == 1 else []
    if won:
        table = replace(table, game=game._replace(winner=won[0].seat))
    if table.over:  # a game with sums ends when the people are out, so drop the next deal
        events = list(takewhile(lambda event: not isinstance(event, RoundBegan), events))
        totals = (event.outcome.total for event in events if isinstance(event, Played))
        game = table.game._replace(total=next(totals, game.total), round=round_played)
        table = replace(table, game=game)
    return replace(table, history=(*table.history, *events, *won))


def respond(
    table: SoloTable, request: SoloRequest, game_id: str | None = None
) -> tuple[SoloTable, SoloUpdate]:
    """Give the table after `request`, and the update. It is refused if `game_id` is another's."""
    known = len(table.history)
    after = handle(table, request) if game_id in (None, table.id) else Refusal.TOO_LATE
    if isinstance(after, Refusal):
        # An undo can make a `LetBotPlay` late. That is not the player's mistake, so say nothing.
        refusal = None if isinstance(request, LetBotPlay) else after
        return table, table.update(Occasion.MOVED, known, refusal)
    if isinstance(request, TakeBack):
        return after, after.update(Occasion.TAKEN_BACK)
    return after, after.update(Occasion.MOVED, known)


def _step(table: SoloTable, request: PlayCard | DrawCard | DrawFor | LetBotPlay) -> Step | Refusal:
    game, learners = table.game, table.learners
    match request:
        case LetBotPlay(turn_id):
            level = table.seats[game.turn].bot
            if level is None or turn_id != game.turn_id:
                return Refusal.TOO_LATE
            if not table.adapts:
                return apply(game, bot_move(game, level))
            move = dealer.steered(game, learners) or bot_move(game, level)
            return apply(dealer.stacked(game, move, learners), move)
        case DrawFor(seat):
            return take(game, seat, DrawCard())
        case PlayCard(move=move) if table.adapts:
            game = dealer.stacked(game, move, learners)
    return take(game, table.at_the_keys, request)


def _counted(table: SoloTable, attempt: Attempt) -> SoloTable:
    seat, sums = table.at_the_keys, list(table.all_sums)
    sums[seat] = Sums(sums[seat].asked + 1, sums[seat].right + attempt.right)
    table = replace(table, sums=sums[0], others_sums=tuple(sums[1:]))
    learner = after_sum(table.learners[seat], attempt, moves_level=table.adapts)
    return replace(table, learners=(*table.learners[:seat], learner, *table.learners[seat + 1 :]))


def _take_back(table: SoloTable) -> SoloTable | Refusal:
    checkpoint = table.checkpoint
    if checkpoint is None:
        return Refusal.NOTHING_TO_UNDO
    # The turn gets a fresh id, so that nothing said before the undo can count after it.
    game = checkpoint.game._replace(turn_id=table.game.turn_id + 1)
    history = table.history[: checkpoint.history_length]
    if table.contest:
        table = replace(table, contest=replace(table.contest, slips=table.contest.slips + 1))
    return replace(table, game=game, history=history, checkpoint=None, repeating=True)
