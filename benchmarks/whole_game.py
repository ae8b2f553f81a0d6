"""A whole game by voice, from launch to rematch, through the virtual sound card and with no key.

Usage: python -m benchmarks.whole_game SPEECH_FOLDER

The cards from two to nine, "yes" and "no" are real recordings of held-out speakers, from
SPEECH_FOLDER/commands. Everything else is synthetic. It prints what each side said.
"""

import argparse
import random
import time
from collections import defaultdict
from pathlib import Path

from benchmarks import running
from tests.playing.by_ear import ByEar
from tests.playing.program import Running, events_in
from tests.support.sound_card import SoundCard, synthesize, wait_until
from voice99.audio.recordings import read
from voice99.audio.samples import Samples
from voice99.cli.measure import find_clips

FIRST_WORDS_AT = 0.7  # seconds after launch, while the recogniser is still loading


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    args = parser.parse_args()
    clips, chance, real = defaultdict(list), random.Random(99), []
    for group, file in find_clips(args.folder, held_out=True):
        if group == "commands":
            clips[file.parent.name].append(file)
    said: dict[int, list[str]] = defaultdict(list)

    def utter(words: str, voice: str) -> Samples:
        files = clips.get(word := words.removeprefix("play "))
        real.append(bool(files))
        said[len(game.lines)].append(f"> {word} (real)" if files else f"> {words}")
        return read(chance.choice(files)) if files else synthesize(words, voice)

    with SoundCard(echo=20) as card, running.home("") as home:
        record, opening = home / "game.jsonl", synthesize("three tokens", "flite:rms")
        env = card.env | {"VOICE99_HOME": str(home)}
        with Running("--record", record, env=env) as game:
            time.sleep(FIRST_WORDS_AT)
            card.speak(opening)
            said[len(game.lines)].append("> three tokens")
            game.wait_for("3 tokens each")
            player = ByEar(card, game, utter)
            player.say("one opponent", lambda: "1 careful bot" in game.lines[-1])
            player.say("start", lambda: bool(events_in(record)))
            plays = player.play_to_the_end(record)
            player.say(
                "play again", lambda: sum(e["event"] == "game" for e in events_in(record)) > 1
            )
            wait_until(lambda: game.lines[-1].startswith("Your turn"))
    for number, line in enumerate(game.lines):
        print(*said[number], line, sep="\n")
    print(f"{len(plays)} plays; {sum(real)} real clips; {player.repeats} said again or confirmed")


if __name__ == "__main__":
    main()
