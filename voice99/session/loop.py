"""The one loop that owns all state. Devices, timers and workers only post to its inbox."""

import asyncio
import gc
import time
from collections.abc import Callable, Coroutine, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar, assert_never

from voice99.audio.reports import (
    HALT_SECONDS,
    Heard,
    ListenerReport,
    Notice,
    SpeakerReport,
    SpeechStarted,
    Spoken,
)
from voice99.console.reports import Announce, ConsoleReport, Key, Line, Shortcut, Typed
from voice99.dialogue import effects
from voice99.dialogue.effects import Chore
from voice99.dialogue.manager import Dialogue
from voice99.errors import UserError
from voice99.language.commands import Do
from voice99.language.phrasing import inviting
from voice99.player.settings import Settings
from voice99.player.voiceprint import Voiceprint
from voice99.session.devices import Devices
from voice99.session.openings import Opening, ShowMenu
from voice99.session.rooms import RoomLink, RoomOptions, copy_to_clipboard
from voice99.session.script import Script
from voice99.session.storage import Storage
from voice99.table.room_messages import LinkReport, RoomUpdate

INTERRUPTED = 130
LOADED_AFTER = 3  # seconds

T = TypeVar("T")


class Session:
    """Make it on a running loop, and `run` it once."""

    def __init__(
        self, settings: Settings, devices: Devices, storage: Storage, room_options: RoomOptions
    ) -> None:
        self._devices, self._storage = devices, storage
        self._dialogue = Dialogue(settings, devices.equipment())
        self._room = RoomLink(room_options)
        self._script = Script(devices.console, self._dialogue) if devices.console.scripted else None
        self._loop = asyncio.get_running_loop()
        self._inbox: asyncio.Queue[Callable[[], object]] = asyncio.Queue()
        self._worker = ThreadPoolExecutor(1, "storage")
        self._jobs = 0
        self._tasks: set[asyncio.Task[None]] = set()
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._status: int | None = None

    async def run(self, opening: Opening, notices: Sequence[str] = ()) -> int:
        """Play until the player leaves, and give the exit status."""
        with self._devices.console.ending_on_signals(partial(self._post, self._exit)):
            try:
                self._start_devices()
                for notice in notices:
                    self._dialogue.notice(notice)
                self._post(self._open, opening)
                self._post(self._recall_voice)
                while self._status is None:
                    action = await self._inbox.get()
                    self._dialogue.stage.now = self._loop.time()
                    action()
                    self._settle()
                return self._status
            finally:
                await self._close()

    def _post(self, action: Callable[..., object], *arguments: object) -> None:
        with suppress(RuntimeError):  # a device's last report can outlive the loop
            self._loop.call_soon_threadsafe(self._inbox.put_nowait, partial(action, *arguments))

    def _settle(self) -> None:
        """Carry out what the dialogue wants, and feed it piped lines for as long as it waits."""
        while True:
            for effect in self._dialogue.effects(table_is_busy=self._jobs > 0):
                self._perform(effect)
            busy = self._jobs or self._room.busy or not self._inbox.empty()
            if busy or not (self._script and self._script.advance(in_room=self._room.is_open)):
                break
        self._devices.console.show(self._dialogue.board())

    def _start_devices(self) -> None:
        for device in self._devices.audio:
            device.start(partial(self._post, self._on_audio))
        # A full collection through everything loaded would hold up one answer by 100 ms.
        self._timers["freeze"] = self._loop.call_later(LOADED_AFTER, gc.freeze)
        self._spawn(self._devices.console.run(partial(self._post, self._on_console)))

    async def _close(self) -> None:
        for timer in self._timers.values():
            timer.cancel()
        for device in self._devices.audio:
            device.close()
        await self._room.close()
        while not self._inbox.empty():
            action = self._inbox.get_nowait()
            if isinstance(action, partial) and action.func == self._on_room:
                action()  # the answer to "leave" belongs in the record
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        if note := self._dialogue.parting_note():
            self._devices.console.write(note)
        self._worker.submit(self._storage.close)
        self._worker.shutdown()

    def _exit(self, status: int) -> None:
        self._status = status

    # What comes in

    def _open(self, opening: Opening) -> None:
        dialogue, storage = self._dialogue, self._storage
        if not isinstance(opening, ShowMenu):
            self._perform(opening)
        elif opening.command is None:
            self._work(
                lambda: (storage.first_start(), storage.find_saved()),
                lambda found: dialogue.show_menu(found[1], first_start=found[0]),
            )
        else:
            command, setup = opening.command, opening.setup
            if command is Do.TUTORIAL:
                self._work(storage.first_start)  # so that it is not offered again
            self._work(storage.find_saved, lambda saved: dialogue.to_menu(setup, saved, command))

    def _on_audio(self, report: SpeakerReport | ListenerReport) -> None:
        match report:
            case Spoken(utterance):
                self._dialogue.spoken(utterance)
            case Notice(text):
                self._dialogue.notice(text)
            case SpeechStarted(utterance, over_game, at):
                self._dialogue.voice.started(utterance, over_game=over_game, seconds_ago=_since(at))
            case Heard(utterance, guesses, near, frames, written, apart, at):
                stale = _since(at) > HALT_SECONDS
                self._dialogue.voice.heard(
                    utterance, guesses, written, near=near, apart=apart, stale=stale, frames=frames
                )

    def _on_console(self, report: ConsoleReport) -> None:
        keyboard = self._dialogue.keyboard
        if report is Key.INTERRUPT:
            self._exit(INTERRUPTED)
        elif isinstance(report, Announce):
            keyboard.announce(report.text)
        elif isinstance(report, Shortcut):
            keyboard.shortcut(report.command)
        elif isinstance(report, Typed):
            keyboard.echo(report.text, erased=report.erased)
        elif self._script:
            self._script.receive(report)
        elif isinstance(report, Line):
            keyboard.line(report.text)
        else:
            actions: dict[Key, Callable[[], None]] = {
                Key.ANY: keyboard.any_key,
                Key.LINE_STARTED: keyboard.line_started,
                Key.BACK: keyboard.escape,
                Key.OLDER: partial(keyboard.look_back, 1),
                Key.NEWER: partial(keyboard.look_back, -1),
                Key.TALK: keyboard.talk,
                Key.MICROPHONE: keyboard.toggle_microphone,
                Key.HELP: partial(keyboard.line, "help"),
                Key.END_OF_INPUT: partial(self._exit, 0),
            }
            actions[report]()

    def _on_room(self, report: LinkReport) -> None:
        if self._room.opening or (isinstance(report, RoomUpdate) and report.recap):
            self._dialogue.room_is_at(self._room.address)
        self._room.note(report)
        if isinstance(report, RoomUpdate):
            self._work(partial(self._storage.note_room, report))
        self._dialogue.room_changed(report)

    # What goes out

    def _perform(self, effect: effects.Effect) -> None:
        match effect:
            case effects.Write(line):
                self._devices.console.write(line)
            case effects.Privacy(on):
                self._devices.console.privacy(on)
            case effects.SetTimer(name, seconds):
                if name in self._timers:
                    self._timers[name].cancel()
                self._timers[name] = self._loop.call_later(
                    seconds, self._post, self._dialogue.timer, name
                )
            case effects.HostRoom() | effects.JoinRoom() | effects.FindTables():
                self._go_online(effect)
            case effects.CopyLink(link):
                self._work(partial(copy_to_clipboard, link), self._dialogue.link_copied)
            case effects.ToRoom(request):
                self._room.send(request)
            case effects.Exit(status):
                self._exit(status)
            case effects.ChangeSettings(settings, changes):
                for device in self._devices.audio:
                    device.configure(settings)
                self._work(partial(self._storage.save_settings, changes))
                if "name" in changes:
                    self._recall_voice()
            case _ if isinstance(effect, effects.AudioEffect):
                self._devices.perform(effect)
            case _:
                self._hand_to_storage(effect)

    def _go_online(self, wish: effects.HostRoom | effects.JoinRoom | effects.FindTables) -> None:
        room = self._room
        if room.may_meet_firewall(wish):
            self._post(self._dialogue.notice, inviting.FIREWALL)
        if isinstance(wish, effects.FindTables):
            if not room.searching:
                room.searching = True
                self._spawn(self._find_tables())
        elif not room.opening:
            room.opening = True
            self._spawn(self._open_room(wish))

    def _recall_voice(self) -> None:
        def take_up(voice: tuple[Voiceprint, bool]) -> None:
            self._devices.know(voice[0])
            self._dialogue.may_offer_lesson(voice[1])

        if self._devices.listener:
            self._work(self._storage.voice, take_up)

    def _hand_to_storage(self, effect: effects.StorageEffect) -> None:
        storage, dialogue = self._storage, self._dialogue
        match effect:
            case Chore():
                self._do_chore(effect)
            case effects.OpenTable(setup):
                self._work(partial(storage.open, setup), dialogue.table_changed)
            case effects.ResumeTable(place):
                self._work(partial(storage.resume, place), dialogue.table_changed)
            case effects.DeleteSavedTable(place):
                self._work(partial(storage.discard, place), dialogue.listed_saved)
            case effects.ToTable(request):
                self._work(partial(storage.handle, request), dialogue.table_changed)
            case effects.NoteSum(attempt):
                self._work(partial(storage.note_sum, attempt), lambda of: dialogue.sum_noted(*of))
            case effects.MoveLevel(step):
                self._work(partial(storage.move_level, step), lambda of: dialogue.level_moved(*of))
            case effects.KeepVoice(voiceprint):
                self._devices.know(voiceprint)
                self._work(partial(storage.keep_voice, voiceprint))
            case effects.TurnTo(name):
                self._work(partial(storage.turn_to, name))
                self._recall_voice()
            case _:
                assert_never(effect)

    def _do_chore(self, chore: Chore) -> None:
        storage, dialogue = self._storage, self._dialogue
        match chore:
            case Chore.STATISTICS:
                self._work(storage.statistics, dialogue.tell_statistics)
            case Chore.PROGRESS:
                self._work(storage.progress, lambda found: dialogue.tell_progress(*found))
            case Chore.FIND_SAVED:
                self._work(storage.find_saved, dialogue.found_saved)
            case Chore.LIST_SAVED:
                self._work(storage.saved_games, dialogue.listed_saved)
            case Chore.SAVE:
                self._work(storage.save, dialogue.table_saved)
            case Chore.ABANDON:
                self._work(storage.abandon)
            case Chore.FORGET_VOICE:
                self._devices.know(())
                self._work(storage.forget_voice, dialogue.voice_forgotten)
            case Chore.NOTE_VOICE_OFFER:
                self._work(storage.note_voice_offer)
            case _:
                assert_never(chore)

    # What happens off the loop

    def _work(self, job: Callable[[], T], then: Callable[[T], None] = lambda _: None) -> None:
        """Run `job` on the worker thread, in order with all others, and `then` back here."""

        def finish(future: Future[tuple[T, list[str]]]) -> None:
            self._jobs -= 1
            try:
                result, problems = future.result()
            except UserError as error:
                self._could_not_open(error)
                return
            for problem in problems:
                self._dialogue.notice(problem)
            then(result)

        self._jobs += 1
        future = self._worker.submit(lambda: (job(), self._storage.problems()))
        future.add_done_callback(partial(self._post, finish))

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        def finish(task: asyncio.Task[None]) -> None:
            self._tasks.discard(task)
            if not task.cancelled():
                task.result()  # a crash must end the session, not vanish

        task = self._loop.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(partial(self._post, finish))

    async def _open_room(self, wish: effects.HostRoom | effects.JoinRoom) -> None:
        name, hurried = self._dialogue.stage.settings.name, self._devices.speaker is None
        report = partial(self._post, self._on_room)
        try:
            await self._room.open(wish, report, name=name, hurried=hurried)
        except UserError as error:
            self._post(self._could_not_open, error)

    async def _find_tables(self) -> None:
        try:
            self._post(self._dialogue.found_tables, await self._room.tables())
        except UserError as error:
            self._post(self._dialogue.failed, str(error))
        self._post(setattr, self._room, "searching", False)

    def _could_not_open(self, error: UserError) -> None:
        """Once the player is somewhere they can choose again. Before, the command has failed."""
        if not self._dialogue.has_begun:
            raise error
        self._room.opening = False
        self._dialogue.failed(str(error))


def _since(moment: float | None) -> float:
    return 0.0 if moment is None else time.time() - moment
