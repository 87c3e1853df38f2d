"""What happens in the statistics when a lasting person comes, is merged, or goes.

Every call blocks, makes its own transactions, and may raise Unavailable.
"""

import json

import sqlalchemy as sa

from kibitz.ratings import figures
from kibitz.ratings.figures import Data
from kibitz.stats.adopting import adopt
from kibitz.stats.counting import start_over
from kibitz.stats.forgetting import forget
from kibitz.stats.scope import Scope
from kibitz.stats.statistics import Statistics, database_errors
from kibitz.stats.upkeep import all_records
from kibitz.store.sql.profiles import Profile
from kibitz.store.sql.schema import sitters

__all__ = ["adopt", "export", "forget", "merged"]


@database_errors()
def merged(engine: sa.Engine, kept: Profile, gone: Profile) -> None:
    """Call it once the profiles are merged. Results keep naming the one that played."""
    both = kept.keys | gone.keys
    with engine.execution_options(exclusive=True).begin() as connection:
        if connection.scalar(sa.select(sa.exists().where(sitters.c.token_hash.in_(both)))):
            start_over(connection)


@database_errors()
def export(engine: sa.Engine, profile: Profile) -> Data:
    """The matches that they sat in or kept the score of, and their standings as they see them."""
    statistics, scope = Statistics(engine), Scope(profile.keys)
    with statistics.reading(scope) as reading:
        matches = reading.past_matches(scope.sat_at())
        own = sorted(reading.own & reading.players.keys())
        games = list(reading.summaries)
        standings = [line for key in own for line in figures.player(reading, key, games)["games"]]
    batches = all_records(statistics, max, [match["id"] for match in matches])
    records = {row.id: json.loads(row.record or "null") for batch in batches for row in batch}
    return {
        "matches": [match | {"record": records.get(match["id"])} for match in matches],
        "standings": standings,
    }
