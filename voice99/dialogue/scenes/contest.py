"""A game on the ladder, or today's deal. Its result counts, so it has no hints or second tries."""

from collections.abc import Callable
from functools import partial
from itertools import takewhile
from typing import TYPE_CHECKING

from voice99.bots.ladder import RIVAL_BY_LEVEL
from voice99.dialogue.questions.confirming import YesOrNo
from voice99.dialogue.scenes.solo import SoloGame
from voice99.dialogue.stage import Stage
from voice99.game.events import Played, Stuck
from voice99.language.commands import Aim, Ask, Challenge, Command, Difficulty, Do, Play, Wish
from voice99.language.phrasing import contests, turns
from voice99.table.contests import Score, Standing, ladder_game
from voice99.table.solo import Contest, Occasion, Setup
from voice99.text.english import joined

if TYPE_CHECKING:
    from voice99.session.storage import Storage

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
        stage.store(lambda storage: storage.archive.standing(storage.person), climb)


class ContestGame(SoloGame):
    @property
    def _contest(self) -> Contest:
        assert self._news.setup.contest is not None
        return self._news.setup.contest

    def begin(self) -> None:
        is_new = self._news.occasion is Occasion.OPENED
        self._stage.say.notify(contests.title(self._contest, self._setup.opponents, is_new=is_new))
        super().begin()

    def handle(self, command: Command) -> bool:
        is_help = command in _HELP or (isinstance(command, Aim) and command.at is Wish.BEST)
        is_this_game = command is (Do.TODAYS_DEAL if self._contest.day else Do.LADDER)
        if is_help and self._setup.counts and not self.match.over:
            self._stage.say.refuse(contests.NO_HELP)
        elif isinstance(command, Difficulty):
            self._stage.say.refuse(contests.OPPONENTS_ARE_SET)
        elif is_this_game and not self._news.decided:
            return super().handle(Do.CONTINUE)
        elif is_this_game and self.match.over:  # staying here keeps the game there to review
            enter(self._stage, command, self._new_game)
        else:
            return super().handle(command)
        return True

    def _take_back(self, correction: Play | None = None, *, at_once: bool = False) -> None:
        if why_not := self._setup.counts and self._has_begun and self._why_no_undo(at_once):
            self._stage.say.refuse(why_not)
        else:
            super()._take_back(correction)

    def _why_no_undo(self, at_once: bool) -> str:
        """Nobody can tell a mishearing from regret, so only what would pay to undo is refused."""
        if not self._spoken_rank:
            return contests.NO_SECOND_TRY
        if self._contest.slips >= MOST_SLIPS:
            return contests.NO_MORE_SLIPS.format(count=MOST_SLIPS)
        turns_back = (e for e in reversed(self.match.history) if isinstance(e, Played | Stuck))
        replies = takewhile(lambda e: isinstance(e, Stuck) or e.seat != 0, turns_back)
        return contests.REPLY_STANDS if not at_once and any(e.lost[0] for e in replies) else ""

    def _offer_next_step(self) -> None:
        day, counts, won = self._contest.day, self._setup.counts, self.match.view.winner == 0

        def result(storage: "Storage") -> str:
            if counts and storage.archive.is_behind:
                return joined(contests.NOT_COUNTED, turns.AFTER_THE_GAME)
            if not day:
                return contests.after_the_game(storage.archive.standing(storage.person), won=won)
            _, score = storage.games.deal(day)
            told = contests.deal_result(score) if score and counts else ""
            return joined(told, contests.AFTER_THE_DEAL)

        self._stage.store(result, self._prompt_afterwards)
