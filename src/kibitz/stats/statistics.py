"""The statistics of one database: what the command line, the app and the servers ask of them."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from kibitz.base.errors import KibitzError
from kibitz.base.files import FilePath
from kibitz.base.spelling import find, nearest
from kibitz.base.text import Joined, _, quoted
from kibitz.core.registry import game_class
from kibitz.matches.loss import Loss
from kibitz.matches.outcome import ID, ID_DIGITS
from kibitz.ratings import figures
from kibitz.ratings.figures import Data
from kibitz.stats import counting, deleting, intake
from kibitz.stats.intake import RECORDS
from kibitz.stats.reading import Reading
from kibitz.stats.scope import EVERYTHING, Scope
from kibitz.store.files import inbox
from kibitz.store.files.home import database_path
from kibitz.store.sql.database import cause, file_url, open_database
from kibitz.store.sql.schema import results


class Unavailable(KibitzError):  # noqa: N818
    """The database did not answer, or did not take a change."""


class Unknown(KibitzError):  # noqa: N818
    """There is no such player, game or match, as far as the reader may know."""


@contextmanager
def database_errors() -> Iterator[None]:
    try:
        yield
    except sa.exc.SQLAlchemyError as error:
        raise Unavailable(_("The database failed: {reason}", reason=cause(error))) from None


def is_at_home(file: FilePath) -> bool:
    """Whether this is the database to which the terminal's matches go."""
    return os.path.realpath(file) == os.path.realpath(database_path())


class Statistics:
    """Every call blocks, may come from any thread, and may raise Unavailable."""

    def __init__(self, engine: sa.Engine) -> None:
        self.engine = engine
        self.unread: list[Path] = []
        """The files that the latest look at the inbox could not read."""
        if engine.dialect.name == "sqlite":
            self.is_at_home = is_at_home(engine.url.database or "")
            self._snapshots = engine
        else:
            self.is_at_home = False
            # Or each statement of one answer would see what others have stored since the last.
            self._snapshots = engine.execution_options(isolation_level="REPEATABLE READ")

    @classmethod
    def open(cls, url: str | None = None) -> "Statistics":
        """Without a URL, the database in the data folder."""
        return cls(open_database(url or file_url(database_path())))

    def close(self) -> None:
        self.engine.dispose()

    @database_errors()
    def add_losses(self, losses: Sequence[Loss]) -> None:
        intake.add_losses(self.engine, losses)

    @database_errors()
    def gather(self) -> None:
        """Take in the results that wait elsewhere."""
        if self.is_at_home:
            left = [intake.drain_inbox(self.engine, folder) for folder in inbox.folders()]
            self.unread = [path for paths in left for path in paths]
            intake.read_saved_games_once(self.engine)
        intake.amend_earlier_results(self.engine)
        deleting.drop_records(self.engine)

    @database_errors()
    def catch_up(self) -> None:
        self.gather()
        counting.catch_up(self.engine)

    @contextmanager
    def reading(self, scope: Scope) -> Iterator[Reading]:
        self.catch_up()
        with database_errors(), self._snapshots.begin() as connection:
            yield Reading(connection, scope)

    def overview(self, scope: Scope, game: str | None = None) -> Data:
        with self.reading(scope) as reading:
            return figures.overview(reading, _games(reading, game))

    def player(self, scope: Scope, name: str, game: str | None = None) -> Data:
        with self.reading(scope) as reading:
            return figures.player(reading, player_meant(reading, name), _games(reading, game))

    def matches(
        self,
        scope: Scope,
        player: str | None = None,
        game: str | None = None,
        source: str | None = None,
        limit: int | None = 20,
        offset: int = 0,
    ) -> Data:
        """A page of them, the latest first."""
        with self.reading(scope) as reading:
            wanted = sa.and_(sa.true())
            if game is not None:
                wanted &= results.c.game.in_(_games(reading, game))
            if source is not None:
                wanted &= results.c.source == source
            key = None if player is None else player_meant(reading, player)
            found = reading.past_matches(wanted, key, None if limit is None else limit + 1, offset)
        return {"matches": found[:limit], "more": limit is not None and len(found) > limit}

    def match(self, scope: Scope, match_id: str) -> Data:
        """As a page of `matches` has it."""
        key = self._find(scope, match_id).id
        with self.reading(scope) as reading:
            for match in reading.past_matches(results.c.id == key):
                return match
        raise _no_match(match_id)

    def record(self, scope: Scope, match_id: str) -> str:
        """As JSON."""
        if (text := self._find(scope, match_id).record) is None:
            raise Unknown(_("This match was played with real cards, so it has no record."))
        return str(text)

    @database_errors()
    def delete(self, match_id: str) -> Data:
        """Gives the match as a page of `matches` had it."""
        match = self.match(EVERYTHING, match_id)
        deleting.delete(self.engine, match["id"])
        self.catch_up()
        return match

    @database_errors()
    def _find(self, scope: Scope, match_id: str) -> sa.Row[Any]:
        """The beginning of an id will do, if only one match has it."""
        self.gather()
        found: list[sa.Row[Any]] = []
        if ID.fullmatch(match_id):
            # Not a range of ids, since a Danish database sorts "aa" after "z".
            whole = len(match_id) >= ID_DIGITS
            begins = results.c.id == match_id if whole else results.c.id.startswith(match_id)
            with self.engine.begin() as connection:
                found += connection.execute(RECORDS.where(begins, scope.visible()).limit(2))
        if len(found) > 1:
            raise Unknown(_("Several matches' ids begin with {id}.", id=match_id))
        if not found:
            raise _no_match(match_id)
        return found[0]


def _no_match(match_id: str) -> Unknown:
    return Unknown(_("There is no match {id}.", id=quoted(match_id)))


def player_meant(reading: Reading, name: str) -> str:
    """The key of a player whom the reader may see."""
    if key := reading.roster.meant(name):
        return key
    close = nearest(name, reading.players.values())
    complaint = _("Nobody called {name} has finished a match.", name=quoted(name))
    raise Unknown(Joined([complaint, close and _("Did you mean {name}?", name=close)]))


def _games(reading: Reading, wanted: str | None) -> list[str]:
    played = list(reading.match_counts)
    if wanted is None:
        return played
    if found := find(wanted, played):
        return [found]
    try:
        game_class(wanted)
    except KibitzError as error:
        raise Unknown(error.reason) from None
    return []
