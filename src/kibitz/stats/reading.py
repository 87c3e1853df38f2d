"""The standings as one reader may see them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import sqlalchemy as sa

from kibitz.matches.outcome import PERSON, who_is
from kibitz.ratings.figures import Data, Losses, past_match
from kibitz.ratings.leaderboard import VISIBLE, Entry, Leaderboard
from kibitz.ratings.roster import Roster
from kibitz.ratings.standing import Detail, Standing, Summary
from kibitz.stats.queries import ENTRIES, SAT_IN, read_names
from kibitz.stats.scope import Scope
from kibitz.store.sql.results import PERSONAL
from kibitz.store.sql.schema import results, reviews, seats, sitters, standings
from kibitz.table.state import profile_of


class Reading:
    """A restricted scope reads the public standings, which no other match has touched.

    Only those who sat in the reader's private matches are counted afresh, from all their visible
    matches, with other people fixed at their public ratings.
    """

    def __init__(self, connection: sa.Connection, scope: Scope) -> None:
        self.names = read_names(connection, scope)
        self.summaries: dict[str, dict[str, Summary]] = defaultdict(dict)
        """By game, and by the player's key."""
        self._connection = connection
        self._scope = scope
        self._in_scope = standings.c.public == (not scope.everything)
        self._own: dict[tuple[str, str], Detail] = {}
        query = sa.select(*standings.c["game", "player", "summary"]).where(self._in_scope)
        for game, key, summary in connection.execute(query):
            self.summaries[game][key] = Summary.read(summary)
        if scope.token_hashes and not scope.everything:
            self._count_private_matches()
        proved = filter(None, map(profile_of, scope.token_hashes))
        self.own = {self.names.key(who_is(PERSON, profile_id)) for profile_id in proved}
        for key in self.own:
            self._count_imports(key)
        for players in self.summaries.values():
            for key in list(filter(self.names.is_forgotten, players)):
                del players[key]
        self.roster = Roster(self.names, self.summaries)
        self.players = self.roster.players

    def past_matches(
        self,
        wanted: sa.ColumnElement[bool],
        player: str | None = None,
        limit: int | None = None,
        offset: int = 0,
    ) -> list[Data]:
        """Those that the reader may see, the latest first. `player` is a key."""
        query = ENTRIES.add_columns(results.c.source).where(self._scope.visible(), wanted)
        order: Sequence[sa.ColumnElement[Any]] = results.c.ended, results.c.id
        if player is not None:
            query = query.join_from(seats, results, results.c.id == seats.c.result_id)
            query = query.where(_first_seat_of(self.names.keys_before_merging([player])))
            order = seats.c.ended, seats.c.result_id
        query = query.order_by(*(column.desc() for column in order)).offset(offset).limit(limit)
        held = sitters.c.token_hash.in_(sorted(self._scope.token_hashes))
        own = defaultdict(list)
        for key, seat in self._connection.execute(SAT_IN.add_columns(sitters.c.seat).where(held)):
            own[key].append(seat)
        rows = self._connection.execute(query)
        return [past_match(Entry(*row[:-1]), row.source, self, own[row.id]) for row in rows]

    def detail(self, game: str, key: str) -> Detail:
        if (game, key) in self._own:
            return self._own[game, key]
        query = sa.select(*standings.c["summary", "detail"]).where(self._in_scope)
        query = query.where(standings.c.game == game, standings.c.player == key)
        row = self._connection.execute(query).first()
        return Standing.read(*row).detail if row else Detail()  # Merged away just now.

    @cached_property
    def match_counts(self) -> Counter[str]:
        query = sa.select(results.c.game, sa.func.count()).where(self._scope.visible())
        rows = self._connection.execute(query.group_by(results.c.game))
        counts = Counter({row[0]: row[1] for row in rows})
        # Taken off afterwards, so that an index alone answers the first question.
        repeats = sa.select(results.c.game).where(results.c.repeated == sa.true())
        return counts - Counter(self._connection.scalars(repeats.where(self._scope.visible())))

    def losses(self) -> dict[tuple[str, str], Losses]:
        """By game and key."""
        same_seat = (seats.c.result_id == reviews.c.result_id) & (seats.c.seat == reviews.c.seat)
        same_match = (results.c.id == reviews.c.result_id) & results.c.repeated.is_not(True)
        # Subqueries make the database begin with the reviews, which are few.
        player = sa.select(seats.c.player).where(same_seat).scalar_subquery()
        game = sa.select(results.c.game).where(same_match, self._scope.visible()).scalar_subquery()
        query = sa.select(game, player, *reviews.c["unit", "moves", "loss"])
        query = query.order_by(*reviews.primary_key)  # A sum of floats depends on their order.
        found: dict[tuple[str, str], Losses] = defaultdict(dict)
        for name, key, unit, moves, loss in self._connection.execute(query):
            if name is not None and key is not None:
                total = found[name, self.names.key(key)].setdefault(unit, [0, 0, 0.0])
                total[:] = total[0] + 1, total[1] + moves, total[2] + loss
        return found

    def _count_private_matches(self) -> None:
        private = defaultdict(list)
        for row in self._connection.execute(ENTRIES.where(self._scope.sat_at())):
            if not (row.public or row.repeated or row.personal):
                private[row.game].append(Entry(*row))
        for game, entries in private.items():
            keys = {key for entry in entries for key in self.names.people(entry.read())}
            public = self.summaries[game]
            if known := keys & public.keys():
                theirs = seats.c.player.in_(self.names.keys_before_merging(known))
                query = ENTRIES.where(
                    results.c.id.in_(sa.select(seats.c.result_id).where(theirs)),
                    results.c.public == sa.true(),
                    results.c.game == game,
                )
                rows = self._connection.execute(query)
                entries += [Entry(*row) for row in rows if not row.repeated]
            fixed = {key: one.rating for key, one in public.items() if key not in keys}
            leaderboard = Leaderboard(self.names, VISIBLE, fixed)
            for entry in sorted(entries):
                leaderboard.count(entry)
            for key in keys:
                public[key] = leaderboard.standings[key].summary
                self._own[game, key] = leaderboard.standings[key].detail

    def _count_imports(self, key: str) -> None:
        """No stored standing holds them. They add to the reader's own line, and rate nobody."""
        imported = (results.c.source == PERSONAL) & self._scope.sat_at()
        games = set(self._connection.scalars(sa.select(results.c.game).where(imported).distinct()))
        played = sa.select(seats.c.result_id)
        played = played.where(seats.c.player.in_(self.names.keys_before_merging([key])))
        query = ENTRIES.where(results.c.id.in_(played), results.c.repeated == sa.false())
        for game in games:
            rows = self._connection.execute(query.where(self._scope.visible()).filter_by(game=game))
            leaderboard = Leaderboard(self.names, VISIBLE)
            for entry in sorted(Entry(*row) for row in rows):
                leaderboard.count(entry)
            if whole := leaderboard.standings.get(key):
                old = self.summaries[game].get(key, Summary())
                self._own[game, key] = replace(whole.detail, history=self.detail(game, key).history)
                self.summaries[game][key] = replace(
                    whole.summary, rated=old.rated, mu=old.mu, sigma=old.sigma
                )


def _first_seat_of(keys: list[str]) -> sa.ColumnElement[bool]:
    """Somebody who had two seats must not get the match listed twice."""
    other = seats.alias()
    earlier = (other.c.result_id == seats.c.result_id) & (other.c.seat < seats.c.seat)
    return seats.c.player.in_(keys) & ~sa.exists().where(earlier, other.c.player.in_(keys))
