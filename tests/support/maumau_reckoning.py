"""Works out the facts of Mau-Mau's coach from a sampled match, with none of the coach's code."""

from collections import Counter
from itertools import pairwise

from kibitz.core.match import state_of
from kibitz.games.maumau.notation import LONG_RANKS, SHORT_RANKS, packs_in_play

POINTS = {"A": 11, "K": 6, "Q": 5, "J": 20, "10": 4, "9": 3, "8": 2}


def after(match, seat, *moves):
    """The match after the seat's moves. It stops at the end of the round."""
    later = match.copy()
    state_of(later).pauses = True
    for move in moves:
        assert later.to_move == [seat]
        later.play(seat, move)
    return later


def hand(match, seat):
    return [match.game.cards[card] for card in state_of(match).hand(seat)]


def kept(match, seat, move):
    """Without the cards that the move draws."""
    played = [] if match.view(seat).to_dict()["phase"] == "wishing" else [move.partition(":")[0]]
    return list((Counter(hand(match, seat)) - Counter(played)).elements())


def unseen(match, seat):
    rules = match.game.rules
    ranks = SHORT_RANKS if rules["deck_size"] == 32 else LONG_RANKS
    pack = Counter([rank + suit for rank in ranks for suit in "CSHD"] * packs_in_play(rules))
    return list(
        (pack - Counter([*hand(match, seat), *match.view(seat).to_dict()["pile"]])).elements()
    )


def has_role(match, card, option):
    rules = match.game.rules
    is_penalty_king = card == "KS" and rules["king_penalty"] and option != "last_card_ban"
    return card[:-1] == rules[option] and not is_penalty_king


def tame(match, seat, move):
    return [card for card in kept(match, seat, move) if not has_role(match, card, "wild_rank")]


def wanted(match, seat, move):
    """A card that stands for the rank and the suit to follow after the move."""
    view = after(match, seat, move).view(seat).to_dict()
    return view["pile"][-1][:-1] + (view["wish"] or view["pile"][-1][-1])


def match_up(one, other):
    return one[:-1] == other[:-1] or one[-1] == other[-1]


def rows(top, cards, most=4):
    yield ()
    for card in cards if most else ():
        if match_up(top, card):
            yield from ((card, *rest) for rest in rows(card, cards - {card}, most - 1))


def rows_after(match, seat, move):
    return rows(wanted(match, seat, move), set(tame(match, seat, move)))


def followers(match, seat, move, suit):
    assert wanted(match, seat, move)[-1] == suit
    return sum(card[-1] == suit for card in tame(match, seat, move))


def fitting(match, seat, move):
    fits = state_of(after(match, seat, move)).fitting()
    return sum(fits >> match.game.cards.index(card) & 1 for card in unseen(match, seat))


def penalty(match, seat, move, victim):
    later = after(match, seat, move)
    if later.view(seat).to_dict()["phase"] == "facing_penalty":
        assert later.to_move == [victim]
        return later.view(seat).to_dict()["owed"]
    return len(hand(later, victim)) - len(hand(match, victim))


def can_play(match):
    return any(move not in ("draw", "pass") for move in match.legal(match.to_move[0]))


def can_be_answered(match, seat, move):
    later = after(match, seat, move)
    return later.view(seat).to_dict()["phase"] == "facing_penalty" and can_play(later)


def stuck(match, seat, move):
    later = after(match, seat, move)
    return later.to_move == [seat] and not can_play(later)


def did_not_follow(match, seat, rival, suit):
    seen, asked, failed = match.view(seat).to_dict(), None, False
    if not any(event["type"] == "dealt" for event in seen["events"]):  # It has only the latest.
        return seen["suit_room"][rival]["CSHD".index(suit)] < seen["hand_sizes"][rival]
    for event in seen["events"]:
        if event["type"] in ("dealt", "played", "wished"):
            asked = event.get("wish") or event["card"][-1]
            failed = failed and event["type"] != "dealt"
        elif event["type"] in ("drew", "passed") and event["seat"] == rival:
            failed = failed or asked == suit
    return failed


def changed_suit(match, seat, rival):
    events = match.view(seat).to_dict()["events"]
    laid = [event for event in events if event["type"] in ("dealt", "played", "wished")]
    suits = [event.get("wish") or event["card"][-1] for event in laid]
    changes = zip(laid[1:], pairwise(suits), strict=True)
    own = [pair for event, pair in changes if event["type"] != "dealt" and event["seat"] == rival]
    return [(old, new) for old, new in own if old != new][-1]


def points(match, seat, move):
    cards = hand(after(match, seat, move), seat)
    by_rank = match.game.rules["card_points"]
    return sum(POINTS.get(card[:-1], 1) if by_rank else 1 for card in cards)


def size(match, seat, *moves):
    return len(hand(after(match, seat, *moves), seat))


def run(match, seat, moves):
    return [move.partition(":")[0] for move in moves if move != "mau"], size(match, seat, *moves)


def unstoppable(match, seat, move, but):
    """With all cards open: whatever a rival does, save playing `but`, some card of ours goes on."""
    mover, later = match.to_move[0], match.copy()
    state_of(later).pauses = True
    later.play(mover, move)
    if len(hand(later, seat)) >= len(hand(match, seat)) + (mover != seat or move == "mau"):
        return False
    if not hand(later, mover) or not later.to_move:
        return not hand(later, seat)
    is_own = later.to_move == [seat]
    barred = ("draw", "pass") if is_own else but
    moves = [one for one in later.legal(later.to_move[0]) if one.partition(":")[0] not in barred]
    return (any if is_own else all)(unstoppable(later, seat, one, but) for one in moves)


def out_by(match, seat, move, line):
    state = state_of(after(match, seat, move))
    for own in line:
        while state.turn != seat:
            state.play(state.turn, state.way_out())
        assert state.legal(seat).holds(match.game.move_numbers[own])
        state.play(seat, match.game.move_numbers[own])
    return not state.hand(seat)


RECKON = {
    "unstoppable": unstoppable,
    "out by": out_by,
    "held": lambda match, seat, whose: len(hand(match, whose)),
    "role": lambda match, seat, card, option: has_role(match, card, option),
    "unseen": lambda match, seat, cards: sum(card in cards for card in unseen(match, seat)),
    "moves left": lambda match, seat: (
        match.game.rules["move_limit"] - match.view(seat).to_dict()["moves_made"]
    ),
    "did not follow": did_not_follow,
    "changed suit": changed_suit,
    "size": size,
    "drawn": lambda match, seat, move: size(match, seat, move) - len(kept(match, seat, move)),
    "keeps": lambda match, seat, move, cards: sorted({*kept(match, seat, move)} & {*cards}),
    "followers": followers,
    "fitting": fitting,
    "cover": lambda match, seat, move: sum(
        any(match_up(card, own) for own in tame(match, seat, move)) for card in unseen(match, seat)
    ),
    "is row": lambda match, seat, move, row: row in rows_after(match, seat, move),
    "longest row": lambda match, seat, move: max(map(len, rows_after(match, seat, move))),
    "points": points,
    "penalty": penalty,
    "can be answered": can_be_answered,
    "stuck": stuck,
    "mover": lambda match, seat, move: [*after(match, seat, move).to_move, -1][0],
    "in ace round": lambda match, seat, move: (
        after(match, seat, move).view(seat).to_dict()["ace_round_opener"] == seat
    ),
    "brings back": lambda match, seat, move, rival: (
        not hand(match, rival) and bool(hand(after(match, seat, move), rival))
    ),
    "run": run,
    "left after": lambda match, seat, moves: size(match, seat, *moves),
    "wins": lambda match, seat, moves: after(match, seat, *moves).winners == [seat],
}
