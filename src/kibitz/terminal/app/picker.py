"""Turns keys and clicks into one of a table's actions. It draws nothing."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from kibitz.base.text import Text
from kibitz.core.table_layout import FACE_DOWN, Action, TableLayout
from kibitz.terminal.together import Together, promising


class Item(NamedTuple):
    """A card in the hand, by its place, or else a button. `key` is the number that picks it."""

    key: str
    place: int | None = None
    action: Action | None = None


class Picker:
    """Methods that give a string have settled on that move, which the rules may yet refuse."""

    def __init__(self, table: TableLayout, hand: Sequence[str]) -> None:
        self.table = table
        self.hand = hand
        self.picked: list[int] = []
        self.typed = ""
        self.cursor = 0
        self.together = Together()

    @property
    def table(self) -> TableLayout:
        return self._table

    @table.setter
    def table(self, table: TableLayout) -> None:
        self._table = table
        self._offers = [action for action in table.offers() if not action.partners]

    @property
    def in_chooser(self) -> bool:
        """Whether a card was picked that can be played in several ways."""
        return bool(self.picked) and not (self.table.combines or self.gathers)

    @property
    def gathers(self) -> bool:
        """Whether more cards may join the one that was picked first."""
        return bool(self.picked and self._partners(self.picked[0]))

    def cards(self) -> list[Item]:
        if self.in_chooser or not any(action.cards for action in self._offers):
            return []
        return [Item(str(place + 1), place) for place in range(len(self.hand))]

    def buttons(self) -> list[Item]:
        if self.in_chooser:
            return _numbered(self._exact(self.picked), 1)
        bare = [a for a in self._offers if not a.cards and not a.standing]
        standing = [Item(a.move[0].upper(), action=a) for a in self._offers if a.standing]
        if self.gathers:
            return _numbered(self._exact(self.picked), len(self.hand) + 1) + standing
        if not self.cards():
            return _numbered(bare, 1) + standing
        others = bare[1:] + (self._combinations() if self.table.combines else [])
        return _numbered(bare[:1], 0) + _numbered(others, len(self.hand) + 1) + standing

    def fits(self, place: int) -> bool:
        """Whether this card can be played, together with those picked."""
        if self.gathers:
            return place in self.picked or self.hand[place] in self._partners(self.picked[0])
        wanted = self._cards_at({*self.picked, place})
        return any(wanted <= Counter(action.cards) for action in self._offers)

    def pointed_at(self) -> Item:
        stops = self._stops()
        return stops[self.cursor % len(stops)]

    def hint(self) -> Text | None:
        """What the card that the cursor is on would do."""
        place = self.pointed_at().place
        return next((a.hint for a in self._exact([] if place is None else [place])), None)

    def press(self, key: str) -> str | None:
        if key in ("left", "right", "tab", "shift+tab"):
            self.move_cursor(1 if key in ("right", "tab") else -1)
        elif key in ("up", "down"):
            self.change_row()
        elif key in ("escape", "backspace"):
            self.cancel()
        elif key == "enter":
            return self.enter()
        elif key == "space":
            return self.use(self.pointed_at())
        elif len(key) == 1:
            return self.type_key(key.upper())
        return None

    def click(self, kind: str, value: str) -> str | None:
        """On an "item" by its key, on a card on the "table", or on anything else to cancel."""
        if kind == "table":
            return next((a.move for a in self._offers if a.target == value), None)
        for item in self.cards() + self.buttons():
            if (kind, value) == ("item", item.key):
                return self.use(item)
        self.cancel()
        return None

    def move_cursor(self, step: int) -> None:
        self.typed = ""
        self.cursor = (self.cursor + step) % len(self._stops())

    def change_row(self) -> None:
        on_card = self.pointed_at().place is not None
        other = [item for item in self._stops() if (item.place is None) == on_card]
        self._point_at(other[0] if other else self.pointed_at())

    def type_key(self, key: str) -> str | None:
        """A digit or a letter. A number that could go on waits for another digit, or Enter."""
        items = self.cards() + self.buttons()
        if key == "0" and not self.typed and not self.in_chooser:
            # Drawing keeps its key, also when there is no card to play beside it.
            items += [Item("0", action=a) for a in self._offers if a.target == FACE_DOWN]
        for typed in (self.typed + key, key):
            starting = [item for item in items if item.key.startswith(typed)]
            exact = [item for item in starting if item.key == typed]
            longer = [item for item in starting if item.key != typed and item in self._stops()]
            if longer:
                self._point_at(exact[0] if exact and exact[0] in self._stops() else longer[0])
                self.typed = typed
                return None
            if exact:
                return self.use(exact[0])
        return None

    def enter(self) -> str | None:
        item = self.pointed_at()
        if not (self.table.combines or self.gathers) or item.place is None:
            return self.use(item)
        if self.gathers and len(self.picked) > 1:
            return self.together.begin(self.table, [self.hand[place] for place in self.picked])
        self.picked, self.together = self.picked or [item.place], Together()
        exact = self._exact(self.picked)
        if len(exact) > 1:
            self._point_at(next(item for item in self.buttons() if item.action == exact[0]))
            return None
        return exact[0].move if exact else " ".join(self.hand[place] for place in self.picked)

    def use(self, item: Item) -> str | None:
        self.typed, self.together = "", Together()
        if item.place is None:
            return item.action.move if item.action else None
        if self.table.combines:
            self.picked = sorted({*self.picked} ^ {item.place})
            self._point_at(item)
            return None
        if self._gather(item.place):
            return None
        self.picked = []
        ways = self._exact([item.place])
        if len(ways) < 2:
            return ways[0].move if ways else self.hand[item.place]
        self.picked, self.cursor = [item.place], 0
        return None

    def cancel(self) -> None:
        first = self.picked[:1]
        self.picked, self.typed, self.cursor = [], "", 0
        for place in first:
            self._point_at(Item(str(place + 1), place))

    def suggest(self, move: str) -> None:
        """Pick and point so that Enter plays this move."""
        action = next(action for action in self.table.actions if action.move == move)
        if action.partners:
            self.pick([*action.cards, action.partners[0]])
            return
        self.cancel()
        places = self._places_of(action.cards)
        has_ways = len(self._exact(places)) > 1
        if places and (self.table.combines or has_ways or self._partners(places[0])):
            self.picked = sorted(places)
        buttons = [item for item in self.buttons() if item.action == action]
        self._point_at(buttons[0] if buttons else Item(str(places[0] + 1), places[0]))

    def pick(self, cards: Sequence[str]) -> None:
        """Pick cards that go together, in this order."""
        self.picked, self.cursor = self._places_of(cards), 0
        if self.gathers:
            self._point_at(Item(str(self.picked[-1] + 1), self.picked[-1]))

    def _places_of(self, cards: Sequence[str]) -> list[int]:
        places: list[int] = []
        for card in cards:
            places.append(next(p for p, c in enumerate(self.hand) if c == card and p not in places))
        return places

    def _partners(self, place: int) -> Sequence[str]:
        promise = promising(self.table, self.hand[place])
        return promise.partners if promise else ()

    def _gather(self, place: int) -> bool:
        """Pick a card that has partners or is one, or put it back. False for any other."""
        if self.gathers and place == self.picked[0]:
            self.cancel()
            return True
        if self.gathers and place in self.picked:
            self.picked.remove(place)
        elif self.gathers and self.fits(place):
            self.picked.append(place)
        elif self._partners(place):
            self.picked = [place]
        else:
            return False
        self._point_at(Item(str(place + 1), place))
        return True

    def _stops(self) -> list[Item]:
        """What the cursor visits."""
        cards = self.cards()
        usable = [c for place, c in enumerate(cards) if self.table.combines or self.fits(place)]
        return usable + self.buttons()

    def _point_at(self, item: Item) -> None:
        self.cursor = self._stops().index(item)

    def _cards_at(self, places: Sequence[int] | set[int]) -> Counter[str]:
        return Counter(self.hand[place] for place in places)

    def _exact(self, places: Sequence[int]) -> list[Action]:
        return [a for a in self._offers if Counter(a.cards) == self._cards_at(places)]

    def _combinations(self) -> list[Action]:
        """What the picked cards make, then what they could grow into, the largest first."""
        picked = self._cards_at(self.picked)
        larger = [a for a in self._offers if len(a.cards) > 1 and picked < Counter(a.cards)]
        exact = self._exact(self.picked) if self.picked else []
        return exact + sorted(larger, key=lambda action: -len(action.cards))


def _numbered(actions: Sequence[Action], first: int) -> list[Item]:
    return [
        Item(str(count if action.number is None else action.number), action=action)
        for count, action in enumerate(actions, first)
    ]
