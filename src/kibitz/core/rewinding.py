"""Goes back in a match, to look at it or to play on another way."""

from kibitz.core.match import (
    Match,
    moves_of,
    rewound,
    rounds_finished,
    shuffles_of,
    stop_after_round,
)


def after_rounds(match: Match, rounds: int) -> Match:
    """The match as it was when so many rounds were finished."""
    earlier = rewound(match, 0)
    for move in moves_of(match):
        if rounds_finished(earlier) >= rounds:
            break
        earlier.play(*move)
    return earlier


def stopped_after(match: Match, rounds: int) -> Match:
    """The match as if it had ended with that round, so that nothing of the next one is dealt."""
    earlier = rewound(match, 0)
    stop_after_round(earlier, rounds)
    for move in moves_of(match):
        if earlier.over:
            break
        earlier.play(*move)
    return earlier


def branched(match: Match, moves: int) -> Match:
    """A new match that repeats the first so many moves. Its later shuffles are fresh."""
    game, orders = match.game, shuffles_of(rewound(match, moves)).made
    branch = game.start(None, game.write_shuffles(orders))
    for move in moves_of(match)[:moves]:
        branch.play(*move)
    return branch


def taken_back(match: Match, moves: int) -> Match:
    """Like `rewound`, but free to go another way, in which other cards may be reshuffled."""
    earlier = rewound(match, moves)
    shuffles = shuffles_of(earlier)
    shuffles.stacked = [
        [] if number >= len(shuffles.made) and shuffles.would_make(number, cards) else cards
        for number, cards in enumerate(shuffles.stacked)
    ]
    return earlier
