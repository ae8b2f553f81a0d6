"""The way into the dialogue. Report each thing that happens, then carry out `effects()`."""

from collections.abc import Sequence

from msgspec.structs import replace

from voice99.console.board import Board
from voice99.dialogue.effects import Effect, Exit, Say, StopSpeech, Store
from voice99.dialogue.input.keyboard import Keyboard
from voice99.dialogue.input.microphone import MicrophoneSwitch
from voice99.dialogue.input.routing import Router
from voice99.dialogue.input.voice import SpokenInput, watch_for_silence
from voice99.dialogue.questions.confirming import Doubt
from voice99.dialogue.questions.menu import WhichTable
from voice99.dialogue.scenes import everywhere
from voice99.dialogue.scenes.room import RoomScene
from voice99.dialogue.stage import Equipment, Scene, Stage
from voice99.language.commands import Command, Do
from voice99.language.phrasing import rooms
from voice99.player.settings import Settings
from voice99.table.room_messages import LinkReport, ListedTable, RoomUpdate


class Dialogue:
    def __init__(self, settings: Settings, equipment: Equipment) -> None:
        self.stage = Stage(settings, equipment)
        self.microphone = MicrophoneSwitch(self.stage)
        router = Router(self.stage, self.microphone)
        self.keyboard = Keyboard(self.stage, router)
        self.voice = SpokenInput(self.stage, router, self.microphone)
        self._sounding: int | None = None  # the utterance that the speaker is saying

    def room_changed(self, report: LinkReport) -> None:
        scene = self.stage.scene
        if isinstance(scene, RoomScene):
            scene.follow(report)
        elif isinstance(report, RoomUpdate):
            self.stage.enter(RoomScene(self.stage, report))

    def found_tables(self, tables: Sequence[ListedTable]) -> None:
        if tables and self.stage.scene.takes_room_codes:
            WhichTable(self.stage, tables).ask()
        else:
            self.stage.say.answer(rooms.tables(tables))

    def link_copied(self, copied: bool) -> None:
        if isinstance(scene := self.stage.scene, RoomScene):
            reply = rooms.LINK_COPIED if copied else rooms.NOT_COPIED.format(url=scene.link)
            self.stage.say.answer(reply)

    def spoken(self, utterance: int) -> None:
        self.stage.say.queue.finished(utterance)
        if self._sounding == utterance:
            self._sounding = None

    def effects(self, *, table_is_busy: bool = False) -> list[Effect]:
        """Return what is to be done about everything that was reported since the last call."""
        stage = self.stage
        table_is_busy |= any(isinstance(effect, Store) for effect in stage.effects)
        if stage.floor.is_free and not table_is_busy:
            self._when_quiet()
        self._sync_speaker()
        self.microphone.sync()
        watch_for_silence(stage, self.microphone)
        self.voice.note_moment()
        effects, stage.effects = stage.effects, []
        return effects

    def board(self) -> Board:
        board, question = self.stage.scene.board(), self.stage.questions.latest
        prompt = question.reminder or question.help if question else board.prompt
        options = question.options() if question else board.options
        if self.stage.browsing_settings:
            options = everywhere.settings_menu(self.stage.settings)
        return replace(
            board,
            prompt=prompt,
            options=tuple(options),
            wants_number=bool(question and question.wants_number and question.about_turn),
            microphone=self.microphone.status()[0],
        )

    @property
    def has_begun(self) -> bool:
        """Whether the player has reached their first scene."""
        return type(self.stage.scene) is not Scene

    @property
    def quiet(self) -> bool:
        return self.stage.floor.is_free and self.stage.exit_status is None

    @property
    def waits_for_player(self) -> bool:
        return bool(self.stage.questions) or self.stage.scene.waits_for_player

    def foresee(self, line: str) -> Command:
        """Return the command that typing `line` would lead to, and do nothing about it."""
        command, question = self.keyboard.meaning(line).command, self.stage.questions.latest
        confirmed = question.about if isinstance(question, Doubt) and command is Do.YES else None
        return confirmed or command

    def _when_quiet(self) -> None:
        stage = self.stage
        if stage.exit_status is not None:
            stage.emit(Exit(stage.exit_status))
        elif stage.when_quiet:
            stage.when_quiet.pop(0)()
        elif not stage.questions and not (stage.scene.my_turn and self.voice.offer_help()):
            if stage.in_a_lull:
                stage.in_a_lull()
            stage.scene.quiet()

    def _sync_speaker(self) -> None:
        """Start the next utterance, or stop one that the queue has dropped."""
        queue = self.stage.say.queue
        if not self.stage.floor.is_taken and (starting := queue.start_next()):
            self.stage.emit(Say(starting.number, starting.text, starting.sound, starting.pan))
            self._sounding = starting.number
            self.voice.game_says(starting.text)
        elif self._sounding is not None and queue.current is None:
            self.stage.emit(StopSpeech())
            self._sounding = None
