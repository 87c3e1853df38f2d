"""What `kibitz.play_out` does: the playouts of `search`, with the choice left to the caller."""

from collections.abc import Iterable

from kibitz.base.errors import IllegalMove, KibitzError
from kibitz.base.spelling import count_of, find, suggesting
from kibitz.base.text import _, quoted
from kibitz.bots.analysis import search_of, seat_to_move
from kibitz.bots.ladder import RULES_OF_THUMB
from kibitz.core.chance import Rng
from kibitz.core.seeds import seed_or_secret
from kibitz.core.view import View, dealer_of

MOST_SAMPLES = 100_000


def play_out(
    view: View, samples: int, policy: str, moves: Iterable[str] | None, seed: int | None
) -> dict[str, list[float]]:
    seat_to_move(view)
    count, rule = (
        count_of("samples", samples, MOST_SAMPLES),
        view.game.policy(_rule_of_thumb(policy)),
    )
    tried = view.legal if moves is None else _legal(view, moves)
    search = search_of(view, dealer_of(view), tried, rule, Rng(seed_or_secret(seed)))
    rows = []
    # One deal at a time: between them Python lets other threads run, and notices Ctrl-C.
    for _sample in range(count):
        search.try_deal()
        rows.append(list(search.race.latest))
    return dict(zip(tried, map(list, zip(*rows, strict=True)), strict=True))


def _rule_of_thumb(policy: object) -> str:
    name = find(policy, RULES_OF_THUMB)
    if name is None:
        complaint = _("The policy must be a rule of thumb, not {value}.", value=quoted(policy))
        raise KibitzError(suggesting(complaint, policy, RULES_OF_THUMB))
    return name


def _legal(view: View, moves: object) -> list[str]:
    """The moves in the game's notation, however they were spelt."""
    game, legal = view.game, view.legal
    found: list[str] = []
    for typed in moves if isinstance(moves, Iterable) and not isinstance(moves, str) else ():
        number = game.read_move(typed) if isinstance(typed, str) else None
        if number is None or game.moves[number] not in legal:
            raise IllegalMove(_("{move} is not possible now.", move=quoted(typed)))
        if game.moves[number] in found:
            raise KibitzError(_("{name} is given twice.", name=quoted(typed)))
        found.append(game.moves[number])
    if not found:
        reason = _("moves must be a list of at least one move, not {value}.", value=quoted(moves))
        raise KibitzError(reason)
    return found
