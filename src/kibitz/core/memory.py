"""What one seat can tell about the cards that it does not see.

A *place* is a hand, a stock or any other row of hidden cards, by number. A *pool* holds the
unseen cards of one shuffle, with *claims* on them: this place has so many, and none of these.
A *reading* is a set of pools that explains all that the seat saw. Usually there is one. There
are more when a card that was played had a twin in another pool, or may have been passed unseen.
"""

from typing import Final, final

from kibitz.core.bits import members

Layers = tuple[int, ...]
"""Cards as masks: those present at least once, at least twice, and so on."""
Claim = tuple[int, int, int]
"""A place, the mask of cards that are barred, and a count."""
Pool = tuple[Layers, tuple[Claim, ...]]
Reading = tuple[Pool, ...]

MOST_READINGS: Final = 32


def layers_of(cards: list[int]) -> Layers:
    layers: list[int] = []
    for card in cards:
        bit = 1 << card
        depth = 0
        while depth < len(layers) and layers[depth] & bit:
            depth += 1
        if depth == len(layers):
            layers.append(0)
        layers[depth] |= bit
    return tuple(layers)


def cards_of(layers: Layers) -> list[int]:
    return [card for layer in layers for card in members(layer)]


def without(layers: Layers, bit: int) -> Layers:
    rest = list(layers)
    depth = len(rest) - 1
    while not rest[depth] & bit:
        depth -= 1
    rest[depth] ^= bit
    return tuple(rest if rest[-1] else rest[:-1])


def replaced(reading: Reading, index: int, layers: Layers, claims: list[Claim]) -> Reading:
    """The reading with another pool at `index`, in the one form that makes equals compare so."""
    pools = list(reading)
    if not layers:
        del pools[index]
        return tuple(pools)
    merged: dict[tuple[int, int], int] = {}
    for place, barred, size in claims:
        key = (place, barred & layers[0])
        merged[key] = merged.get(key, 0) + size
    tidy = sorted([(key[0], key[1], size) for key, size in merged.items() if size])
    pools[index] = (layers, tuple(tidy))
    return tuple(pools)


def after_showing(reading: Reading, place: int, bit: int) -> list[Reading]:
    """Each way in which the place can have held this card, with the card gone."""
    found: list[Reading] = []
    for index, (layers, claims) in enumerate(reading):
        if not layers[0] & bit:
            continue
        bars = [barred for owner, barred, _size in claims if owner == place and not barred & bit]
        for barred in bars:
            # Using up the narrower of two claims leaves every deal that the wider would.
            if not any(other != barred and other & barred == barred for other in bars):
                rest = [*claims, (place, barred, -1)]
                found.append(replaced(reading, index, without(layers, bit), rest))
    return found


def after_proving(reading: Reading, place: int, wanted: int) -> list[Reading]:
    """Each way in which the place can hold one of the wanted cards."""
    found: list[Reading] = []
    for index, (layers, claims) in enumerate(reading):
        for owner, barred, _size in claims:
            if owner == place and not layers[0] & ~wanted & ~barred:
                return [reading]  # It is proved already.
            if owner == place and layers[0] & wanted & ~barred:
                narrowed = [*claims, (place, barred, -1), (place, barred | ~wanted, 1)]
                found.append(replaced(reading, index, layers, narrowed))
    return found


def after_picking(reading: Reading, source: int, target: int) -> list[Reading]:
    """Each way in which one of the source's cards can have gone to the target."""
    found: list[Reading] = []
    for index, (layers, claims) in enumerate(reading):
        for owner, barred, _size in claims:
            if owner == source:
                moved = [*claims, (source, barred, -1), (target, barred, 1)]
                found.append(replaced(reading, index, layers, moved))
    return found


def blurred(readings: list[Reading]) -> Reading:
    """One reading that allows every deal that any of these does, and some more."""
    possible: dict[int, int] = {}
    for reading in readings:
        for layers, claims in reading:
            for place, barred, _size in claims:
                possible[place] = possible.get(place, 0) | layers[0] & ~barred
    cards = [card for pool in readings[0] for card in cards_of(pool[0])]
    loose = [(claim[0], ~possible[claim[0]], claim[2]) for pool in readings[0] for claim in pool[1]]
    return replaced(readings[0][:1], 0, layers_of(cards), loose)


@final
class Memory:
    def __init__(self, known: list[tuple[int, int]], readings: list[Reading]) -> None:
        self.known = known
        """The place and card of each hidden card that this seat has seen."""
        self.readings = readings

    def copy(self) -> "Memory":
        return Memory(self.known.copy(), self.readings.copy())

    def shuffled(self, place: int, cards: list[int]) -> None:
        if cards:
            pool: Pool = (layers_of(cards), ((place, 0, len(cards)),))
            self.readings = [(*reading, pool) for reading in self.readings]

    def moved_unseen(self, source: int, target: int) -> None:
        """A card went from one place to another. The source's cards must all be alike to us."""
        for number, reading in enumerate(self.readings):
            for index, (layers, claims) in enumerate(reading):
                for place, barred, _size in claims:
                    if place == source:
                        moved = [*claims, (source, barred, -1), (target, barred, 1)]
                        self.readings[number] = replaced(reading, index, layers, moved)

    def picked_unseen(self, source: int, target: int) -> None:
        """Any one of the source's cards went to the target, perhaps one that we knew."""
        for place, card in self.known:
            if place == source:
                self.shuffled(source, [card])
        self.known = [entry for entry in self.known if entry[0] != source]
        found: list[Reading] = []
        for reading in self.readings:
            found += after_picking(reading, source, target)
        found = list(dict.fromkeys(found))
        self.readings = [blurred(found)] if len(found) > MOST_READINGS else found

    def entered(self, place: int, card: int) -> None:
        self.known.append((place, card))

    def left(self, place: int, card: int) -> None:
        if (place, card) in self.known:
            self.known.remove((place, card))
        else:
            self.branch(place, 1 << card, True)

    def holds_one_of(self, place: int, cards: int) -> None:
        if not any(owner == place and cards >> card & 1 for owner, card in self.known):
            self.branch(place, cards, False)

    def holds_none_of(self, place: int, cards: int) -> None:
        for number, reading in enumerate(self.readings):
            narrowed = reading
            for index, (layers, claims) in enumerate(reading):
                barred = [(c[0], c[1] | cards if c[0] == place else c[1], c[2]) for c in claims]
                narrowed = replaced(narrowed, index, layers, barred)
            self.readings[number] = narrowed

    def branch(self, place: int, cards: int, shown: bool) -> None:
        found: list[Reading] = []
        for reading in self.readings:
            if shown:
                found += after_showing(reading, place, cards)
            else:
                found += after_proving(reading, place, cards)
        if len(found) > 1:
            found = list(dict.fromkeys(found))
        if len(found) > MOST_READINGS:
            self.readings = [blurred(self.readings)]
            self.branch(place, cards, shown)
        else:
            self.readings = found
