"""Knife Fight's facts, worked out from the table of the rules and not by the engine."""

from math import ceil

RANKS = ["JK", "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
JOKER, JACK, QUEEN, KING = 0, 11, 12, 13


def value(card):
    return JOKER if card == "JK" else RANKS.index(card.removeprefix("swap:")[:-1])


def change(own, other, wounds):
    """What a card adds to its player's damage, once nobody can feint."""
    if JACK in (own, other) or other in (own, KING) or own == JOKER:
        return 0
    if other == JOKER:
        return own
    if own == QUEEN:
        return other - max(map(value, wounds), default=0)
    return other if own > other else 0


class Round:
    def __init__(self, match, seat):
        self.seat, self.rival, self.rules = seat, 1 - seat, match.game.rules
        self.facts = facts = match.view(seat).to_dict()
        self.shown = facts["face_up"][self.rival]
        self.rivals_hand = facts["hand_sizes"][self.rival] + facts["face_down"][self.rival]
        self.is_swap = any(move.startswith("swap:") for move in match.view(seat).legal)
        suits = self.rules["suits"]
        self.threats = [JOKER] * (1 + suits // 4) + [*range(1, KING + 1)] * suits
        for card in facts["gone"][self.rival]:
            self.threats.remove(value(card))
        if self.shown:
            self.threats = [value(self.shown)]
        else:
            self.rivals_hand -= 1

    def bleed(self, seat, more=0):
        return ceil((self.facts["damage"][seat] + more) / self.rules["bleed_divisor"])

    def rounds_left(self, seat, more, feints):
        return max(1, ceil((self.facts["scores"][seat] - feints) / (1 + self.bleed(seat, more))))

    def after_draw(self, seat, feints):
        held = (
            len(self.facts["hand"]) - (not self.is_swap) if seat == self.seat else self.rivals_hand
        )
        return max(0, self.facts["scores"][seat] - (3 - held + feints))

    def fatal(self, seat, feints):
        bearable = (self.after_draw(seat, feints) - 1) * self.rules["bleed_divisor"]
        return max(0, bearable + 1 - self.facts["damage"][seat])

    def ending(self, taken, dealt, held):
        decks = self.facts["scores"]
        out = decks[self.seat] <= 3 - held + self.bleed(self.seat, taken)
        rival_out = decks[self.rival] <= 3 - self.rivals_hand + self.bleed(self.rival, dealt)
        return [["goes on", "won"], ["lost", "drawn"]][out][rival_out], taken, dealt

    def ways(self, move, other, hand):
        own, rest, wounds = value(move), list(hand), self.facts["wounds"]
        if move.startswith("swap:"):
            return [self.ending(other - own, 0, len(hand))]
        rest.remove(move)
        if other == KING and own != JACK and self.rivals_hand:
            return [("rival feints", 0, 0)]
        if own == KING and other != JACK and rest:
            return [way for card in rest for way in self.ways(card, other, rest)]
        taken, dealt = change(own, other, wounds[self.seat]), change(other, own, wounds[self.rival])
        return [self.ending(taken, dealt, len(rest))]

    def choices(self, move):
        return [self.ways(move, other, self.facts["hand"]) for other in self.threats]

    def best(self, move):
        return [max(ways, key=lambda way: (merit(way), way[2])) for ways in self.choices(move)]


def merit(way):
    end, taken, dealt = way
    return {"won": 1, "lost": -1}.get(end, 0), dealt - taken


def counted(of_ways, holds):
    return lambda now, move: sum(of_ways(holds(*way) for way in ways) for ways in now.choices(move))


_OF_A_ROUND = {
    "hand": lambda now: now.facts["hand"],
    "shown": lambda now: now.shown,
    "threats": lambda now: len(now.threats),
    "deck": lambda now, seat: now.facts["scores"][seat],
    "deepest wound": lambda now, seat: max(map(value, now.facts["wounds"][seat]), default=0),
    "bleed": Round.bleed,
    "rounds left": Round.rounds_left,
    "after draw": Round.after_draw,
    "fatal": Round.fatal,
    "beats": counted(any, lambda end, taken, dealt: dealt > 0),
    "loses to": counted(all, lambda end, taken, dealt: taken > 0),
    "heals": counted(any, lambda end, taken, dealt: taken < 0),
    "heals rival": counted(all, lambda end, taken, dealt: dealt < 0),
    "wins": counted(any, lambda end, taken, dealt: end == "won"),
    "dies": counted(all, lambda end, taken, dealt: end == "lost"),
    "rival lasts": counted(any, lambda end, taken, dealt: end in ("goes on", "lost")),
    "feinted": counted(all, lambda end, taken, dealt: end == "rival feints"),
    "dangers": counted(all, lambda end, taken, dealt: taken > 0 or end == "rival feints"),
    "outdoes": lambda now, move, other: sum(
        merit(a) > merit(b) for a, b in zip(now.best(move), now.best(other), strict=True)
    ),
    "spared": lambda now, move, other: sum(
        a[1] > 0 and merit(a) <= merit(b)
        for a, b in zip(now.best(move), now.best(other), strict=True)
    ),
    "dealt": lambda now, move: sum(max(0, way[2]) for way in now.best(move)) / len(now.threats),
    "taken": lambda now, move: sum(max(0, way[1]) for way in now.best(move)) / len(now.threats),
    "worst wound": lambda now, move: max(way[1] for way in now.best(move)),
    "end": lambda now, move: now.best(move)[0][0],
    "damage changed": lambda now, move: abs(sum(now.best(move)[0][1:])),
}
RECKON = {
    kind: lambda match, seat, *about, reckon=reckon: reckon(Round(match, seat), *about)
    for kind, reckon in _OF_A_ROUND.items()
}
