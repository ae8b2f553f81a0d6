"""A console with no game behind it: `python -m tests.console.demo LOG [plain]`.

Each report is added to LOG. A few typed lines stand in for what a game would do.
"""

import asyncio
import sys
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from voice99.cli.play import open_console
from voice99.console.board import Board, Choice, PlayerRow, option
from voice99.console.reports import Key, Line
from voice99.console.streams import handling
from voice99.language import vocabulary

CARDS = ("5♥", "A♠ 1", "A♠ 11", "10♦ +", "10♦ -", "A♥ 1", "A♥ 11", "10♣ +", "10♣ -", "K♣")


def play(label, total, spoken="", command="", costly=False):
    name = label.split()[0]
    face, costs = (name[:-1], name[-1]), ("you lose 1",)
    return Choice(label, str(total), spoken, command, costly, card=name, face=face, costs=costs)


CROWDED = Board(
    total=28,
    facts=(("Round", "2"), ("Direction", "clockwise")),
    players=tuple(
        PlayerRow(name, "5 tokens", "careful bot" * bool(seat), not seat, token_count=5)
        for seat, name in enumerate(("You", "Ada", "Ben", "Cleo", "Dev", "Zoë"))
    ),
    choices=tuple(
        play(label, 30 + n, f"Choice {n}.", f"pick {n}", costly=n == 2)
        for n, label in enumerate(CARDS)
    ),
    limit=99,
    milestones=(33, 66),
    draw_pile=34,
    equation="21 + 7 = 28",
    plays=("Dev 9, 21", "Zoë 7, 28"),
    prompt="Your turn",
    microphone="listening",
)
RATE = Choice("Rate", "190", "Rate: 190", "faster", less="slower", more="faster")
MENU = Board(options=(option("Start"), RATE, option("Quit")), prompt="A menu")


async def main(log, plain):
    vocabulary.completions = lambda: ("status", "stats", "help")
    console = open_console(plain)
    done = asyncio.Event()

    def report(item):
        if item in (Key.INTERRUPT, Key.END_OF_INPUT):
            done.set()
        elif item == Line("next turn"):
            console.show(replace(CROWDED, choices=CROWDED.choices[1:], prompt="A new turn"))
        elif item == Line("menu"):
            console.show(MENU)
        elif item in (Line("ready"), Line("done")):
            console.privacy(item == Line("ready"))
            console.write("A secret." if item == Line("ready") else "Next player.")
        elif item == Line("long"):
            for number in range(30):
                console.write(f"Help line {number}.")
        elif item == Line("nasty"):
            console.write("Eve: \x1b[2J\x1b]0;title\x07<b>5♥</b>\r\x08\u202e!")
        elif item in (Line("still"), Line("move")):
            loop.call_later(0.3, console.keep_still, "Kept still." * (item == Line("still")))
        elif item == Line("modules"):
            console.write(f"Toolkit loaded: {'prompt_toolkit' in sys.modules}")
        elif isinstance(item, Line):
            console.write(f"Got {item.text[:20]}.")
        if console.scripted and isinstance(item, Line) and item.text != "enough":
            console.want_line()
        print(item.name if isinstance(item, Key) else ascii(item), file=log, flush=True)

    console.write("Welcome.")
    if console.scripted:
        console.want_line()
    else:
        console.show(CROWDED)
    loop = asyncio.get_running_loop()
    with handling(["SIGINT"], lambda _: loop.call_soon_threadsafe(report, Key.INTERRUPT)):
        running = asyncio.create_task(console.run(report))
        await done.wait()
    running.cancel()
    with suppress(asyncio.CancelledError):
        await running
    console.write("Goodbye.")


if __name__ == "__main__":
    with Path(sys.argv[1]).open("a") as file:
        asyncio.run(main(file, "plain" in sys.argv))
