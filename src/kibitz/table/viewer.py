"""One device at a table. Cards leave the table through here and nowhere else."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

from kibitz.base.text import _
from kibitz.core.match import rounds_finished
from kibitz.matches.story import Story
from kibitz.table import commands, refusals
from kibitz.table.commands import Actor, Command
from kibitz.table.refusals import Refusal
from kibitz.table.state import TableState
from kibitz.table.table import Table
from kibitz.table.updates import Snapshot, Update

_FOR_A_HAND = commands.Move | commands.Assisted | commands.TakeBack | commands.PlayOn


class Viewer:
    """With no seat it watches. With several, people pass it round, and one hand shows at most."""

    covers_between_rounds = False
    """Whether a round's result is for all who share the device, so that no hand may follow it."""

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
        """Of all who play on this device, as `follow` found them."""
        self.profile_keys = frozenset[str]()
        """Of the lasting person whose device it is, who need not have joined."""
        self.name = ""
        """That person's."""
        self.invitation = ""
        """What followed the table's id in the link by which it came."""
        self.host_hash = host_hash
        self.language = language
        self.url = url
        """The table's first invitation, as this device's friends must write it."""
        self.extras = extras
        """Whether it is told of the table and the chat, besides its views."""
        self.uncovered: str | None = None
        """Whose hand it shows."""
        self._tokens = tuple(token_hashes)
        self._owner = token_hashes[0] if len(token_hashes) == 1 else None
        self._hands: list[str] = []
        self._closings = closings
        """Whether its first view, and each that ends a round, comes with the closing view."""
        self._told_round = (0, 0)
        self._told_chat = 0
        self._stories: dict[tuple[int, int], Story] = defaultdict(Story)

    @property
    def actor(self) -> Actor:
        return Actor(self._owner, self.host_hash, self.profile_keys.union(self._tokens))

    def actor_for(self, command: Command) -> Actor:
        """A move is for the hand on show. All else comes from the device's owner."""
        if not isinstance(command, _FOR_A_HAND) or not self._hands:
            return self.actor
        if self.uncovered is None:
            raise Refusal("not_seated", _("The cards are covered. Uncover them first."))
        return self.actor._replace(token_hash=self.uncovered)

    def is_host(self, state: TableState) -> bool:
        return self.actor.shows(state.host_hash)

    def follow(self, state: TableState) -> bool:
        """Whether the hands on this device have changed. Raises Refusal if it must go."""
        keys = self.actor.keys
        people, had = state.on_device(keys), self._owner or next(iter(self._tokens), None)
        if not people and had:
            raise refusals.ended_token(state.ended_tokens.get(had))
        if not (people or self.invitation == state.invitation or self.is_host(state)):
            raise refusals.old_invitation()
        if len(self._tokens) < 2:  # A terminal's keyboard belongs to all.
            owner = state.holder_among(keys)
            self._owner = owner.token_hash if owner else None
        self.token_hashes = [person.token_hash for person in people]
        hands = [person.token_hash for person in people if state.seat_of(person) is not None]
        if hands == self._hands:
            return False
        self._hands, self.uncovered = hands, hands[0] if len(hands) == 1 else None
        return True

    def uncover(self, table: Table, seat: int) -> None:
        """Only for one of this device's people who must move."""
        token_hash = self._seats(table.state).get(seat)
        if token_hash is None or seat not in table.match.to_move:
            raise Refusal("illegal_move", _("It is not your turn."))
        self.uncovered = token_hash

    def tell_table(self, now: Snapshot) -> None:
        """With the chat that this device has not had yet."""
        state = now.table.state
        self.hear(
            now.table_for(state.holder(self._owner), self.is_host(state), self.language, self.url)
        )
        for line in state.chat if state.settings.chat else ():
            if line.id > self._told_chat:
                self._told_chat = line.id
                self.hear(line)

    def tell_view(self, now: Snapshot) -> None:
        state = now.table.state
        if state.phase == "lobby":
            return
        match = now.table.match
        before, self._told_round = self._told_round, (state.match, rounds_finished(match))
        is_new_round = before != self._told_round
        with_closing = self._closings and is_new_round
        if len(self._hands) < 2:
            self.hear(now.view_for(state.holder(self.uncovered or self._owner), with_closing))
            return
        if self.covers_between_rounds and (match.over or (is_new_round and now.table.can_stop)):
            self.uncovered = None
        self._tell_shared_view(now, with_closing)

    def _tell_shared_view(self, now: Snapshot, with_closing: bool) -> None:
        """Whoever has the device sees what their move did. It is covered once their turn ends."""
        state, seats = now.table.state, self._seats(now.table.state)
        if any(match != state.match for match, _seat in self._stories):
            self._stories.clear()
            self.uncovered = None
        for seat, token_hash in seats.items():
            self._stories[state.match, seat].follow(now.view_for(state.holder(token_hash)).view)
        holder = state.holder(self.uncovered)
        if (own := state.seat_of(holder)) is not None:
            missed = self._stories[state.match, own].news()
            self.hear(replace(now.view_for(holder, with_closing), missed=missed))
        waiting = [seat for seat in now.table.match.to_move if seat in seats]
        if own not in waiting:
            self.uncovered = None
            self.hear(replace(now.view_for(None, with_closing), pass_to=next(iter(waiting), None)))

    def _seats(self, state: TableState) -> dict[int, str]:
        found = {state.seat_of(state.holder(one)): one for one in self._hands}
        return {seat: token_hash for seat, token_hash in found.items() if seat is not None}
