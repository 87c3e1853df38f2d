"""A Mau-Mau position from real cards. The mover is player 1, and play goes up the seats."""

from collections import Counter

from kibitz.base.errors import KibitzError
from kibitz.base.text import Text, _, _n
from kibitz.core.bits import has
from kibitz.core.cards import NUMBER_OF, SUITS
from kibitz.core.faces import SuitName
from kibitz.core.position_entry import PositionEntry
from kibitz.core.position_form import Form
from kibitz.core.view import View
from kibitz.games.maumau.facts import facts_of
from kibitz.games.maumau.notation import ranks_in_pack
from kibitz.games.maumau.penalty_king import KING
from kibitz.games.maumau.rules import MauMauState, penalty_of

NONE, MINE = "none", "mine"
LARGEST_HAND = 99
PHASES = {"skip": "facing_skip", "took": "took_penalty"}
"""By the answer to `facing`, where that is not a number of cards."""


class MauMauEntry(PositionEntry):
    def ask(self, form: Form) -> None:
        rules, copies = self.rules, self.whole_pack()
        cards = [rank + suit for suit in SUITS for rank in ranks_in_pack(rules)]
        self.pack = pack = Counter({card: copies[card] for card in cards})
        most = min(pack.total() - 1, LARGEST_HAND)
        self.hand = form.cards("hand", _("Your hand"), pack, range(1, most + 1))
        self.top = form.card("top", _("Top card"), pack)
        self.wish = self.facing = self.opener = NONE
        if self.top:
            self.ask_about_top(form)
        may_be_out = rules["play_to_end"] or rules["red_seven_returns"]
        self.sizes = form.numbers(
            "others",
            _("How many cards the others hold"),
            self.everybody()[1:],
            range(not may_be_out, most + 1),
            _("Player 2 is next after you, in the direction of play."),
        )
        self.wait = bool(rules["red_seven_returns"])
        if self.wait and rules["play_to_end"] and 0 in self.sizes:
            label = _("Can an empty hand still be brought back?")
            self.wait = form.choice("waiting", label, {"yes": _("yes"), "no": _("no")}) == "yes"
        self.drawn = ""
        if rules["play_drawn"]:
            help = _("Only if you have just drawn it. Leave it out of your hand.")
            self.drawn = form.card("drawn", _("Card just drawn"), pack, help, optional=True)
        help = _("Those that you remember under the top card, in any order.")
        self.gone = form.cards("gone", _("Cards gone"), pack, range(most + 1), help, optional=True)
        self.scores = [0] * self.players
        if rules["points_limit"]:
            self.scores = self.ask_scores(form, 0, range(rules["points_limit"]))

    def situation(self, view: View) -> tuple[object, ...]:
        facts = facts_of(view)
        return facts["pile"][-1][:-1], facts["owed"] > 0

    def ask_about_top(self, form: Form) -> None:
        state, top = self.game.new_state(), NUMBER_OF[self.top]
        assert isinstance(state, MauMauState)
        if has(state.wilds, top):
            suits = {suit: SuitName(suit, self.rules["deck_size"] == 32) for suit in SUITS}
            options: dict[str, Text] = {**suits, NONE: _("none: it was turned up")}
            if state.first_wish and not state.plain_upcard:
                options[MINE] = _("it was turned up, and I wish")
            self.wish = form.choice("wish", _("Wish"), options, like={s: f"A{s}" for s in SUITS})
        # The penalty king may lie under other kings that were played with it.
        covers_king = state.several_at_once and state.penalty_king and self.top[0] == KING[0]
        penalty = penalty_of(state, NUMBER_OF[KING] if covers_king else top)
        facing: dict[str, Text] = {}
        if penalty and state.stack_penalty:
            for owed in self.penalties(state, penalty):
                facing[str(owed)] = _n("draw {n} card", "draw {n} cards", owed)
        if penalty and state.play_after_penalty:
            facing["took"] = _("I have just drawn the penalty")
        if has(state.skips, top) and state.answer_skip:
            facing["skip"] = _("miss a turn")
        if facing:
            options = {NONE: _("nothing any more"), **facing}
            self.facing = form.choice("facing", _("What the top card asks of you"), options)
        if has(state.round_cards, top):
            seats = {str(seat): name for seat, name in enumerate(self.everybody(), 1)}
            label = _("Whose ace round is open?")
            self.opener = form.choice("opener", label, {NONE: _("none is open"), **seats})

    def penalties(self, state: MauMauState, last: int) -> list[int]:
        """What the last penalty and those of the cards that may lie under it can add up to."""
        totals = {last}
        for card in self.pack.elements():
            if penalty := penalty_of(state, NUMBER_OF[card]):
                totals |= {total + penalty for total in totals}
        return sorted(total for total in totals if total <= LARGEST_HAND)

    def view(self) -> View:
        sizes = [len(self.hand) + bool(self.drawn), *self.sizes]
        out = [seat for seat, size in enumerate(sizes) if not size]
        if not self.wait and len(out) == self.players - 1:
            raise KibitzError(_("Only you hold cards, so the round is over."))
        opener = None if self.opener == NONE else int(self.opener) - 1
        if opener in out or (opener == 0 and self.top[:-1] not in [c[:-1] for c in self.hand]):
            raise KibitzError(_("Whoever has an ace round open holds another card of its rank."))
        owed = int(self.facing) if self.facing.isdecimal() else 0
        facts = {
            "turn": 0,
            "phase": self.phase(),
            "direction": 1,
            "pile": [*self.gone, *self.stacked(owed), self.top],
            "wish": self.wish if self.wish in SUITS else None,
            "owed": owed,
            "called_mau": False,
            "ace_round_opener": opener,
            "out": out,
            "promised": False,
            "waiting": out if self.wait else [],
            "waiting_on_wild": [],
            "red_seven_played": False,
            "moves_made": 0,
            "suit_room": [[size] * len(SUITS) for size in sizes],
        }
        state = self.restored(facts, 0, self.scores)
        assert isinstance(state, MauMauState)
        self.put(state, 0, self.hand)
        self.put(state, state.drawn_place, [self.drawn] if self.drawn else [])
        self.fill(state, self.pack, dict(enumerate(self.sizes, 1)), state.stock_place)
        fits = self.drawn and has(state.fitting(), NUMBER_OF[self.drawn])
        if self.drawn and not fits and state.draws_until_fit and state.can_draw():
            raise KibitzError(_("{card} does not fit, so you draw on.", card=self.drawn))
        self.assumed.append(_("Cards that you did not name may be in any hand, or in the stock."))
        return self.seen_by(0, state, self.briefed(state))

    def stacked(self, owed: int) -> list[str]:
        """Takes out of the pack the unnamed penalty cards that made the penalty grow."""
        state = self.game.new_state()
        assert isinstance(state, MauMauState)
        owed -= sum(penalty_of(state, NUMBER_OF[card]) for card in (*self.gone, self.top))
        if 0 < state.king_penalty <= owed:  # Then either kind may have done it.
            return []
        rank = [card for card in self.pack.elements() if has(state.penalty_rank, NUMBER_OF[card])]
        if cards := rank[: max(0, owed) // state.penalty_step]:
            self.pack.subtract(cards)
            words = _("As the penalty has grown, the pile is taken to hold {cards}.", cards=cards)
            self.assumed.append(words)
        return cards

    def phase(self) -> str:
        if self.drawn and (self.facing != NONE or self.wish == MINE):
            raise KibitzError(_("A drawn card can be played only in an ordinary turn."))
        if self.drawn or self.wish == MINE:
            return "just_drew" if self.drawn else "wishing"
        return "facing_penalty" if self.facing.isdecimal() else PHASES.get(self.facing, "normal")
