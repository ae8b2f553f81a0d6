"""Runs the offline game: opens or resumes one, makes its moves, and saves it after each."""

import uuid
from collections.abc import Iterator, Sequence
from datetime import date
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from voice99.errors import UserError
from voice99.learning.levels import after_sum, at_level
from voice99.player.names import player_key
from voice99.store.archive import Archive
from voice99.store.record import RecordedGame, Recorder
from voice99.table import contests, solo
from voice99.table.contests import Score
from voice99.table.solo import Contest, Occasion, Setup, SoloRequest, SoloTable, SoloUpdate


class OfflineGames(Struct):
    """One player's offline games. This copy of the program plays one of them at a time."""

    player: str
    _archive: Archive
    _recorder: Recorder | None
    _seeds: Iterator[int]
    table: SoloTable | None = None
    # The last list that the player heard. Their "game 2" means the second of these, even if
    # another copy of the program has saved a game since.
    _listed: Sequence[SoloTable] = ()

    def find_saved(self) -> SoloUpdate | None:
        """Find the player's newest saved game, and reserve it for this copy of the program."""
        self.table, self._listed = self._archive.unfinished(self.player), []
        return self.table.update(Occasion.RESUMED) if self.table else None

    def saved_games(self) -> tuple[SoloUpdate, ...]:
        """List the current game, then those that no other copy is playing, newest first."""
        on_disk = self._archive.saved_games(self.player)
        own = [self.table] if self.table and not self.table.over else []
        self._listed = own + [each for each in on_disk if not own or each.id != own[0].id]
        return tuple(
            replace(each.update(Occasion.RESUMED), saved=each in on_disk) for each in self._listed
        )

    def find_own(self) -> tuple[Setup | None, SoloUpdate | None]:
        """Give all that the menu offers a player: their last table and their saved game."""
        return self._archive.last_table(self.player), self.find_saved()

    def remember(self, setup: Setup, *, with_next_save: bool = False) -> None:
        """Keep `setup` as the player's last table, and its people among the known players."""
        for name in setup.people:
            self._archive.meet(name, with_next_save=True)
        table = replace(setup, position=None, levels=())
        self._archive.meet(self.player, table, with_next_save=with_next_save)

    def deal(self, day: str = "") -> tuple[Setup, Score | None]:
        """Give the table of that day's deal, or today's, and the player's score at it if any."""
        day = day or date.today().isoformat()
        scores = (score for score in self._archive.scores(self.player) if score.day == day)
        return contests.deal_of(day), next(scores, None)

    def open(self, setup: Setup) -> SoloUpdate:
        if setup.contest:
            return self._open_contest(setup, setup.contest.day)
        self.remember(setup, with_next_save=True)
        names = (setup.people or (self.player,)) if setup.rules.learning else ()
        for name, level in zip(names, setup.levels, strict=False):
            self._archive.learn(name, partial(at_level, level=level), with_next_save=True)
        learners = tuple(map(self._archive.progress, names))
        table = solo.open_table(setup, next(self._seeds), uuid.uuid4().hex, learners)
        return self._sit_at(table, Occasion.OPENED)

    def _open_contest(self, setup: Setup, day: str) -> SoloUpdate:
        """Go on with any such game that is under way, so that none is left to dodge a defeat."""
        for saved in self._archive.saved_games(self.player):
            is_same = saved.contest and saved.contest.day == day and saved.person_has_played
            if is_same and (table := self._archive.unfinished(self.player, saved.id)):
                return self._sit_at(table, Occasion.RESUMED)
        # A ladder game's cards depend on the games before it, so starting again gets no new hand.
        # Those that another copy is playing count too, or it would show this one the cards.
        scores = self._archive.scores(self.player, unfinished=True)
        ladder = f"{player_key(self.player)}/{len(scores)}"
        is_repeat = any(day and score.day == day for score in scores)
        setup = replace(setup, contest=Contest(day, practice=is_repeat))
        self._archive.meet(self.player, with_next_save=True)
        table = solo.open_table(setup, contests.seed_from(day or ladder), uuid.uuid4().hex)
        return self._sit_at(table, Occasion.OPENED)

    def resume(self, place: int = 0) -> SoloUpdate:
        """Go on with the game at `place` in `saved_games`, which makes it the newest."""
        table: SoloTable | None = self._saved_at(place)
        if table and table is not self.table:
            table = self._archive.unfinished(self.player, table.id)
        if table is None:
            raise UserError("That game has been taken up by another copy of voice99.")
        return self._sit_at(self._with_latest_progress(table), Occasion.RESUMED)

    def discard(self, place: int) -> tuple[SoloUpdate, ...]:
        """Delete the game at `place` in `saved_games`, and list those that are left."""
        table = self._saved_at(place)
        if not self._archive.discard(table.id):
            cause = self._archive.obstacle or "another copy of voice99 is playing it"
            raise UserError(f"That game can't be deleted: {cause}.")
        if table is self.table:
            self.table = None
        return self.saved_games()

    def save(self) -> bool:
        """Save the current game, and say whether it could now be resumed from the disk."""
        return self.table is not None and self._archive.save(self.table, self.player)

    def abandon(self) -> None:
        if self.table is not None:
            self._archive.discard(self.table.id)

    def handle(self, request: SoloRequest, game_id: str | None = None) -> SoloUpdate:
        """Carry out a request, and save the game before the player hears of the result."""
        assert self.table is not None
        before = self._with_latest_progress(self.table)
        table, news = solo.respond(before, request, game_id)
        if table is before:
            return replace(news, saved=self._archive.holds(self.table, self.player))
        self.table, self._listed = table, []
        if table.learners != before.learners:
            assert isinstance(request, solo.SolvedPlay)
            count = partial(after_sum, attempt=request.attempt, moves_level=table.adapts)
            name = table.names_of_people(self.player)[before.at_the_keys]
            self._archive.learn(name, count, with_next_save=True)
        self._record(table)
        return replace(news, saved=self.save())

    def _with_latest_progress(self, table: SoloTable) -> SoloTable:
        """Reload the progress, which other games, or a new level or name, may have changed."""
        if not table.game.rules.learning:
            return table
        names = table.names_of_people(self.player)
        return replace(table, learners=tuple(map(self._archive.progress, names)))

    def _saved_at(self, place: int) -> SoloTable:
        if place == 0 and not self._listed:  # the usual case, which needs no other game loaded
            if self.table is None or self.table.over:
                self.find_saved()
            if self.table:
                return self.table
        if not self._listed and not self.saved_games():
            raise UserError('There is no saved game to go on with. Run "voice99" to start one.')
        if place not in range(len(self._listed)):
            raise UserError(
                f"There is no saved game number {place + 1}. The last is {len(self._listed)}."
            )
        return self._listed[place]

    def _sit_at(self, table: SoloTable, occasion: Occasion) -> SoloUpdate:
        self.table, self._listed = table, []
        self._record(table, resumed=occasion is Occasion.RESUMED)
        if saved := self.save():
            self._archive.discard_unplayed(self.player, keeping=table.id)
        own = table.contest and (self._archive.last_table(self.player) or solo.DEFAULT_SETUP)
        return replace(table.update(occasion), saved=saved, own_table=own)

    def _record(self, table: SoloTable, *, resumed: bool = False) -> None:
        if self._recorder:
            rules, names = table.game.rules, tuple(seat.name for seat in table.seats)
            game = RecordedGame(rules, names, table.starting_tokens, table.history, table.team)
            with self._archive.noting():
                self._recorder.follow(game, table.id, over=table.over, resumed=resumed)
