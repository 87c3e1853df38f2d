"""A new game's observation: what its network is told of a view, and two lists in full."""

from typing import TYPE_CHECKING, cast

from kibitz.core.bits import members
from kibitz.core.encoding import Block, Numbers, Observer
from kibitz.core.features import LARGEST, ONE, Sheet
from kibitz.core.state import State
from kibitz.modding.features import CardFeatures

if TYPE_CHECKING:
    from kibitz.modding.card_game import CardGame

_HELP = {
    "hand": "The cards that you hold and have not chosen, and how many of each suit",
    "unseen": "The cards that are neither in your hand nor in a pile, and the size of the stock",
    "chosen": "What you have chosen so far, while seats choose at once",
    "piles": "Each pile's cards, with its first, highest and top cards and who laid those",
    "seats": "By seat: cards known to be held, hand size, score, and suits laid and lacked",
    "data": "The mod's extras and counters, and your secrets",
    "options": "The mod's options",
}
_MOST = LARGEST / ONE


class CardObserver(Observer):
    def __init__(self, kind: type["CardGame"], players: int) -> None:
        self.features = features = CardFeatures(kind)
        by_seat = players * features.pack.size
        blocks = [
            Block(name, size, _HELP[name], _MOST, -_MOST if name in ("seats", "data") else 0)
            for name, size in features.parts.items()
        ]
        blocks.append(Block("laid", by_seat, "By seat: the cards in the piles that it laid"))
        blocks.append(Block("lacks", by_seat, "By seat: the cards that it is known not to hold"))
        super().__init__(blocks)

    def write(self, state: State, seat: int, out: Numbers) -> None:
        game, features = cast("CardGame", state), self.features
        sheet = Sheet(features.view_width)  # Threads may share an observer.
        sheet.begin_row()
        features.of_view(game, seat, sheet)
        for offset, number in enumerate(sheet.numbers):
            if number:
                out.add(offset, number / ONE)
        out.skip(features.view_width)
        for masks in (features.pack.laid_by_seat(game), game.lacking):
            for cards in masks[seat:] + masks[:seat]:
                for card in members(cards):
                    out.add(card, 1.0)
                out.skip(features.pack.size)
