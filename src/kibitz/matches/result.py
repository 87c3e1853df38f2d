"""How a match ended."""

from collections.abc import Sequence

from kibitz.base.text import Name, Text, _
from kibitz.core.view import View, facts_of


def victors(winners: Sequence[int], players: int) -> list[int]:
    """The engine calls everybody a winner of a draw, which is nobody's win."""
    return [] if len(winners) == players else list(winners)


def result_in_words(view: View) -> Text:
    seats = victors(facts_of(view)["winners"], view.game.players)
    return victory_of([Name(seat) for seat in seats])


def victory_of(names: Sequence[object]) -> Text:
    if not names:
        return _("It is a draw.")
    if len(names) == 1:
        return _("{name} wins!", name=names[0])
    return _("{names} share the win!", names=list(names))
