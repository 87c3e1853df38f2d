"""Why one Mau-Mau move is better than another. Each fact is told only where it favours that one."""

from kibitz.base.text import Joined, Name, Text, _, _n, either
from kibitz.core.bits import NONE, has
from kibitz.core.cards import CARDS, SUITS, of_rank, of_suit, rank_of
from kibitz.core.coaching import Forecast, how_often
from kibitz.core.reasons import Blanks, Contrast, told, two_chances
from kibitz.core.view import View
from kibitz.games.maumau.coach.counting import DEALS, Effect, deals, shown_short, unseen_in
from kibitz.games.maumau.facts import facts_of
from kibitz.games.maumau.notation import FACING_PENALTY, FACING_SKIP, MAU, plays_card
from kibitz.games.maumau.words.texts import Names

# A playout's outcomes.
OUT_FIRST, CARDS_LEFT = "out first", "cards left"
FEW_CARDS = 2


class Choice(Contrast):
    def __init__(self, view: View, better: Forecast, worse: Forecast) -> None:
        super().__init__(view, better, worse)
        self.samples = deals(view, DEALS)
        self.state = state = self.samples[0]
        numbers = view.game.move_numbers
        self.good, self.bad = (Effect(state, self.seat, numbers[f.move]) for f in (better, worse))
        self.unseen = unseen_in(view, state)
        self.words = Names(state.rules)

    def reasons(self) -> list[Text]:
        if decisive := self.red_seven() or self.finish() or self.mau():
            return told(decisive)
        if self.is_open_ended(self.good) or self.is_open_ended(self.bad):
            return told(self.several(), self.long_draw()) or told(self.result())
        short = self.state.hand_size(self.good.victim) <= FEW_CARDS
        blocking = self.blocking()
        facts = told(
            self.penalty(),
            self.backfire(),
            self.turns(),
            self.ace_round(),
            self.banned_card(),
            blocking if short else None,
            self.power_kept(),
            self.hand_size(),
            self.suit_length(),
            None if short else blocking,
            self.points(),
        )
        return facts or told(self.bridge(), self.lone_card(), self.cover(), self.result())

    def is_open_ended(self, effect: Effect) -> bool:
        """Whether the table after the move says little: more follows, or the round is over."""
        ends_round = effect.mover == NONE and bool(self.state.waiting)
        return effect.later.promised or effect.draws_on or ends_round

    def red_seven(self) -> Text | None:
        if not self.good.brings_back or self.bad.brings_back:
            return None
        return _("{better} brings {name} back into play.", **self.victim())

    def several(self) -> Text | None:
        good, bad = self.good, self.bad
        if good.later.promised and good.card != NONE and not bad.later.promised:
            return _("{better} gets rid of at least two cards in this turn.", **self.names)
        if bad.later.promised and bad.card != NONE and not good.later.promised:
            return _("{better} keeps a card of that rank for a later turn.", **self.names)
        return None

    def long_draw(self) -> Text | None:
        if not self.bad.draws_on:
            return None
        return _("With {worse} you take cards until one fits, which may be many.", **self.names)

    def banned_card(self) -> Text | None:
        banned = self.state.banned_last
        if not self.good.plays(banned) or self.bad.plays(banned):
            return None
        return _("{better} gets rid of a card with which you may not finish.", **self.names)

    def victim(self) -> Blanks:
        victim = self.good.victim
        held = _n("{n} card", "{n} cards", self.state.hand_size(victim))
        return self.names | {"name": Name(victim), "held": held}

    def finish(self) -> Text | None:
        run = self.good.finish()
        if not run or self.bad.finish():
            return None
        if len(run) == 1:
            return _("{better} gets rid of your last card.", **self.names)
        cards = Joined(run, ", ")
        if self.state.red_seven:
            return _(
                "With {better} you empty your hand at once: {cards}.", cards=cards, **self.names
            )
        return _(
            "With {better} you go out before anyone else moves: {cards}.", cards=cards, **self.names
        )

    def mau(self) -> Text | None:
        if self.good.move == MAU and self.bad.card != NONE and self.bad.drawn:
            return _n(
                "Unless you call mau first, {worse} costs you {n} penalty card.",
                "Unless you call mau first, {worse} costs you {n} penalty cards.",
                self.bad.drawn,
                **self.names,
            )
        return None

    def penalty(self) -> Text | None:
        good = self.good
        if not good.penalty or self.bad.penalty:
            return None
        blanks = self.victim() | {"cards": _n("{n} card", "{n} cards", good.penalty)}
        if self.state.phase == FACING_PENALTY:
            blanks["own"] = self.bad.drawn
            return _(
                "{better} passes the penalty on: {name} faces {cards}, and you save {own}.",
                **blanks,
            )
        if good.later.phase != FACING_PENALTY or not self.unseen_of(self.state.penalty_cards):
            return _("{name} holds {held}, and after {better} must draw {cards}.", **blanks)
        often = how_often(good.answered(self.samples))
        return _(
            "{name} holds {held}, faces {cards} more after {better}, and can pass that on {often}.",
            often=often,
            **blanks,
        )

    def backfire(self) -> Text | None:
        bad = self.bad
        if self.good.penalty or not bad.penalty or bad.later.phase != FACING_PENALTY:
            return None
        chance = bad.answered(self.samples)
        comes_back = bad.later.next_seat(bad.victim) == self.seat
        if chance < 0.2 or not comes_back or bad.kept_of(self.state.penalty_cards):
            return None
        return _(
            "After {worse}, {name} can return the penalty {often}, and you have no answer left.",
            often=how_often(chance),
            **self.victim(),
        )

    def turns(self) -> Text | None:
        good, bad, state = self.good, self.bad, self.state
        again = [one.card != NONE and one.mover == self.seat for one in (good, bad)]
        follow, other = (
            list(dict.fromkeys(one.kept_of(one.later.allowed_for(self.seat))))
            for one in (good, bad)
        )
        if again[0] and follow and not (again[1] and other):
            cards = either(follow)
            return _(
                "{better} gives you another turn, in which you can play {cards}.",
                cards=cards,
                **self.names,
            )
        if again[1] and not other and not (again[0] and not follow):
            return _(
                "{worse} gives you another turn, but no card of yours fits then.", **self.names
            )
        if good.skips() and not bad.skips() and not again[0]:
            if good.later.phase != FACING_SKIP or not self.unseen_of(state.skips):
                return _("{name} holds {held}, and after {better} misses a turn.", **self.victim())
            often = how_often(1 - good.answered(self.samples))
            return _(
                "{name} holds {held}, and after {better} misses a turn {often}.",
                often=often,
                **self.victim(),
            )
        if len({good.mover, bad.mover} - {NONE, self.seat}) == 2:
            one, other_size = state.hand_size(good.mover), state.hand_size(bad.mover)
            if one > other_size + (other_size > FEW_CARDS):
                return _(
                    "After {better}, {name} moves with {a} cards; "
                    "after {worse}, {other} with only {b}.",
                    name=Name(good.mover),
                    other=Name(bad.mover),
                    a=one,
                    b=other_size,
                    **self.names,
                )
        return None

    def ace_round(self) -> Text | None:
        cards = self.state.round_cards
        leads = [one.later.opener == self.seat for one in (self.good, self.bad)]
        if leads == [True, False]:
            count = self.unseen_of(cards)
            return _(
                "In an ace round only that rank fits, and you have seen all but {count} of it.",
                count=count,
            )
        if leads == [False, True] and self.good.kept_of(cards):
            return _("{better} leaves you free to play other ranks next.", **self.names)
        return None

    def blocking(self) -> Text | None:
        good, bad = self.good, self.bad
        if good.mover != bad.mover or good.mover in (NONE, self.seat):
            return None
        if good.later.phase != bad.later.phase:
            return None
        one, other = good.answered(self.samples), bad.answered(self.samples)
        last_card = good.later.hand_size(good.mover) == 1
        if other - one < (0.06 if last_card else 0.1):
            return None
        blanks = self.names | two_chances(one, other) | {"name": Name(good.mover)}
        if last_card and not self.state.red_seven:
            return _("{better} lets {name} go out {a}; {worse} does {b}.", **blanks)
        if good.suit != bad.suit and shown_short(facts_of(self.view), good.mover, good.suit):
            return _(
                "{name} did not follow {suit} before, and {better} lets {name} play a card {a}; "
                "{worse} does {b}.",
                suit=self.words.suit(SUITS[good.suit]),
                **blanks,
            )
        return _("{better} lets {name} play a card {a}; {worse} does {b}.", **blanks)

    def power_kept(self) -> Text | None:
        good, bad, state = self.good, self.bad, self.state
        if bad.card == NONE or (good.card != NONE and rank_of(good.card) == rank_of(bad.card)):
            return None
        blanks = self.names | {"card": CARDS[bad.card]}
        if bad.plays(state.banned_last):
            return None
        if bad.plays(state.wilds):
            return _("{better} keeps the wild card {card} for when nothing else fits.", **blanks)
        if bad.plays(state.penalty_cards):
            exposed = not bad.kept_of(state.penalty_cards) and self.unseen_of(state.penalty_cards)
            if state.stack_penalty and exposed:
                return _(
                    "{better} keeps {card}, with which you can pass a later penalty on.", **blanks
                )
            return _("{better} saves the penalty of {card} for later.", **blanks)
        if bad.plays(state.skips):
            return _("{better} saves the skip of {card} for later.", **blanks)
        return None

    def hand_size(self) -> Text | None:
        # The call of mau binds the seat to play a card.
        one, other = (e.size - (e.move == MAU) for e in (self.good, self.bad))
        if one >= other or (self.state.phase == FACING_PENALTY and self.good.penalty):
            return None
        return _n(
            "{better} leaves you with {n} card, and {worse} with {b}.",
            "{better} leaves you with {n} cards, and {worse} with {b}.",
            one,
            b=other,
            **self.names,
        )

    def suit_length(self) -> Text | None:
        good, bad = self.good, self.bad
        one, other = len(good.followers()), len(bad.followers())
        if good.suit == bad.suit or one <= other or not plays_card(bad.move):
            return None
        return _(
            "{better} leaves you {a} to follow {suit} with; {worse} leaves {b} for {other}.",
            suit=self.words.suit(SUITS[good.suit]),
            other=self.words.suit(SUITS[bad.suit]),
            a=_n("{n} card", "{n} cards", one),
            b=other,
            **self.names,
        )

    def points(self) -> Text | None:
        good, bad, state = self.good, self.bad, self.state
        if not state.points_limit or NONE in (good.card, bad.card) or good.drawn or bad.drawn:
            return None
        one, other = (
            state.hand_points(self.seat) - e.later.hand_points(self.seat) for e in (good, bad)
        )
        if one < other + 3:
            return None
        return _(
            "{better} sheds {a} penalty points, and {worse} only {b}.", a=one, b=other, **self.names
        )

    def bridge(self) -> Text | None:
        good, bad = self.good, self.bad
        if NONE in (good.card, bad.card) or good.card == bad.card:
            return None
        partners = bad.kept_of(of_rank(rank_of(bad.card)) & ~(1 << bad.card))
        if not partners or good.kept_of(of_rank(rank_of(good.card))):
            return None
        return _(
            "{better} keeps {cards}, which share a rank and so lead from one suit to another.",
            cards=[CARDS[bad.card], *dict.fromkeys(partners)],
            **self.names,
        )

    def lone_card(self) -> Text | None:
        good, bad, wilds = self.good, self.bad, self.state.wilds
        if NONE in (good.card, bad.card) or good.plays(wilds) or bad.plays(wilds):
            return None
        if good.kept_of(of_suit(good.suit)) or not bad.kept_of(of_suit(bad.suit)):
            return None
        suit = self.words.suit(SUITS[good.suit])
        return _("{better} gets rid of your only card in {suit}.", suit=suit, **self.names)

    def cover(self) -> Text | None:
        one, other = self.good.cover(self.unseen), self.bad.cover(self.unseen)
        if one <= other:
            return None
        return _(
            "What you keep after {better} fits on {a} of the {total} unseen cards, "
            "and after {worse} on {b}.",
            a=one,
            b=other,
            total=len(self.unseen),
            **self.names,
        )

    def result(self) -> Text | None:
        if self.state.points_limit and (blanks := self.likelier(OUT_FIRST)):
            return _("You go out first {a} with {better}, and {b} with {worse}.", **blanks)
        if blanks := self.higher(CARDS_LEFT, -0.15):
            return _(
                "On average you are left with {a} cards after {better}, and {b} after {worse}.",
                **blanks,
            )
        return None

    def unseen_of(self, cards: int) -> int:
        return sum(has(cards, card) for card in self.unseen)
