"""An offline game against bots. It waits while the player listens, pauses or takes back a play."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from voice99.console.board import Board, option
from voice99.dialogue.input.routing import is_about_a_card
from voice99.dialogue.playing.choosing import cards_meant
from voice99.dialogue.playing.match import Match, PlayerMove
from voice99.dialogue.questions.confirming import YesOrNo
from voice99.dialogue.scenes import arranging, players
from voice99.dialogue.scenes.arranging import is_about_sums, is_for_the_menu, with_stronger_bots
from voice99.dialogue.stage import Scene, Stage
from voice99.dialogue.stage.timers import Timer
from voice99.game import Card
from voice99.game.events import Played, Won
from voice99.language.commands import Arrange, Command, Difficulty, Do, Place, Play, play_in
from voice99.language.phrasing import answers, coaching, general, menus, progress, turns
from voice99.language.phrasing.narration import Sentence
from voice99.language.reader import Bearing, usual_bearing
from voice99.learning.levels import rules_for
from voice99.player.names import player_key
from voice99.player.progress import Progress
from voice99.table.messages import PlayCard
from voice99.table.solo import LetBotPlay, Occasion, Setup, SoloRequest, SoloUpdate, TakeBack
from voice99.text.english import joined

CORRECTION_SECONDS = 2.5  # "no, six" this soon after a spoken play replaces it
LAST_DRAW_SECONDS = 10  # time to say "draw" with an empty hand, before the bots go on
RUN = 3  # this many wins or losses in a row call for other opponents
_BOT_PAUSES = {1: 3.0, 2: 1.5}  # seconds before a bot plays, at the slow speeds
_AFTERWARDS = tuple(map(option, ("Play again", "Review", "Set up", "Stats", "Quit")))
_WHILE_PAUSED = tuple(map(option, ("Continue", "Settings", "Quit")))
_WHILE_OUT = (option("Skip to the end"),)


class SoloGame(Scene):
    match: Match  # made by `begin`, and again after each undo
    _kind_of_match = Match

    def __init__(
        self,
        stage: Stage,
        first: SoloUpdate,
        new_game: Callable[[Setup], None],
        to_menu: Callable[[Setup, Command | None, SoloUpdate | None], None],
    ) -> None:
        self._stage, self._news, self._new_game, self._to_menu = stage, first, new_game, to_menu
        self.rules = first.update.view.rules
        self._setup = first.setup
        self._own_table = first.own_table
        self._skipping = False  # the bots are playing to the end, and only the winner is told
        self._bot_asked: int | None = None  # the last turn in which a bot was told to play
        self._paused_for: int | None = None  # the last turn in which a bot waited before playing
        self._correction: Play | None = None  # to be played once the last play is taken back
        self._spoken_rank = ""  # the rank of the card in the last play, if it was spoken
        self._hand_played_from: tuple[Card, ...] = ()

    def begin(self) -> None:
        self._take_up(self._news)

    @property
    def waits_for_player(self) -> bool:
        awaits_draw = self._stage.timers.running(Timer.DRAW)
        return self.match.my_turn or self.match.over or self.paused or awaits_draw

    @property
    def _keeping(self) -> turns.Keeping:
        if self._news.decided:
            return turns.DECIDED
        return turns.SAVED if self._news.saved else turns.UNSAVED

    @property
    def _has_begun(self) -> bool:
        return any(isinstance(event, Played) for event in self.match.history)

    @property
    def _can_skip(self) -> bool:
        return self._news.decided and not self._news.over

    def follow(self, news: SoloUpdate) -> None:
        earlier, self._news = self._news, news
        if news.occasion is not Occasion.MOVED:
            self._take_up(news)
            return
        match, stage = self.match, self._stage
        if news.update.refusal is not None:
            self._correction = None
        for seat, pair in enumerate(zip(earlier.learners, news.learners, strict=False)):
            match.news += progress.news(*pair, self.rules.limit, self._name(seat))
        self._brief_the_match()
        match.follow(news.update, quietly=self._skipping, over=news.over)
        if news.over and not earlier.over:
            self._finish(news)
        elif news.decided and not earlier.decided:
            stage.say.prompt(turns.SKIP_TO_THE_END)
        elif (emptied := _must_draw(news)) is not None:
            stage.say.prompt(turns.addressed(self._name(emptied), turns.DRAW_NOW), "warning")
            stage.timers.start(Timer.DRAW, LAST_DRAW_SECONDS)
        else:
            stage.timers.cancel(Timer.DRAW)

    def quiet(self) -> None:
        """Let the bot on turn play, after a pause if the bots are set to be slow."""
        turn_id = self.match.view.turn_id
        if self.waits_for_player or self._bot_asked == turn_id:
            return
        pause = self._stage.say.has_voice and _BOT_PAUSES.get(self._stage.settings.bot_speed)
        if pause and self._paused_for != turn_id and not self._skipping:
            self._paused_for = turn_id
            self._stage.timers.start(Timer.BOT_PAUSE, pause)
        elif not self._stage.timers.running(Timer.BOT_PAUSE):
            self._bot_asked = turn_id
            self._ask_table(LetBotPlay(turn_id))

    def handle(self, command: Command) -> bool:
        stage, match = self._stage, self.match
        match command:
            case Do.PAUSE if not match.over:
                self.paused = True
                stage.questions.close_all()
                stage.say.answer(turns.PAUSED)
            case Do.CONTINUE | Do.START | Do.READY | Do.YES if self.paused:
                self.paused = False
                stage.say.answer(turns.GOING_ON)
                stage.say.queue.expire()
                match.prompt()
            case Do.UNDO:
                self._take_back()
            case Do.SKIP | Do.TO_THE_END if self._can_skip:
                self._skipping, self.paused = True, False
                stage.say.queue.expire()
            case Do.START | Do.PLAY_AGAIN if match.over:
                self._new_game(self._setup)
            case Do.START | Do.CONTINUE if not match.over:
                whose_turn = answers.turn(match.listeners, match.view)
                stage.say.answer(joined(turns.GAME_IS_ON, whose_turn))
            case Do.PLAY_AGAIN:
                is_at_stake = self._setup.counts and self._has_begun and not self._news.decided
                question = joined(turns.SURE_TO_RESTART, turns.COUNTS_AS_A_LOSS * is_at_stake)
                YesOrNo(stage, question, self._restart).ask_briefly()
            case Do.SAVE:
                stage.say.answer(self._keeping.on_save)
            case Place() if self._setup.adapts:
                players.place(stage, command)
            case Difficulty() if is_about_sums(command, self._setup) or self._setup.opponents:
                self._change_difficulty(command)
            case _ if is_for_the_menu(command) or (isinstance(command, Arrange) and match.over):
                self._leave_for_menu(command)
            case _ if self.paused and is_about_a_card(command):
                stage.say.refuse(turns.CONTINUE_FIRST)
            case Do.PLAY_FOR_ME:
                match.play_for_the_player()
            case _:
                return match.handle(command)
        return True

    def bearing(self, command: Command) -> Bearing:
        over = self.match.over
        if is_for_the_menu(command) or command is Do.PLAY_AGAIN:
            afterwards = Bearing.WEIGHTY if command is Do.HOST else Bearing.HARMLESS
            return afterwards if over else Bearing.GUARDED
        fits: dict[Command, bool] = {
            **dict.fromkeys((Do.PAUSE, Do.SAVE), not over),
            **dict.fromkeys((Do.CONTINUE, Do.READY), self.paused),
            Do.START: over or self.paused,
            Do.UNDO: True,
            **dict.fromkeys((Do.SKIP, Do.TO_THE_END), self._can_skip),
        }
        if isinstance(command, Difficulty):  # in the kids game, it moves the child's level
            return Bearing.WEIGHTY if self._setup.adapts else usual_bearing(command)
        if fits.get(command) or (over and isinstance(command, Arrange)):
            return usual_bearing(command)
        return self.match.bearing(command)

    def correct(self, command: Command) -> bool:
        if command in (Do.NO, Do.BACK, Do.UNDO) and not self._stage.questions:
            self._take_back(at_once=True)  # in "five … no … six", the "no" arrives by itself
            return True
        play = play_in(command)
        if play is None or not cards_meant(self._hand_played_from, play.card, None):
            return False
        # "No five" after a five may refuse it rather than name it again, so the player is asked.
        is_the_same = play.card.rank == self._spoken_rank and play.value is None
        self._take_back(replace(play, sure=False) if is_the_same else play, at_once=True)
        return True

    def rename(self, name: str, change: Callable[[], None]) -> None:
        """A game stays with its player, so anyone else starts from the menu."""
        stage, owner = self._stage, self._stage.settings.name or menus.GUEST

        def hand_over() -> None:
            if self._keeping is turns.SAVED:
                stage.say.answer(turns.SAVED_FOR.format(name=owner))
            self._to_menu(self._own_table or self._setup, None, None)
            change()  # the menu speaks once the name has changed

        # A guest may be giving their name, but a contest must not move to another rating.
        is_named_now = owner == menus.GUEST and not self._setup.counts
        if is_named_now or player_key(owner) == player_key(name or menus.GUEST):
            change()
        elif self._keeping is turns.UNSAVED:
            YesOrNo(stage, turns.UNSAVED_FOR.format(name=owner), hand_over).ask_briefly()
        else:
            hand_over()

    def setting_changed(self, setting: str) -> None:
        self.match.setting_changed(setting)
        if setting == "name" and not self.match.over:
            self._stage.store(lambda storage: storage.games.save(), self._note_saved)

    def quit_question(self, opening: str) -> str | None:
        return None if self.match.over else joined(opening, self._keeping.quit)

    def help(self) -> str:
        if self.match.over:
            return joined(turns.AFTER_THE_GAME, turns.CHANGE_THE_GAME)
        if self.paused:
            return turns.PAUSED_HELP
        return turns.SKIP_TO_THE_END if self._can_skip else self.match.help()

    def reminder(self) -> str:
        if self.match.over:
            return turns.AFTER_THE_GAME
        return turns.PAUSED_REMINDER if self.paused else self.match.reminder()

    def board(self) -> Board:
        board = self.match.board()
        if self.match.over:
            return replace(board, prompt=turns.AFTER_THE_GAME, choices=(), options=_AFTERWARDS)
        if self.paused:
            return replace(board, prompt=turns.PAUSED_PROMPT, options=_WHILE_PAUSED)
        if self._can_skip:
            return replace(board, prompt=turns.SKIP_TO_THE_END, options=_WHILE_OUT)
        return board

    def _take_up(self, news: SoloUpdate) -> None:
        """Start following a game that has just been opened, resumed or taken back."""
        stage = self._stage
        match = self.match = self._kind_of_match(stage, news.update, self._send)
        match.over, match.gives_hints = news.over, not self._setup.counts
        self._skipping, self.company = False, ()
        self._brief_the_match()
        to, view = match.listeners, match.view
        stage.say.end_passage()
        if news.occasion is Occasion.OPENED:
            draw = turns.DRAW_BY_HAND if self.rules.manual_draw else ""
            stage.say.notify(joined(answers.opening(to, news.setup.tokens), draw))
            if self._setup.adapts:
                asks = stage.settings.say_totals
                levels = progress.opening(news.setup, news.learners, says_totals=asks)
                stage.say.notify(levels)
            match.narrate(news.update.events)
            if news.over:
                self._finish(news)
        elif news.occasion is Occasion.RESUMED:
            welcome = turns.WELCOME_BACK.format(round=view.round)
            stage.say.notify(joined(welcome, answers.tokens(to, view)))
            recap = joined(turns.LAST_TIME, answers.missed(to, match.history)) * self._has_begun
            standing = "" if match.my_turn else answers.total(view)
            if recap or standing:
                stage.say.tell(Sentence(joined(recap, standing)))
        else:
            stage.timers.cancel(Timer.CORRECTION)
            stage.say.queue.clear()
            stage.say.answer(turns.TAKEN_BACK, "reverse")
        correction, self._correction = self._correction, None
        if correction is None:
            match.prompt()
        else:
            match.handle(correction)

    def _take_back(self, correction: Play | None = None, *, at_once: bool = False) -> None:
        """`at_once` means that the player objected to a spoken play before hearing any reply."""
        self._correction = correction
        self._ask_table(TakeBack())

    def _name(self, seat: int) -> str:
        """Return the name to address a person by. Someone who plays alone needs none."""
        return self._setup.people[seat] if self._setup.people else ""

    def _note_saved(self, saved: bool) -> None:
        self._news = replace(self._news, saved=saved)

    def _brief_the_match(self) -> None:
        self.match.learners = self._news.learners if self._setup.adapts else ()
        self.match.repeating = self._news.repeating

    def _change_difficulty(self, wish: Difficulty) -> None:
        stage = self._stage
        if not is_about_sums(wish, self._setup):
            self._setup = with_stronger_bots(self._setup, wish.step)
            next_game = turns.NEXT_GAME.format(bots=menus.bots(self._setup))
            stage.say.answer(joined(next_game, progress.other_way_out(wish)))
        elif self._setup.adapts:
            stage.move_level(wish.step)
        else:
            question = progress.kids_game_instead(self._keeping is turns.SAVED)
            kids_game = arranging.for_kids(self._setup)
            YesOrNo(stage, question, partial(self._new_game, kids_game)).ask_briefly()

    def level_moved(self, before: Progress, after: Progress) -> None:
        """Announce the level that the player chose, and offer a new game if it needs one."""
        stage, news = self._stage, self._news
        if before == after:
            stage.say.answer(progress.unmoved(after))
            stage.ask_again()
            return
        seat = news.update.view.seat or 0
        learners = (*news.learners[:seat], after, *news.learners[seat + 1 :])
        self._news = replace(news, learners=learners)
        self._brief_the_match()
        needs_new_rules = rules_for(learners) != self.rules
        is_dealt_too_high = after.level < before.level and not self._setup.people
        if (needs_new_rules or is_dealt_too_high) and not self._has_begun:
            self._restart()  # the new game's opening announces the level
            return
        stage.say.answer(progress.chosen(after, self._name(seat)))
        if self.match.over:
            stage.say.answer(turns.AFTER_THE_GAME)
        elif needs_new_rules:
            YesOrNo(stage, progress.SURE_TO_CHANGE, self._restart).ask_briefly()
        else:
            stage.ask_again()

    def _ask_table(self, request: SoloRequest) -> None:
        """A slow disk may open a game in between. If it is another one, it refuses the request."""
        game_id = self._news.id

        def tell(news: SoloUpdate) -> None:
            if isinstance(self._stage.scene, SoloGame):
                self._stage.scene.follow(news)

        self._stage.store(lambda storage: storage.games.handle(request, game_id), tell)

    def _send(self, request: PlayerMove) -> None:
        self._ask_table(request)
        self._spoken_rank = ""
        if self._stage.by_voice and isinstance(request, PlayCard):
            self._hand_played_from = self.match.view.hand
            self._spoken_rank = request.move.card.rank
            self._stage.timers.start(Timer.CORRECTION, CORRECTION_SECONDS)

    def _finish(self, news: SoloUpdate) -> None:
        match, stage = self.match, self._stage
        if self._skipping:
            match.narrate(tuple(event for event in news.update.events if isinstance(event, Won)))
        if self.rules.learning:
            result = coaching.learning_result(match.listeners, match.view, news.sums)
            stage.say.notify(result, "defeat" if match.view.winner is None else None)
        is_lone_learner = self._setup.adapts and not self._setup.people
        if is_lone_learner and (goal := progress.to_come(news.learners[0])):
            stage.say.notify(goal)
        self.company = self._setup.people
        self._offer_next_step()

    def _offer_next_step(self) -> None:
        def offer(run: int) -> None:
            others = with_stronger_bots(self._setup, 1 if run > 0 else -1)
            is_a_run = run and not run % RUN
            if is_a_run and others != self._setup:
                results, bots = "wins" if run > 0 else "losses", menus.bots(others)
                text = turns.TRY_OTHER_BOTS.format(count=abs(run), results=results, bots=bots)
                self._prompt_afterwards(text, yes=partial(self._new_game, others))
            elif is_a_run and run > 0:
                self._prompt_afterwards(turns.TRY_THE_LADDER.format(count=run))
            else:
                won = self.match.view.winner == 0
                self._prompt_afterwards(turns.AFTER_THE_GAME if won else turns.AFTER_A_LOSS)

        if self._setup.people or self._setup.adapts:
            self._prompt_afterwards(turns.AFTER_THE_GAME)
        else:
            self._stage.store(lambda storage: storage.archive.run(storage.games.player), offer)

    def _prompt_afterwards(self, text: str, yes: Callable[[], None] | None = None) -> None:
        """Say what comes next, unless the player has moved on while the disk was read."""
        if self._stage.scene is self and self.match.over:
            self._stage.say.prompt(text)
            if yes:
                YesOrNo(self._stage, text, yes, about_turn=True).open()

    def _restart(self) -> None:
        self._stage.store(lambda storage: storage.games.abandon())
        self._new_game(self._setup)

    def _leave_for_menu(self, command: Command) -> None:
        def leave() -> None:
            saved = None if self.match.over else self._news
            self._to_menu(self._own_table or self._setup, command, saved)

        if self.match.over:
            leave()
        else:
            named = general.taken_for(command) if self._stage.said.guessed else ""
            YesOrNo(self._stage, joined(named, self._keeping.leave), leave).ask_briefly()


def _must_draw(news: SoloUpdate) -> int | None:
    """Find the seat of a person who has just played their last card, and could still draw one."""
    view, events = news.update.view, news.update.events
    seat = next((event.seat for event in events if isinstance(event, Played)), None)
    if seat is None or news.update.seats[seat].bot or not view.rules.manual_draw:
        return None
    can_draw = view.tokens[seat] and view.draw_pile_size and view.winner is None
    return seat if can_draw and not view.hand_sizes[seat] else None
