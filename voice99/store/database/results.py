"""Results and their statistics, inside a transaction.

Tallies and streaks are kept up as each result comes or goes, so reading them costs the same
after any number of games.
"""

import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable
from sqlite3 import Connection

from voice99.player.statistics import Result, Statistics, Tally
from voice99.text.printable import tidy

_ADD_TO_TALLY = """
INSERT INTO tallies
SELECT player, rules, opponents, :sign, :sign * won, :sign * milestones,
    :sign * sums_asked, :sign * sums_right
FROM results WHERE number = :number
ON CONFLICT (player, rules, opponents) DO UPDATE SET
    games = games + excluded.games,
    wins = wins + excluded.wins,
    milestones = milestones + excluded.milestones,
    sums_asked = sums_asked + excluded.sums_asked,
    sums_right = sums_right + excluded.sums_right
"""
_TALLIES = """
SELECT CAST(rules AS TEXT), CAST(opponents AS TEXT), total(games), total(wins), total(milestones),
    total(sums_asked), total(sums_right)
FROM (
    SELECT * FROM tallies
    UNION ALL SELECT player, rules, opponents, -1, -won, -milestones, -sums_asked, -sums_right
    FROM results WHERE number IN ({left_out})
) WHERE player = ? GROUP BY rules, opponents HAVING total(games) > 0
"""
_FROM_NUMBER_ON = "SELECT number, won FROM results WHERE player = ? AND number >= ? ORDER BY number"
_UNDER_WAY = "under way: "  # in `flags`, before the id of a game
_LAST = 2**63 - 1


def player_key(name: str) -> str:
    """The same for "Zoë" and " ZOË ", however the accent was typed."""
    return unicodedata.normalize("NFKC", tidy(name)).casefold()


def enrol(db: Connection, name: str) -> str:
    """Give the player's key, and keep the spelling of a name that is new."""
    db.execute("INSERT OR IGNORE INTO players VALUES (?, ?)", (player_key(name), tidy(name)))
    return player_key(name)


def put(db: Connection, result: Result) -> None:
    """Add `result`. If the player has one for that game, it takes its place in the order."""
    player = enrol(db, result.player)
    (number,) = db.execute(
        "SELECT max(number) FROM results WHERE id = ? AND player = ?", (result.id, player)
    ).fetchone()
    if number is not None:
        _delete(db, number)
    opponents = " ".join(sorted(result.opponents))
    counts = (result.won, result.milestones, result.sums_asked, result.sums_right, result.online)
    number = db.execute(
        "INSERT INTO results (number, id, player, rules, opponents,"
        " won, milestones, sums_asked, sums_right, online) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (number, result.id, player, tidy(result.rules), opponents, *counts),
    ).lastrowid
    db.execute(_ADD_TO_TALLY, {"sign": 1, "number": number})
    _recount_streaks(db, player, number or 0)


def take_back(db: Connection, game_id: str) -> None:
    rows = db.execute("SELECT number, player FROM results WHERE id = ?", (game_id,)).fetchall()
    for number, player in rows:
        _delete(db, number)
        _recount_streaks(db, player, number)


def mark_under_way(db: Connection, game_ids: Iterable[str]) -> None:
    """These games, and no others, may still be going on."""
    db.execute("DELETE FROM flags WHERE name GLOB ?", (f"{_UNDER_WAY}*",))
    db.executemany("INSERT INTO flags VALUES (?)", [(_UNDER_WAY + each,) for each in game_ids])


def marked_under_way(db: Connection) -> list[str]:
    flags = db.execute(
        "SELECT CAST(name AS TEXT) FROM flags WHERE name GLOB ?", (f"{_UNDER_WAY}*",)
    )
    return [name.removeprefix(_UNDER_WAY) for (name,) in flags]


def statistics(db: Connection, name: str, without: Iterable[str]) -> Statistics:
    """As if the games with the ids in `without` had not begun."""
    player = player_key(name)
    query = "SELECT number FROM results WHERE id = ? AND player = ?"
    left_out = [number for each in without for (number,) in db.execute(query, (each, player))]
    by_rules: dict[str, Tally] = defaultdict(Tally)
    by_opponents: dict[str, Tally] = defaultdict(Tally)
    query = _TALLIES.format(left_out=", ".join("?" * len(left_out)))
    for rules, opponents, *counts in db.execute(query, (*left_out, player)):
        tally = Tally(*map(int, counts))
        by_rules[rules] += tally
        for kind in set((opponents or "").split()):
            by_opponents[kind] += tally
    known = db.execute("SELECT name FROM players WHERE player = ?", (player,)).fetchone()
    return Statistics(
        known[0] if known else tidy(name),
        sum(by_rules.values(), Tally()),
        *_streaks(db, player, left_out),
        by_rules=_most_played_first(by_rules),
        by_opponents=_most_played_first(by_opponents),
    )


def players(db: Connection, without: Collection[str]) -> list[str]:
    names = db.execute("SELECT CAST(name AS TEXT) FROM players ORDER BY player").fetchall()
    return [name for (name,) in names if statistics(db, name, without).overall.games]


def _streaks(db: Connection, player: str, left_out: list[int]) -> tuple[int, int]:
    """The current one and the best. Those on file hold as far as the first result left out."""
    first = min(left_out, default=_LAST)
    # The plus sign keeps SQLite to the index of streaks.
    query = "SELECT max(streak) FROM results WHERE player = ? AND +number < ?"
    best = db.execute(query, (player, first)).fetchone()[0] or 0
    streak = _streak_before(db, player, first)
    for number, won in db.execute(_FROM_NUMBER_ON, (player, first)):
        if number not in left_out:
            streak = streak + 1 if won else 0
            best = max(best, streak)
    return streak, best


def _delete(db: Connection, number: int) -> None:
    db.execute(_ADD_TO_TALLY, {"sign": -1, "number": number})
    db.execute("DELETE FROM results WHERE number = ?", (number,))


def _recount_streaks(db: Connection, player: str, changed: int) -> None:
    """Each result holds the streak that it ended. A change reaches as far as the next loss."""
    streak = _streak_before(db, player, changed)
    updates = []
    for number, won in db.execute(_FROM_NUMBER_ON, (player, changed)):
        if not won and number > changed:
            break
        streak = streak + 1 if won else 0
        updates.append((streak, number))
    db.executemany("UPDATE results SET streak = ? WHERE number = ?", updates)


def _streak_before(db: Connection, player: str, number: int) -> int:
    row = db.execute(
        "SELECT CAST(streak AS INTEGER) FROM results WHERE player = ? AND number < ?"
        " ORDER BY number DESC LIMIT 1",
        (player, number),
    ).fetchone()
    return (row and row[0]) or 0


def _most_played_first(tallies: dict[str, Tally]) -> dict[str, Tally]:
    return dict(sorted(tallies.items(), key=lambda item: (-item[1].games, str(item[0]))))
