"""A round robin or a knockout. Its whole state is the ranks of the matches played."""

import os
import re
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from kibitz.arena import records, schedule, stored
from kibitz.arena.entrant import Entrant
from kibitz.arena.fixture import HUMAN, MOST_TIE_BREAKS, Fixture, Ranks, play_series
from kibitz.arena.plan import check_count
from kibitz.base.errors import KibitzError
from kibitz.base.files import FilePath
from kibitz.base.outputs import Tell
from kibitz.base.text import _, printable
from kibitz.core.chance import derive
from kibitz.core.game import Game
from kibitz.core.match import Match
from kibitz.core.registry import make_game
from kibitz.core.seeds import seed_or_secret
from kibitz.workers.pool import Pool

KIND = "tournament"
ROUND_ROBIN, KNOCKOUT = "round-robin", "knockout"

PlayWithHumans = Callable[[Fixture, int], Match]
"""Plays a numbered match of a table with humans. Raises KeyboardInterrupt if they stop."""


class Node(NamedTuple):
    """A place in the bracket, as far as it is known. An entrant's own has no feeders."""

    winner: int | None
    feeders: Sequence["Node"] = ()
    fixture: Fixture | None = None


@dataclass
class Tournament:
    game: Game
    names: list[str]
    bots: list[Entrant]
    format: str
    best_of: int
    seed: int
    id: int = field(default_factory=lambda: int.from_bytes(os.urandom(6), "big"))
    results: dict[str, list[Ranks]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if len(self.bots) < 2:
            raise KibitzError(_("A tournament needs at least two entrants."))
        check_count("best_of", self.best_of)
        for bot in self.bots:
            bot.check_fit(self.game)

    def fixtures(self) -> list[Fixture]:
        """The tables whose entrants are known, stage by stage."""
        if self.format == ROUND_ROBIN:
            groups = schedule.round_robin(len(self.bots), self.game.players)
            # Mixed, as ratings follow the order of play.
            groups.sort(key=lambda group: derive(self.seed, "order", group))
            return [self._fixture(str(number), group) for number, group in enumerate(groups, 1)]
        found: list[Fixture] = []
        nodes = [self.bracket()]
        while nodes:
            found[:0] = [node.fixture for node in nodes if node.fixture]
            nodes = [feeder for node in nodes for feeder in node.feeders]
        return found

    def bracket(self) -> Node:
        entrants, seats = len(self.bots), self.game.players
        depth = schedule.stages(entrants, seats)
        return self._node(schedule.bracket([*range(entrants)], seats, depth), depth, 0)

    def _node(self, bracket: schedule.Bracket, stage: int, number: int) -> Node:
        if isinstance(bracket, int):
            return Node(bracket)
        first = number * self.game.players
        feeders = [self._node(part, stage - 1, n) for n, part in enumerate(bracket, first)]
        members = [feeder.winner for feeder in feeders if feeder.winner is not None]
        if len(members) < len(feeders):
            return Node(None, feeders)
        if len(members) == 1:
            return Node(members[0], feeders)
        fixture = self._fixture(f"{stage}-{number + 1}", members)
        return Node(next(iter(self.winners(fixture)), None), feeders, fixture)

    def _fixture(self, key: str, members: Sequence[int]) -> Fixture:
        return Fixture(
            key,
            members,
            [self.names[member] for member in members],
            [self.bots[member] for member in members],
            self.game,
            derive(self.seed, "table", key),
            self.best_of,
            self.format == KNOCKOUT,
        )

    def matches(self, fixture: Fixture) -> list[Ranks]:
        return self.results.get(fixture.key, [])

    def winners(self, fixture: Fixture) -> list[int]:
        return fixture.winners(self.matches(fixture))

    def waiting(self) -> list[Fixture]:
        return [fixture for fixture in self.fixtures() if not self.winners(fixture)]

    def size(self) -> int:
        """How many tables there will have been in the end."""
        return len(self.fixtures()) if self.format == ROUND_ROBIN else _tables(self.bracket())

    def move_other_records(self, folder: str, is_resumed: bool, tell: Tell) -> None:
        fixtures = {fixture.key: fixture for fixture in self.fixtures()}

        def start_of(record_name: str) -> records.Start | None:
            found = re.fullmatch(r"table-(.+)-match-(\d+)\.json", record_name)
            if not found or found[1] not in fixtures:
                return None
            fixture, number = fixtures[found[1]], int(found[2]) - 1
            seats = [bot.name for bot in fixture.seated(number)]
            return records.Start(self.game, fixture.deal(number), seats)

        if self.waiting():
            records.move_others(folder, start_of if is_resumed else None, tell)

    def play(
        self,
        pool: Pool,
        play_with_humans: PlayWithHumans,
        move_time: float | None,
        save: str | None,
    ) -> Generator[None, None, None]:
        """Play to the end, with a pause after each result."""
        while waiting := self.waiting():
            of_bots = [fixture for fixture in waiting if HUMAN not in fixture.bots]
            for fixture in waiting:
                while HUMAN in fixture.bots and not self.winners(fixture):
                    played = self.matches(fixture)
                    match = play_with_humans(fixture, len(played))
                    if save:
                        match.save(os.path.join(save, fixture.record_name(len(played))))
                    self.results[fixture.key] = [*played, fixture.ranks(len(played), match)]
                    yield
            calls = ((fixture, self.matches(fixture), move_time, save) for fixture in of_bots)
            for fixture, matches in zip(of_bots, pool.in_order(play_series, calls), strict=True):
                self.results[fixture.key] = matches
                yield

    def store(self, path: FilePath) -> None:
        fields = {
            "id": self.id,
            "format": self.format,
            "best_of": self.best_of,
            "names": self.names,
            "bots": [bot.name for bot in self.bots],
            "results": self.results,
        }
        stored.write(path, KIND, self.game, self.seed, fields)

    @classmethod
    def restore(cls, path: FilePath, typed: Sequence[str]) -> "Tournament":
        """`typed` are the bots on the command line. No user's bot is loaded on a file's word."""
        with stored.reading(path, KIND) as data:
            bots = [
                HUMAN if name == HUMAN.name else stored.entrants([name], typed)[0]
                for name in data["bots"]
            ]
            names = [printable(name) for name, _bot in zip(data["names"], bots, strict=True)]
            game, seed = make_game(data["game"], data["rules"]), seed_or_secret(data["seed"])
            results = {
                key: [[*map(int, ranks)] for ranks in matches]
                for key, matches in data["results"].items()
            }
            whole = cls(game, names, bots, data["format"], data["best_of"], seed, int(data["id"]))
            if whole.format not in (ROUND_ROBIN, KNOCKOUT) or whole.best_of > schedule.MOST_BEST_OF:
                raise ValueError
            if any(min(ranks) != 0 for matches in results.values() for ranks in matches):
                raise ValueError
            most = whole.best_of + MOST_TIE_BREAKS * (whole.format == KNOCKOUT)
            if any(len(matches) > most for matches in results.values()):
                raise ValueError
            whole.results = results
            sizes = {fixture.key: len(fixture.members) for fixture in whole.fixtures()}
            if any(len(ranks) != sizes[key] for key in results for ranks in results[key]):
                raise ValueError
            return whole


def _tables(node: Node) -> int:
    return (len(node.feeders) > 1) + sum(map(_tables, node.feeders))
