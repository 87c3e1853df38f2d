"""The facts that Janosch's coach states, worked out afresh from a match's cards."""

from collections import Counter

RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]


def rank(card):
    return RANKS.index(card[:-1]) + 1


def worth(match, cards):
    highest = 10 if match.game.rules["face_values"] == "ten" else 13
    return sum(min(rank(card), highest) for card in cards if card != "JK")


def seen(match, seat):
    return match.view(seat).to_dict()


def hand_after(match, seat, *moves):
    hand = list(match.view(seat).hand)
    for move in moves:
        if move.startswith("take:"):
            assert move[5:] in seen(match, seat)["takeable"]
            hand.append(move[5:])
        else:
            for card in move.split():
                hand.remove(card)
    return hand


def goes_with(hand, card):
    """Whether the card makes a set of real cards, or a run, with the hand."""
    if card == "JK":
        return False
    real = [other for other in hand if other != "JK"]
    suit = {rank(other) for other in [*real, card] if other[-1] == card[-1]}
    for low in range(1, rank(card) + 1):
        for high in range(max(rank(card), low + 2), 14):
            held = len(suit & set(range(low, high + 1)))
            if held >= 2 and high - low + 1 - held <= hand.count("JK"):
                return True
    return rank(card) in map(rank, real)


def unseen(match, seat):
    table, pack = seen(match, seat), [name + suit for name in RANKS for suit in "CSHD"]
    shown = [card for other, cards in enumerate(table["shown"]) if other != seat for card in cards]
    known = [*hand_after(match, seat), *shown, *table["offer"], *table["laid"], *table["buried"]]
    cards = Counter([*pack, "JK", "JK"] * match.game.rules["decks"]) - Counter(known)
    return list(cards.elements())


def slaps(match, discard, kept, card):
    ranks = {rank(one) for one in discard if one != "JK"}
    return bool(match.game.rules["slap_down"] and kept and card != "JK" and ranks == {rank(card)})


def draws(match, seat, *discard):
    """Each unseen card, with the points that it would add."""
    laid = discard[0].split() if discard else seen(match, seat)["laid"]
    hand = hand_after(match, seat, *discard)
    return [
        (card, 0 if slaps(match, laid, hand, card) else worth(match, [card]))
        for card in unseen(match, seat)
    ]


def mean_draw(match, seat, places):
    added = [points for _card, points in draws(match, seat)]
    return round(sum(added) / len(added), places)


def left(match, seat, *moves):
    return worth(match, hand_after(match, seat, *moves))


def group(match, seat, cards, *moves):
    held = not Counter(cards.split()) - Counter(hand_after(match, seat, *moves))
    return held and " " in cards and cards in match.game.moves and cards


def loose(match, seat, card, *others):
    hand = hand_after(match, seat, card) if others else hand_after(match, seat)
    return not any(goes_with(hand + more, card) for more in [[], *([one] for one in others)])


def offers(match, seat, move, card):
    cards = move.split()
    is_set = len({rank(one) for one in cards if one != "JK"}) == 1
    takes_any = is_set and match.game.rules["take_from_set"] == "any"
    return card in (cards if takes_any else (cards[0], cards[-1]))


def outs(match, seat, *discard):
    room = match.game.rules["call_limit"] - left(match, seat, *discard)
    return sum(points <= room for _card, points in draws(match, seat, *discard))


def whole_hand(match, seat, rival):
    shown = seen(match, seat)["shown"][rival]
    is_whole = sorted(shown) == sorted(hand_after(match, rival))
    return is_whole and worth(match, shown) <= match.game.rules["call_limit"] and shown


def extensions(match, seat, cards):
    ranks, real = {*map(rank, cards.split())}, [one for one in unseen(match, seat) if one != "JK"]
    if len(ranks) == 1:
        return sum(rank(card) in ranks for card in real)
    ends = (min(ranks) - 1, max(ranks) + 1)
    return sum(card[-1] == cards[-1] and rank(card) in ends for card in real)


def better_cards(match, seat, card, fitting=True):
    hand = hand_after(match, seat)
    return sum(
        points < worth(match, [card]) or (fitting and goes_with(hand, other))
        for other, points in draws(match, seat)
    )


def partners(match, seat, move):
    kept = hand_after(match, seat, move)
    return sum(goes_with(kept, card) for card in unseen(match, seat))


def laps(match, seat):
    table = seen(match, seat)
    return table["turns"] // table["out_after"].count(0)


def to_rebate(match, seat):
    total, every = seen(match, seat)["scores"][seat], match.game.rules["rebate_every"]
    return min(goal - total for goal in range(every, 201, every) if goal > total)


RECKON = {
    "left": left,
    "worth": lambda match, _seat, cards: worth(match, cards.split()),
    "size": lambda _match, _seat, cards: len(cards.split()),
    "group": group,
    "loose": loose,
    "offers": offers,
    "cards": lambda match, _seat, rival: len(hand_after(match, rival)),
    "shown": lambda match, seat, rival: seen(match, seat)["shown"][rival],
    "fits": lambda match, seat, rival, card: (
        goes_with([*seen(match, seat)["shown"][rival], "JK"], card) and card  # Or lacks one more.
    ),
    "laps": laps,
    "to rebate": to_rebate,
    "asaf costs": lambda match, seat: left(match, seat) + match.game.rules["penalty"],
    "unseen": lambda match, seat: len(unseen(match, seat)),
    "drawing adds": lambda match, seat: mean_draw(match, seat, 1),
    "drawing leaves": lambda match, seat: left(match, seat) + mean_draw(match, seat, 0),
    "outs": outs,
    "whole hand": whole_hand,
    "extensions": extensions,
    "limit": lambda match, _seat: match.game.rules["call_limit"],
    "room": lambda match, _seat, card: match.game.rules["call_limit"] - worth(match, [card]),
    "penalty": lambda match, _seat: match.game.rules["penalty"],
    "over limit": lambda match, _seat, card: worth(match, [card]) > match.game.rules["call_limit"],
    "swap": lambda match, _seat, shed, taken: worth(match, [shed]) - worth(match, [taken]),
    "unseen mean": lambda match, seat: round(
        worth(match, unseen(match, seat)) / len(unseen(match, seat)), 1
    ),
    "better cards": better_cards,
    "lighter cards": lambda match, seat, card: better_cards(match, seat, card, fitting=False),
    "partners": partners,
}
