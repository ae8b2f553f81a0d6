"""`voice99 stats`: print a player's statistics and progress."""

import argparse
import json
import sys

from msgspec import to_builtins

from voice99.bots import LEVELS
from voice99.cli import show
from voice99.errors import UserError
from voice99.language.phrasing.contests import rating
from voice99.learning.levels import grasp_of, trend
from voice99.player.progress import Progress, Statistics, Tally
from voice99.store import database, settings_file
from voice99.store.archive import Archive
from voice99.table.contests import Standing
from voice99.text.english import amount

JSON_FORMAT = 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--name", help="whose statistics (default: the name in the settings)")
    parser.add_argument("--json", action="store_true", help="print JSON, for scripts")


def run(args: argparse.Namespace) -> int:
    name, problems = args.name, list[str]()
    if name is None:
        settings, problems = settings_file.load()
        name = settings.name
    archive = Archive()
    stats, progress, standing = archive.stats(name), archive.progress(name), archive.standing(name)
    known = sorted(archive.known_players(), key=str.casefold)
    others = [player for player in known if player != stats.player and archive.has_record(player)]
    if archive.obstacle:  # otherwise the player would believe the zeros
        raise UserError(
            f"The statistics in {database.path()} can't be read: {archive.obstacle}. "
            "Put that right, then try again."
        )
    for problem in problems + archive.notices():
        print(problem, file=sys.stderr)
    if args.json:
        print(_as_json(stats, progress, standing))
    else:
        show(*_as_lines(stats, progress, standing, others))
    return 0


def _as_json(stats: Statistics, progress: Progress, standing: Standing) -> str:
    fields = to_builtins(stats)
    head = {"format": JSON_FORMAT, "player": fields.pop("player")}
    if progress != Progress():
        fields["progress"] = _progress_fields(progress)
    if standing.games:
        fields["ladder"] = to_builtins(standing)
    return json.dumps(head | fields.pop("overall") | fields, indent=2)


def _progress_fields(progress: Progress) -> dict[str, object]:
    earlier, latest = ({"right": sum(each), "asked": len(each)} for each in trend(progress))
    return {
        "level": progress.level,
        "streak": progress.streak,
        "best_streak": progress.best_streak,
        "badges": progress.badges,
        "kinds": {
            skill.kind: {"asked": skill.asked, "right": skill.right, "grasp": grasp_of(skill)}
            for skill in progress.skills
        },
        "missed": to_builtins(progress.missed),
        "trend": {"earlier": earlier, "latest": latest},
    }


def _as_lines(
    stats: Statistics, progress: Progress, standing: Standing, others: list[str]
) -> list[str]:
    """The statistics as sentences, since columns are hard to follow with a screen reader."""
    if stats.overall.games:
        lines = [
            f"{stats.player or 'You'}: {_describe(stats.overall)}.",
            f"Wins in a row: {stats.streak} now, {stats.best_streak} at best.",
        ]
        lines += [f"With {name} rules: {_describe(of)}." for name, of in stats.by_rules.items()]
        for kind, tally in stats.by_opponents.items():
            opponents = f"{kind} bots" if kind in LEVELS else kind.capitalize()
            lines.append(f"Against {'people' if kind == 'person' else opponents}: {_wins(tally)}.")
    else:
        lines = [f"No finished games yet{f' for {stats.player}' if stats.player else ''}."]
    if standing.games:
        lines.append(rating(standing))
    if progress != Progress():
        from voice99.language.phrasing.progress import report  # slow to import

        lines += report(progress, "")
    if others:
        names = ", ".join(name or 'the unnamed player ("")' for name in others)
        lines.append(f"For other players, add --name: {names}.")
    return lines


def _describe(tally: Tally) -> str:
    parts = [_wins(tally)]
    if tally.milestones:
        parts.append(f"{amount(tally.milestones, 'milestone')} hit")
    if tally.sums_asked:
        parts.append(f"{tally.sums_right:,} of {amount(tally.sums_asked, 'sum')} right")
    return "; ".join(parts)


def _wins(tally: Tally) -> str:
    percent = 100 * tally.wins / tally.games
    return f"{amount(tally.wins, 'win')} in {amount(tally.games, 'game')}, {percent:.0f} percent"
