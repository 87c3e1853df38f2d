"""`kibitz` with its secret seeds made from the running test's name, so that each run is alike."""

import os
from collections import Counter
from pathlib import Path

from kibitz.bots import ladder
from kibitz.core import game
from kibitz.core.chance import derive
from kibitz.terminal.cli.main import main

seeds_drawn = Counter()


def seeds_for(purpose):
    def seed_or_next(seed):
        if seed is not None:
            return int(seed)
        stream = purpose, Path(os.environ["KIBITZ_TEST_DEALS"]).read_text(encoding="utf-8")
        seeds_drawn[stream] += 1
        return derive(0, stream, seeds_drawn[stream])

    return seed_or_next


if __name__ == "__main__":
    game.seed_or_secret, ladder.seed_or_secret = seeds_for("deals"), seeds_for("bots")
    main()
