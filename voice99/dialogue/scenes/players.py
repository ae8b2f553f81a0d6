"""Who is playing: the known players, the change from one to another, and how each is doing."""

from functools import partial
from typing import TYPE_CHECKING

from voice99.dialogue.questions.confirming import Doubt, YesOrNo
from voice99.dialogue.questions.voice_lesson import recall_voice
from voice99.dialogue.stage import Question, Stage
from voice99.language.commands import Adjust, Ask, AskAbout, Command, Do, Place, Risk, Talking
from voice99.language.grammar.free_text import names_in
from voice99.language.phrasing import coaching, contests, menus, progress, rooms
from voice99.language.phrasing.menus import GUEST
from voice99.learning.levels import LEVEL_NUMBERS, level_for_age
from voice99.player.names import player_key, tidy_name
from voice99.player.progress import Progress
from voice99.text.english import capital, joined

if TYPE_CHECKING:
    from voice99.session.storage import Storage

_REPORTS = (Ask.STATS, Ask.PROGRESS, Ask.RATING)
_A_RECORD = 10  # this many sums say more about a child than their age does


def recall(stage: Stage) -> None:
    """Load the names of the known players, and the learned voice of the one who is playing."""
    recall_names(stage)
    recall_voice(stage)


def recall_names(stage: Stage) -> None:
    def take_up(names: list[str]) -> None:
        stage.known = tuple(name or GUEST for name in names if name not in menus.STAND_IN_NAMES)

    stage.store(lambda storage: storage.archive.known_players(), take_up)


def others(stage: Stage) -> list[str]:
    """The known players, apart from the one who is playing."""
    own = player_key(stage.settings.name or GUEST)
    return [name for name in stage.known if player_key(name) != own]


def is_in_doubt(stage: Stage) -> bool:
    """Whether someone else with a name is known, and so may be the one at the keys."""
    return any(name != GUEST for name in others(stage))


def say_who_plays(stage: Stage) -> None:
    stage.say.answer(menus.PLAYING_AS.format(name=stage.settings.name or GUEST))


def handle(stage: Stage, command: Command) -> bool:
    match command:
        case Adjust("name", value=name):
            _become(stage, str(name or ""), may_be_the_guest=not stage.settings.name)
        case Ask() if command in _REPORTS:
            _report(stage, command)
        case AskAbout(ask, who) if ask in _REPORTS:
            scene, name = stage.scene, _known_as(stage, who)
            if name is not None and (scene.can_wait or not scene.match):
                _report(stage, ask, name)
            elif scene.match or not scene.can_wait:  # it may be someone else at the table
                return scene.handle(AskAbout(Ask.TOKENS, who))
            else:
                stage.say.refuse(menus.not_known(who, stage.known))
        case _:
            return False
    return True


def place(stage: Stage, wish: Place) -> None:
    """Put the person on turn at a level, or at their age's. The scene's `level_moved` tells it."""
    level = (wish.level or 0) if wish.age is None else level_for_age(wish.age)

    def move(learner: Progress) -> None:
        go_on = partial(stage.move_level, level - learner.level)
        if wish.age is not None and learner.asked >= _A_RECORD and level != learner.level:
            YesOrNo(stage, progress.sure_to_place(learner, level), go_on).ask_briefly()
        else:
            go_on()

    if level in LEVEL_NUMBERS:
        stage.store(lambda storage: storage.archive.progress(storage.person), move)
    else:
        stage.say.refuse(progress.LEVEL_RANGE)


class WhoIsPlaying(Question):
    """A name answers it. Any other order is carried out for the player who played last."""

    wants_names = True

    def __post_init__(self) -> None:
        own, rest = self.stage.settings.name, others(self.stage)
        names = [own or GUEST, *rest] if own or rest else []
        self.text = self.reminder = menus.who_is_playing(names)
        self.help = joined(self.text, menus.WHO_HELP.format(name=own or GUEST))
        self.labels = tuple(f"I'm {name}" for name in names)

    def take(self, command: Command) -> bool:
        stage = self.stage
        names = () if stage.by_voice else names_in(stage.said.text)
        is_an_age = isinstance(command, Place) and command.age  # it may be a new child's answer
        if isinstance(command, Talking) and len(names) == 1:  # it may also be a mistyped command
            name = capital(names[0])
            Doubt(stage, menus.NEW_PLAYER.format(name=name), partial(_become, stage, name)).check()
        elif command in (Do.YES, Do.NO, Do.SWITCH_PLAYER) or is_an_age:
            stage.say.answer(self.help)
        else:
            is_aside = command.risk is Risk.NONE or isinstance(command, Adjust | Talking)
            if not is_aside and command not in (Do.QUIT, Do.HUSH):
                self.close()
                say_who_plays(stage)
            return False
        return True


def _known_as(stage: Stage, text: str) -> str | None:
    """The name under which that player's games are kept, or None for a stranger."""
    names = {player_key(name): name for name in stage.known} | {player_key(GUEST): ""}
    return names.get(player_key(text))


def _become(stage: Stage, text: str, *, may_be_the_guest: bool = False) -> None:
    known = _known_as(stage, text)
    name = tidy_name(text) if known is None else known
    if name is None:
        stage.say.refuse(rooms.bad_name(text))
        return
    is_new = known is None and not stage.equipment.in_browser
    hello = joined(menus.hello(name or GUEST), menus.UNDER_THAT_NAME * is_new)

    def change() -> None:
        stage.change_setting("name", name, hello)
        if is_new and may_be_the_guest:
            stage.store(lambda storage: storage.archive.has_record(""), offer_record)

    def offer_record(has_record: bool) -> None:
        if has_record and stage.scene.can_wait:
            inherit = partial(stage.store, lambda storage: storage.inherit(name), inherited)
            YesOrNo(stage, menus.WERE_THEY_YOURS, inherit).ask_briefly()

    def inherited(_: None) -> None:
        stage.say.answer(menus.THEY_ARE_YOURS)
        stage.scene.setting_changed("name")  # the menu looks again for a saved game
        recall(stage)

    stage.scene.rename(name, change)


def _report(stage: Stage, ask: Ask, name: str | None = None) -> None:
    """Tell how a player is doing. With no `name`, that is whoever is playing."""

    def tell(text: str) -> None:
        stage.say.answer(text)
        stage.ask_again()

    if stage.equipment.in_browser:
        stage.say.refuse(rooms.NO_STATISTICS)
    elif ask is not Ask.PROGRESS:
        stage.store(lambda storage: _results(storage, ask, name), tell)
    elif name is None and (company := stage.scene.company):
        stage.store(lambda storage: _progress_of_all(storage, company), tell)
    else:
        stage.store(lambda storage: _progress(storage, name), tell)


def _results(storage: "Storage", ask: Ask, name: str | None) -> str:
    who, called = (storage.person, "") if name is None else (name, name or GUEST)
    stats, standing = storage.archive.stats(who), storage.archive.standing(who)
    storage.vouch_for(stats.overall.games, "statistics")
    rating = contests.rating(standing, called) if standing.games or ask is Ask.RATING else ""
    return joined(coaching.statistics(stats) if ask is Ask.STATS else "", rating)


def _progress(storage: "Storage", name: str | None) -> str:
    """Another player is also reported on by their games, since they may never do sums."""
    if name is None:
        return joined(*progress.report(_learner(storage, storage.person), storage.person))
    learner, standing = _learner(storage, name), storage.archive.standing(name)
    sums = progress.report(learner, name) if learner != Progress() else ()
    rating = contests.rating(standing, name or GUEST) if standing.games else ""
    return joined(*sums, menus.games_won(storage.archive.stats(name)), rating)


def _progress_of_all(storage: "Storage", names: tuple[str, ...]) -> str:
    reports = (progress.in_short(_learner(storage, name), name) for name in names)
    return joined(*reports, progress.FOR_MORE.format(name=names[0]))


def _learner(storage: "Storage", name: str) -> Progress:
    learner = storage.archive.progress(name)
    storage.vouch_for(learner.asked, "progress")
    return learner
