"""Why one Mau-Mau move is better than another. Each idea is told only where it favours that one."""

from collections.abc import Callable
from itertools import islice

from kibitz.base.text import Joined, Name, _, _n
from kibitz.core.bits import NONE, has
from kibitz.core.cards import CARDS, suit_of
from kibitz.core.claims import Fact, Reason
from kibitz.games.maumau.coach import themes
from kibitz.games.maumau.coach.comparison import Comparison
from kibitz.games.maumau.coach.drawing import shedding
from kibitz.games.maumau.coach.effect import number
from kibitz.games.maumau.coach.ending import sure_way_out
from kibitz.games.maumau.coach.outcomes import played_out
from kibitz.games.maumau.coach.planning import PLANS, RUNS, SMALL_THINGS
from kibitz.games.maumau.coach.powers import POWERS, TIMING
from kibitz.games.maumau.notation import MAU

SLIGHT, WEIGHTY, DECISIVE = 0.04, 0.2, 0.5
SHARE_OF_THE_LOSS = 0.5
"""A count that weighs less than this share of the lost chance to win is not the cause."""
LAST_TURNS = 2


def reason_of(c: Comparison) -> Reason | None:
    if decisive := _red_seven(c) or _finish(c) or _mau(c):
        return decisive
    ends_round = NONE in (c.good.mover, c.bad.mover)
    if ends_round or c.bad.finishes() or _moves_left(c) <= LAST_TURNS * c.state.players:
        return _last_moves(c) or played_out(c, c.state)
    # A good move with the very same card shows best what is wrong with this one.
    peers = sorted(c.peers, key=lambda peer: peer.good.card != c.bad.card)
    found = sure_way_out(c) or _first(c, _run) or next(filter(None, map(_idea, [c, *peers])), None)
    return found or _small_things(c)


def _small_things(c: Comparison) -> Reason | None:
    """What tells the two hands or tables apart, though no one count is large enough."""
    ideas = (_first(c, idea) for idea in SMALL_THINGS)
    found: list[Reason | None] = [*islice(filter(None, ideas), 2)] or [c.likelier_answer()]
    reasons = [reason for reason in (*found, played_out(c, c.state)) if reason]
    return Reason(Joined(reasons), theme=reasons[0].theme) if reasons else None


def _idea(c: Comparison) -> Reason | None:
    """Own and certain effects come before remote ones."""
    shared = [peer.counts() for peer in c.peers]
    counts = [one for kind, one in c.counts().items() if all(kind in peer for peer in shared)]
    least = max(SLIGHT, SHARE_OF_THE_LOSS * (c.better.win_chance - c.worse.win_chance))

    def count(at_least: float, but: str = "") -> Reason | None:
        found = [one for one in counts if one[0] >= max(least, at_least) and one[1].theme != but]
        return _worth_a_wild_card(c, max(found, key=lambda one: one[0])[1]) if found else None

    return (
        _first(c, _banned_card, _two_wilds, _last_two, _ace_round)
        or count(DECISIVE, but=themes.LONG_SUIT)
        or _first(c, *POWERS)
        or shedding(c)
        or _first(c, *RUNS)
        or count(WEIGHTY)
        or _first(c, *TIMING)
        or count(SLIGHT)
        or _first(c, *PLANS)
    )


def _first(c: Comparison, *ideas: Callable[[Comparison], Reason | None]) -> Reason | None:
    """An idea that another good move lacks is not the cause."""
    found = (reason for idea in ideas if (reason := idea(c)) and all(map(idea, c.peers)))
    return next(found, None)


def _moves_left(c: Comparison) -> int:
    return int(c.state.move_limit - c.state.moves_made)


def _worth_a_wild_card(c: Comparison, reason: Reason | None) -> Reason | None:
    """A learner was taught to save it, and so must hear that this outweighs that."""
    if reason is None or not c.good.plays(c.state.wilds) or c.bad.plays(c.state.wilds):
        return reason
    role = Fact("role", True, (CARDS[c.good.card], "wild_rank"))
    words = Joined([_("This is the moment to spend the wild card."), reason])
    return Reason(words, role, theme=reason.theme)


def _red_seven(c: Comparison) -> Reason | None:
    if not c.good.brings_back or c.bad.brings_back:
        return None
    words = _("{better} brings {name} back into play.", name=Name(c.good.victim), **c.names)
    return Reason(words, c.good.fact("brings back", True, c.good.victim), theme=themes.ATTACK)


def _finish(c: Comparison) -> Reason | None:
    if not c.good.finishes() or c.bad.finishes():
        return None
    words = _("{better} gets rid of your last card.", **c.names)
    if len(cards := c.good.shed()) > 1 or c.good.move == MAU:
        words = _(
            "Always look for a finish: with {better} you empty your hand before anyone "
            "else moves, playing {cards}.",
            cards=Joined(cards, ", "),
            **c.names,
        )
    theme = themes.KEEPING_THE_TURN if len(cards) > 1 else themes.GOING_OUT
    return Reason(words, c.good.run_fact(), theme=theme)


def _mau(c: Comparison) -> Reason | None:
    if c.bad.card == NONE or not c.bad.drawn or (c.good.card != NONE and c.good.drawn):
        return None
    if len(c.bad.kept) != 1:
        return None
    words = _n(
        "Unless you call mau first, {worse} costs you {n} penalty card.",
        "Unless you call mau first, {worse} costs you {n} penalty cards.",
        c.bad.drawn,
        **c.names,
    )
    return Reason(words, c.bad.fact("drawn", c.bad.drawn), theme=themes.GOING_OUT)


def _last_moves(c: Comparison) -> Reason | None:
    good, bad, left = c.good, c.bad, _moves_left(c)
    if left > LAST_TURNS * c.state.players or good.drawn or bad.finishes():
        return None
    if bad.drawn or number(good.points()) >= number(bad.points()):
        return shedding(c)
    words = _(
        "The move limit is near, and then the points in hand count: {better} leaves you {a}, "
        "and {worse} leaves {b}.",
        a=good.points(),
        b=bad.points(),
        **c.names,
    )
    return Reason(words, Fact("moves left", left), theme=themes.POINTS)


def _banned_card(c: Comparison) -> Reason | None:
    banned = c.state.banned_last
    if not c.good.plays(banned) or c.bad.plays(banned) or c.bad.card == NONE:
        return None
    card = CARDS[c.good.card]
    words = _("You may not finish with {card}, so get rid of it while it fits.", card=card)
    return Reason(words, Fact("role", True, (card, "last_card_ban")), theme=themes.GOING_OUT)


def _two_wilds(c: Comparison) -> Reason | None:
    good, bad, wilds = c.good, c.bad, c.state.wilds
    if c.state.wild_on_wild or not good.plays(wilds) or bad.drawn:
        return None
    if not len(bad.kept) == len(bad.kept_of(wilds)) == 2:
        return None
    words = _(
        "Do not end on two wild cards: {worse} leaves you only {cards}, and one wild card may "
        "not go on another.",
        cards=bad.kept_of(wilds),
        **c.names,
    )
    return Reason(words, bad.keeps(wilds), bad.fact("size", 2), theme=themes.GOING_OUT)


def _last_two(c: Comparison) -> Reason | None:
    good, bad, wilds = c.good, c.bad, c.state.wilds
    if not (good.size == len(good.kept) == 1) or good.card == NONE:
        return None
    last = good.kept[0]
    card, keeps = CARDS[last], good.keeps(1 << last)
    if has(c.state.banned_last, last) or (bad.card != NONE and bad.size != 1):
        return None
    if bad.plays(wilds) and not good.plays(wilds):
        words = _(
            "Keep the wild card for last: {card} fits whatever the suit, while {other} would "
            "need its own suit or rank.",
            card=card,
            other=CARDS[good.card],
        )
        return Reason(words, keeps, Fact("role", True, (card, "wild_rank")), theme=themes.GOING_OUT)
    if not good.plays(wilds) or has(wilds, last) or good.suit != suit_of(last):
        return None
    if bad.plays(wilds) or bad.card == NONE:
        words = _(
            "Wish the suit of your last card, so that {card} fits unless the suit changes.",
            card=card,
        )
        reason = Reason(words, keeps, good.followers(), theme=themes.GOING_OUT)
        return _worth_a_wild_card(c, reason)
    unseen = c.unseen_of(wilds)
    # A rival who plays a wild card as their last card is out, and nothing needs to fit on it.
    if c.state.wild_on_wild or not number(unseen) or c.state.hand_size(good.victim) == 1:
        return None
    words = _(
        "Play the wild card last but one, and wish the suit of {card}. Kept to the end, it would "
        "not fit on a rival's wild card (still unseen: {count}).",
        card=card,
        count=unseen,
    )
    return Reason(words, keeps, good.followers(), theme=themes.GOING_OUT)


def _run(c: Comparison) -> Reason | None:
    cards = c.good.shed()
    if len(cards) <= max(1, len(c.bad.shed())):
        return None
    words = _(
        "Keep the turn while you can use it: with {better} you get rid of {cards} before anyone "
        "else moves.",
        cards=cards,
        **c.names,
    )
    if c.good.later.promised:
        words = _(
            "Cards of one rank can go together, which saves you a turn for each further card: "
            "{cards} can all go now.",
            cards=cards,
        )
    return Reason(words, c.good.run_fact(), theme=themes.KEEPING_THE_TURN)


def _ace_round(c: Comparison) -> Reason | None:
    leads = [effect.later.opener == c.seat for effect in (c.good, c.bad)]
    if leads == [True, False] and c.good.card != NONE:
        words = _(
            "An ace round makes the others draw: only that rank fits (still unseen: {count}), "
            "and you hold another.",
            count=c.unseen_of(c.state.round_cards),
        )
        return Reason(words, c.good.keeps(c.state.round_cards), theme=themes.BLOCKING)
    if leads == [False, True]:
        words = _("An ace round binds you too: after {worse}, only that rank fits.", **c.names)
        return Reason(words, c.bad.fact("in ace round", True), theme=themes.LONG_SUIT)
    return None
