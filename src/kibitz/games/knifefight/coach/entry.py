"""A Knife Fight position from real cards. The mover is player 1."""

from collections import Counter

from kibitz.base.errors import KibitzError
from kibitz.base.text import Joined, _
from kibitz.core.cards import NUMBER_OF
from kibitz.core.position_entry import PositionEntry
from kibitz.core.position_form import Form
from kibitz.core.view import View
from kibitz.games.knifefight.facts import facts_of
from kibitz.games.knifefight.notation import DRESSING, FEINT, HAND_SIZE, VALUES, value_of
from kibitz.games.knifefight.position import DECK
from kibitz.games.knifefight.rules import FEINTS, SWAPS, TAKES_OWN_CARD, TAKES_RIVALS_CARD, fate

OWN, RIVAL = 0, 1


def _value(card: str) -> int:
    return value_of(NUMBER_OF[card])


def _can_wound(value: int) -> bool:
    return any(
        fate(value, other, False) == TAKES_OWN_CARD
        or fate(other, value, False) in (TAKES_RIVALS_CARD, SWAPS)
        for other in range(VALUES)
    )


class KnifeFightEntry(PositionEntry):
    def ask(self, form: Form) -> None:
        whole, form.any_suit = self.whole_pack(), True
        self.packs = own, rivals = whole.copy(), whole.copy()
        moves = {
            "play": _("Which card to play"),
            "feint": _("Which card after my king"),
            "swap": _("Which wound my queen swaps"),
        }
        self.move = move = self.ask_move(form, moves, {"hand": "play"})
        if not move:
            return
        count = (
            range(HAND_SIZE, HAND_SIZE + 1) if move == "play" else range(move == "feint", HAND_SIZE)
        )
        self.hand = form.cards("hand", _("Your hand"), own, count)
        self.against = (
            "" if move == "play" else form.card("against", _("Your rival's card"), rivals)
        )
        span, everybody = range(1, whole.total() - HAND_SIZE + 1), [_("You"), _("Your rival")]
        self.decks = form.numbers("decks", _("Cards left in the decks"), everybody, span)
        both = Counter({card: 2 for card in whole if _can_wound(_value(card))})
        count = range(both.total() + 1)
        self.wounds = [
            form.cards("wounds", _("Your wounds"), both, count[move == "swap" :]),
            form.cards("rival_wounds", _("Your rival's wounds"), both, count),
        ]
        self.rival_hand = HAND_SIZE
        if move != "play":
            label, span = _("Cards in your rival's hand"), range(HAND_SIZE)
            held = form.numbers("rival_hand", label, everybody[1:], span, default=span[-1])
            self.rival_hand = sum(held)
        help, count = _("Played or bled, in any order."), range(whole.total() + 1)
        self.gone = [
            form.cards("gone", _("Gone from your deck"), own, count, help, True),
            form.cards("rival_gone", _("Gone from your rival's deck"), rivals, count, help, True),
        ]

    def situation(self, view: View) -> tuple[object, ...]:
        facts, own = facts_of(view), view.seat or 0
        return facts["phase"], facts["damage"][own], facts["damage"][1 - own]

    def view(self) -> View:
        face_up = self.clash()
        left = [self.decks[OWN], self.decks[RIVAL] + self.rival_hand]
        self.account_for_wounds([card or "" for card in face_up], left)
        for seat in OWN, RIVAL:
            self.assume_gone(seat, left[seat])
        facts = {"phase": self.move, "face_up": face_up, "gone": self.gone, "wounds": self.wounds}
        state = self.restored(facts, OWN, self.decks)
        if self.move != "swap" and face_up[RIVAL] is None:
            state.movers = state.everyone
        self.put(state, OWN, self.hand)
        self.fill(state, self.packs[OWN], {}, DECK + OWN)
        self.fill(state, self.packs[RIVAL], {RIVAL: self.rival_hand}, DECK + RIVAL)
        return self.seen_by(OWN, state, self.briefed(state))

    def clash(self) -> list[str | None]:
        """By seat, the card that lies face up."""
        if self.move == "play":
            return [None, None]
        feints, against = self.move == "feint", self.against
        self.gone[RIVAL].append(against)
        own = self.played(FEINT if feints else DRESSING)
        if fate(_value(own), _value(against), True) != (FEINTS if feints else SWAPS):
            raise KibitzError(_("Against {card} you have no such choice.", card=against))
        both_feint = fate(_value(against), _value(own), self.rival_hand > 0) == FEINTS
        return [None if feints else own, None if both_feint else against]

    def played(self, value: int) -> str:
        """The mover's king or queen. Its suit does not matter."""
        for card in self.gone[OWN]:
            if _value(card) == value:
                return card
        for card in self.packs[OWN].elements():
            if _value(card) == value:
                self.lose(OWN, card)
                return card
        raise KibitzError(_("The card that you played cannot still be in your hand."))

    def lose(self, seat: int, card: str) -> None:
        self.packs[seat][card] -= 1
        self.gone[seat].append(card)

    def account_for_wounds(self, face_up: list[str], left: list[int]) -> None:
        """Each wound is gone from one deck: the other player's, if that has lost enough cards."""
        spare = Counter(self.gone[OWN] + self.gone[RIVAL]) - Counter(face_up)
        for seat, wounds in enumerate(self.wounds):
            for card in wounds:
                owners = [owner for owner in (1 - seat, seat) if self.packs[owner][card]]
                if spare[card]:
                    spare[card] -= 1
                elif owners:
                    self.lose(max(owners, key=lambda o: self.packs[o].total() > left[o]), card)
                else:
                    raise KibitzError(
                        _("{card} is named more often than the pack has it.", card=card)
                    )

    def assume_gone(self, seat: int, left: int) -> None:
        """A view has no place for unseen cards that are gone, so take some of every value."""
        pack = self.packs[seat]
        missing = pack.total() - left
        if missing < 0:
            own = _("With the cards named, your deck must be smaller.")
            rivals = _("With the cards named, your rival's deck must be smaller.")
            raise KibitzError(own if seat == OWN else rivals)
        by_value = sorted(pack.elements(), key=_value)
        cards = [by_value[(2 * at + 1) * len(by_value) // (2 * missing)] for at in range(missing)]
        for card in cards:
            self.lose(seat, card)
        if cards and seat == OWN:
            self.assumed.append(
                _("Assumed gone from your deck, as an even mix: {cards}.", cards=Joined(cards))
            )
        elif cards:
            self.assumed.append(
                _(
                    "Assumed gone from your rival's deck, as an even mix: {cards}.",
                    cards=Joined(cards),
                )
            )
