"""Follows a match's events as one seat is told them."""

from collections.abc import Iterable

from kibitz.core.log import Event
from kibitz.core.view import View, facts_of


class Story:
    """A view holds only the latest events, so this must be shown one after every move."""

    def __init__(self) -> None:
        self.events: list[Event] = []
        self._read = 0

    def follow(self, view: View) -> None:
        self.add(facts_of(view)["events"])

    def add(self, events: Iterable[Event]) -> None:
        last = self.events[-1]["n"] if self.events else -1
        self.events += [event for event in events if event["n"] > last]

    def news(self) -> list[Event]:
        """The events since the last call."""
        unread, self._read = self.events[self._read :], len(self.events)
        return unread
