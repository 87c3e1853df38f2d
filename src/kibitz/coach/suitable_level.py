"""Which level suits a person, from their matches alone against bots."""

from collections.abc import Sequence
from itertools import takewhile
from statistics import fmean
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from kibitz.base.text import Text, _
from kibitz.core.game import Game
from kibitz.core.match import Match, notes_of
from kibitz.matches.levels import level_marks, level_number, nearest_level
from kibitz.matches.outcome import ANONYMOUS, outcome_of, player_key
from kibitz.ratings.model import Rating, rated

FEW_MATCHES = 3
MATCHES_WEIGHED = 30
DOUBT_IN_STEPS = 2.0
"""How far a person may be from the level that they began with, as a standard deviation."""
CLEARLY_OFF = 0.9
"""In standard deviations. Where luck is large, a lesser gap would move the proposal to and fro."""

Mark = Annotated[int, Meta(ge=-10_000, le=10_000)]
Lead = Literal[-1, 0, 1]
"""The person finished behind, tied or ahead."""


class Result(Struct, omit_defaults=True):
    id: str
    preset: str
    rivals: Annotated[list[tuple[Mark, Lead]], Meta(min_length=1, max_length=100)]
    player: str = ""
    """Tells apart the people of one computer. It is empty for whoever gave no name."""
    helped: bool = False

    @property
    def mark(self) -> float:
        return fmean(mark for mark, _lead in self.rivals)


class Suitable(NamedTuple):
    level: str

    @property
    def text(self) -> Text:
        return _("Going by your matches, level {number} suits you.", number=self.number)

    @property
    def offer(self) -> Text:
        return _("Play level {number}", number=self.number)

    @property
    def number(self) -> int:
        return level_number(self.level)


def result_of(match: Match) -> Result | None:
    """None unless one person has played a whole match alone, against bots that have marks."""
    if not match.over or notes_of(match).get("origin"):
        return None
    outcome = outcome_of(match)
    people = [seat for seat in outcome["seats"] if "mark" not in seat]
    if len(people) != 1 or "bot" in people[0] or "stand_in" in people[0]:
        return None
    own = people[0]
    rivals: list[tuple[int, Lead]] = [
        (bot["mark"], 1 if own["rank"] < bot["rank"] else 0 if own["rank"] == bot["rank"] else -1)
        for bot in outcome["seats"]
        if bot is not own
    ]
    player = "" if own["name"] == ANONYMOUS else player_key(own["name"])
    preset = match.game.rules["preset"]
    return Result(outcome["id"], preset, rivals, player, "assisted" in own) if rivals else None


def suitable_level(results: Sequence[Result], game: Game) -> Suitable | None:
    """From one person's results under this game's preset, oldest first. None if they are too few.

    It is the level that they play, until their rating is clearly off its mark.
    """
    if len(results) < FEW_MATCHES:
        return None
    results, marks = results[-MATCHES_WEIGHED:], level_marks(game)
    step = (max(marks.values()) - min(marks.values())) / (len(marks) - 1)
    rating, played, level = Rating(results[0].mark, DOUBT_IN_STEPS * step), None, ""
    for result in results:
        if result.mark != played:
            played, level = result.mark, nearest_level(result.mark, marks)
        # Hints make the rivals easier. Leaving such matches out would leave a learner no proposal.
        bots = [Rating(mark - step * result.helped, 0.0) for mark, _lead in result.rivals]
        rating = rated([rating, *bots], [1, *(1 + lead for _mark, lead in result.rivals)])[0]
        if abs(rating.mu - marks[level]) > CLEARLY_OFF * rating.sigma:
            level = nearest_level(rating.mu, marks)
    return Suitable(level)


def change_to_propose(results: Sequence[Result], game: Game) -> Suitable | None:
    """After the last of these matches: only every few, and never against how that one went."""
    suitable, last = suitable_level(results, game), results[-1]
    in_a_row = len(list(takewhile(lambda one: one.mark == last.mark, reversed(results))))
    if suitable is None or in_a_row % FEW_MATCHES:
        return None
    rise = suitable.number - level_number(nearest_level(last.mark, level_marks(game)))
    return suitable if rise and rise * sum(lead for _mark, lead in last.rivals) >= 0 else None
