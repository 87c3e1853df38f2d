"""How a match ended, in words."""

from kibitz.core.text import Name, Text, _
from kibitz.core.view import View, facts_of


def verdict(view: View) -> Text:
    winners = [Name(seat) for seat in facts_of(view)["winners"]]
    if len(winners) == view.game.players:
        return _("It is a draw.")
    if len(winners) == 1:
        return _("{name} wins!", name=winners[0])
    return _("{names} share the win!", names=winners)
