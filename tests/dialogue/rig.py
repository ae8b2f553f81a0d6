"""A player at the real dialogue and table, with time and speech under the test's control."""

import math
from collections import defaultdict
from itertools import pairwise
from unittest.mock import patch

from msgspec.structs import replace

from voice99.dialogue import effects
from voice99.dialogue.manager import Dialogue
from voice99.dialogue.scenes import menu, players
from voice99.dialogue.stage import Equipment
from voice99.game import PRESETS, Card, Position, preview, view_of
from voice99.game.cards import ALL_RANK_NAMES
from voice99.game.events import Played
from voice99.game.moves import safe_moves
from voice99.player.progress import Progress
from voice99.player.settings import Settings
from voice99.session.storage import Storage
from voice99.store import settings_file
from voice99.store.archive import Archive
from voice99.table.solo import DEFAULT_SETUP, KIDS_SETUP, Setup


class MemoryArchive(Archive):
    """An archive with no database, so that rigs are quick and share nothing."""

    def __init__(self):
        super().__init__()
        self.learners = defaultdict(Progress)
        self.can_save = True
        self.discarded = []

    def progress(self, player):
        return self.learners[player or "You"]

    def learn(self, player, change, with_next_save=False):
        self.learners[player or "You"] = change(self.progress(player))

    def save(self, table, player):
        return self.can_save and not table.decided

    def discard(self, game_id):
        self.discarded.append(game_id)
        return True

    def _transact(self, work, otherwise):
        return otherwise

    holds = save


class Rig:
    """With `speaks`, each utterance lasts until `finish` or `listen`; without, none takes time."""

    def __init__(self, *, speaks=False, seed=1, equipment=None, on_disk=False, **settings):
        equipment = replace(equipment or Equipment(), has_voice=speaks)
        self.dialogue = Dialogue(Settings(**settings), equipment)
        self.stage, self.on_disk = self.dialogue.stage, on_disk
        self.archive = MemoryArchive()
        self.progress = self.archive.learners
        with patch("voice99.session.storage.Archive", Archive if on_disk else lambda: self.archive):
            self.storage = Storage(self.settings.name, None, seed)
        self.lines, self.said, self.effects = [], [], []
        self.inputs_at = []
        self.saying = None
        self.exit_status = None

    @classmethod
    def playing(cls, hand="", total=0, rules="milestones", bots=2, tokens=5, **options):
        rig = cls(**options)
        rules = PRESETS[rules] if isinstance(rules, str) else rules
        position = Position(tuple(map(Card, hand.split())), total)
        rig.open(Setup(rules, ("careful",) * bots, tokens, position))
        return rig

    @classmethod
    def learning(cls, *levels, people=(), **options):
        """The kids game, with each player at their level."""
        rig = cls(**options)
        for name, level in zip(people or ("You",), levels, strict=False):
            rig.progress[name] = Progress(level, level)
        bots = () if people else KIDS_SETUP.opponents
        rig.open(replace(KIDS_SETUP, people=people, opponents=bots))
        return rig

    @classmethod
    def at_menu(cls, first_start=False, **options):
        rig = cls(**options)
        menu.Menu(rig.stage, DEFAULT_SETUP, None).welcome(first_start=first_start)
        rig.settle()
        return rig

    @classmethod
    def launched(cls, game=None, **options):
        """The game as the session opens it, over the real database and settings."""
        rig = cls(on_disk=True, **{"name": settings_file.load()[0].name, **options})
        menu.welcome(rig.stage, game=game)
        rig.settle()
        return rig

    def open(self, setup):
        menu.new_game(self.stage, setup)
        self.settle()

    def resume(self):
        """Sit down afresh at the table, as it now stands."""
        menu.resume_game(self.stage)
        self.settle()

    @property
    def table(self):
        return self.storage.games.table

    @table.setter
    def table(self, table):
        self.storage.games.table = table

    @property
    def timers(self):
        """The seconds that each running timer has left."""
        return {name: due - self.stage.now for name, due in self.stage.timers.deadlines.items()}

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
        return self.stage.settings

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

    def say(self, guesses, *, over_game=False, seconds_ago=0, **manner):
        """Speak clear words, or a mapping of what might have been said to its probability."""
        self.begin_speech(over_game=over_game, seconds_ago=seconds_ago)
        return self.end_speech(guesses, **manner)

    def begin_speech(self, *, over_game=False, seconds_ago=0):
        self.dialogue.voice.started(over_game=over_game, seconds_ago=seconds_ago)
        self.settle()

    def end_speech(self, guesses, **manner):
        known = len(self.lines)
        if isinstance(guesses, str):
            guesses, manner = (
                {guesses: 0.99},
                {"written": [(guesses, 0.0)], "apart": True, **manner},
            )
        scored = [(words, math.log(probability)) for words, probability in guesses.items()]
        self.dialogue.voice.heard(scored, **manner)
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
        while self.saying or self.stage.timers.running("hush"):
            self.finish() if self.saying else self.fire("hush")
        return [say.text for say in self.said[known:]]

    def fire(self, timer):
        """Let this timer run out, ahead of all others."""
        timers = self.stage.timers
        timers.prolong(timer, -1)
        timers.fire(timers.deadlines[timer])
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
            case effects.Exit(status):
                self.exit_status = status
            case effects.ChangeSettings(changes=changes) if self.on_disk:
                self.storage.save_settings(changes)
                players.recall(self.stage)
            case effects.Store(job, then):
                then(job(self.storage))


def play_out(rig, choose):
    """Play to the end with the card that `choose(view)` gives, answering what is asked."""
    while not rig.table.over:
        view = view_of(rig.table.game, 0)
        move = choose(view)
        turn = view.turn_id
        card = move.card if move.card.suit else ALL_RANK_NAMES[move.card]
        rig.type(f"play {card} {'' if move.choice is None else _value(move.choice)}")
        question = rig.stage.questions.latest
        if question is not None and not rig.table.over:
            total = preview(view.rules, view.total, move).total
            rig.type("yes" if question.wants_yes_or_no else str(total))
        assert rig.table.game.turn_id != turn, rig.lines[-3:]


def play_safely(rig, rng, *, slips=0.0):
    """Play one safe card for whoever is on turn. Give its sum if that was asked, or else None."""
    if getattr(rig.stage.scene.match, "awaited", None):
        rig.type("ready")
    game = rig.table.game
    move = rng.choice(safe_moves(game.rules, game.total, game.hands[game.turn]))
    total = preview(game.rules, game.total, move).total
    rig.type(f"play {move.card} {'' if move.choice is None else _value(move.choice)}")
    if rig.stage.questions.latest is None:
        return None
    carried = rig.stage.questions.latest.carried
    before, total = game.total - carried, total - carried
    if rng.random() < slips:
        rig.type(str(total + 1 if total >= before else total - 1))
    rig.type(str(total))
    return before, total


def _value(choice):
    return {10: "plus", -10: "minus"}.get(choice, str(choice))
