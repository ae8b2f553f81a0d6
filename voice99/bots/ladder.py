"""The ladder's opponents, who are played one against one in milestones."""

from msgspec import Struct

from voice99.bots.habits import Habit, careful, sharp

TOKENS = 5


class Rival(Struct, frozen=True):
    name: str
    rating: int
    introduction: str
    habits: tuple[Habit, ...]

    @property
    def level(self) -> str:
        """What `bots.choose` takes, and what saves and statistics call the rival."""
        return self.name.lower()


RIVALS = (
    Rival("Bumble", 700, "Bumble never counts.", ()),
    Rival("Walrus", 800, "Walrus plays big cards.", (careful,)),
    Rival("Magpie", 900, "Magpie can't resist a milestone.", (careful,)),
    Rival("Cricket", 1000, "Cricket plays small cards.", (careful,)),
    Rival("Squirrel", 1100, "Squirrel hoards nines and tens.", (careful,)),
    Rival("Badger", 1200, "Badger is careful.", (careful,)),
    Rival("Cobra", 1300, "Cobra is sharp.", (careful, sharp)),
    Rival("Merlin", 1400, "Merlin thinks a lap ahead.", (careful, sharp)),
)
