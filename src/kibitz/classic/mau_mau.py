"""`mau-mau`: one game of Czech Mau-Mau, with the winner's seat as the exit code.

Scripts run it in loops, so a silent game among computers imports nothing that prints.
"""

import sys
from collections.abc import Sequence
from typing import NoReturn

from kibitz import __version__
from kibitz.base.errors import KibitzError
from kibitz.base.text import LANGUAGES, Voice, _, quoted
from kibitz.classic.exits import exit_with
from kibitz.classic.mau_mau_flags import (
    HELP,
    HUMAN,
    Flags,
    UsageError,
    read_flags,
    read_table,
    wanted_language,
)
from kibitz.core.chance import Rng, Shuffles, derive
from kibitz.core.game import Game
from kibitz.core.policy import play_seats
from kibitz.core.seeds import seed_or_secret

FAILURE = 255


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    exit_with(lambda: _run(sys.argv[1:] if arguments is None else arguments), FAILURE)


def _run(arguments: Sequence[str]) -> int:
    flags: Flags = {}
    seed = seed_or_secret(None)
    try:
        for flag, value in read_flags(arguments):
            if flag in ("--help", "--version"):
                print(HELP if flag == "--help" else __version__)
                return 0
            flags[flag] = value
        game, seats = read_table(flags, Rng(seed))
    except KibitzError as error:
        stream = sys.stderr if isinstance(error, UsageError) else sys.stdout
        print(_voice(flags)(error.reason), file=stream)
        return FAILURE
    silent = "--silent" in flags
    bot_seeds = [derive(seed, "bot", seat) for seat in range(game.players)]
    if silent and HUMAN not in seats:
        return _unseen_winner(game, seats, seed, bot_seeds) + 1

    from kibitz.classic.mau_mau_table import play

    voice, wanted = _voice(flags), wanted_language(flags)
    if wanted != voice.language and not silent:
        print(_("There is no language {name}, so the game is in English.", name=quoted(wanted)))
    try:
        return play(game.start(seed), seats, bot_seeds, voice, silent) + 1
    except EOFError:
        return 0


def _unseen_winner(game: Game, seats: list[str], seed: int, bot_seeds: list[int]) -> int:
    state = game.new_state()
    state.start(Shuffles(seed, [], keep=False))
    play_seats(state, [game.policy(name) for name in seats], [Rng(each) for each in bot_seeds])
    return state.winners()[0]


def _voice(flags: Flags) -> Voice:
    """Also readies the streams for its letters."""
    from kibitz.base.streams import make_streams_forgiving

    make_streams_forgiving()
    language = wanted_language(flags)
    return Voice(language if language in LANGUAGES else "en", suits="german")


if __name__ == "__main__":
    main()
