"""Finds a way to go out that no rival can stop, wherever the unseen cards lie."""

from collections.abc import Iterator

from kibitz.base.text import Joined, _
from kibitz.core.bits import count, has, lowest, mask_of, members
from kibitz.core.cards import CARDS, names_of
from kibitz.core.chance import Rng
from kibitz.core.claims import Reason
from kibitz.games.maumau.coach import themes
from kibitz.games.maumau.coach.comparison import Comparison
from kibitz.games.maumau.coach.outcomes import OUT_FIRST
from kibitz.games.maumau.notation import JUST_DREW, MAU, MOVES, WISHING, card_of, plays_card
from kibitz.games.maumau.rules import MauMauState

MOST_CARDS, MOST_STOPPERS, MOST_MOVES_TRIED = 5, 2, 400


def _copy(state: MauMauState) -> MauMauState:
    twin = state.copy()
    assert isinstance(twin, MauMauState)
    twin.chance, twin.pauses = Rng(0), True
    return twin


def _given(state: MauMauState, rival: int, card: int, rivals: list[int]) -> MauMauState:
    """The same table, where the rival has got the hidden card for another."""
    twin, other = _copy(state), lowest(state.held(rival))
    if not has(state.held(rival), card):
        if holders := [one for one in rivals if has(state.held(one), card)]:
            twin.remove_card(holders[0], card)
            twin.add_card(holders[0], other)
        else:
            twin.stock.items[twin.stock.to_list().index(card)] = other
        twin.remove_card(rival, other)
        twin.add_card(rival, card)
    if state.phase == JUST_DREW:
        twin.drawn = card
    return twin


def _answers(state: MauMauState, seat: int, but: int) -> Iterator[tuple[MauMauState, int]]:
    """The mover may hold any hidden card, `but` these. The last answer is to play none."""
    rival, rivals = state.turn, [one for one in range(state.players) if one != seat]
    hidden = mask_of([*state.stock.to_list(), *(c for one in rivals for c in state.hand(one))])
    for card in members(hidden & ~but & state.allowed_for(rival)):
        twin = _given(state, rival, card, rivals)
        for move in twin.legal(rival).to_list():
            if move == MAU or (plays_card(move) and card_of(move) == card):
                yield twin, move
    if not state.called_mau:
        yield state, state.way_out()


def _line(
    state: MauMauState, seat: int, move: int, but: int, budget: Iterator[int]
) -> list[int] | None:
    """If the seat is sure to go out after the move: its further moves while no rival plays."""
    mover, later = lowest(state.movers), _copy(state)
    later.play(mover, move)
    played = 1 << card_of(move) if plays_card(move) else 0
    kept = state.hand_size(seat) - (mover == seat and bool(played))
    if not next(budget, 0) or later.hand_size(seat) > kept:
        return None
    if not later.hand_size(mover) or not later.movers:
        return None if later.hand_size(seat) else []
    if later.turn == seat:
        for own in later.legal(seat).to_list():
            is_play = own == MAU or plays_card(own)
            if is_play and (rest := _line(later, seat, own, but, budget)) is not None:
                return [own, *rest]
        return None
    line = None
    for twin, answer in _answers(later, seat, but):
        if (line := _line(twin, seat, answer, but, budget)) is None:
            break
    return line


def sure_way_out(c: Comparison) -> Reason | None:
    """Or one that only a card or two of one power can stop."""
    state, unseen = c.state, mask_of(c.unseen)
    # Under these rules a rival's answer depends on more than one card.
    if state.red_seven or state.draws_until_fit or state.several_at_once or state.round_cards:
        return None
    if state.phase == WISHING or c.good.size >= MOST_CARDS or c.gain(OUT_FIRST) < 0.03:
        return None
    powers = (unseen & cards for cards in (state.skips, state.penalty_cards, state.wilds))
    budget = iter(range(1, MOST_MOVES_TRIED))
    for stoppers in (0, *(cards for cards in powers if 0 < count(cards) <= MOST_STOPPERS)):
        line = _line(state, c.seat, c.good.move, stoppers, budget)
        if not line:
            continue
        if _line(state, c.seat, c.bad.move, stoppers, budget) is not None:
            return None
        moves, but = tuple(MOVES[move] for move in line), names_of(members(stoppers))
        cards = [CARDS[card_of(move)] for move in line if move != MAU]
        sure = _("Play the ending through: after {better} no rival can stop you.", **c.names)
        if stoppers:
            sure = _(
                "Play the ending through: after {better} a rival needs one of these cards to "
                "stop you: {cards}.",
                cards=Joined(but, ", "),
                **c.names,
            )
        plan = _(
            "If nobody plays in between, you go out with {cards}. After {worse} you go out first "
            "{often}.",
            cards=Joined(cards, ", "),
            often=c.worse.chance(OUT_FIRST),
            **c.names,
        )
        given = c.good.fact("unstoppable", True, tuple(but)), c.good.fact("out by", True, moves)
        return Reason(Joined([sure, plan]), *given, theme=themes.GOING_OUT)
    return None
