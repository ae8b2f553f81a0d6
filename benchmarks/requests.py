"""How well requests in a player's own words are understood, typed or spoken.

Usage: python -m benchmarks.requests [FILE] [--spoken [--piper DIR]] [--misses]

FILE has the form of `training/requests.tsv`, and any sentence that is also there is left out.
The usual one, `benchmarks/requests.tsv`, was written with no sight of the training sentences.
With --spoken, the voices that the recogniser was not trained on take turns to say them.
"""

import argparse
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from itertools import cycle
from pathlib import Path

from benchmarks.hearing_voices import voices
from training.sentences import OWN, examples
from voice99.audio.recognisers import drivers
from voice99.audio.recordings import frames_of, utterances
from voice99.cli import hear
from voice99.dialogue.input.routing import is_about_a_card
from voice99.language.commands import Do
from voice99.language.hearing import Situation, Trust, Verdict, patience
from voice99.language.network import NO_COMMAND


def listener(piper: Path | None) -> Callable[[str], Verdict]:
    unseen = cycle(say for name, say in voices(piper).items() if name.startswith("unseen"))
    _, recogniser = hear.load(drivers("auto", None))

    def spoken(sentence: str) -> Verdict:
        with tempfile.TemporaryDirectory() as folder:
            next(unseen)(f"{sentence}.", file := Path(folder, "said.wav"))
            return hear.outcome(hear.verdicts(utterances(frames_of(file), recogniser, patience)))

    return spoken


def label_of(verdict: Verdict) -> str:
    return NO_COMMAND if verdict.trust is Trust.IGNORE else hear.as_typed(verdict)


def outcomes(labels: list[str], verdict: Verdict) -> dict[str, bool]:
    acted, is_right = verdict.trust is Trust.ACT, label_of(verdict) in labels
    plays = acted and (is_about_a_card(verdict.command) or verdict.command is Do.YES)
    if labels == [NO_COMMAND]:
        return {"other words that drew a reply": not is_right, "played or consented": plays}
    return {
        "requests understood": is_right,
        "requests carried out at once": is_right and acted,
        "another command carried out": acted and not is_right,
        "played or consented": plays,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, nargs="?", default=Path(__file__).with_suffix(".tsv"))
    parser.add_argument("--spoken", action="store_true")
    parser.add_argument("--piper", type=Path, metavar="DIR")
    parser.add_argument("--misses", action="store_true", help="print each one")
    args = parser.parse_args()
    attempt = listener(args.piper) if args.spoken else lambda s: hear.of_typed(s, Situation())
    learned = {example.sentence for example in examples(OWN)}
    tally, seconds = defaultdict(list), []
    for labels, sentence in examples(args.file):
        if sentence in learned:
            continue
        began = time.perf_counter()
        verdict = attempt(sentence)
        seconds.append(time.perf_counter() - began)
        for name, happened in outcomes(labels, verdict).items():
            tally[name].append(happened)
        if args.misses and (named := label_of(verdict)) not in labels:
            print(*labels, sentence, verdict.trust, named, verdict.said.text, sep="\t")
    for name, each in tally.items():
        print(f"{name}: {statistics.fmean(each):.1%} ({sum(each)} of {len(each)})")
    if not args.spoken:
        middle, high = (statistics.quantiles(seconds, n=100)[at] * 1000 for at in (49, 98))
        print(f"grammar and reader together: median {middle:.1f} ms, 99th percentile {high:.1f} ms")


if __name__ == "__main__":
    main()
