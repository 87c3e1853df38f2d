"""What a card does against each card that the rival may play, found by playing the round."""

from collections import Counter
from typing import NamedTuple

from kibitz.base.text import Joined, Name, _
from kibitz.core.bits import NONE, card_at, cards_in, has, lowest, without_card
from kibitz.core.cards import CARDS, JOKER, RANKS, numbers_of, rank_of
from kibitz.core.chance import Rng
from kibitz.core.state import State
from kibitz.core.table_layout import Section
from kibitz.core.view import View, dealer_of
from kibitz.games.knifefight.facts import facts_of
from kibitz.games.knifefight.notation import PARRY, SWAP, by_value, value_of
from kibitz.games.knifefight.position import SEATS, SWAPPING, bleed_of
from kibitz.games.knifefight.rules import KnifeFightState


class Clash(NamedTuple):
    """How a round ends for the seat. While the rival still has to feint, nothing has happened."""

    taken: int = 0
    """The change in its damage, and `dealt` in the rival's."""
    dealt: int = 0
    bleed: int = 0
    rivals_bleed: int = 0
    won: bool = False
    lost: bool = False
    drawn: bool = False
    answer: int = NONE
    """After its own feint, the card that does best."""

    def merit(self) -> tuple[int, int, int]:
        """Where answers do the same, it is best to be rid of a high number card."""
        value = value_of(self.answer)
        return self.won - self.lost, self.dealt - self.taken, value if value < PARRY else 0


def _own(state: State) -> KnifeFightState:
    assert isinstance(state, KnifeFightState)
    return state


class Duel:
    """The round as a seat that is to move sees it."""

    def __init__(self, view: View) -> None:
        assert view.seat is not None
        self.seat, self.rival = view.seat, 1 - view.seat
        # Of this deal only the numbers of cards are used.
        self.state = state = _own(dealer_of(view).deal(Rng(0)))
        state.reopen_choices(self.seat)
        self.shown = state.face_up[self.rival]
        self.threats = [self.shown] if self.shown != NONE else cards_in(state.unseen(self.rival))

    def clashes(self, move: int) -> list[Clash]:
        """One for each of `threats`."""
        return [self._follow(self._against(card), move) for card in self.threats]

    def rounds_left(self, seat: int) -> int:
        """If nobody feints or is hurt again."""
        loss = 1 + self.bleed(self.state, seat)
        return -(-self.state.scores[seat] // loss)

    def bleed(self, state: KnifeFightState, seat: int) -> int:
        return bleed_of(state.damage[seat], state.bleed_divisor)

    def _against(self, card: int) -> KnifeFightState:
        state, rival = _own(self.state.copy()), self.rival
        if self.shown == NONE:
            hand = state.hands[rival]
            state.hands[rival] = without_card(hand, card_at(lowest(hand)))
            state.face_down[rival] = card
            state.movers = 1 << self.seat
        return state

    def _follow(self, before: KnifeFightState, move: int) -> Clash:
        state, seat, rival = _own(before.copy()), self.seat, self.rival
        state.pauses = True
        state.play(seat, move)
        if state.movers and state.phase == SWAPPING:
            swapper = lowest(state.movers)
            state.play(swapper, SWAP + max(state.damage_pile(swapper), key=value_of))
        if state.movers and not has(state.movers, rival):
            answers = state.legal(seat).to_list()
            tried = [self._follow(state, card)._replace(answer=card) for card in answers]
            return max(tried, key=Clash.merit)
        winners = state.winners()
        return Clash(
            state.damage[seat] - self.state.damage[seat],
            state.damage[rival] - self.state.damage[rival],
            self.bleed(state, seat),
            self.bleed(state, rival),
            winners == [seat],
            winners == [rival],
            len(winners) == SEATS,
        )


def recall(view: View) -> list[Section]:
    state, facts, sections = _own(dealer_of(view).root), facts_of(view), []
    own = numbers_of([*view.hand, *filter(None, [facts["own_face_down"]])])
    for seat in sorted(range(SEATS), key=lambda seat: seat == view.seat):
        cards = Counter(by_value(state.unseen(seat))) - Counter(own if seat == view.seat else [])
        # Suits never matter, so ranks are enough.
        ranks = Counter(CARDS[c] if c == JOKER else RANKS[rank_of(c)] for c in cards.elements())
        listed = [rank if times == 1 else f"{rank}×{times}" for rank, times in ranks.items()]
        if listed:
            title = (
                _("In your deck")
                if seat == view.seat
                else _("{name}: hand and deck", name=Name(seat))
            )
            sections.append(Section(title, [Joined(listed, ", ")]))
    return sections
