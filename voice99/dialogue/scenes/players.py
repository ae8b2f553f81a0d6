"""Who is playing: the known players, the change from one to another, and how each is doing."""

from functools import partial
from typing import TYPE_CHECKING

from voice99.dialogue.questions.confirming import Doubt
from voice99.dialogue.questions.voice_lesson import recall_voice
from voice99.dialogue.stage import Question, Stage
from voice99.language.commands import Adjust, Ask, AskAbout, Command, Do, Risk, Talking
from voice99.language.grammar.free_text import names_in
from voice99.language.phrasing import coaching, contests, menus, progress, rooms
from voice99.language.phrasing.menus import GUEST
from voice99.player.names import player_key, tidy_name
from voice99.player.progress import Progress
from voice99.text.english import capital, joined

if TYPE_CHECKING:
    from voice99.session.storage import Storage

_REPORTS = (Ask.STATS, Ask.PROGRESS, Ask.RATING)


def recall(stage: Stage) -> None:
    """Load the names of the known players, and the learned voice of the one who is playing."""
    recall_names(stage)
    recall_voice(stage)


def recall_names(stage: Stage) -> None:
    def take_up(names: list[str]) -> None:
        stage.known = tuple(name or GUEST for name in names if name not in menus.STAND_IN_NAMES)

    stage.store(lambda storage: storage.known_players(), take_up)


def others(stage: Stage) -> list[str]:
    """The known players, apart from the one who is playing."""
    own = player_key(stage.settings.name or GUEST)
    return [name for name in stage.known if player_key(name) != own]


def handle(stage: Stage, command: Command) -> bool:
    match command:
        case Adjust("name", value=name):
            _become(stage, str(name or ""))
        case Ask() if command in _REPORTS:
            _report(stage, command, stage.scene.company or (None,))
        case AskAbout(ask, who) if ask in _REPORTS:
            if (name := _known_as(stage, who)) is not None and stage.scene.can_wait:
                _report(stage, ask, (name,))
            elif stage.scene.match:  # it may be someone else at the table
                return stage.scene.handle(AskAbout(Ask.TOKENS, who))
            else:
                stage.say.refuse(menus.not_known(who, stage.known))
        case _:
            return False
    return True


class WhoIsPlaying(Question):
    """A name answers it. Any other order is carried out for the player who played last."""

    wants_names = True

    def __post_init__(self) -> None:
        own, rest = self.stage.settings.name, others(self.stage)
        self.text = self.reminder = menus.who_is_playing([own, *rest] if own else rest)
        self.help = joined(self.text, menus.who_else(own))
        self.labels = tuple(f"I'm {name}" for name in (own, *rest) if name)

    def take(self, command: Command) -> bool:
        stage = self.stage
        names = () if stage.by_voice else names_in(stage.said.text)
        if isinstance(command, Talking) and len(names) == 1:  # it may also be a mistyped command
            name = capital(names[0])
            Doubt(stage, menus.NEW_PLAYER.format(name=name), partial(_become, stage, name)).check()
        elif command in (Do.YES, Do.NO, Do.SWITCH_PLAYER):
            stage.say.answer(self.help)
        else:
            is_aside = command.risk is Risk.NONE or isinstance(command, Adjust | Talking)
            if not is_aside and command not in (Do.QUIT, Do.HUSH):
                self.close()
                stage.say.answer(menus.playing_as(stage.settings.name))
            return False
        return True


def _known_as(stage: Stage, text: str) -> str | None:
    """The name under which that player's games are kept, or None for a stranger."""
    name = next((each for each in stage.known if player_key(each) == player_key(text)), None)
    return "" if name == GUEST else name


def _become(stage: Stage, text: str) -> None:
    known = _known_as(stage, text)
    name = tidy_name(text) if known is None else known
    if name is None:
        stage.say.refuse(rooms.bad_name(text))
        return
    is_new = known is None and not stage.equipment.in_browser
    hello = joined(menus.hello(name or GUEST), menus.UNDER_THAT_NAME * is_new)
    stage.scene.rename(name, partial(stage.change_setting, "name", name, hello))


def _report(stage: Stage, ask: Ask, names: tuple[str | None, ...]) -> None:
    """Tell how these players are doing. None stands for the person at the keys."""

    def tell(text: str) -> None:
        stage.say.answer(text)
        stage.ask_again()

    def one(storage: "Storage", name: str | None) -> str:
        stats, standing = storage.statistics(name), storage.standing(name)
        if ask is Ask.RATING:
            return contests.rating(standing, name or "")
        rating = contests.rating(standing, name or "") if standing.games else ""
        if ask is Ask.STATS:
            return joined(coaching.statistics(stats), rating)
        learner, called = storage.progress(name)
        sums = progress.report(learner, called) if name is None or learner != Progress() else ()
        return joined(*sums, "" if name is None else joined(menus.games_won(stats), rating))

    if stage.equipment.in_browser:
        stage.say.refuse(rooms.NO_STATISTICS)
    elif ask is Ask.PROGRESS and len(names) > 1:
        stage.store(lambda s: joined(*progress.report_on_all([*map(s.progress, names)])), tell)
    else:
        stage.store(lambda storage: joined(*(one(storage, name) for name in names)), tell)
