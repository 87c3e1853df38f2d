"""The standings as one reader may see them."""

from collections import Counter, defaultdict

import sqlalchemy as sa

from kibitz.ratings.figures import Losses
from kibitz.ratings.leaderboard import Entry, Leaderboard, spelling_rank
from kibitz.ratings.standing import Detail, Standing, Summary
from kibitz.stats.queries import ENTRIES, read_names
from kibitz.stats.scope import Scope
from kibitz.store.sql.schema import results, reviews, seats, standings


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
        for players in self.summaries.values():
            for key in players.keys() & self.names.visible_names.keys():
                players[key].name = self.names.visible_names[key]
        spellings = [
            (key, summary.name)
            for _game, players in sorted(self.summaries.items(), reverse=True)
            for key, summary in players.items()
        ]
        self.players = dict(sorted(spellings, key=lambda pair: spelling_rank(pair[1])))
        """Each key's name, spelt alike in all games."""

    def detail(self, game: str, key: str) -> Detail:
        if (game, key) in self._own:
            return self._own[game, key]
        query = sa.select(*standings.c["summary", "detail"]).where(self._in_scope)
        query = query.where(standings.c.game == game, standings.c.player == key)
        row = self._connection.execute(query).first()
        return Standing.read(*row).detail if row else Detail()  # Merged away just now.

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
            if not (row.public or row.repeated):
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
            leaderboard = Leaderboard(self.names, fixed)
            for entry in sorted(entries):
                leaderboard.count(entry)
            for key in keys:
                public[key] = leaderboard.standings[key].summary
                self._own[game, key] = leaderboard.standings[key].detail
