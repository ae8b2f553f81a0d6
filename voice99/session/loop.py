"""The one loop that owns the dialogue. Devices, the room and the worker only post to its inbox.

The loop takes one thing from the inbox, or one timer that is due, and tells the dialogue. It then
carries out the dialogue's effects. When nothing more is waiting, it shows the board.
"""

import asyncio
import gc
import time
from collections.abc import Callable, Coroutine, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any

from voice99.audio import reports as audio
from voice99.console.reports import Announce, ConsoleReport, Key, Line, Shortcut, Typed
from voice99.dialogue import effects
from voice99.dialogue.manager import Dialogue
from voice99.dialogue.questions.voice_lesson import recall_voice
from voice99.dialogue.stage import Stage
from voice99.errors import UserError
from voice99.language import grammar
from voice99.language.phrasing import rooms
from voice99.player.settings import Settings
from voice99.session.devices import Devices, Script
from voice99.session.rooms import RoomLink, RoomOptions, copy_to_clipboard
from voice99.session.storage import Storage
from voice99.table.room_messages import LinkReport, RoomUpdate

INTERRUPTED = 130
WARM_UP_AFTER = 0.5  # seconds, by which the first words have gone out
LOADED_AFTER = 3  # seconds, by which the recogniser's phrases and any room have been loaded

Opening = Callable[[Stage], None]  # takes the player to their first scene


class Session:
    """Make it on a running loop, and `run` it once."""

    def __init__(
        self, settings: Settings, devices: Devices, storage: Storage, room_options: RoomOptions
    ) -> None:
        self._devices, self._storage = devices, storage
        self._dialogue = Dialogue(settings, devices.equipment())
        self._stage = self._dialogue.stage
        self._room = RoomLink(room_options)
        self._script = Script(devices.console, self._dialogue) if devices.console.scripted else None
        self._loop = asyncio.get_running_loop()
        self._inbox: asyncio.Queue[Callable[[], object]] = asyncio.Queue()
        self._worker = ThreadPoolExecutor(1, "storage")
        self._jobs = 0
        self._tasks: set[asyncio.Task[None]] = set()
        self._status: int | None = None

    async def run(self, opening: Opening, notices: Sequence[str]) -> int:
        """Play until the player leaves, and give the exit status."""
        with self._devices.console.ending_on_signals(partial(self._post, self._exit)):
            try:
                for device in self._devices.audio:
                    device.start(partial(self._post, self._on_audio))
                self._spawn(self._devices.console.run(partial(self._post, self._on_console)))
                self._loop.call_later(WARM_UP_AFTER, grammar.warm_up)
                # Collecting garbage among all that has been loaded would delay an answer by 100 ms.
                self._loop.call_later(LOADED_AFTER, gc.freeze)
                for notice in notices:
                    self._stage.say.notify(notice)
                self._post(opening, self._stage)
                self._post(recall_voice, self._stage)
                while self._status is None:
                    self._step(await self._next_action())
                return self._status
            finally:
                await self._close()

    def _post(self, action: Callable[..., object], *arguments: object) -> None:
        with suppress(RuntimeError):  # a device's last report can outlive the loop
            self._loop.call_soon_threadsafe(self._inbox.put_nowait, partial(action, *arguments))

    async def _next_action(self) -> Callable[[], object]:
        deadline = self._stage.timers.next_deadline
        with suppress(TimeoutError):
            async with asyncio.timeout_at(deadline):
                return await self._inbox.get()
        return partial(self._stage.timers.fire, deadline)

    def _step(self, action: Callable[[], object]) -> None:
        """Take one action and its effects, then any piped lines that the game now waits for."""
        self._stage.now = self._loop.time()
        action()
        while True:
            for effect in self._dialogue.effects(table_is_busy=self._jobs > 0):
                self._perform(effect)
            busy = self._jobs or self._room.busy or not self._inbox.empty()
            if busy or not (self._script and self._script.advance(in_room=self._room.is_open)):
                break
        if self._inbox.empty() and not self._script:
            self._devices.console.show(self._dialogue.board())

    async def _close(self) -> None:
        for device in self._devices.audio:
            device.close()
        await self._room.close()
        while not self._inbox.empty():
            action = self._inbox.get_nowait()
            if isinstance(action, partial) and action.func == self._on_room:
                action()  # the room's answer to "leave" belongs in the record
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        if note := self._stage.scene.parting_note():
            self._devices.console.write(note)
        self._worker.submit(self._storage.close)
        self._worker.shutdown()

    def _exit(self, status: int) -> None:
        self._status = status

    # What comes in

    def _on_audio(self, report: audio.SpeakerReport | audio.ListenerReport) -> None:
        match report:
            case audio.Spoken(utterance):
                self._dialogue.spoken(utterance)
            case audio.Notice(text):
                self._stage.say.notify(text)
            case audio.SpeechStarted(utterance, over_game, at):
                self._dialogue.voice.started(utterance, over_game=over_game, seconds_ago=_since(at))
            case audio.Heard(utterance, guesses, near, frames, written, apart, at):
                stale = _since(at) > audio.HALT_SECONDS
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
            self._work(lambda storage: storage.note_room(report))
        self._dialogue.room_changed(report)

    # What goes out

    def _perform(self, effect: effects.Effect) -> None:
        match effect:
            case effects.Write(line):
                self._devices.console.write(line)
            case effects.Privacy(on):
                self._devices.console.privacy(on)
            case effects.Store(job, then):
                self._work(job, then)
            case effects.ChangeSettings(settings, changes):
                for device in self._devices.audio:
                    device.configure(settings)
                self._work(lambda storage: storage.save_settings(changes))
                if "name" in changes:
                    self._post(recall_voice, self._stage)
            case effects.HostRoom() | effects.JoinRoom() | effects.FindTables():
                self._go_online(effect)
            case effects.CopyLink(link):
                self._work(lambda _: copy_to_clipboard(link), self._dialogue.link_copied)
            case effects.ToRoom(request):
                self._room.send(request)
            case effects.Exit(status):
                self._exit(status)
            case _:
                self._devices.perform(effect)

    def _go_online(self, wish: effects.HostRoom | effects.JoinRoom | effects.FindTables) -> None:
        room = self._room
        if room.may_meet_firewall(wish):
            self._post(self._stage.say.notify, rooms.FIREWALL)
        if isinstance(wish, effects.FindTables):
            if not room.searching:
                room.searching = True
                self._spawn(self._find_tables())
        elif not room.opening:
            room.opening = True
            self._spawn(self._open_room(wish))

    # What happens off the loop

    def _work(
        self, job: Callable[[Storage], Any], then: Callable[[Any], None] = lambda _: None
    ) -> None:
        """Run `job` on the worker thread, after all earlier jobs, and then `then` on the loop."""

        def finish(future: Future[tuple[Any, list[str]]]) -> None:
            self._jobs -= 1
            try:
                result, problems = future.result()
            except UserError as error:
                self._failed(error)
                return
            for problem in problems:
                self._stage.say.notify(problem)
            then(result)

        self._jobs += 1
        self._worker.submit(self._storage.do, job).add_done_callback(partial(self._post, finish))

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        def finish(task: asyncio.Task[None]) -> None:
            self._tasks.discard(task)
            if not task.cancelled():
                task.result()  # a crash must end the session, not vanish

        task = self._loop.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(partial(self._post, finish))

    async def _open_room(self, wish: effects.HostRoom | effects.JoinRoom) -> None:
        name, hurried = self._stage.settings.name, self._devices.speaker is None
        report = partial(self._post, self._on_room)
        try:
            await self._room.open(wish, report, name=name, hurried=hurried)
        except UserError as error:
            self._post(self._failed, error)

    async def _find_tables(self) -> None:
        try:
            self._post(self._dialogue.found_tables, await self._room.tables())
        except UserError as error:
            self._post(self._dialogue.failed, str(error))
        self._post(setattr, self._room, "searching", False)

    def _failed(self, error: UserError) -> None:
        """Tell the player, who can choose again. With no scene to choose in, the program fails."""
        if not self._dialogue.has_begun:
            raise error
        self._room.opening = False
        self._dialogue.failed(str(error))


def _since(moment: float | None) -> float:
    return 0.0 if moment is None else time.time() - moment
