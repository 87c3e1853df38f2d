"""What a Knife Fight seat knows, as the environments' numbers."""

from typing import Final, final

from mypy_extensions import i64

from kibitz.core.bits import NONE, count
from kibitz.core.encoding import Block, Numbers, Observer
from kibitz.core.state import Rules, State
from kibitz.games.knifefight.notation import FEINT, HAND_SIZE, pack_of
from kibitz.games.knifefight.position import PHASES, KnifeFightPosition, bleed_of

DIFFERENT_CARDS: Final = 53


def _blocks(rules: Rules) -> list[Block]:
    cards, deck = DIFFERENT_CARDS, int(count(pack_of(rules["suits"])))
    most_damage = 2 * deck * FEINT / 10
    return [
        Block("hand", cards, "The cards held.", 4),
        Block("phase", len(PHASES), "A 1 for play, feint or swap."),
        Block("own_face_down", cards, "The observer's card that is not yet revealed, if any."),
        Block("face_up", 2 * cards, "By seat, the card awaiting a feint or swap."),
        Block("unrevealed", 2, "By seat, the cards held or face down.", HAND_SIZE),
        Block("wounds", 2 * cards, "By seat, the damage pile.", 4),
        Block("damage", 2, "By seat, the damage in tens.", most_damage),
        Block("bleed", 2, "By seat, the cards bled a round, in tens.", most_damage),
        Block("gone", 2 * cards, "By seat, the cards of its deck that were revealed or bled.", 4),
        Block("scores", 2, "By seat, the cards in its deck, in tens.", deck / 10),
    ]


@final
class KnifeFightObserver(Observer):
    def __init__(self, rules: Rules) -> None:
        super().__init__(_blocks(rules))

    def write(self, state: State, seat: i64, out: Numbers) -> None:
        assert isinstance(state, KnifeFightPosition)
        out.cards(state.hands[seat], DIFFERENT_CARDS)
        out.one_of(state.phase, len(PHASES))
        out.one_of(state.face_down[seat], DIFFERENT_CARDS)
        for step in range(2):
            out.one_of(state.face_up[seat ^ step], DIFFERENT_CARDS)
        for step in range(2):
            # Counted together, so that it makes no difference whether the rival has chosen yet.
            face_down: i64 = 0 if state.face_down[seat ^ step] == NONE else 1
            out.number(count(state.hands[seat ^ step]) + face_down, 1)
        for step in range(2):
            out.add_cards(state.twin_wounds[seat ^ step])
            out.cards(state.wounds[seat ^ step], DIFFERENT_CARDS)
        out.by_seat(state.damage, 10)
        for step in range(2):
            out.number(bleed_of(state.damage[seat ^ step], state.bleed_divisor), 10)
        for step in range(2):
            out.cards(state.gone[seat ^ step], DIFFERENT_CARDS)
        out.by_seat(state.scores, 10)
