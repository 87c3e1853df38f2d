"""Steps through a match, forward and back."""

from bisect import bisect_left, bisect_right

from kibitz.core.log import Event
from kibitz.core.match import Match, moves_of, notes_of, rewound, rounds_finished
from kibitz.core.view import View, facts_of
from kibitz.matches.names import shown_names

MOST_MOVES_AGAIN = 8


class Replay:
    """Shows the match as `seat` saw it, or with None from above, with all hands open."""

    def __init__(self, whole: Match, seat: int | None = None) -> None:
        self.whole = whole
        self.seat = seat
        self.names = shown_names(notes_of(whole).get("names"))
        self.moves = moves_of(whole)
        self.position = 0
        self.match = rewound(whole, 0)
        self._snapshots = [(0, self.match.copy())]
        self._round_starts = [0]
        runner = self.match.copy()
        for made, move in enumerate(self.moves, 1):
            runner.play(*move)
            if rounds_finished(runner) == len(self._round_starts):
                self._round_starts.append(made)
        self._round_starts.append(len(self.moves))

    @property
    def at_end(self) -> bool:
        return self.position == len(self.moves)

    def go_to(self, position: int) -> list[Event]:
        """Move to just after so many moves. Gives the events of the last of them."""
        position = max(0, min(position, len(self.moves)))
        before = max(0, position - 1)
        if before != self.position:
            self.match = self._match_at(before)
        told = -1
        if position:
            told = max((event["n"] for event in self.events()), default=-1)
            self.match.play(*self.moves[before])
        self.position = position
        return [event for event in self.events() if event["n"] > told]

    def _match_at(self, position: int) -> Match:
        """Keeps a copy at half the way, half the rest and so on, so that steps back are short."""
        while self._snapshots[-1][0] > position:
            self._snapshots.pop()
        made, match = self._snapshots[-1]
        while True:
            is_near = position - made <= MOST_MOVES_AGAIN
            match, stop = match.copy(), position if is_near else (made + position) // 2
            for move in self.moves[made:stop]:
                match.play(*move)
            if is_near:
                return match
            self._snapshots.append((made := stop, match))

    def next_round(self) -> int:
        later = bisect_right(self._round_starts, self.position)
        return self._round_starts[min(later, len(self._round_starts) - 1)]

    def previous_round(self) -> int:
        return self._round_starts[max(0, bisect_left(self._round_starts, self.position) - 1)]

    def view(self) -> View:
        return self.match.view(self.seat)

    def events(self) -> list[Event]:
        events: list[Event] = facts_of(self.view())["events"]
        return events

    def open_hands(self) -> dict[int, list[str]]:
        """The hands to show besides the view's own."""
        if self.seat is not None:
            return {}
        seats = range(self.match.game.players)
        return {seat: self.match.view(seat).hand for seat in seats}
