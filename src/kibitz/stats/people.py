"""What happens in the statistics when a lasting person comes, is merged, or goes.

Every call blocks, makes its own transactions, and may raise Unavailable.
"""

import sqlalchemy as sa

from kibitz.stats.adopting import adopt
from kibitz.stats.counting import start_over
from kibitz.stats.forgetting import forget
from kibitz.stats.statistics import database_errors
from kibitz.store.sql.database import begin_writing
from kibitz.store.sql.profiles import Profile
from kibitz.store.sql.schema import sitters

__all__ = ["adopt", "forget", "merged"]


@database_errors()
def merged(engine: sa.Engine, kept: Profile, gone: Profile) -> None:
    """Call it once the profiles are merged. Results keep naming the one that played."""
    both = kept.keys | gone.keys
    with begin_writing(engine) as connection:
        if connection.scalar(sa.select(sa.exists().where(sitters.c.token_hash.in_(both)))):
            start_over(connection)
