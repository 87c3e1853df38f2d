"""Plays random matches under random options: none may crash, lose a card or go on for ever.

The first of them are played uncompiled too, and must have the same moves, scores and views.
"""

import argparse
import sys
import time
from pathlib import Path

from _timing import machine

from kibitz import _native

sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))

from random_matches import MATCHES_A_BATCH, differences, watched  # type: ignore[import-not-found]

MOST_FAULTS = 20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=1_000_000)
    parser.add_argument("--uncompiled", type=int, default=10_000)
    parser.add_argument("--first", type=int, default=0, help="the batch to begin with")
    parser.add_argument("--minutes", type=float, default=30, help="fail if it takes longer")
    asked = parser.parse_args()
    if not _native.COMPILED:
        sys.exit("This needs the compiled engine.")
    numbers = range(asked.first, asked.first + asked.matches // MATCHES_A_BATCH)
    deadline, rules, matches, moves, counts = time.monotonic() + 60 * asked.minutes, set(), 0, 0, 0
    digests: list[str] = []
    faults: list[str] = []
    for batch in watched(numbers):
        rules.add(hash(batch.rules))
        matches += MATCHES_A_BATCH
        moves += batch.moves
        counts += batch.counts
        if matches <= asked.uncompiled:
            digests.append(batch.digest or batch.fault)
        if batch.fault:
            faults.append(batch.fault)
        if time.monotonic() > deadline:
            faults.append(f"The time is up after {matches:,} matches.")
            break
        if len(faults) >= MOST_FAULTS:
            break
    print(
        f"{matches:,} matches under {len(rules):,} sets of rules, {moves:,} moves, "
        f"{counts:,} counts of all cards, {len(faults)} faults, "
        f"{time.process_time():.0f} s of CPU time; {machine()}",
        flush=True,
    )
    unlike = differences(digests, asked.first)
    print(f"{len(digests) * MATCHES_A_BATCH:,} matches uncompiled too, {len(unlike)} differences")
    sys.exit("\n".join([*faults, *unlike[:MOST_FAULTS]]) or 0)


if __name__ == "__main__":
    main()
