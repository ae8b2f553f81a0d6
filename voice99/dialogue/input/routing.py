"""Pass each command to the open question, or else to the scene.

Two guards come first. A doubtful command becomes a question, and a command is refused if the game,
the turn or the question has changed under it since the player began to say or type it.
"""

from functools import partial
from typing import Self

from msgspec import Struct, field
from msgspec.structs import replace

from voice99.dialogue.input.microphone import MicrophoneSwitch
from voice99.dialogue.playing.match import Match
from voice99.dialogue.questions import voice_lesson
from voice99.dialogue.questions.confirming import Doubt
from voice99.dialogue.scenes import everywhere
from voice99.dialogue.stage import Question, Stage
from voice99.language.commands import (
    AddBot,
    Adjust,
    Aim,
    Arrange,
    Ask,
    Chat,
    Choose,
    Command,
    Difficulty,
    Do,
    Number,
    Play,
    Questions,
    Remove,
    Risk,
    Several,
    Talking,
    WhichCard,
    play_in,
)
from voice99.language.grammar import Said
from voice99.language.grammar.sentence import doubted
from voice99.language.hearing import Situation, Trust, Verdict
from voice99.language.phrasing import general, rooms
from voice99.language.reader import SMALL_TALK, Bearing
from voice99.table.turns import BOT_NAMES
from voice99.text.english import joined

_ANSWERS = (Do.YES, Do.TELL_ME, Do.COUNT_WITH_ME)
_ABOUT_THE_GAME = (Do.START, Do.PLAY_AGAIN, Do.READY, Do.SET_UP)
_THE_BOTS = ("bot", "bots", "opponent", "opponents", "computer", *map(str.lower, BOT_NAMES))
_FOR_THIS_TURN = (Do.TELL_ME, Do.COUNT_WITH_ME, Do.READY)
_REMIND_ANYWAY = (Ask.HELP, Ask.STATS, Ask.PROGRESS)  # their replies repeat the open question


class Stamp(Struct):
    """The turn and the open question when an input began. They are what the player answered."""

    turn: int
    question: Question | None
    table_turn: int | None = None  # the table's own number for the turn. None between games
    by_voice: bool = False
    may_correct: bool = False  # it began soon enough after a spoken play to replace that play
    own_words: list[str] = field(default_factory=list)  # what the game said meanwhile
    echo_cancelled: bool = False  # the listener is sure that it was not the game's own voice
    wary: bool = False  # it may be the end of a sentence such as "don't play the"
    may_be_echo: bool = False  # the game or a screen reader may have said it

    @classmethod
    def of(cls, stage: Stage, *, by_voice: bool = False) -> Self:
        match = stage.scene.match
        table_turn = match.view.turn_id if isinstance(match, Match) and not match.over else None
        return cls(stage.turn, stage.questions.latest, table_turn, by_voice)


UNSEEN = Stamp(-1, None)  # for a request that was begun on a screen which is not known


def is_about_a_card(command: Command) -> bool:
    """Whether it could play a card. That leaves out "forty", and a play that names no card."""
    names_a_card = play_in(command) is not None
    return names_a_card or isinstance(command, Choose | Aim) or command is Do.PLAY_FOR_ME


def needs_its_screen(command: Command) -> bool:
    """Whether it is refused when nobody knows which screen it was begun on."""
    return not (command.risk.harmless or isinstance(command, Chat | Adjust))


class Router:
    def __init__(self, stage: Stage, microphone: MicrophoneSwitch) -> None:
        self._stage, self._microphone = stage, microphone
        self.bearing = partial(everywhere.bearing, stage)

    def situation(self) -> Situation:
        """All that bears on what the player's words mean at this moment."""
        stage, question = self._stage, self._stage.questions.latest
        situation, rules = stage.scene.situation(), stage.scene.rules
        has_steps = question is not None and not (question.about_turn or question.wants_yes_or_no)
        can_skip = "S" not in situation.held and self.bearing(Do.SKIP) is not Bearing.NONE
        return replace(
            situation,
            expected=frozenset().union(*(each.expected for each in stage.questions[-2:])),
            right=situation.right.union(*(each.right for each in stage.questions)),
            deck=frozenset(card.rank for card in rules.deck),
            token_name=rules.token_name,
            known=stage.known,
            wants_names=bool(question and question.wants_names),
            can_skip=can_skip or has_steps,
            wants_yes_or_no=(question or situation).wants_yes_or_no,
            wants_number=stage.questions.want_number,
        )

    def follow(self, verdict: Verdict, stamp: Stamp) -> bool:
        """Obey a trusted command or ask about a doubtful one. Return False if neither was done."""
        command, said = verdict.command, verdict.said
        if said.guessed and isinstance(command, Difficulty) and command.of == "bots":
            # Unless the bots are named, the scene decides if "too hard" means them or the sums.
            command = command if said.has(*_THE_BOTS) else Difficulty(command.step)
        act = self._check if verdict.trust is Trust.ASK else self.obey
        return verdict.trust is not Trust.IGNORE and act(command, said, stamp)

    def obey(self, command: Command, said: Said, stamp: Stamp, *, in_doubt: bool = False) -> bool:
        """Act on `command`, which was read from `said`. Return False if it means nothing here."""
        stage = self._stage
        if stage.exit_status is not None:
            return True
        before, stage.said, stage.by_voice = stage.say.last_number, said, stamp.by_voice
        stage.in_doubt, stage.may_be_echo = in_doubt, stamp.may_be_echo
        was_speaking = not stage.floor.is_free or bool(stamp.own_words)
        stage.floor.give_back()
        stage.say.end_passage()
        if everywhere.needs_the_installed_game(stage, command):
            stage.say.refuse(rooms.NOT_IN_A_BROWSER)
            return True
        is_a_step = isinstance(command, Difficulty | Adjust) and command.step
        if said.guessed and is_a_step:  # a reply such as "Rate 165" would not show the guess
            stage.say.answer(general.taken_for(command))
        if command is Do.HUSH:
            self._hush(was_speaking)
        elif not self._carry_out(command, said, stamp):
            return False
        stage.note_input()
        stage.say.queue.overtake(before)
        return True

    def _check(self, command: Command, said: Said, stamp: Stamp) -> bool:
        """Ask whether a doubtful command was meant, unless it is safe to obey or to ignore."""
        stage, question = self._stage, self._stage.questions.latest
        wants_number = stage.questions.want_number
        if said.guessed and self.bearing(command) is Bearing.GUARDED:
            return self.obey(command, said, stamp)  # whatever carries it out will ask first
        if isinstance(command, Number) and question and question.checks_sum:
            return self.obey(command, said, stamp, in_doubt=True)
        if command.risk is Risk.REFUSAL:
            return self.obey(command, said, replace(stamp, may_correct=False))
        if command is Do.YES:
            return self._ask_again()
        if isinstance(command, Play | Aim | WhichCard) or (play_in(command) and not wants_number):
            # A play that is marked as doubted is asked about later, with its card and its cost.
            could_play = stage.scene.my_turn or stamp.may_correct
            return could_play and self.obey(doubted(command), said, stamp)
        is_answer = isinstance(command, Number) or is_about_a_card(command)
        expected = stamp.turn == stage.turn and (wants_number or command is Do.PLAY_FOR_ME)
        if isinstance(command, Talking) or command in SMALL_TALK or (is_answer and not expected):
            return False
        stage.by_voice = stamp.by_voice
        self._did_you_say(command, said, about_turn=is_answer or command in _FOR_THIS_TURN)
        return True

    def not_understood(self, command: Command) -> None:
        stage, question = self._stage, self._stage.questions.latest
        if isinstance(command, Talking):
            problem = general.NOT_UNDERSTOOD
        elif command in (Do.YES, Do.NO, Do.BACK) and question is None:
            problem = general.NO_QUESTION
        else:
            problem = general.DOES_NOTHING
        way_out = stage.awaited if question or stage.scene.hides_hands else general.TRY_HELP
        stage.floor.give_back()
        stage.say.overtake()
        stage.say.aside(joined(problem, way_out), "unclear")

    def _hush(self, was_speaking: bool) -> None:
        stage, question = self._stage, self._stage.questions.latest
        if question and question.take(Do.HUSH):
            return
        if was_speaking:
            stage.floor.hush()
        else:
            stage.say.aside(general.quiet_already(can_pause=stage.scene.can_wait))

    def _carry_out(self, command: Command, said: Said, stamp: Stamp) -> bool:
        stage = self._stage
        if stage.browsing_settings and not isinstance(command, Adjust | Questions | Talking):
            stage.browsing_settings = command is Do.REPEAT
            if command is Do.BACK:
                stage.say.answer(joined(general.SETTINGS_CLOSED, stage.awaited))
                return True
        if stamp.may_correct and said.corrects and stage.scene.correct(command):
            return True
        if _refuse_if_late(stage, command, stamp):
            return True
        if self._may_be_refused(command, said):
            command = doubted(command)
        is_mere_number = isinstance(command, Number) and command.as_play() is None
        if not is_mere_number or stage.questions.want_number:
            stage.questions.close_all(lambda question: not question.outlives(command))

        question = stage.questions.latest
        if question is not None and question.take(command):
            if stage.questions.latest is not question:
                stage.ask_again()
            return True
        # "It's five" counts as a number only in answer to a question. It must not play the five.
        if not self._hand_on(said.command if command == said.answer else command):
            return False
        is_an_aside = isinstance(command, Questions | Adjust) and command not in _REMIND_ANYWAY
        if is_an_aside and stage.questions.latest is question:
            stage.ask_again()
        return True

    def _may_be_refused(self, command: Command, said: Said) -> bool:
        """Whether "no queen" may turn the queen down, as no other card is being asked about."""
        play, questions = play_in(command), self._stage.questions
        if play is None or (isinstance(command, Number) and questions.want_number):
            return False
        in_question = questions.latest.rank if questions.latest else ""
        return in_question in ("", play.card.rank) and said.may_refuse

    def _ask_again(self) -> bool:
        say, question = self._stage.say, self._stage.questions.latest
        if question is None or not question.wants_yes_or_no:
            return False
        say.overtake()
        say.aside(joined(general.WAS_THAT_A_YES, question.reminder), "unclear")
        return True

    def _did_you_say(self, command: Command, said: Said, *, about_turn: bool) -> None:
        stage = self._stage

        def confirmed() -> None:
            meant = Said(command, words=said.words if said.guessed else ())
            if not self.obey(command, meant, Stamp.of(stage, by_voice=stage.by_voice)):
                self.not_understood(command)

        stage.floor.give_back()
        stage.say.overtake()
        stage.say.end_passage()
        text = general.is_that_it(command, said) if said.guessed else general.did_you_say(command)
        Doubt(stage, text, confirmed, about_turn=about_turn, about=command).check()

    def _hand_on(self, command: Command) -> bool:
        stage = self._stage
        if isinstance(command, Several):
            return sum(map(self._hand_on, command.questions)) > 0
        if (
            self._microphone.handle(command)
            or voice_lesson.handle(stage, command)
            or everywhere.handle(stage, command)
            or stage.scene.handle(command)
        ):
            return True
        if command is Do.READY:
            return self._hand_on(Do.START)
        if (reason := everywhere.out_of_place(stage, command)) is not None:
            stage.say.answer(reason)
        return reason is not None


def _refuse_if_late(stage: Stage, command: Command, stamp: Stamp) -> bool:
    """Refuse `command` if it may mean something else by now, and return whether it was refused."""
    now, asked = Stamp.of(stage), stamp.question
    is_a_number = isinstance(command, Number | Choose)
    is_an_answer = asked is not None and asked.about_turn and (is_a_number or command in _ANSWERS)
    is_a_play = is_about_a_card(command) or is_an_answer
    arranges_a_game = command in _ABOUT_THE_GAME or isinstance(command, Arrange | AddBot | Remove)
    if stamp is UNSEEN:
        if not needs_its_screen(command):
            return False
        why = general.NOT_PLAYED if is_a_play else general.NOT_DONE
    elif stamp.turn != now.turn and is_a_play:
        if now.table_turn is None or stamp.table_turn != now.table_turn:
            return stage.scene.too_late()
        why = general.NOT_PLAYED
    elif stamp.turn != now.turn and command is Do.READY and stage.scene.hides_hands:
        why = "" if stage.awaited else stage.scene.help()  # it was meant for the previous turn
    elif (stamp.table_turn is None) != (now.table_turn is None) and arranges_a_game:
        why = general.GAME_ENDED if now.table_turn is None else general.GAME_BEGAN
    elif command is Do.YES and now.question is not asked:
        why = general.TOO_EARLY if now.question else general.NO_QUESTION
    elif is_a_number and asked is not None and asked.wants_number and asked not in stage.questions:
        why = general.QUESTION_CLOSED  # the answer 5 must not play a five
    else:
        return False
    stage.say.refuse(joined(why, now.question.text if now.question else stage.awaited))
    return True
