"""A Knife Fight view as numbers."""

from mypy_extensions import i64

from kibitz.core.bits import count
from kibitz.core.cards import CARDS, NUMBER_OF
from kibitz.core.encoding import Block, Blocks, Numbers
from kibitz.core.state import Facts, Rules
from kibitz.games.knifefight.notation import FEINT, HAND_SIZE, pack_of


def blocks(rules: Rules) -> list[Block]:
    make = Blocks(2, CARDS, copies=4)
    cards = count(pack_of(rules["suits"]))
    most_damage = 2 * cards * FEINT
    return [
        make.cards("hand", "The cards held."),
        make.choice("phase", "A 1 for play, feint or swap.", ["play", "feint", "swap"]),
        make.card("own_face_down", "The observer's card that is not yet revealed, if any."),
        Block("face_up", 2 * len(CARDS), "By seat, the card awaiting a feint or swap.", _face_up),
        Block("unrevealed", 2, "By seat, the cards held or face down.", _unrevealed, HAND_SIZE),
        make.cards_by_seat("wounds", "By seat, the damage pile."),
        make.number_by_seat("damage", "By seat, the damage in tens.", most_damage, 10),
        make.number_by_seat("bleed", "By seat, the cards bled a round, in tens.", most_damage, 10),
        make.cards_by_seat("gone", "By seat, the cards of its deck that were revealed or bled."),
        make.number_by_seat("scores", "By seat, the cards in its deck, in tens.", cards, 10),
    ]


def _face_up(out: Numbers, at: i64, facts: Facts) -> None:
    for seat, card in enumerate(facts["face_up"]):
        if card is not None:
            out.put(at + (0 if seat == facts["seat"] else len(CARDS)) + NUMBER_OF[card], 1.0)


def _unrevealed(out: Numbers, at: i64, facts: Facts) -> None:
    # Counted together, so that it makes no difference whether the rival has chosen yet.
    held, face_down, observer = facts["hand_sizes"], facts["face_down"], facts["seat"]
    out.put(at, float(held[observer] + face_down[observer]))
    out.put(at + 1, float(held[1 - observer] + face_down[1 - observer]))
