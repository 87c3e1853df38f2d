"""One device at a table. Cards leave the table through here and nowhere else."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

from kibitz.base.text import _
from kibitz.core.match import rounds_finished
from kibitz.matches.story import Story
from kibitz.table import refusals
from kibitz.table.commands import Actor
from kibitz.table.refusals import Refusal
from kibitz.table.state import TableState
from kibitz.table.table import Table
from kibitz.table.updates import Snapshot, Update


class Viewer:
    """With no token it watches. With several, people pass it round, and one hand shows at most."""

    def __init__(
        self,
        hear: Callable[[Update], None],
        token_hashes: Sequence[str] = (),
        host_hash: str | None = None,
        language: str = "en",
        url: str = "",
        extras: bool = True,
        closings: bool = True,
    ) -> None:
        self.hear = hear
        self.token_hashes = token_hashes
        self.host_hash = host_hash
        self.language = language
        self.url = url
        """The table's invitation, as this device's friends must write it."""
        self.extras = extras
        """Whether it is told of the table and the chat, besides its views."""
        self._closings = closings
        """Whether its first view, and each that ends a round, comes with the closing view."""
        self._told_round = (0, 0)
        self._owner = token_hashes[0] if len(token_hashes) == 1 else None
        self._uncovered = self._owner
        self._told_chat = 0
        self._stories: dict[tuple[int, int], Story] = defaultdict(Story)

    @property
    def actor(self) -> Actor:
        return Actor(self._uncovered, self.host_hash)

    def lost_token(self, state: TableState) -> Refusal | None:
        for token_hash in self.token_hashes:
            if not state.holder(token_hash):
                return refusals.ended_token(state.ended_tokens.get(token_hash))
        return None

    def uncover(self, table: Table, seat: int) -> None:
        """Only for one of this device's people who must move."""
        token_hash = self._seats(table.state).get(seat)
        if token_hash is None or seat not in table.match.to_move:
            raise Refusal("illegal_move", _("It is not your turn."))
        self._uncovered = token_hash

    def tell_table(self, now: Snapshot) -> None:
        """With the chat that this device has not had yet."""
        state = now.table.state
        person, is_host = state.holder(self._owner), self.host_hash == state.host_hash
        self.hear(now.table_for(person, is_host, self.language, self.url))
        for line in state.chat if state.settings.chat else ():
            if line.id > self._told_chat:
                self._told_chat = line.id
                self.hear(line)

    def tell_view(self, now: Snapshot) -> None:
        state = now.table.state
        if state.phase == "lobby":
            return
        before, self._told_round = self._told_round, (state.match, rounds_finished(now.table.match))
        with_closing = self._closings and before != self._told_round
        if len(self.token_hashes) > 1:
            self._tell_shared_view(now, with_closing)
        else:
            self.hear(now.view_for(state.holder(self._owner), with_closing))

    def _tell_shared_view(self, now: Snapshot, with_closing: bool) -> None:
        """Whoever has the device sees what their move did. It is covered once their turn ends."""
        state, seats = now.table.state, self._seats(now.table.state)
        if any(match != state.match for match, _seat in self._stories):
            self._stories.clear()
            self._uncovered = None
        for seat, token_hash in seats.items():
            self._stories[state.match, seat].follow(now.view_for(state.holder(token_hash)).view)
        holder = state.holder(self._uncovered)
        if (own := state.seat_of(holder)) is not None:
            missed = self._stories[state.match, own].news()
            self.hear(replace(now.view_for(holder, with_closing), missed=missed))
        waiting = [seat for seat in now.table.match.to_move if seat in seats]
        if own not in waiting:
            self._uncovered = None
            self.hear(replace(now.view_for(None, with_closing), pass_to=next(iter(waiting), None)))

    def _seats(self, state: TableState) -> dict[int, str]:
        found = {state.seat_of(state.holder(one)): one for one in self.token_hashes}
        return {seat: token_hash for seat, token_hash in found.items() if seat is not None}
