"""Works out the facts of Wizard's coach from a sampled match, with none of the coach's code."""


def seen(match, seat):
    return match.view(seat).to_dict()


def among(*cards):
    return lambda match, seat: [card for card in match.view(seat).hand if card in cards]


def of_colour(cards, colour):
    return [card for card in cards if card[0] == colour and card[1:].isdigit()]


def trumps_after(match, seat, move):
    match.play(seat, move)
    return of_colour(match.view(seat).hand, move.removeprefix("trump:"))


def unseen_above(match, seat, card):
    facts = seen(match, seat)
    known = str([facts[key] for key in ("played", "trick", "turned_up", "open_hands", "hand")])
    return sum(f"'{card[0]}{rank}'" not in known for rank in range(int(card[1:]) + 1, 14))


def pay(match, seat, bid):
    return 20 + 10 * bid


RECKON = {
    "held": lambda match, seat, card: card if card in match.view(seat).hand else None,
    "wizards": among("Z", "DR", "SH"),
    "unavoidable": among("Z", "DR"),
    "jesters": among("N", "FA", "BO", "SH"),
    "colour": lambda match, seat, colour: of_colour(match.view(seat).hand, colour),
    "trumps": lambda match, seat: of_colour(match.view(seat).hand, seen(match, seat)["trump"]),
    "trumps after": trumps_after,
    "shown": lambda match, seat: [
        card for hand in seen(match, seat)["open_hands"] for card in hand
    ],
    "leads": lambda match, seat: seen(match, seat)["round"] % match.game.players == seat,
    "size": lambda match, seat: match.game.rules["rounds"][seen(match, seat)["round"]],
    "bid": lambda _match, _seat, move: int(move[4:]),
    "pay": pay,
    "unseen above": unseen_above,
    "bids": lambda match, seat: sum(filter(None, seen(match, seat)["bids"])),
    "taken": lambda match, seat: seen(match, seat)["tricks"][seat],
    "needed": lambda match, seat: (
        seen(match, seat)["bids"][seat] - seen(match, seat)["tricks"][seat]
    ),
}
