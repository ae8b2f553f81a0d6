"""A player at the real dialogue and table, with time and speech under the test's control."""

import math
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

from voice99.dialogue import effects
from voice99.dialogue.manager import Dialogue
from voice99.dialogue.stage import Equipment
from voice99.game import PRESETS, Card, Position, preview, view_of
from voice99.game.events import Played
from voice99.game.moves import safe_moves
from voice99.learning import tracking
from voice99.player.progress import Progress
from voice99.player.settings import Settings
from voice99.table import solo
from voice99.table.solo import Occasion, Setup


class Rig:
    """With `speaks`, each utterance lasts until `finish` or `listen`; without, none takes time."""

    def __init__(self, *, speaks=False, seed=1, equipment=None, **settings):
        equipment = replace(equipment or Equipment(), has_voice=speaks)
        self.dialogue = Dialogue(Settings(**settings), equipment)
        self.seed, self.table = seed, None
        self.lines, self.said, self.effects = [], [], []
        self.inputs_at = []
        self.saying = None
        self.timers = {}
        self.exit_status = None
        self.progress = defaultdict(Progress)  # by name, as the archive would keep it
        self._at_the_keys = "You"
        self._utterances = 0

    @classmethod
    def playing(cls, hand="", total=0, rules="milestones", bots=2, tokens=5, **options):
        rig = cls(**options)
        rules = PRESETS[rules] if isinstance(rules, str) else rules
        position = Position(tuple(map(Card, hand.split())), total)
        rig.perform(effects.OpenTable(Setup(rules, ("careful",) * bots, tokens, position)))
        rig.settle()
        return rig

    @classmethod
    def learning(cls, *levels, people=(), **options):
        """The kids game, with each player at their level."""
        rig = cls(**options)
        for name, level in zip(people or ("You",), levels, strict=False):
            rig.progress[name] = Progress(level, level)
        bots = () if people else solo.KIDS_SETUP.opponents
        rig.perform(effects.OpenTable(replace(solo.KIDS_SETUP, people=people, opponents=bots)))
        rig.settle()
        return rig

    @classmethod
    def at_menu(cls, first_start=False, **options):
        rig = cls(**options)
        rig.dialogue.show_menu(None, first_start=first_start)
        rig.settle()
        return rig

    @property
    def plays(self):
        """The person's plays, such as "5H" or "AS 11"."""
        moves = [e.move for e in self.table.history if isinstance(e, Played) and e.seat == 0]
        return [card if choice is None else f"{card} {choice}" for card, choice in moves]

    @property
    def replies(self):
        """The transcript, in the stretches between typed lines."""
        cuts = [0, *self.inputs_at, len(self.lines)]
        return [" ".join(self.lines[start:end]) for start, end in pairwise(cuts)]

    @property
    def settings(self):
        return self.dialogue.stage.settings

    def type(self, *lines):
        """Type each line, and give what was written in reply to the last."""
        for line in lines:
            known = len(self.lines)
            self.inputs_at.append(known)
            self.dialogue.keyboard.any_key()
            self.dialogue.keyboard.line_started()
            self.settle()
            self.dialogue.keyboard.line(line)
            self.settle()
        return self.since(known)

    def say(self, guesses, *, over_game=False, **manner):
        """Speak clear words, or a mapping of what might have been said to its probability."""
        return self.end_speech(self.begin_speech(over_game=over_game), guesses, **manner)

    def begin_speech(self, *, over_game=False, seconds_ago=0):
        self._utterances += 1
        self.dialogue.voice.started(self._utterances, over_game=over_game, seconds_ago=seconds_ago)
        self.settle()
        return self._utterances

    def end_speech(self, utterance, guesses, **manner):
        known = len(self.lines)
        if isinstance(guesses, str):
            guesses, manner = (
                {guesses: 0.99},
                {"written": [(guesses, 0.0)], "apart": True, **manner},
            )
        scored = [(words, math.log(probability)) for words, probability in guesses.items()]
        self.dialogue.voice.heard(utterance, scored, **manner)
        self.settle()
        return self.since(known)

    def key(self):
        self.dialogue.keyboard.any_key()
        self.settle()

    def finish(self):
        """Let the current utterance end."""
        saying, self.saying = self.saying, None
        self.dialogue.spoken(saying.utterance)
        self.settle()

    def listen(self):
        """Hear the game out, and give what it said from the current utterance on."""
        known = len(self.said) - (self.saying is not None)
        while self.saying or self.dialogue.stage.timers.running("hush"):
            self.finish() if self.saying else self.fire("hush")
        return [say.text for say in self.said[known:]]

    def fire(self, timer):
        del self.timers[timer]
        self.dialogue.timer(timer)
        self.settle()

    def since(self, line):
        return " ".join(self.lines[line:])

    def of_kind(self, kind):
        return [effect for effect in self.effects if isinstance(effect, kind)]

    def settle(self):
        while self.exit_status is None and (batch := self.dialogue.effects()):
            for effect in batch:
                self.perform(effect)

    def perform(self, effect):
        self.effects.append(effect)
        match effect:
            case effects.Write(line):
                self.lines.append(line)
            case effects.Say():
                self.saying = effect
                self.said.append(effect)
            case effects.StopSpeech():
                self.saying = None
            case effects.SetTimer(name, seconds):
                self.timers[name] = seconds
            case effects.Exit(status):
                self.exit_status = status
            case effects.OpenTable(setup):
                learners = tuple(self.progress[name] for name in setup.people or ("You",))
                self.table = solo.open_table(setup, self.seed, "test", learners)
                self.dialogue.table_changed(self.table.update(Occasion.OPENED))
            case effects.ResumeTable():
                self.dialogue.table_changed(self.table.update(Occasion.RESUMED))
            case effects.ToTable(request):
                names = [seat.name for seat in self.table.seats[: len(self.table.learners)]]
                table = replace(self.table, learners=tuple(self.progress[name] for name in names))
                self.table, news = solo.respond(table, request)
                self.progress.update(zip(names, self.table.learners, strict=True))
                self.dialogue.table_changed(news)
            case _:
                self._keep_progress(effect)

    def _keep_progress(self, effect):
        name = self._at_the_keys
        before = self.progress[name]
        match effect:
            case effects.TurnTo(guest):
                self._at_the_keys = guest or "You"
            case effects.Chore.PROGRESS:
                self.dialogue.tell_progress(before, "" if name == "You" else name)
            case effects.NoteSum(attempt):
                self.progress[name] = tracking.after_sum(before, attempt, moves_level=False)
                self.dialogue.sum_noted(before, self.progress[name])
            case effects.MoveLevel(step):
                self.progress[name] = tracking.at_level(before, before.level + step)
                self.dialogue.level_moved(before, self.progress[name])


def play_out(rig, choose):
    """Play to the end with the card that `choose(view)` gives, answering what is asked."""
    while not rig.table.over:
        view = view_of(rig.table.game, 0)
        move = choose(view)
        turn = view.turn_id
        rig.type(f"play {move.card} {'' if move.choice is None else _value(move.choice)}")
        question = rig.dialogue.stage.questions.latest
        if question is not None:
            total = preview(view.rules, view.total, move).total
            rig.type("yes" if question.wants_yes_or_no else str(total))
        assert rig.table.game.turn_id != turn, rig.lines[-3:]


def play_safely(rig, rng, *, slips=0.0):
    """Play one safe card for whoever is on turn. Give its sum if that was asked, or else None."""
    if len(rig.table.people) > 1:
        rig.type("ready")
    game = rig.table.game
    move = rng.choice(safe_moves(game.rules, game.total, game.hands[game.turn]))
    total = preview(game.rules, game.total, move).total
    rig.type(f"play {move.card} {'' if move.choice is None else _value(move.choice)}")
    if rig.dialogue.stage.questions.latest is None:
        return None
    if rng.random() < slips:
        rig.type(str(total + 1 if total >= game.total else total - 1))
    rig.type(str(total))
    return game.total, total


def _value(choice):
    return {10: "plus", -10: "minus"}.get(choice, str(choice))
