"""Two moves side by side, with the counts that can tell any two cards apart."""

from functools import cached_property

from kibitz.base.text import Joined, Name, Text, _
from kibitz.core.bits import NONE, has, members
from kibitz.core.cards import CARDS, SUITS, names_of, of_rank, of_suit, rank_of
from kibitz.core.claims import Fact, Forecast, Reason
from kibitz.core.reasons import Blanks, Contrast
from kibitz.core.view import View
from kibitz.games.maumau.coach import themes
from kibitz.games.maumau.coach.counting import deals, shown_short, unseen_in
from kibitz.games.maumau.coach.effect import Effect, held, in_cards, number
from kibitz.games.maumau.coach.outcomes import OUT_FIRST
from kibitz.games.maumau.facts import facts_of
from kibitz.games.maumau.notation import DRAW, MAU, NORMAL, PASS
from kibitz.games.maumau.rules import MauMauState
from kibitz.games.maumau.words.texts import Names

DEALS = 150
FEW_CARDS = 2
LONGEST_SHORT_ROW = 2
"""Rivals change the suit too often for a longer row to matter."""
CLEAR_GAP = 2
"""Counts that differ by a single card seldom show the cause."""
Weighed = tuple[float, Reason] | None
"""A reason with a rough measure of how much it matters: 0.1 is slight, and 0.5 decides."""


class Comparison(Contrast):
    def __init__(self, view: View, better: Forecast, worse: Forecast) -> None:
        super().__init__(view, better, worse)
        self.state = state = deals(view, 1)[0]
        numbers = view.game.move_numbers
        self.good, self.bad = (Effect(state, self.seat, numbers[f.move]) for f in (better, worse))
        self.unseen = unseen_in(view, state)
        self.suit = Names(state.rules).suit(SUITS[self.good.suit])

    @cached_property
    def samples(self) -> list[MauMauState]:
        return deals(self.view, DEALS)

    @cached_property
    def peers(self) -> list["Comparison"]:
        """The other good cards, each beside the worse move. Two wishes differ by the suit alone."""
        if self.good.card == self.bad.card:
            return []
        found = [Comparison(self.view, peer, self.worse) for peer in self.better.peers]
        # A free turn in which the better card can still be played is no other idea.
        found = [peer for peer in found if not peer.good.allows_next(self.good)]
        return [peer for peer in found if peer.good.move not in (DRAW, PASS, MAU)]

    def chance_to_hold(self, rival: int, cards: int) -> float:
        return sum(bool(cards & deal.held(rival)) for deal in self.samples) / DEALS

    def unseen_of(self, cards: int) -> Fact:
        count = sum(has(cards, card) for card in self.unseen)
        return Fact("unseen", count, (tuple(names_of(members(cards))),))

    def rival(self, seat: int) -> Blanks:
        return self.names | {"name": Name(seat), "held": in_cards(held(self.state, seat))}

    def lacks(self, rival: int, suit: int) -> Fact | None:
        if rival in (NONE, self.seat) or not shown_short(facts_of(self.view), rival, suit):
            return None
        return Fact("did not follow", True, (rival, SUITS[suit]))

    def of_plain_cards(self, words: Text, among: int, *given: Fact) -> Reason:
        wilds = self.state.wilds & among
        holds_wild = any(effect.kept_of(wilds) for effect in (self.good, self.bad))
        aside = _("Your own wild cards are not counted here.") if holds_wild else None
        return Reason(Joined([words, aside]), *given, theme=themes.LONG_SUIT)

    def counts(self) -> dict[str, tuple[float, Reason]]:
        """Those that speak for the better move, by kind."""
        good, bad = self.good, self.bad
        if good.later.promised or bad.later.promised or good.draws_on or bad.draws_on:
            return {}
        kinds = [self.blocking]
        if good.size == bad.size and not (good.drawn or bad.drawn):
            kinds += [self.points, self.rare_rank]
            if self.seat not in (good.mover, bad.mover):  # Else the turn may end in another suit.
                kinds += [self.cover, self.following, self.row]
        return {kind.__name__: found for kind in kinds if (found := kind())}

    def lacked_suit(self, rival: int) -> Reason | None:
        if self.lacks(rival, self.bad.suit) or not (short := self.lacks(rival, self.good.suit)):
            return None
        if not any(has(of_suit(self.bad.suit) & ~self.state.wilds, card) for card in self.unseen):
            return None  # Nobody can follow the other suit either.
        words = _(
            "Remember what a rival could not play: {name} did not follow {suit} earlier. That suit "
            "is wanted after {better}, but not after {worse}.",
            suit=self.suit,
            name=Name(rival),
            **self.names,
        )
        return Reason(words, short, self.good.followers(), theme=themes.BLOCKING)

    def rare_rank(self) -> Weighed:
        good, bad, rival = self.good, self.bad, self.good.mover
        if good.suit != bad.suit or rival != bad.mover or rival in (NONE, self.seat):
            return None
        wilds = self.state.wilds
        if any(e.card == NONE or e.plays(wilds) or e.later.phase != NORMAL for e in (good, bad)):
            return None
        ranks = [of_rank(rank_of(e.card)) & ~of_suit(e.suit) for e in (good, bad)]
        a, b = map(self.unseen_of, ranks)
        if number(a) >= number(b) or not number(followers := good.followers()):
            return None
        words = _(
            "Play the rank that is harder to match, so that {suit} stays for your next card. "
            "Unseen cards that could change the suit by rank: {a} after {better}, {b} after "
            "{worse}.",
            suit=self.suit,
            a=a,
            b=b,
            **self.names,
        )
        one, other = (self.chance_to_hold(rival, cards) for cards in ranks)
        return other - one, Reason(words, followers, theme=themes.BLOCKING)

    def likelier_answer(self) -> Reason | None:
        """To the card with which the turn ends."""
        good, bad = (e.run[-1] if e.run else e for e in (self.good, self.bad))
        rival = good.mover
        if rival != bad.mover or rival in (NONE, self.seat) or good.draws_on or bad.draws_on:
            return None
        one, other = (self.chance_to_hold(rival, e.later.allowed_for(rival)) for e in (good, bad))
        if other - one < 0.15 or {good.later.phase, bad.later.phase} != {NORMAL}:
            return None
        words = _(
            "Work out what a rival can still hold: judging by the cards played and drawn so far, "
            "{name}, who holds {held}, is likelier to be able to play after {worse} than after "
            "{better}.",
            **self.rival(rival),
        )
        short = self.lacks(rival, good.suit)
        if short and good.suit == self.good.suit and not self.lacks(rival, bad.suit):
            sign = _(
                "{name} did not follow {suit} earlier, and that suit is wanted after {better}.",
                suit=self.suit,
                **self.rival(rival),
            )
            return Reason(Joined([words, sign]), short, theme=themes.BLOCKING)
        return Reason(words, theme=themes.BLOCKING)

    def blocking(self) -> Weighed:
        good, bad, rival = self.good, self.bad, self.good.mover
        if rival != bad.mover or rival in (NONE, self.seat) or good.penalty or bad.penalty:
            return None
        if good.later.phase != NORMAL or bad.later.phase != NORMAL:
            return None
        one, other = (self.chance_to_hold(rival, e.later.allowed_for(rival)) for e in (good, bad))
        if other - one < 0.04:
            return None
        weight = (other - one) * {1: 4, 2: 2, 3: 1}.get(self.state.hand_size(rival), 0.6)
        is_stuck = other - one >= 0.15 and one < 0.6
        is_shared = all(peer.good.suit == good.suit for peer in self.peers)
        if is_stuck and is_shared and (lacked := self.lacked_suit(rival)):
            return weight, lacked
        a, b = good.fitting(self.unseen), bad.fitting(self.unseen)
        is_close = self.state.hand_size(rival) <= FEW_CARDS or number(a) <= 1
        if number(b) - number(a) < (1 if is_close else max(CLEAR_GAP, number(a) / 3)):
            read = self.likelier_answer() if other - one >= 0.3 else None
            return (weight, read) if read else None
        words = _(
            "Make it hard to follow: {name} moves next and holds {held}. Of the cards that you "
            "cannot see, the number that fit is {a} after {better}, and {b} after {worse}.",
            a=a,
            b=b,
            **self.rival(rival),
        )
        return weight, Reason(words, good.fact("mover", rival), theme=themes.BLOCKING)

    def following(self) -> Weighed:
        good, bad = self.good, self.bad
        a, b = good.followers(), bad.followers()
        if good.suit == bad.suit or number(a) <= number(b) or good.penalty or bad.penalty:
            return None
        words = _(
            "Steer to a suit that you can follow next turn: after {better} you still hold {a} "
            "in {suit}, and after {worse} you hold {b} in {other}.",
            a=in_cards(a),
            b=b,
            suit=self.suit,
            other=Names(self.state.rules).suit(SUITS[bad.suit]),
            **self.names,
        )
        weight = 0.1 * (number(a) - number(b)) + (0 if number(b) else 0.12)
        return weight, self.of_plain_cards(words, of_suit(good.suit) | of_suit(bad.suit))

    def row(self) -> Weighed:
        good, bad = self.good, self.bad
        is_longer = len(good.row) > max(1, len(bad.row)) and len(bad.row) <= LONGEST_SHORT_ROW
        if not is_longer or self.state.seats_in_play() > 2:
            return None
        words = _(
            "Keep cards that lead to one another: after {better} you could go on with {cards}, "
            "each fitting on the one before. After {worse}, such a row ends sooner.",
            cards=Joined(good.row, ", "),
            **self.names,
        )
        if not bad.row:
            words = _(
                "Keep cards that lead to one another: after {better} you could go on with {cards}, "
                "each fitting on the one before. On {worse}, none of your cards fits.",
                cards=Joined(good.row, ", "),
                **self.names,
            )
        given = good.fact("is row", True, tuple(good.row)), bad.fact("longest row", len(bad.row))
        weight = 0.1 * min(2, len(good.row) - len(bad.row))
        return weight, self.of_plain_cards(words, self.state.pack, *given)

    def cover(self) -> Weighed:
        good, bad = self.good, self.bad
        a, b = good.cover(self.unseen), bad.cover(self.unseen)
        if number(a) - number(b) < CLEAR_GAP or good.plays(self.state.wilds) or good.card == NONE:
            return None
        words = _(
            "Keep the card that is easier to get rid of: if you keep {card}, your hand matches {a} "
            "of the unseen cards in suit or rank, and if you keep {other}, only {b}.",
            card=CARDS[bad.card],
            other=CARDS[good.card],
            a=a,
            b=b,
        )
        weight = 1.5 * (number(a) - number(b)) / len(self.unseen)
        return weight, self.of_plain_cards(words, self.state.pack)

    def points(self) -> Weighed:
        a, b = self.good.points(), self.bad.points()
        caught = 1 - self.better.outcomes.get(OUT_FIRST, 0.0)
        if not self.state.points_limit or (number(b) - number(a)) * caught < 1.5:
            return None
        words = _(
            "Shed dear cards before a rival goes out: the penalty points in your hand come to {a} "
            "after {better}, and to {b} after {worse}.",
            a=a,
            b=b,
            **self.names,
        )
        return (number(b) - number(a)) * caught / 20, Reason(words, theme=themes.POINTS)
