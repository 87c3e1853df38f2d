"""An arena run: it merges chunks in their order, and can be put away and taken up again."""

from collections.abc import Generator, Iterator, Sequence
from functools import partial
from time import perf_counter
from typing import Any

from kibitz import __version__
from kibitz.arena import records, stats, stored
from kibitz.arena.chunk import play_chunk, start_of
from kibitz.arena.entrant import Entrant
from kibitz.arena.plan import Plan
from kibitz.arena.pool_options import PoolOptions
from kibitz.arena.stats import Sums
from kibitz.arena.totals import LEAD, NOTHING, SCORE, WINS, Totals, key
from kibitz.base.files import FilePath
from kibitz.base.outputs import Tell, make_folder
from kibitz.base.text import printable
from kibitz.core.registry import make_game
from kibitz.core.seeds import seed_or_secret
from kibitz.workers.pool import Pool

KIND = "arena"


class Run:
    def __init__(self, plan: Plan, totals: Totals = NOTHING, seconds: float = 0.0) -> None:
        self.plan = plan.checked()
        self.totals = totals
        """Replaced in one step, so that Ctrl-C never finds a chunk half merged."""
        self.seconds = seconds
        self.version = __version__
        """Of the Kibitz that played the games."""

    @property
    def verdict(self) -> str:
        lead = self.totals.sums.get(key(LEAD, WINS), Sums())
        return stats.verdict(lead, self.plan.margin) if self.plan.margin else "undecided"

    @property
    def finished(self) -> bool:
        return self.totals.games >= self.plan.games or self.verdict != "undecided"

    def move_other_records(self, is_resumed: bool, tell: Tell) -> None:
        if self.plan.save and not self.finished:
            own = partial(start_of, self.plan) if is_resumed else None
            records.move_others(self.plan.save, own, tell)

    def play(self, pool: Pool) -> Iterator[None]:
        """Play to the end, with a pause after each chunk."""
        if self.finished:
            return
        if self.plan.save is not None:
            make_folder(self.plan.save)
        began = perf_counter() - self.seconds
        calls = ((self.plan, games) for games in self.plan.chunks(self.totals.games))
        for totals in pool.in_order(play_chunk, calls):
            self.totals = self.totals.plus(totals)
            self.seconds = perf_counter() - began
            yield
            if self.finished:
                return

    def play_at(self, options: PoolOptions) -> Generator[None, None, None]:
        plan = self.plan
        chunks = () if self.finished else plan.chunks(self.totals.games)
        with options.pool(chunks, plan.game, plan.entrants, plan.move_time, plan.save) as pool:
            yield from self.play(pool)

    def store(self, path: FilePath) -> None:
        plan = self.plan
        fields = {
            "version": self.version,
            "bots": [bot.name for bot in plan.bots],
            "versus": plan.versus and plan.versus.name,
            "games": plan.games,
            "margin": plan.margin,
            "seconds": self.seconds,
            "totals": self.totals._asdict(),
        }
        stored.write(path, KIND, plan.game, plan.seed, fields)

    @classmethod
    def restore(cls, path: FilePath, typed: Sequence[str]) -> "Run":
        """`typed` are the bots on the command line. No user's bot is loaded on a file's word."""
        with stored.reading(path, KIND) as data:
            bots = stored.entrants(data["bots"], typed)
            versus = stored.entrants([data["versus"]], typed)[0] if data["versus"] else None
            game, seed = make_game(data["game"], data["rules"]), seed_or_secret(data["seed"])
            plan = Plan(game, bots, data["games"], seed, versus, data["margin"]).checked()
            run = cls(plan, _totals(data["totals"], plan), _amount(data["seconds"]))
            run.version = printable(data["version"])
            return run


def _amount(written: Any) -> float:
    if not 0 <= (amount := float(written)) < 1e15:
        raise ValueError
    return amount


def _totals(data: dict[str, Any], plan: Plan) -> Totals:
    if data["games"] == 0:
        return NOTHING
    players = range(len(plan.bots) * len(plan.tables))
    needed = [key(who, what) for who in [*players, LEAD] for what in (WINS, SCORE)]
    measures = [key(who, f"measures/{m.key}") for who in players for m in plan.game.measures]
    sums = {name: Sums(*map(int, data["sums"][name])) for name in needed + measures}
    clocks = [[_amount(data[name][who]) for who in players] for name in ("moves", "seconds")]
    totals = Totals(int(data["games"]), int(data["decisions"]), sums, *clocks)
    whole_deals = totals.games == plan.games or totals.games % len(plan.bots) == 0
    counted = all(sums[name].n > 0 for name in needed)
    possible = all(one.deals > 0 and one.scatter() >= 0 for one in sums.values() if one.n)
    if not (0 < totals.games <= plan.games and whole_deals and counted and possible):
        raise ValueError
    return totals


def optional_entrant(bot: object) -> Entrant | None:
    return None if bot is None else Entrant.of(bot)
