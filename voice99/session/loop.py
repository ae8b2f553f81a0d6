"""The one loop that owns the dialogue. Devices, the room and the worker only post to its inbox.

The loop takes one thing from the inbox, or one timer that is due, and tells the dialogue. It then
carries out the dialogue's effects. When nothing more is waiting, it shows the board.

The session is given its devices, and never builds one. Only their `close` may block, briefly.
Online play is slow to load, so it is imported only when it is first used.
"""

import asyncio
import gc
import sys
import time
from collections.abc import Callable, Coroutine, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from voice99.audio import reports as audio
from voice99.console.reports import Announce, ConsoleReport, Key, Line, Shortcut, Typed
from voice99.dialogue import effects
from voice99.dialogue.manager import Dialogue
from voice99.dialogue.questions.voices import follow_download
from voice99.dialogue.scenes import players
from voice99.dialogue.stage import Equipment, Stage
from voice99.errors import UserError
from voice99.language import grammar
from voice99.language.phrasing import rooms
from voice99.player.settings import Settings
from voice99.session.display import Display
from voice99.session.script import Script
from voice99.session.storage import Storage
from voice99.table.room_messages import LinkReport, RoomOptions, RoomUpdate

if TYPE_CHECKING:
    from voice99.audio.input.listener import Listener
    from voice99.audio.output.speaker import Speaker
    from voice99.audio.reader_watch import ReaderWatch
    from voice99.console.scripted import ScriptedConsole
    from voice99.console.terminal import TerminalConsole
    from voice99.online.client import Link

INTERRUPTED = 130
WARM_UP_AFTER = 0.5  # seconds, by which the first words have gone out
LOADED_AFTER = 3  # seconds, by which the recogniser's phrases and any room have been loaded

Opening = Callable[[Stage], None]  # takes the player to their first scene


class Session:
    """Make it on a running loop, and `run` it once."""

    def __init__(
        self,
        settings: Settings,
        console: "TerminalConsole | ScriptedConsole",
        speaker: "Speaker | None",
        listener: "Listener | None",
        storage: Storage,
        room_options: RoomOptions,
        watch: "ReaderWatch",
    ) -> None:
        self._console, self._speaker, self._listener = console, speaker, listener
        self._audio = [device for device in (speaker, listener) if device is not None]
        self._storage, self._room_options = storage, room_options
        self._dialogue = Dialogue(settings, _equipment(speaker, listener, console.scripted))
        self._stage = self._dialogue.stage
        self._watch, self._display = watch, Display(console, watch, self._stage)
        self._script = Script(console.want_line, self._dialogue) if console.scripted else None
        self._loop = asyncio.get_running_loop()
        self._inbox: asyncio.Queue[Callable[[], object]] = asyncio.Queue()
        self._worker = ThreadPoolExecutor(1, "storage")
        self._jobs = 0
        self._tasks: set[asyncio.Task[None]] = set()
        self._status: int | None = None
        self._link: Link | None = None
        self._entering = False  # a room was requested, and has not yet answered or failed to open
        self._searching = False  # a search for open tables is under way
        self._unanswered = 0  # the number of requests that the room has yet to answer
        self._has_met_firewall = False

    async def run(self, opening: Opening, notices: Sequence[str]) -> int:
        """Play until the player leaves, and give the exit status."""
        try:
            for device in self._audio:
                device.start(partial(self._post, self._on_audio))
            on_console = self._script.receive if self._script else self._on_console
            self._spawn(self._console.run(partial(self._post, on_console)))
            # Any step brings the display up to date, so a change of reader need only cause one.
            self._spawn(self._watch.run(partial(self._post, lambda: None)))
            self._loop.call_later(WARM_UP_AFTER, grammar.warm_up)
            # Collecting garbage among all that has been loaded would delay an answer by 100 ms.
            self._loop.call_later(LOADED_AFTER, gc.freeze)
            for notice in notices:
                self._stage.say.notify(notice)
            self._post(opening, self._stage)
            self._post(players.recall, self._stage)
            while self._status is None:
                self._step(await self._next_action())
            return self._status
        finally:
            await self._close()

    def end(self, status: int) -> None:
        """Make `run` return `status`. A signal handler may call this at any moment."""
        self._post(self._exit, status)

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
        was_muted = self._stage.say.muted  # the answers to "mute" and "unmute" are both spoken
        action()
        self._display.update(muted=was_muted and self._stage.say.muted)
        while True:
            for effect in self._dialogue.effects(table_is_busy=self._jobs > 0):
                self._perform(effect)
            awaits_room = self._entering or self._searching or self._unanswered
            busy = self._jobs or awaits_room or not self._inbox.empty()
            if busy or not (self._script and self._script.advance(in_room=self._link is not None)):
                break
        if self._inbox.empty() and not self._console.scripted:
            self._console.show(self._dialogue.board())

    async def _close(self) -> None:
        for device in self._audio:
            device.close()
        if self._link:
            await self._link.close()
        while not self._inbox.empty():
            action = self._inbox.get_nowait()
            if isinstance(action, partial) and action.func == self._on_room:
                action()  # the room's answer to "leave" belongs in the record
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        if note := self._stage.scene.parting_note():
            self._console.write(note)
        self._worker.submit(self._storage.close)
        self._worker.shutdown()

    def _exit(self, status: int) -> None:
        self._status = status

    # What comes in

    def _on_audio(self, report: audio.Report) -> None:
        match report:
            case audio.Spoken(utterance):
                self._dialogue.spoken(utterance)
            case audio.Notice(text):
                self._stage.say.notify(text)
            case audio.VoiceDownload(percent, problem):
                follow_download(self._stage, percent, problem)
            case audio.SpeechStarted(over_game, at):
                self._dialogue.voice.started(over_game=over_game, seconds_ago=_since(at))
            case audio.Heard(guesses, near, frames, written, apart, at):
                self._dialogue.voice.readable = self._display.readable
                stale = _since(at) > audio.HALT_SECONDS
                self._dialogue.voice.heard(
                    guesses, written, near=near, apart=apart, stale=stale, frames=frames
                )

    def _on_console(self, report: ConsoleReport) -> None:
        keyboard = self._dialogue.keyboard
        self._display.note(report)
        match report:
            case Line(text):
                keyboard.line(text)
            case Shortcut(command):
                keyboard.enter(command)
            case Announce(text):
                keyboard.announce(text)
            case Typed(text, erased):
                keyboard.echo(text, erased=erased)
            case Key():
                actions: dict[Key, Callable[[], None]] = {
                    Key.ANY: keyboard.any_key,
                    Key.LINE_STARTED: keyboard.line_started,
                    Key.BACK: keyboard.escape,
                    Key.OLDER: partial(keyboard.look_back, 1),
                    Key.NEWER: partial(keyboard.look_back, -1),
                    Key.TALK: self._dialogue.microphone.attend,
                    Key.MICROPHONE: self._dialogue.microphone.toggle,
                    Key.SCREEN: self._switch_screen_text,
                    Key.INTERRUPT: partial(self._exit, INTERRUPTED),
                    Key.END_OF_INPUT: partial(self._exit, 0),
                }
                actions[report]()

    def _switch_screen_text(self) -> None:
        if self._display.could_keep_still:
            wanted = "off" if self._stage.settings.screen_text else "on"
            self._dialogue.keyboard.enter(f"screen text {wanted}")

    def _on_room(self, report: LinkReport) -> None:
        assert self._link is not None
        # A recap follows a reconnection, which may have been to a new host.
        if self._entering or (isinstance(report, RoomUpdate) and report.recap):
            self._stage.room_address = self._link.connection.address
        self._entering = False
        if isinstance(report, RoomUpdate):
            if report.answers is not None:
                self._unanswered = max(self._unanswered - 1, 0)
            self._work(lambda storage: storage.note_room(report))
        self._dialogue.room_changed(report)

    # What goes out

    def _perform(self, effect: effects.Effect) -> None:
        match effect:
            case effects.Write(line, is_spoken):
                self._display.write(line, is_spoken=is_spoken)
            case effects.Privacy(on):
                self._display.privacy(on)
            case effects.Store(job, then):
                self._work(job, then)
            case effects.ChangeSettings(settings, changes):
                for device in self._audio:
                    device.configure(settings)
                self._work(lambda storage: storage.save_settings(changes))
                if "name" in changes:
                    self._post(players.recall, self._stage)
            case effects.HostRoom() | effects.JoinRoom() | effects.FindTables():
                self._go_online(effect)
            case effects.CopyLink(link):
                self._work(lambda _: _copy_to_clipboard(link), self._dialogue.link_copied)
            case effects.ToRoom(request) if self._link:
                self._unanswered += 1
                self._link.send(request)
            case effects.Exit(status):
                self._exit(status)
            case _:
                self._perform_audio(effect)

    def _perform_audio(self, effect: effects.Effect) -> None:
        """An effect for a device that is absent is dropped."""
        match effect:
            case effects.Say(utterance, text, sound, pan) if self._speaker:
                self._speaker.say(utterance, text, sound, pan)
            case effects.StopSpeech() if self._speaker:
                self._speaker.stop()
            case effects.Prepare(texts) if self._speaker:
                self._speaker.prepare(texts)
            case effects.FetchVoice() if self._speaker:
                self._speaker.fetch_natural_voice()
            case effects.Listen(on, also) if self._listener:
                self._listener.listen(on, also)
            case effects.CheckMicrophone() if self._listener:
                self._listener.check()
            case effects.KnowVoice(voiceprint) if self._listener:
                self._listener.know(voiceprint)

    def _go_online(self, wish: effects.HostRoom | effects.JoinRoom | effects.FindTables) -> None:
        options, joins = self._room_options, isinstance(wish, effects.JoinRoom)
        will_listen = options.server is None or (joins and not options.spectator)
        if sys.platform == "win32" and will_listen and not self._has_met_firewall:
            self._has_met_firewall = True
            self._post(self._stage.say.notify, rooms.FIREWALL)
        if isinstance(wish, effects.FindTables):
            if not self._searching:
                self._searching = True
                self._spawn(self._find_tables())
        elif not self._entering:
            self._entering = True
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
        from voice99.online.client import enter
        from voice99.web.site import WebSite

        name, hurried = self._stage.settings.name, self._speaker is None
        options = replace(self._room_options, name=name, hurried=hurried)
        room = wish.code if isinstance(wish, effects.JoinRoom) else wish.rules
        site = WebSite(on_a_server=False)  # a guest needs it too, in case it becomes the host
        try:
            self._link = await enter(room, options, partial(self._post, self._on_room), site)
        except UserError as error:
            self._post(self._failed, error)

    async def _find_tables(self) -> None:
        from voice99.online.client import tables

        try:
            self._post(self._dialogue.found_tables, await tables(self._room_options.server))
        except UserError as error:
            self._post(self._stage.say.refuse, str(error))
        self._post(setattr, self, "_searching", False)

    def _failed(self, error: UserError) -> None:
        """Tell the player, who can choose again. With no scene to choose in, the program fails."""
        if not self._dialogue.has_begun:
            raise error
        self._entering = False
        self._stage.say.refuse(str(error))


def _equipment(speaker: "Speaker | None", listener: "Listener | None", piped: bool) -> Equipment:
    return Equipment(
        has_keys=not piped,
        has_voice=speaker is not None,
        has_own_voice=speaker.uses_own_voice if speaker else bool,
        has_microphone=listener is not None,
        voices=speaker.voices if speaker else dict,
        natural_voice_megabytes=speaker.natural_voice_megabytes if speaker else int,
        speakers=speaker.devices if speaker else tuple,
        microphones=listener.devices if listener else tuple,
        learns_voices=listener.learns_voices if listener else bool,
    )


def _copy_to_clipboard(text: str) -> bool:
    import pyperclip

    try:
        pyperclip.copy(text)
    except (pyperclip.PyperclipException, OSError):
        return False
    return True


def _since(moment: float | None) -> float:
    return 0.0 if moment is None else time.time() - moment
