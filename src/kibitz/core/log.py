"""All that a match tells its seats: events for screens, and clues for each seat's memory."""

from typing import Any, Final, final

from kibitz.core.memory import Memory

Event = dict[str, Any]

_SHUFFLED: Final = 0
_MOVED: Final = 1
_ENTERED: Final = 2
_LEFT: Final = 3
_HOLDS_ONE: Final = 4
_HOLDS_NONE: Final = 5
_PICKED: Final = 6
_EVERYONE: Final = -1


def copy_json(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: copy_json(value) for key, value in data.items()}
    if isinstance(data, list):
        return [copy_json(item) for item in data]
    return data


@final
class Entry:
    """An event. Seats in the mask `insiders` are told `secret` instead of `public`."""

    def __init__(self, public: Event | None, insiders: int, secret: Event) -> None:
        self.public = public
        self.insiders = insiders
        self.secret = secret


@final
class Log:
    """A spectator counts as the seat after the last, and is in no mask of seats."""

    def __init__(self, players: int) -> None:
        self.players = players
        self.entries: list[Entry] = []
        self.next_number = 0
        self.round_closed_at = 0
        self.sheet: list[Event] = []
        self.clues: list[tuple[int, int, int, int, int]] = []
        self.shuffled_cards: list[list[int]] = []
        # Memories catch up with the clues only when a view needs them.
        self.memories: dict[int, tuple[Memory, int]] = {}

    def copy(self) -> "Log":
        twin = Log(self.players)
        twin.entries = self.entries.copy()
        twin.next_number = self.next_number
        twin.round_closed_at = self.round_closed_at
        twin.sheet = self.sheet.copy()
        twin.clues = self.clues.copy()
        twin.shuffled_cards = self.shuffled_cards.copy()
        twin.memories = {seat: (kept[0].copy(), kept[1]) for seat, kept in self.memories.items()}
        return twin

    def tell(self, event: Event) -> None:
        event["n"] = self.next_number
        self.next_number += 1
        self.entries.append(Entry(event, 0, event))

    def whisper(self, event: Event, seat: int, secret: Event) -> None:
        """Tell everyone the event, and one seat more about it."""
        event["n"] = self.next_number
        self.next_number += 1
        self.entries.append(Entry(event, 1 << seat, {**event, **secret}))

    def close_round(self, line: Event, shown: Event) -> None:
        """Add a line to the score sheet, and tell it along with what else was shown."""
        self.sheet.append(line)
        self.tell({"type": "round_over", **line, **shown})
        self.round_closed_at = len(self.entries)

    def events(self, seat: int) -> list[Event]:
        """The latest events, and those that ended the last round."""
        recent = max(0, len(self.entries) - 16 - 6 * self.players)
        closed = self.round_closed_at
        closing = self.entries[max(0, closed - 4 - 2 * self.players) : min(closed, recent)]
        told: list[Event] = []
        for entry in closing + self.entries[recent:]:
            if entry.insiders >> seat & 1:
                told.append(entry.secret)
            elif entry.public is not None:
                told.append(entry.public)
        return told

    def inherit(self, seat: int, events: list[Event], sheet: list[Event], memory: Memory) -> None:
        """Take on one seat's past, as a sample must. The other seats learn none of it."""
        for event in events:
            self.entries.append(Entry(None, 1 << seat, event))
            self.next_number = event["n"] + 1
            if event["type"] == "round_over":
                self.round_closed_at = len(self.entries)
        self.sheet = sheet.copy()
        self.memories[seat] = (memory.copy(), len(self.clues))

    def forget_cards(self) -> None:
        self.clues = []
        self.shuffled_cards = []
        self.memories = {}

    def shuffled(self, place: int, cards: list[int]) -> None:
        """These cards now lie in a place that was empty, in an order that nobody knows."""
        self.clues.append((_SHUFFLED, place, len(self.shuffled_cards), 0, 0))
        self.shuffled_cards.append(cards)

    def moved(self, source: int, target: int, card: int, seen_by: int) -> None:
        self.clues.append((_MOVED, source, card, target, seen_by))

    def passed(self, gifts: list[tuple[int, int, int]]) -> None:
        """Cards changed hands all at once, face down. A gift is its giver, receiver and card."""
        # Each waits in a place of its own below 0, so that none is taken to be passed on again.
        for index, (giver, receiver, card) in enumerate(gifts):
            self.clues.append((_PICKED, giver, card, -1 - index, 1 << giver | 1 << receiver))
        for index, (giver, receiver, card) in enumerate(gifts):
            self.moved(-1 - index, receiver, card, 1 << giver | 1 << receiver)

    def shown(self, place: int, card: int) -> None:
        """Everyone saw this card, which stays in its hidden place."""
        self.moved(place, place, card, _EVERYONE)

    def dealt(self, stock: int, undealt: list[int], hands: dict[int, list[int]], own: bool) -> None:
        """One shuffle gave these hands and this stock. Seats see their `own` hand, or the rest."""
        cards = undealt.copy()
        for hand in hands.values():
            cards += hand
        self.shuffled(stock, cards)
        for seat, hand in hands.items():
            seen_by = 1 << seat if own else (1 << self.players) - 1 - (1 << seat)
            for card in hand:
                self.moved(stock, seat, card, seen_by)

    def entered(self, place: int, card: int) -> None:
        """Everyone saw this card go into a hidden place."""
        self.clues.append((_ENTERED, place, card, 0, 0))

    def left(self, place: int, card: int) -> None:
        """Everyone saw this card come out of a hidden place."""
        self.clues.append((_LEFT, place, card, 0, 0))

    def holds_one_of(self, place: int, cards: int) -> None:
        self.clues.append((_HOLDS_ONE, place, cards, 0, 0))

    def holds_none_of(self, place: int, cards: int) -> None:
        self.clues.append((_HOLDS_NONE, place, cards, 0, 0))

    def memory(self, seat: int) -> Memory:
        memory, read = self.memories[seat] if seat in self.memories else (Memory([], [()]), 0)
        for kind, place, what, target, seen_by in self.clues[read:]:
            if kind == _LEFT:
                memory.left(place, what)
            elif kind in (_MOVED, _PICKED) and seen_by >> seat & 1:
                memory.left(place, what)
                memory.entered(target, what)
            elif kind == _MOVED:
                memory.moved_unseen(place, target)
            elif kind == _PICKED:
                memory.picked_unseen(place, target)
            elif kind == _ENTERED:
                memory.entered(place, what)
            elif kind == _SHUFFLED:
                memory.shuffled(place, self.shuffled_cards[what])
            elif kind == _HOLDS_ONE:
                memory.holds_one_of(place, what)
            else:
                memory.holds_none_of(place, what)
        self.memories[seat] = (memory, len(self.clues))
        return memory.copy()
