"""What a card does against each card that the rival may play, found by playing the round."""

import itertools
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from kibitz.base.text import Joined, Name, Voice, _
from kibitz.core.bits import NONE, card_at, cards_in, count, has, lowest, without_card
from kibitz.core.cards import CARDS, JOKER, RANKS, numbers_of, rank_of
from kibitz.core.chance import Rng
from kibitz.core.claims import Fact, decimal
from kibitz.core.state import State
from kibitz.core.table_layout import Section
from kibitz.core.view import View, dealer_of
from kibitz.games.knifefight.facts import facts_of
from kibitz.games.knifefight.notation import FEINT, HAND_SIZE, SWAP, by_value, value_of
from kibitz.games.knifefight.position import SEATS, SWAPPING, bleed_of
from kibitz.games.knifefight.rules import KnifeFightState

LOST, DRAWN, WON = "lost", "drawn", "won"
GOES_ON, RIVAL_FEINTS = "goes on", "rival feints"


@dataclass(frozen=True)
class Count(Fact):
    value: int


@dataclass(frozen=True)
class Average(Fact):
    value: float

    def say(self, voice: Voice) -> str:
        return voice(decimal(self.value))


class Clash(NamedTuple):
    """How a round ends for the seat. While the rival still has to feint, nothing has happened."""

    end: str
    taken: int
    """The change in its damage, and `dealt` in the rival's."""
    dealt: int

    def merit(self) -> tuple[int, int]:
        return (self.end == WON) - (self.end == LOST), self.dealt - self.taken


# A feint leaves a choice of clashes, and the seat takes the one that suits it.
COUNTS: dict[str, Callable[[list[Clash]], bool]] = {
    "beats": lambda choice: any(clash.dealt > 0 for clash in choice),
    "loses to": lambda choice: all(clash.taken > 0 for clash in choice),
    "heals": lambda choice: any(clash.taken < 0 for clash in choice),
    "heals rival": lambda choice: all(clash.dealt < 0 for clash in choice),
    "wins": lambda choice: any(clash.end == WON for clash in choice),
    "dies": lambda choice: all(clash.end == LOST for clash in choice),
    "rival lasts": lambda choice: any(clash.end in (GOES_ON, LOST) for clash in choice),
    "feinted": lambda choice: choice[0].end == RIVAL_FEINTS,
    "dangers": lambda choice: all(one.taken > 0 or one.end == RIVAL_FEINTS for one in choice),
}


def _own(state: State) -> KnifeFightState:
    assert isinstance(state, KnifeFightState)
    return state


class Duel:
    """The round as a seat that is to move sees it. Either queen swaps the deepest wound."""

    def __init__(self, view: View) -> None:
        assert view.seat is not None
        self.seat, self.rival = view.seat, 1 - view.seat
        self._numbers = view.game.move_numbers
        # Of this deal only the numbers of cards are used.
        self.state = state = _own(dealer_of(view).deal(Rng(0)))
        state.reopen_choices(self.seat)
        self.shown = state.face_up[self.rival]
        self.threats = [self.shown] if self.shown != NONE else cards_in(state.unseen(self.rival))
        self.total = Count("threats", len(self.threats))
        self._choices: dict[str, list[list[Clash]]] = {}

    def value(self, move: str) -> int:
        return value_of(self._numbers[move] % SWAP)

    def count(self, kind: str, move: str) -> Count:
        """Against how many of the rival's cards one of `COUNTS` holds."""
        return Count(kind, sum(map(COUNTS[kind], self.choices(move))), (move,))

    def outdoes(self, move: str, other: str) -> Count:
        """Against how many of the rival's cards the move makes more of this round."""
        pairs = zip(self.clashes(move), self.clashes(other), strict=True)
        return Count("outdoes", sum(a.merit() > b.merit() for a, b in pairs), (move, other))

    def spared(self, move: str, other: str) -> Count:
        """Against how many of the rival's cards the move loses, and the other does no worse."""
        pairs = zip(self.clashes(move), self.clashes(other), strict=True)
        spared = sum(a.taken > 0 and a.merit() <= b.merit() for a, b in pairs)
        return Count("spared", spared, (move, other))

    def averages(self, move: str) -> tuple[Average, Average]:
        """The damage dealt and taken, over the rival's cards."""
        clashes, total = self.clashes(move), self.total.value
        return (
            Average("dealt", sum(max(0, one.dealt) for one in clashes) / total, (move,)),
            Average("taken", sum(max(0, one.taken) for one in clashes) / total, (move,)),
        )

    def worst_wound(self, move: str) -> Count:
        return Count("worst wound", max(clash.taken for clash in self.clashes(move)), (move,))

    def choices(self, move: str) -> list[list[Clash]]:
        """For each of `threats`, the ways in which the seat can end the round."""
        if move not in self._choices:
            number = self._numbers[move]
            self._choices[move] = [self._follow(self._against(c), number) for c in self.threats]
        return self._choices[move]

    def clashes(self, move: str) -> list[Clash]:
        """The best of each choice."""
        return [max(one, key=lambda c: (c.merit(), c.dealt)) for one in self.choices(move)]

    def deck(self, seat: int) -> Count:
        return Count("deck", self.state.scores[seat], (seat,))

    def deepest_wound(self, seat: int) -> Count:
        deepest = max(map(value_of, self.state.damage_pile(seat)), default=0)
        return Count("deepest wound", deepest, (seat,))

    def bleed(self, seat: int, more: int = 0) -> Count:
        """With so much more damage."""
        cards = bleed_of(self.state.damage[seat] + more, self.state.bleed_divisor)
        return Count("bleed", cards, (seat, more))

    def rounds_left(self, seat: int, more: int = 0, feints: int = 0) -> Count:
        """With so much more damage, so many feints, and nothing else."""
        cards, loss = self.state.scores[seat] - feints, 1 + self.bleed(seat, more).value
        return Count("rounds left", max(1, -(-cards // loss)), (seat, more, feints))

    def after_draw(self, seat: int, feints: int = 0) -> Count:
        """The cards in the deck before this round's bleeding."""
        is_to_play = self.shown == NONE or (seat == self.seat and self.state.phase != SWAPPING)
        drawn = HAND_SIZE - count(self.state.hands[seat]) + is_to_play + feints
        return Count("after draw", max(0, self.state.scores[seat] - drawn), (seat, feints))

    def fatal(self, seat: int, feints: int = 0) -> Count:
        """The least further damage that then empties it."""
        left = self.after_draw(seat, feints).value
        least = next(more for more in itertools.count() if self.bleed(seat, more).value >= left)
        return Count("fatal", least, (seat, feints))

    def is_won(self) -> bool:
        """The rival bleeds out even if healed, and the seat survives the worst."""
        healed = self.bleed(self.rival, -self.deepest_wound(self.rival).value)
        worst = HAND_SIZE + self.bleed(self.seat, FEINT).value
        decks = self.state.scores
        return decks[self.rival] <= 1 + healed.value and decks[self.seat] > worst

    def _against(self, card: int) -> KnifeFightState:
        state, rival = _own(self.state.copy()), self.rival
        if self.shown == NONE:
            hand = state.hands[rival]
            state.hands[rival] = without_card(hand, card_at(lowest(hand)))
            state.face_down[rival] = card
            state.movers = 1 << self.seat
        return state

    def _follow(self, before: KnifeFightState, move: int) -> list[Clash]:
        state, seat, rival = _own(before.copy()), self.seat, self.rival
        state.pauses = True
        state.play(seat, move)
        if state.movers and state.phase == SWAPPING:
            swapper = lowest(state.movers)
            state.play(swapper, SWAP + max(state.damage_pile(swapper), key=value_of))
        if has(state.movers, rival):
            return [Clash(RIVAL_FEINTS, 0, 0)]
        if state.movers:
            answers = state.legal(seat).to_list()
            return [clash for card in answers for clash in self._follow(state, card)]
        ends = {(): GOES_ON, (seat,): WON, (rival,): LOST}
        taken, dealt = (state.damage[one] - self.state.damage[one] for one in (seat, rival))
        return [Clash(ends.get(tuple(state.winners()), DRAWN), taken, dealt)]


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
