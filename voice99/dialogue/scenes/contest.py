"""A game on the ladder, or today's deal. Its result counts, so it has no hints or second tries."""

from collections.abc import Callable
from functools import partial

from voice99.dialogue.questions.confirming import YesOrNo
from voice99.dialogue.scenes.solo import SoloGame
from voice99.dialogue.stage import Stage
from voice99.game.events import Played, Stuck
from voice99.language.commands import Aim, Ask, Challenge, Command, Difficulty, Do, Wish
from voice99.language.phrasing import contests, turns
from voice99.table.contests import RIVAL_BY_LEVEL, Score, Standing, ladder_game
from voice99.table.solo import DEFAULT_SETUP, Contest, Occasion, Setup, SoloUpdate
from voice99.text.english import joined

MOST_SLIPS = 3  # more take-backs in one game are hardly ever all mishearings
_HELP = (Ask.HINT, Do.TELL_ME, Do.PLAY_FOR_ME)


def enter(stage: Stage, command: Command, new_game: Callable[[Setup], None]) -> None:
    """Start today's deal, or a game against the next rival or one who is named."""

    def climb(standing: Standing) -> None:
        rival = RIVAL_BY_LEVEL[command.who] if isinstance(command, Challenge) else None
        if rival is None or rival in standing.opened:
            new_game(ladder_game(rival or standing.opened[-1]))
        else:
            stage.say.refuse(contests.not_opened(standing))

    def deal(setup: Setup, score: Score | None) -> None:
        if score is None:
            new_game(setup)
        else:
            stage.say.answer(contests.deal_result(score))
            YesOrNo(stage, contests.FOR_PRACTICE, partial(new_game, setup)).ask_briefly()

    if command is Do.TODAYS_DEAL:
        stage.store(lambda storage: storage.games.deal(), lambda found: deal(*found))
    else:
        stage.store(lambda storage: storage.standing(), climb)


class ContestGame(SoloGame):
    _own_table = DEFAULT_SETUP  # the player's last table, which the menu goes back to

    @property
    def _contest(self) -> Contest:
        assert self._news.contest is not None
        return self._news.contest

    @property
    def _menu_table(self) -> Setup:
        return self._own_table

    @property
    def _sure_to_restart(self) -> str:
        counts = not self._contest.practice and self._a_person_is_in and self._has_begun
        return contests.SURE_TO_GIVE_UP if counts else turns.SURE_TO_RESTART

    def begin(self) -> None:
        stage, day = self._stage, self._contest.day
        stage.store(lambda storage: storage.games.last_table(), self._keep_table)
        rivals = [RIVAL_BY_LEVEL[level] for level in self._setup.opponents]
        title = f"{contests.deal_name(day)}." if day else contests.on_the_ladder(rivals[0])
        is_new = self._news.occasion is Occasion.OPENED
        lines = (rival.introduction for rival in rivals if is_new)
        stage.say.notify(joined(title, contests.PRACTICE * self._contest.practice, *lines))
        super().begin()

    def handle(self, command: Command) -> bool:
        is_help = command in _HELP or (isinstance(command, Aim) and command.at is Wish.BEST)
        if is_help and not (self.match.gives_hints or self.match.over):
            self._stage.say.refuse(contests.NO_HELP)
        elif isinstance(command, Difficulty):
            self._stage.say.refuse(contests.OPPONENTS_ARE_SET)
        elif command is (Do.TODAYS_DEAL if self._contest.day else Do.LADDER) and self._is_on:
            return super().handle(Do.CONTINUE)
        else:
            return super().handle(command)
        return True

    @property
    def _is_on(self) -> bool:
        return self._a_person_is_in and not self.match.over

    def _keep_table(self, setup: Setup | None) -> None:
        self._own_table = setup or DEFAULT_SETUP

    def _take_up(self, news: SoloUpdate) -> None:
        super()._take_up(news)
        self.match.gives_hints = self._contest.practice

    def _why_no_undo(self) -> str:
        """Nobody can tell a mishearing from regret, so only what would pay to undo is refused."""
        if self._contest.practice or not self._has_begun:
            return ""
        if not self._spoken_rank:
            return contests.NO_SECOND_TRY
        if self._contest.slips >= MOST_SLIPS:
            return contests.NO_MORE_SLIPS.format(count=MOST_SLIPS)
        for event in reversed(self.match.history):
            if isinstance(event, Played) and event.seat == 0:
                break
            if isinstance(event, Played | Stuck) and event.lost[0]:
                return contests.REPLY_STANDS
        return ""

    def _offer_next_step(self) -> None:
        day, won = self._contest.day, self.match.view.winner == 0

        def tell_deal(found: tuple[Setup, Score | None]) -> None:
            counts = found[1] and not self._contest.practice
            result = contests.deal_result(found[1]) if found[1] and counts else ""
            self._prompt_afterwards(joined(result, contests.AFTER_THE_DEAL))

        def tell_rating(standing: Standing) -> None:
            self._prompt_afterwards(contests.after_the_game(standing, won=won))

        if day:
            self._stage.store(lambda storage: storage.games.deal(day), tell_deal)
        else:
            self._stage.store(lambda storage: storage.standing(), tell_rating)
