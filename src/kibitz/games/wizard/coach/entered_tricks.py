"""What follows from the tricks of an entered position: who played what, and who lacks what."""

from collections.abc import Sequence

from kibitz.base.errors import KibitzError
from kibitz.base.text import Name, _
from kibitz.core.bits import members
from kibitz.core.game import Game
from kibitz.games.wizard.notation import COLOURS, MOVE_NUMBER_OF, colour_letter
from kibitz.games.wizard.rules import WizardState
from kibitz.games.wizard.words.texts import COLOUR_NAMES

Play = tuple[int, str]
"""A seat and its card."""


def seated(
    game: Game, cards: list[str], trump: str | None, winner: int
) -> tuple[list[Play], list[int]]:
    """The plays of whole tricks and who got those, found backwards from the last one's winner."""
    players = game.players
    plays: list[Play] = []
    takers = []
    for end in range(len(cards), 0, -players):
        trick = cards[end - players : end]
        if "BO" not in trick:
            takers.append(winner)
        winner = (winner - _after(game, list(enumerate(trick)), trump).best_seat) % players
        plays[:0] = [((winner + at) % players, card) for at, card in enumerate(trick)]
    return plays, takers


def voids_after(game: Game, plays: list[Play]) -> list[list[str]]:
    """By seat, the colours that it did not follow."""
    return [[COLOURS[colour] for colour in members(void)] for void in _after(game, plays).voids]


def check_colours(game: Game, plays: list[Play], first: int, held: Sequence[Play] = ()) -> None:
    """Refuse a card, played or held, of a colour that its seat failed to follow before."""
    for at, (seat, card) in enumerate([*plays, *held]):
        colour = colour_letter(card)
        if colour and colour in voids_after(game, plays[:at])[seat]:
            reason = _(
                "{name} did not follow {colour}, and so cannot have {card}.",
                name=Name((seat - first) % game.players),
                colour=COLOUR_NAMES[colour],
                card=card,
            )
            raise KibitzError(reason)


def _after(game: Game, plays: list[Play], trump: str | None = None) -> WizardState:
    state = game.new_state()
    assert isinstance(state, WizardState)
    if trump:
        state.trump = COLOURS.index(trump)
    for seat, card in plays:
        state.add_to_trick(seat, MOVE_NUMBER_OF[card])
        if state.trick_size == game.players:
            state.clear_trick()
    return state
