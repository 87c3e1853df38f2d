"""Finer ideas about the next turn, for two moves that no plain count tells apart."""

from functools import partial

from kibitz.base.text import Joined, _
from kibitz.core.bits import NONE
from kibitz.core.cards import CARDS, SUITS, of_rank, of_suit, rank_of
from kibitz.core.claims import Fact, Reason, Sentence
from kibitz.games.maumau.coach import themes
from kibitz.games.maumau.coach.comparison import Comparison
from kibitz.games.maumau.coach.counting import last_change
from kibitz.games.maumau.coach.effect import in_cards, matching, number
from kibitz.games.maumau.notation import MAU, NORMAL, WISHING
from kibitz.games.maumau.words.texts import Names


def _extra_turns(c: Comparison) -> int:
    """The cards after which the seat is sure to move again."""
    state = c.state
    skips = state.skips if state.seats_in_play() == 2 and not state.rules["answer_skip"] else 0
    return int((state.again_cards | skips) & ~(state.wilds | state.penalty_cards))


def prepared_run(c: Comparison) -> Reason | None:
    if c.good.card == NONE or c.seat in (c.good.mover, c.bad.mover):
        return None
    cards, fewer = (effect.row_through(_extra_turns(c)) for effect in (c.good, c.bad))
    if len(cards) <= max(1, len(fewer)):
        return None
    words = _(
        "Prepare your extra turns: after {better}, if the suit stays, {cards} can go together "
        "in your next turn.",
        cards=cards,
        **c.names,
    )
    return Reason(words, c.good.fact("is row", True, tuple(cards)), theme=themes.KEEPING_THE_TURN)


def _prepared_attacks(c: Comparison) -> Reason | None:
    state, good, bad = c.state, c.good, c.bad
    if state.seats_in_play() > 2 or NONE in (good.card, bad.card) or good.penalty or bad.penalty:
        return None
    links = state.skips | (0 if state.rules["play_after_penalty"] else state.penalty_cards)
    cards, fewer = (effect.row_through(links) for effect in (good, bad))
    if c.seat in (good.mover, bad.mover) or len(cards) <= max(1, len(fewer)):
        return None
    words = _(
        "Line up your attacks: after {better}, if the suit stays, {cards} fit one on another, and "
        "each attack that is not answered costs your rival the turn.",
        cards=Joined(cards, ", "),
        **c.names,
    )
    return Reason(words, good.fact("is row", True, tuple(cards)), theme=themes.KEEPING_THE_TURN)


def _kept_pair(c: Comparison) -> Reason | None:
    free = _extra_turns(c)
    if NONE in (c.good.card, c.bad.card) or c.bad.plays(free) or c.bad.pair(free):
        return None
    if not (pair := c.good.pair(free)):
        return None
    first, second = pair
    words = _(
        "Keep a partner for your extra turn: {better} leaves you {card} and {other}, which can "
        "go in one turn. {worse} breaks up that pair.",
        card=CARDS[first],
        other=CARDS[second],
        **c.names,
    )
    return Reason(words, c.good.keeps(1 << first | 1 << second), theme=themes.KEEPING_THE_TURN)


def _odd_card(c: Comparison, spares_skip: bool = False) -> Reason | None:
    good, bad, wilds = c.good, c.bad, c.state.wilds
    if any(e.card == NONE or e.plays(wilds) or e.penalty for e in (good, bad)):
        return None
    if good.skips() or bad.skips() != spares_skip:
        return None
    none, partners = (e.keeps(matching(e.card) & ~wilds) for e in (good, bad))
    if none.value or not partners.value:
        return None
    words = _(
        "Shed the odd card first: {card} goes with none of your plain cards in suit or rank, "
        "while {other} goes with {cards}.",
        card=CARDS[good.card],
        other=CARDS[bad.card],
        cards=partners,
    )
    return Reason(words, none, theme=themes.LONG_SUIT)


def _spared_answer(c: Comparison) -> Reason | None:
    state, good, bad = c.state, c.good, c.bad
    lays_none = NONE in (good.card, bad.card) and state.phase != WISHING
    if not state.rules["stack_penalty"] or lays_none or bad.penalty:
        return None
    plain = ~(state.wilds | state.penalty_cards)
    answers = bad.keeps(of_suit(bad.suit) & state.penalty_cards)
    if not answers.value or bad.kept_of(of_suit(bad.suit) & plain) or good.penalty:
        return None
    if not good.kept_of(of_suit(good.suit) & plain):
        return None
    words = _(
        "Steer to a suit that spares your penalty card: after {worse} you could follow suit only "
        "with {cards}, and would give up an answer to a penalty.",
        cards=answers,
        **c.names,
    )
    return Reason(words, bad.followers(), theme=themes.DEFENCE)


def _suit_of_an_attack(c: Comparison) -> Reason | None:
    good, bad = c.good, c.bad
    if not good.penalty or good.penalty != bad.penalty:
        return None
    return c.lacked_suit(good.victim) if c.state.rules["play_after_penalty"] else None


def _read_from_play(c: Comparison) -> Reason | None:
    """What the choice of suit gives away of a rival with a last card, or else of the next one."""
    good, bad, seats = c.good, c.bad, range(c.state.players)
    close = [seat for seat in seats if seat != c.seat and c.state.hand_size(seat) == 1]
    rival = close[0] if len(close) == 1 else good.mover if good.mover == bad.mover else NONE
    if rival == NONE or good.suit == bad.suit or good.penalty or bad.penalty:
        return None
    if rival == c.seat or not (change := last_change(c.view, rival)):
        return None
    left, chosen = change
    if left != SUITS[good.suit] and chosen != SUITS[bad.suit]:
        return None
    names = Names(c.state.rules)
    blanks = c.rival(rival) | {"left": names.suit(left), "chosen": names.suit(chosen)}
    seen = _(
        "Players tend to change to a suit that they hold, and away from one that they lack: "
        "{name} changed from {left} to {chosen}.",
        **blanks,
    )
    if chosen == SUITS[bad.suit]:
        words = _("{worse} asks for the very suit that this rival chose.", **blanks)
    else:
        words = _("{better} goes back to the suit that this rival left.", **blanks)
    given = Fact("changed suit", change, (rival,))
    return Reason(Joined([seen, Sentence(words)]), given, theme=themes.BLOCKING)


def _kept_power(c: Comparison) -> Reason | None:
    state = c.state
    strong = state.wilds | state.penalty_cards | state.skips | state.again_cards
    if not c.bad.plays(strong) or c.good.plays(strong) or c.good.move == MAU:
        return None
    if len(c.good.kept) == 1 and not c.bad.plays(state.wilds | state.penalty_cards):
        return None  # A last card skips nobody.
    card = c.good.keeps(1 << c.bad.card)
    words = _("{better} keeps {card} and its power for later.", card=card, **c.names)
    theme = themes.KEEPING_THE_TURN if c.bad.moves_again() else themes.ATTACK
    return Reason(words, theme=themes.SAVING if c.bad.plays(state.wilds) else theme)


def _own_suit(c: Comparison) -> Reason | None:
    a, b = c.good.followers(), c.bad.followers()
    if c.good.suit == c.bad.suit or number(a) <= number(b):
        return None
    words = _(
        "Of the suit that is then wanted you hold {a} after {better}, and {b} after {worse}.",
        a=in_cards(a),
        b=b,
        **c.names,
    )
    return Reason(words, theme=themes.LONG_SUIT)


def _link(c: Comparison) -> Reason | None:
    good, bad, wilds = c.good, c.bad, c.state.wilds
    if any(e.card == NONE or e.plays(wilds) or e.later.promised for e in (good, bad)):
        return None
    none, links = (e.keeps(of_rank(rank_of(e.card))) for e in (good, bad))
    blanks = {"card": CARDS[bad.card], "other": CARDS[good.card]}
    if links.value and not none.value:
        words = _(
            "Keep {card}: its rank leads on to {cards}, while {other} is your only one of its "
            "rank.",
            cards=links,
            **blanks,
        )
        return Reason(words, none, theme=themes.LONG_SUIT)
    more, fewer = bad.linked_suits() & ~wilds, good.linked_suits() & ~wilds
    if good.suit != bad.suit or not 0 < len(bad.kept_of(fewer)) < len(good.kept_of(more)):
        return None
    words = _(
        "Keep the better link to your other suits: by its rank {card} opens the way to {cards}, "
        "and {other} only to {fewer}.",
        **blanks | {"cards": good.keeps(more), "fewer": bad.keeps(fewer)},
    )
    return Reason(words, theme=themes.LONG_SUIT)


def _fewer_answers(c: Comparison) -> Reason | None:
    if any(e.mover == c.seat or e.later.phase != NORMAL for e in (c.good, c.bad)):
        return c.likelier_answer()
    if lacked := c.lacked_suit(c.good.mover):
        return lacked
    a, b = c.good.fitting(c.unseen), c.bad.fitting(c.unseen)
    words = _(
        "Fewer unseen cards fit after {better} than after {worse}: {a} against {b}.",
        **c.names | {"a": a, "b": b},
    )
    return Reason(words, theme=themes.BLOCKING) if number(a) < number(b) else c.likelier_answer()


SMALL_THINGS = (_kept_power, partial(_odd_card, spares_skip=True), _own_suit, _link, _fewer_answers)
RUNS = (prepared_run, _prepared_attacks)
PLANS = (_kept_pair, _odd_card, _spared_answer, _suit_of_an_attack, _read_from_play)
