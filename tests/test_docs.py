"""The manual's examples are real."""

import re
import shlex
from pathlib import Path

import pytest

from tests.playing.program import QUIET, run
from voice99.game.cards import ALL_RANK_NAMES
from voice99.language.commands import Talking
from voice99.language.grammar import parse
from voice99.language.hearing import Trust
from voice99.language.reader import newcomer

ROOT = Path(__file__).parents[1]
PAGES = [*sorted(ROOT.glob("*.md")), ROOT / "models/README.md", *sorted(ROOT.glob("docs/**/*.md"))]
PLAYERS_PAGES = "".join(page.read_text(encoding="utf-8") for page in ROOT.glob("docs/players/*.md"))
DIALOGUES = re.findall(
    r"```text\n([^`]*)```\n\nTo try this position, run `voice99 ([^`]*)`",
    "".join(page.read_text(encoding="utf-8") for page in PAGES),
)


@pytest.mark.parametrize(("dialogue", "arguments"), DIALOGUES, ids=[each[1] for each in DIALOGUES])
def test_a_sample_dialogue_is_what_the_game_says(dialogue, arguments):
    lines = dialogue.splitlines()
    typed = [line[2:] for line in lines if line.startswith("> ")]
    said = "\n".join(line for line in lines if not line.startswith("> "))
    assert said in run(*shlex.split(arguments), *QUIET, lines=typed).stdout


def listed_commands() -> list[str]:
    """The words before the colon in list items such as: - "hand" or `h`: tells your cards."""
    items = re.findall(r'^- (".*?["`]): ', PLAYERS_PAGES, re.MULTILINE)
    return [said or typed for said, typed in re.findall(r'"(.+?)"|`(.+?)`', " ".join(items))]


def test_every_listed_command_is_understood():
    commands = listed_commands()
    assert len(commands) > 150
    deck = frozenset(ALL_RANK_NAMES)
    read = (parse(each, spoken=False, deck=deck) for each in commands)
    unknown = (said for said in read if said.command == Talking())
    assert [said.text for said in unknown if newcomer(said).trust is not Trust.ACT] == []


def test_the_python_example_runs(capsys):
    page = (ROOT / "docs/contributors/architecture.md").read_text(encoding="utf-8")
    exec(re.search(r"```python\n([^`]*)```", page)[1], {})
    assert re.fullmatch(r"Seat [01] wins.\n", capsys.readouterr().out)


def leads_somewhere(page: Path, link: str) -> bool:
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    if not target.exists():
        return False
    return not anchor or anchor in anchors_of(target)


def anchors_of(page: Path) -> list[str]:
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not leads_somewhere(page, link)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_no_table_is_too_wide_for_a_screen_reader(page):
    rules = re.findall(r"^\|[-|: ]+\|$", page.read_text(encoding="utf-8"), re.MULTILINE)
    assert [rule for rule in rules if rule.count("|") > 4] == []
