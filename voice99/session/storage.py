"""What a session keeps on disk: settings, statistics, progress, voices, records and games.

Everything here may block, so the session calls it from one worker thread.
"""

import itertools
import secrets
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from voice99.errors import UserError
from voice99.game.events import Event
from voice99.learning.levels import after_sum, at_level
from voice99.player.progress import Attempt, Progress, Result
from voice99.player.voiceprint import Voiceprint
from voice99.session.offline import OfflineGames
from voice99.store import settings_file, voice_file
from voice99.store.archive import Archive, Change, milestones_of
from voice99.store.record import RecordedGame, Recorder
from voice99.table.room_messages import ONLINE_TOKENS, CountsAs, RoomUpdate

T = TypeVar("T")


class Storage:
    def __init__(
        self, player: str, recorder: Recorder | None, seed: int | None, *, saves_name: bool = True
    ) -> None:
        """If `saves_name` is false, a new name lasts only for this session."""
        self._saves_name = saves_name
        self.archive, self._recorder = Archive(), recorder
        seeds = itertools.count(secrets.randbits(62) if seed is None else seed)
        self.games = OfflineGames(player, self.archive, recorder, seeds)
        self.on_turn = ""  # the person whose turn it is, where several share the computer
        self._settings_failed = False
        self._room_game = ""  # the id of the latest online game
        self._recorded: RecordedGame | None = None  # that game, as far as it has been played
        self._room_results = RoomResults(self.archive)

    def do(self, job: Callable[["Storage"], T]) -> tuple[T, list[str]]:
        """Give the result of `job`, and any problems. If it fails, its error names them first."""
        try:
            return job(self), self.archive.notices()
        except UserError as error:
            raise UserError(" ".join([*self.archive.notices(), str(error)])) from None

    def save_settings(self, changes: Mapping[str, object]) -> None:
        """Save the changes. Only the first failure is reported, or every change would repeat it."""
        if "name" in changes:
            self.games.player = str(changes["name"])
            self.archive.meet(self.games.player)
            if not self._saves_name:
                return
        try:
            settings_file.save(changes)
        except UserError as error:
            if not self._settings_failed:
                self.archive.tell(str(error))
            self._settings_failed = True

    def note_room(self, room: RoomUpdate) -> None:
        """Add what has happened in an online game to the record and the statistics."""
        if room.view is None:
            return
        events = (*(room.recap.missed if room.recap else ()), *room.events)
        if recorder := self._recorder:
            with self.archive.noting():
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
        self.archive.close()
        if self._recorder:
            with self.archive.noting():
                self._recorder.close()

    def vouch_for(self, count: int, what: str) -> None:
        """Raise `UserError` if a `count` of 0 may only mean that the disk can't be read."""
        if self.archive.obstacle and not count:
            raise UserError(f"The {what} can't be read: {self.archive.obstacle}.")

    def inherit(self, name: str) -> None:
        """Give this player all that was played and learned with no name."""
        self.archive.give_to(name)
        if self.archive.is_behind:
            raise UserError(f"The earlier games can't be moved yet: {self.archive.obstacle}.")
        with suppress(OSError):  # most players have no learned voice
            voice_file.path("").rename(voice_file.path(name))

    @property
    def person(self) -> str:
        """The person at the keys, whom the methods below are about."""
        return self.on_turn or self.games.player

    def note_sum(self, attempt: Attempt) -> tuple[Progress, Progress]:
        """Count a sum that was done in a room, and give the progress before and after."""
        return self._learn(partial(after_sum, attempt=attempt, moves_level=False))

    def move_level(self, step: int) -> tuple[Progress, Progress]:
        return self._learn(lambda progress: at_level(progress, progress.level + step))

    def _learn(self, change: Change) -> tuple[Progress, Progress]:
        before = self.archive.progress(self.person)
        self.archive.learn(self.person, change)
        return before, change(before)

    def voice(self) -> tuple[Voiceprint, bool]:
        """Give the person's learned voice, and whether a voice lesson may still be offered."""
        with self.archive.noting():
            voiceprint = voice_file.load(self.person)
            return voiceprint, not (voiceprint or voice_file.was_offered(self.person))
        return (), False

    def keep_voice(self, voiceprint: Voiceprint) -> None:
        self.note_voice_offer()
        with self.archive.noting():
            voice_file.save(self.person, voiceprint)

    def forget_voice(self) -> bool:
        return voice_file.forget(self.person)

    def note_voice_offer(self) -> None:
        voice_file.note_offer(self.person)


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
