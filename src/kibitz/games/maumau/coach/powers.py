"""When to spend a penalty card, a skip or a wild card, and when to keep it."""

from kibitz.base.text import Joined, Name, _
from kibitz.core.bits import NONE
from kibitz.core.cards import CARDS, of_suit
from kibitz.core.claims import Fact, Reason
from kibitz.games.maumau.coach import themes
from kibitz.games.maumau.coach.comparison import FEW_CARDS, Comparison
from kibitz.games.maumau.coach.effect import held, in_cards, number
from kibitz.games.maumau.notation import DRAW, FACING_PENALTY, MAU


def _saving(c: Comparison) -> Reason | None:
    good, bad, wilds = c.good, c.bad, c.state.wilds
    if not bad.plays(wilds & ~c.state.banned_last) or good.plays(wilds) or good.move == MAU:
        return None
    card = CARDS[bad.card]
    words = _(
        "Do not spend a wild card while another card fits: {better} keeps {card} for a turn in "
        "which nothing else does.",
        card=card,
        **c.names,
    )
    if good.card == NONE:
        words = _(
            "Here the wild card is worth more than a shorter hand: {better} keeps {card} for "
            "the finish, where it can bring the suit of your last card.",
            card=card,
            **c.names,
        )
    followers = bad.followers()
    if not number(followers) and bad.kept and not bad.kept_of(of_suit(bad.suit)):
        words = Joined([words, _("Besides, {worse} asks for a suit that you lack.", **c.names)])
    return Reason(words, Fact("role", True, (card, "wild_rank")), followers, theme=themes.SAVING)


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
        return Reason(words, theme=themes.DEFENCE)
    spare, answers = good.keeps(state.penalty_rank), good.fitting(c.unseen)
    if state.hand_size(good.victim) <= FEW_CARDS:
        words = _(
            "Stop a rival who is nearly out: {name} holds only {held}, and after {better} "
            "faces {cards} more.",
            **blanks,
        )
    elif good.later.phase != FACING_PENALTY or not number(answers):
        words = _(
            "Attack when there is no answer: after {better}, {name} has to draw {cards}.", **blanks
        )
        return Reason(words, good.fact("can be answered", False), theme=themes.ATTACK)
    elif spare.value:
        words = _(
            "Attack while you have an answer in reserve: {name} faces {cards} after {better}, "
            "and you still hold {spare}.",
            spare=spare,
            **blanks,
        )
    else:
        words = _(
            "The attack is worth its risk: {name} faces {cards} after {better}, and needs an "
            "answer to pass that on (still unseen: {count}).",
            count=answers,
            **blanks,
        )
    return Reason(words, theme=themes.ATTACK)


def _defence(c: Comparison) -> Reason | None:
    good, bad, state = c.good, c.bad, c.state
    if good.penalty or not bad.penalty or bad.later.phase != FACING_PENALTY:
        return None
    answers, spare = bad.fitting(c.unseen), bad.keeps(state.penalty_cards)
    if spare.value or not number(answers) or good.plays(state.penalty_cards):
        return None
    blanks = c.names | {"name": Name(bad.victim), "card": CARDS[bad.card], "count": answers}
    if state.seats_in_play() > 2:
        blanks["count"] = c.unseen_of(state.penalty_cards)
    words = _(
        "Keep your only answer to a penalty: without {card} you must draw when one reaches you "
        "(penalty cards still unseen: {count}).",
        **blanks,
    )
    if state.seats_in_play() == 2:
        words = _(
            "Keep your only answer to a penalty: after {worse}, {name} may pass it back (answers "
            "still unseen: {count}), and you would draw it all.",
            **blanks,
        )
    return Reason(words, spare, theme=themes.DEFENCE)


def _wasted_turn(c: Comparison) -> Reason | None:
    bad = c.bad
    if not bad.moves_again() or bad.drawn or bad.kept_of(bad.later.allowed_for(c.seat)):
        return None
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
    a, b = held(c.state, good.mover), held(c.state, bad.mover)
    if number(a) <= number(b) + (number(b) > FEW_CARDS):
        return None
    words = _(
        "Mind who moves next: after {better} it is {name}, who holds {a}, and after {worse} it "
        "is {other}, who holds only {b}.",
        name=Name(good.mover),
        other=Name(bad.mover),
        a=in_cards(a),
        b=in_cards(b),
        **c.names,
    )
    movers = good.fact("mover", good.mover), bad.fact("mover", bad.mover)
    return Reason(words, *movers, theme=themes.ATTACK)


def _skip(c: Comparison) -> Reason | None:
    good = c.good
    if not good.skips() or c.bad.skips() or c.bad.penalty or good.moves_again():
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
    keeps = good.keeps(1 << bad.card)
    if bad.moves_again() or (bad.skips() and state.seats_in_play() == 2):
        words = _(
            "An extra turn is worth most at the finish, where it lets your last cards go "
            "together. {better} keeps {card} for that.",
            card=keeps,
            **c.names,
        )
        return Reason(words, theme=themes.KEEPING_THE_TURN)
    if state.hand_size(bad.victim) <= FEW_CARDS or not (bad.penalty or bad.skips()):
        return None
    words = _(
        "Save an attack for when it hurts: {name} still holds {held}, and {better} keeps {card} "
        "for later.",
        card=keeps,
        **c.rival(bad.victim),
    )
    return Reason(words, theme=themes.ATTACK)


POWERS = (_saving, _penalty, _defence, _wasted_turn, _next_mover, _skip, _patience)
