"""What a session keeps on disk: settings, statistics, progress, voices, records and games.

Everything here may block, so the session calls it from one worker thread.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from voice99.errors import UserError
from voice99.game.events import Event
from voice99.learning.levels import after_sum, at_level
from voice99.player.progress import Attempt, Progress, Result, Statistics
from voice99.player.voiceprint import Voiceprint
from voice99.session.offline import OfflineGames, noting
from voice99.store import settings_file, voice_file
from voice99.store.archive import Archive, Change, milestones_of
from voice99.store.record import RecordedGame, Recorder
from voice99.table.contests import Standing, standing_after
from voice99.table.room_messages import ONLINE_TOKENS, CountsAs, RoomUpdate

T = TypeVar("T")


class Storage:
    def __init__(
        self, player: str, recorder: Recorder | None, seed: int | None, *, saves_name: bool = True
    ) -> None:
        """If `saves_name` is false, a new name lasts only for this session."""
        self._saves_name = saves_name
        self._archive, self._recorder = Archive(), recorder
        self._problems: list[str] = []
        self.games = OfflineGames(player, self._archive, recorder, seed, self._problems)
        self._guest: str | None = None
        self._settings_failed = False
        self._room_game = ""  # the id of the latest online game
        self._recorded: RecordedGame | None = None  # that game, as far as it has been played
        self._room_results = RoomResults(self._archive)

    def do(self, job: Callable[["Storage"], T]) -> tuple[T, list[str]]:
        """Give the result of `job`, and any problems. If it fails, its error names them first."""
        try:
            return job(self), self.problems()
        except UserError as error:
            raise UserError(" ".join([*self.problems(), str(error)])) from None

    def problems(self) -> list[str]:
        """Give a sentence for each thing that has gone wrong since the last call."""
        problems = [*self._archive.notices(), *self._problems]
        self._problems.clear()
        return problems

    def first_start(self) -> bool:
        return self._archive.first_start()

    def known_players(self) -> list[str]:
        """The most recent come first. The player with no name is ""."""
        return self._archive.known_players()

    def save_settings(self, changes: Mapping[str, object]) -> None:
        """Save the changes. Only the first failure is reported, or every change would repeat it."""
        if "name" in changes:
            self.games.player = str(changes["name"])
            self._archive.meet(self.games.player)
            if not self._saves_name:
                return
        try:
            settings_file.save(changes)
        except UserError as error:
            self._problems += [] if self._settings_failed else [str(error)]
            self._settings_failed = True

    def note_room(self, room: RoomUpdate) -> None:
        """Add what has happened in an online game to the record and the statistics."""
        if room.view is None:
            return
        events = (*(room.recap.missed if room.recap else ()), *room.events)
        if recorder := self._recorder:
            with noting(self._problems):
                if (game := self._recorded) is None or room.game_id != self._room_game:
                    recorder.leave_game()
                    names = tuple(seat.name for seat in room.seats)
                    game = RecordedGame(room.rules, names, ONLINE_TOKENS)
                self._room_game = room.game_id
                self._recorded = game._replace(events=game.events + events)
                recorder.follow(self._recorded)
        if room.view.seat is not None:
            self._room_results.note(room, room.view.seat, events, self.games.player)

    def close(self) -> None:
        self._archive.close()
        if self._recorder:
            with noting(self._problems):
                self._recorder.close()

    # The rest is about one person. Where several share the computer, it is the one on turn.

    def turn_to(self, name: str | None) -> None:
        """Choose that person. None goes back to the player who is named in the settings."""
        self._guest = name

    @property
    def _person(self) -> str:
        return self.games.player if self._guest is None else self._guest

    def _named(self, name: str | None) -> str:
        """A report may be about someone else."""
        return self._person if name is None else name

    def standing(self, name: str | None = None) -> Standing:
        return standing_after(self._archive.scores(self._named(name)))

    def statistics(self, name: str | None = None) -> Statistics:
        statistics, obstacle = self._archive.stats(self._named(name)), self._archive.obstacle
        if obstacle and not statistics.overall.games:  # the player would believe the zeros
            raise UserError(f"The statistics are out of reach: {obstacle}.")
        return statistics

    def progress(self, name: str | None = None) -> tuple[Progress, str]:
        """Give the person's progress, and their name."""
        progress = self._archive.progress(self._named(name))
        if self._archive.obstacle and not progress.asked:
            raise UserError(f"The progress is out of reach: {self._archive.obstacle}.")
        return progress, self._named(name)

    def note_sum(self, attempt: Attempt) -> tuple[Progress, Progress]:
        """Count a sum that was done in a room, and give the progress before and after."""
        return self._learn(partial(after_sum, attempt=attempt, moves_level=False))

    def move_level(self, step: int) -> tuple[Progress, Progress]:
        return self._learn(lambda progress: at_level(progress, progress.level + step))

    def _learn(self, change: Change) -> tuple[Progress, Progress]:
        before = self._archive.progress(self._person)
        self._archive.learn(self._person, change)
        return before, change(before)

    def voice(self) -> tuple[Voiceprint, bool]:
        """Give the person's learned voice, and whether a voice lesson may still be offered."""
        with noting(self._problems):
            voiceprint = voice_file.load(self._person)
            return voiceprint, not (voiceprint or voice_file.was_offered(self._person))
        return (), False

    def keep_voice(self, voiceprint: Voiceprint) -> None:
        self.note_voice_offer()
        with noting(self._problems):
            voice_file.save(self._person, voiceprint)

    def forget_voice(self) -> bool | None:
        """Delete the learned voice, and say whether there was one. None means that it failed."""
        with noting(self._problems):
            return voice_file.forget(self._person)
        return None

    def note_voice_offer(self) -> None:
        voice_file.note_offer(self._person)


class RoomResults:
    """Counts online games in the statistics.

    A game is stored as a loss from its first update, so that killing the program can't dodge a
    defeat. While it is undecided and this program still runs, the statistics leave it out.
    """

    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._result: Result | None = None
        self._counts_as: CountsAs | None = None

    def note(self, room: RoomUpdate, seat: int, events: Sequence[Event], player: str) -> None:
        game_id = f"{room.game_id}#{seat}"  # a name can change in mid-game; a seat can't
        known = self._result if self._result and self._result.id == game_id else None
        before = known or self._begin(room, game_id, player)
        milestones = before.milestones + milestones_of(seat, events)
        counts_as = room.counts_as[seat]
        result = replace(before, won=counts_as is CountsAs.WIN, milestones=milestones)
        if (result, counts_as) == (known, self._counts_as):
            return
        self._result, self._counts_as = result, counts_as
        if counts_as is CountsAs.NOTHING:
            self._archive.remove_result(game_id)
        else:
            self._archive.add_result(result, under_way=counts_as is None)

    def _begin(self, room: RoomUpdate, game_id: str, player: str) -> Result:
        if self._result is not None and self._counts_as is None:
            self._archive.add_result(self._result)  # that game ended while the player was away
        # An earlier run of the program may have stored this game, perhaps under another name.
        milestones = self._archive.milestones_in(game_id)
        self._archive.remove_result(game_id)
        others = (seat for number, seat in enumerate(room.seats) if number != room.seat)
        opponents = tuple(seat.bot or "person" for seat in others)
        return Result(game_id, player, room.rules.name, opponents, False, milestones, online=True)
