"""The ladder's opponents, who are played one against one in milestones."""

from msgspec import Struct

TOKENS = 5  # with three, luck hides more of the difference between two rivals


class Rival(Struct, frozen=True):
    name: str
    rating: int  # on the Elo scale, from `benchmarks/ladder.py`
    habits: tuple[str, ...]  # as `bots.choose` knows them, with the strongest first
    known_for: str

    @property
    def level(self) -> str:
        """What `bots.choose` takes, and what saves and statistics call the rival."""
        return self.name.lower()

    @property
    def introduction(self) -> str:
        return f"{self.name} {self.known_for}."


RIVALS = (
    Rival("Bumble", 600, ("climb",), "always makes the highest total, even over 99"),
    Rival("Cricket", 800, ("creep",), "always takes the smallest hop, wherever it ends"),
    Rival("Magpie", 940, ("land", "stay safe", "creep"), "dawdles, but never misses a milestone"),
    Rival("Squirrel", 1070, ("stay safe", "hoard", "gain"), "will pay to hoard nines and tens"),
    Rival("Badger", 1180, ("gain", "skip"), "counts with care, and loves to skip you with a jack"),
    Rival("Walrus", 1270, ("gain", "hoard", "climb"), "pushes the total up with big cards"),
    Rival("Cobra", 1370, ("gain", "trap", "hoard", "plan"), "traps you just under 33, 66 or 99"),
    Rival("Merlin", 1440, ("foresee",), "remembers the cards played, and thinks a turn ahead"),
)
RIVAL_BY_LEVEL = {rival.level: rival for rival in RIVALS}
