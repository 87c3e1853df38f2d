"""When to spend a penalty card, a skip or a wild card, and when to keep it."""

from kibitz.base.text import Joined, Name, Text, _, either
from kibitz.core.bits import NONE
from kibitz.core.cards import CARDS, SUITS, of_rank, of_suit, rank_of
from kibitz.core.claims import Fact, Reason
from kibitz.games.maumau.coach import themes
from kibitz.games.maumau.coach.comparison import FEW_CARDS, Comparison
from kibitz.games.maumau.coach.effect import held, in_cards, number
from kibitz.games.maumau.notation import DRAW, FACING_PENALTY, MAU
from kibitz.games.maumau.words.texts import Names

NEAR_THE_FINISH = 4
"""In cards held. Before that, a card is not kept for the finish."""
UNLIKELY = 0.4


def _free_turn(c: Comparison) -> Reason | None:
    good, bad = c.good, c.bad
    if not good.moves_again() or good.later.promised or bad.card == NONE or bad.moves_again():
        return None
    if not (still := good.keeps(1 << bad.card & good.later.allowed_for(c.seat))).value:
        return None
    words = _(
        "Take the free turn first: after {better} you move again and can still play {card}, so "
        "one more card goes.",
        card=still,
        **c.names,
    )
    return Reason(words, good.fact("mover", c.seat), theme=themes.KEEPING_THE_TURN)


def _saving(c: Comparison) -> Reason | None:
    good, bad, state = c.good, c.bad, c.state
    if not bad.plays(state.wilds & ~state.banned_last) or good.plays(state.wilds):
        return None
    # Against a last card, what counts is the suit, and there may be no later turn.
    is_about_suit = state.hand_size(bad.victim) == 1 and good.suit != bad.suit
    if good.move == MAU or good.moves_again() or is_about_suit:
        return None
    # Then the wish may be the fault, and not the card.
    if not good.penalty and (lacked := c.lacked_suit(good.mover)):
        return lacked
    card, names = CARDS[bad.card], Names(state.rules)
    role = Fact("role", True, (card, "wild_rank"))
    if good.card == NONE:
        if len(bad.row) > 1:
            return None
        words = _(
            "A wild card pays when a row of your cards can follow it, and {worse} starts none. "
            "Keep {card} for the finish, where it can bring the suit of your last card.",
            card=card,
            **c.names,
        )
        return Reason(words, role, bad.fact("longest row", len(bad.row)), theme=themes.SAVING)
    if (spare := bad.keeps(state.wilds)).value:
        words = _(
            "Even a second wild card is worth keeping, as each can spare you a draw later: "
            "{better} sheds a card just as well, and keeps {card}.",
            card=card,
            **c.names,
        )
        return Reason(words, role, spare, theme=themes.SAVING)
    words = _(
        "Do not spend a wild card while another card fits: {better} keeps {card} for a turn in "
        "which nothing else does.",
        card=card,
        **c.names,
    )
    plain = {name: good.keeps(of_suit(suit) & ~state.wilds) for suit, name in enumerate(SUITS)}
    gaps = {name: cards for name, cards in plain.items() if not cards.value}
    if gaps:
        suits = either([names.suit(name) for name in gaps])
        words = Joined([words, _("You may need it when {suits} is wanted.", suits=suits)])
    return Reason(words, role, *gaps.values(), theme=themes.SAVING)


def _penalty(c: Comparison) -> Reason | None:
    good, state = c.good, c.state
    if not good.penalty or c.bad.penalty or c.bad.later.promised:
        return None
    blanks = c.rival(good.victim) | {
        "cards": in_cards(good.fact("penalty", good.penalty, good.victim))
    }
    if state.phase == FACING_PENALTY and c.bad.move == DRAW:
        words = _(
            "This is what a penalty card is kept for: {better} spares you {own}, and {name} "
            "faces {cards} instead.",
            own=in_cards(c.bad.fact("drawn", c.bad.drawn)),
            **blanks,
        )
        if good.later.phase == FACING_PENALTY:
            words = Joined([words, _answers(c)])
        return Reason(words, theme=themes.DEFENCE)
    if state.hand_size(good.victim) > FEW_CARDS:
        return None
    words = _(
        "Stop a rival who is nearly out: {name} holds only {held}, and {better} threatens to add "
        "{cards}.",
        **blanks,
    )
    return Reason(words, theme=themes.ATTACK)


def _answers(c: Comparison) -> Text:
    return _("Unseen cards that could pass it on: {count}.", count=c.good.fitting(c.unseen))


def _early_attack(c: Comparison) -> Reason | None:
    good, bad = c.good, c.bad
    # A skip is an attack too, unless the extra turn that it gives rules out this one.
    is_attack = bad.skips() and (not bad.moves_again() or bad.allows_next(good))
    if not good.penalty or bad.penalty or bad.later.promised or is_attack:
        return None
    cards = in_cards(good.fact("penalty", good.penalty, good.victim))
    blanks = c.names | {"name": Name(good.victim), "cards": cards}
    if good.later.phase != FACING_PENALTY or not number(good.fitting(c.unseen)):
        words = _(
            "Attack when there is no answer: after {better}, {name} has to draw {cards}.", **blanks
        )
        return Reason(words, good.fact("can be answered", False), theme=themes.ATTACK)
    if (spare := good.keeps(c.state.penalty_rank)).value:
        words = _(
            "Attack while you have an answer in reserve: {name} faces {cards} after {better}, "
            "and you still hold {spare}.",
            spare=spare,
            **blanks,
        )
        return Reason(words, theme=themes.ATTACK)
    if c.chance_to_hold(good.victim, good.later.fitting()) > UNLIKELY:
        return None
    words = _("Attack while an answer is unlikely: {name} faces {cards} after {better}.", **blanks)
    return Reason(Joined([words, _answers(c)]), theme=themes.ATTACK)


def _defence(c: Comparison) -> Reason | None:
    good, bad, state = c.good, c.bad, c.state
    if good.penalty or not bad.penalty or bad.later.phase != FACING_PENALTY:
        return None
    answers, spare = bad.fitting(c.unseen), bad.keeps(state.penalty_cards)
    if spare.value or not number(answers) or good.plays(state.penalty_cards):
        return None
    blanks = c.names | {"name": Name(bad.victim), "card": CARDS[bad.card], "count": answers}
    words = _(
        "Keep your only answer to a penalty: after {worse}, {name} may pass it back (answers "
        "still unseen: {count}), and you would draw it all.",
        **blanks,
    )
    if state.seats_in_play() > 2:
        words = _(
            "Keep your only penalty card: {card} can pass a penalty on (unseen penalty cards "
            "that it answers: {count}).",
            **blanks,
        )
    return Reason(words, spare, theme=themes.DEFENCE)


def _wasted_turn(c: Comparison) -> Reason | None:
    bad = c.bad
    if not bad.moves_again() or bad.drawn or bad.kept_of(bad.later.allowed_for(c.seat)):
        return None
    if c.good.card == NONE:  # Even a wasted turn sheds one card more than this.
        return c.lacked_suit(c.good.mover)
    if c.good.moves_again() and not c.good.kept_of(c.good.later.allowed_for(c.seat)):
        return None
    words = _(
        "An extra turn is worth nothing without a card to play: after {worse} none of yours fits.",
        **c.names,
    )
    return Reason(words, bad.fact("stuck", True), theme=themes.KEEPING_THE_TURN)


def _next_mover(c: Comparison) -> Reason | None:
    good, bad = c.good, c.bad
    if len({good.mover, bad.mover} - {c.seat}) < 2 or good.penalty or bad.penalty:
        return None
    movers = good.fact("mover", good.mover), bad.fact("mover", bad.mover)
    a, b = held(c.state, good.mover), held(c.state, bad.mover)
    if number(a) <= number(b) + (number(b) > FEW_CARDS):
        if c.lacks(bad.mover, bad.suit) or not (short := c.lacks(good.mover, good.suit)):
            return None
        words = _(
            "Give the turn to a rival who may be stuck: after {better} it is {name}, who did not "
            "follow {suit} earlier.",
            suit=c.suit,
            **c.rival(good.mover),
        )
        return Reason(words, short, *movers, theme=themes.BLOCKING)
    words = _(
        "Mind who moves next: after {better} it is {name}, who holds {a}, and after {worse} it "
        "is {other}, who holds only {b}.",
        name=Name(good.mover),
        other=Name(bad.mover),
        a=in_cards(a),
        b=in_cards(b),
        **c.names,
    )
    return Reason(words, *movers, theme=themes.ATTACK)


def _skip(c: Comparison) -> Reason | None:
    good = c.good
    if not good.skips() or c.bad.skips() or c.bad.penalty or good.moves_again():
        return None
    if c.state.hand_size(good.victim) > FEW_CARDS:
        return None
    words = _(
        "A skip can cost a rival a whole turn: {better} hits {name}, who holds {held}.",
        **c.rival(good.victim),
    )
    return Reason(words, Fact("role", True, (CARDS[good.card], "skip_rank")), theme=themes.ATTACK)


def _patience(c: Comparison) -> Reason | None:
    good, bad, state = c.good, c.bad, c.state
    strong = state.penalty_cards | state.skips | state.again_cards
    if not bad.plays(strong) or good.plays(strong) or good.move == MAU or bad.later.promised:
        return None
    if bad.moves_again() or (bad.skips() and state.seats_in_play() == 2):
        chain = of_rank(rank_of(bad.card)) & strong
        is_near = len(good.kept) <= NEAR_THE_FINISH and good.pair(1 << bad.card)
        if not is_near and len(good.kept_of(chain)) < 2:
            return None
        words = _(
            "An extra turn is worth most at the finish, where it lets your last cards go "
            "together: {better} keeps {card} for that.",
            card=good.keeps(chain),
            **c.names,
        )
        return Reason(words, theme=themes.KEEPING_THE_TURN)
    if state.hand_size(bad.victim) < NEAR_THE_FINISH or not (bad.penalty or bad.skips()):
        return None
    words = _(
        "Save an attack for when it hurts: {name} still holds {held}, and {better} keeps {card} "
        "for later.",
        card=good.keeps(1 << bad.card),
        **c.rival(bad.victim),
    )
    return Reason(words, theme=themes.ATTACK)


POWERS = (_free_turn, _saving, _penalty, _wasted_turn)
TIMING = (_early_attack, _defence, _next_mover, _skip, _patience)
"""Weaker than shedding a card, or than a weighty count."""
