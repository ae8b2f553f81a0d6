"""The dialogue's one door. Report each thing that happens, then carry out `effects()`."""

from collections.abc import Sequence
from dataclasses import replace

from voice99.console.board import Board
from voice99.dialogue.effects import Effect, Exit, Say, StopSpeech, Timer
from voice99.dialogue.input.attention import Misses, Reminder
from voice99.dialogue.input.keyboard import Keyboard
from voice99.dialogue.input.microphone import MicrophoneSwitch
from voice99.dialogue.input.routing import Router, is_about_a_card
from voice99.dialogue.input.voice import SpokenInput
from voice99.dialogue.questions.confirming import Doubt
from voice99.dialogue.questions.menu import tell_tables
from voice99.dialogue.questions.voice_lesson import VoiceLessons
from voice99.dialogue.scenes import preferences
from voice99.dialogue.scenes.menu import Menu
from voice99.dialogue.scenes.room import RoomScene
from voice99.dialogue.scenes.shared import SharedGame
from voice99.dialogue.scenes.solo import SoloGame
from voice99.dialogue.stage import Equipment, Stage
from voice99.dialogue.stage.floor import Holder
from voice99.dialogue.stage.scene import Scene
from voice99.dialogue.stage.speech_queue import Utterance
from voice99.language.commands import Command, Do
from voice99.language.grammar import parse
from voice99.language.phrasing import coaching, listening, progress
from voice99.player.progress import Progress
from voice99.player.settings import Settings
from voice99.player.statistics import Statistics
from voice99.table.room_messages import LinkReport, ListedTable, RoomUpdate
from voice99.table.solo import DEFAULT_SETUP, Occasion, Setup, SoloUpdate
from voice99.text.english import joined


class Dialogue:
    def __init__(self, settings: Settings, equipment: Equipment) -> None:
        self.stage = Stage(settings, equipment)
        self._microphone = MicrophoneSwitch(self.stage)
        self._lessons = VoiceLessons(self.stage, self._microphone)
        self._reminder = Reminder(self.stage, self._microphone)
        self._misses = Misses(self.stage, self._lessons)
        router = Router(self.stage, self._microphone.handle, self._lessons.handle)
        self.keyboard = Keyboard(self.stage, router, self._microphone)
        self.voice = SpokenInput(self.stage, router, self._microphone, self._misses)
        self._sounding: int | None = None  # the utterance that the speaker was last given

    def show_menu(self, saved: SoloUpdate | None, *, first_start: bool) -> None:
        self._enter_menu(DEFAULT_SETUP, saved).welcome(first_start=first_start)

    def to_menu(self, setup: Setup, unfinished: SoloUpdate | None, command: Command) -> None:
        self._enter_menu(setup, unfinished).handle(command)

    def found_saved(self, saved: SoloUpdate | None) -> None:
        if isinstance(self.stage.scene, Menu):
            self.stage.scene.found_saved(saved)

    def listed_saved(self, games: Sequence[SoloUpdate]) -> None:
        if isinstance(self.stage.scene, Menu):
            self.stage.scene.browse(games)

    def table_saved(self, saved: bool) -> None:
        if isinstance(self.stage.scene, SoloGame):
            self.stage.scene.is_saved = saved

    def table_changed(self, news: SoloUpdate) -> None:
        scene = self.stage.scene
        if news.occasion in (Occasion.OPENED, Occasion.RESUMED):
            shared = sum(seat.bot is None for seat in news.update.seats) > 1
            self.stage.enter((SharedGame if shared else SoloGame)(self.stage, news, self.to_menu))
        elif isinstance(scene, SoloGame):
            scene.follow(news)

    def room_changed(self, report: LinkReport) -> None:
        scene = self.stage.scene
        if isinstance(scene, RoomScene):
            scene.follow(report)
        elif isinstance(report, RoomUpdate):
            self.stage.enter(RoomScene(self.stage, report))

    def found_tables(self, tables: Sequence[ListedTable]) -> None:
        tell_tables(self.stage, tables)

    def link_copied(self, copied: bool) -> None:
        if isinstance(self.stage.scene, RoomScene):
            self.stage.scene.link_copied(copied)

    def room_is_at(self, address: str) -> None:
        self.stage.room_address = address

    @property
    def has_begun(self) -> bool:
        return type(self.stage.scene) is not Scene

    def failed(self, reason: str) -> None:
        """What the player chose could not be done."""
        self.stage.say.refuse(reason)

    def notice(self, text: str) -> None:
        self.stage.say.notify(text)

    def tell_statistics(self, statistics: Statistics) -> None:
        self.stage.say.answer(coaching.statistics(statistics))
        self.stage.questions.remind()

    def tell_progress(self, learner: Progress, name: str) -> None:
        self.stage.say.answer(joined(*progress.report(learner, name)))
        self.stage.questions.remind()

    def sum_noted(self, before: Progress, after: Progress) -> None:
        for sentence in progress.news(before, after):
            self.stage.say.tell(sentence)

    def level_moved(self, before: Progress, after: Progress) -> None:
        if isinstance(self.stage.scene, Menu | SoloGame):
            self.stage.scene.level_moved(before, after)

    def may_offer_lesson(self, allowed: bool) -> None:
        self._lessons.may_offer = allowed

    def voice_forgotten(self, was_known: bool | None) -> None:
        """None if the file is still there, which has been said."""
        if was_known is not None:
            self.stage.say.answer(listening.FORGOTTEN if was_known else listening.NOTHING_TO_FORGET)

    def spoken(self, utterance: int) -> None:
        self.stage.say.queue.finished(utterance)
        if self._sounding == utterance:
            self._sounding = None

    def timer(self, name: Timer) -> None:
        self.stage.timers.fire(name)

    def parting_note(self) -> str | None:
        return self.stage.scene.parting_note()

    def end_of_input(self) -> None:
        self.stage.exit_status = self.stage.exit_status or 0

    def effects(self, *, table_is_busy: bool = False) -> list[Effect]:
        """What to do about everything reported since the last call."""
        stage = self.stage
        holder = stage.floor.holder
        if holder is Holder.NOBODY and not table_is_busy:
            self._when_quiet()
        may_speak = holder in (Holder.NOBODY, Holder.GAME)
        self._sync_speaker(stage.say.queue.start_next() if may_speak else None)
        self._microphone.sync()
        self._reminder.watch()
        self.voice.note_moment()
        effects, stage.effects = stage.effects, []
        return effects

    def board(self) -> Board:
        board, question = self.stage.scene.board(), self.stage.questions.latest
        prompt = question.reminder or question.help if question else board.prompt
        options = question.options() if question else board.options
        if self.stage.browsing_settings:
            options = preferences.options(self.stage.settings)
        return replace(
            board,
            prompt=prompt,
            options=tuple(options),
            wants_number=bool(question and question.wants_number and question.about_turn),
            microphone=self._microphone.status()[0],
        )

    @property
    def quiet(self) -> bool:
        return self.stage.floor.holder is Holder.NOBODY and self.stage.exit_status is None

    @property
    def waits_for_player(self) -> bool:
        return self.stage.questions.latest is not None or self.stage.scene.waits_for_player

    def foresee(self, line: str) -> Command:
        """The command that typing `line` would lead to."""
        command, question = self.keyboard.meaning(line).command, self.stage.questions.latest
        confirmed = question.about if isinstance(question, Doubt) and command is Do.YES else None
        return confirmed or command

    def needs_a_turn(self, line: str) -> bool:
        is_play = is_about_a_card(parse(line, spoken=False).command)
        return is_play and not self.stage.scene.only_watching

    def passes_up_draw(self, line: str | None) -> bool:
        """Let the bots go on if they wait for a "draw" and a script has `line`, or none, next."""
        waiting = self.stage.timers.running(Timer.DRAW)
        passed_up = waiting and (line is None or self.foresee(line) is not Do.DRAW)
        if passed_up:
            self.stage.timers.cancel(Timer.DRAW)
        return passed_up

    def _when_quiet(self) -> None:
        stage = self.stage
        if stage.exit_status is not None:
            stage.emit(Exit(stage.exit_status))
        elif stage.when_quiet:
            stage.when_quiet.pop(0)()
        elif stage.questions.latest is None and not (
            stage.scene.my_turn and self._misses.offer_help()
        ):
            stage.scene.quiet()

    def _sync_speaker(self, starting: Utterance | None) -> None:
        if starting is not None:
            self.stage.emit(Say(starting.number, starting.text, starting.sound, starting.pan))
            self._sounding = starting.number
            self.voice.game_says(starting.text)
        elif self._sounding is not None and self.stage.say.queue.current is None:
            self.stage.emit(StopSpeech())
            self._sounding = None

    def _enter_menu(self, setup: Setup, unfinished: SoloUpdate | None) -> Menu:
        menu = Menu(self.stage, setup, unfinished)
        self.stage.enter(menu)
        return menu
