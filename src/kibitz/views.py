"""The type of `view.to_dict()` in each game, and of the coach's data, for type checkers.

    facts = cast(WizardView, view.to_dict())

The names in `__all__` are public. Later releases may add keys.
"""

from typing import Any, Literal, NotRequired, TypedDict

from kibitz.games.janosch.facts import JanoschEvent, JanoschFacts, JanoschLine, JanoschRules
from kibitz.games.knifefight.facts import KnifeFightEvent, KnifeFightFacts, KnifeFightRules
from kibitz.games.maumau.facts import MauMauEvent, MauMauFacts, MauMauLine, MauMauRules
from kibitz.games.wizard.facts import WizardEvent, WizardFacts, WizardLine, WizardRules

__all__ = ["HintData", "JanoschView", "KnifeFightView", "MauMauView", "ReviewData", "WizardView"]


class _Common(TypedDict):
    seat: int | None
    """None for a spectator."""
    hand: list[str]
    legal: list[str]
    to_move: list[int]
    over: bool
    scores: list[int]
    winners: list[int]
    memory: object
    """Opaque. `View.from_dict` needs it."""
    extras: NotRequired[dict[str, Any]]
    """What a subclass of the game keeps, if anything."""
    mods: NotRequired[list[str]]
    """The mods that the game needs, if any."""
    stop_after: NotRequired[int]
    """The number of rounds after which the players have agreed to stop."""


class MauMauView(_Common, MauMauFacts):
    game: Literal["mau-mau"]
    rules: MauMauRules
    sheet: list[MauMauLine]
    events: list[MauMauEvent]


class WizardView(_Common, WizardFacts):
    game: Literal["wizard"]
    rules: WizardRules
    sheet: list[WizardLine]
    events: list[WizardEvent]


class JanoschView(_Common, JanoschFacts):
    game: Literal["janosch"]
    rules: JanoschRules
    sheet: list[JanoschLine]
    events: list[JanoschEvent]


class KnifeFightView(_Common, KnifeFightFacts):
    game: Literal["knife-fight"]
    rules: KnifeFightRules
    events: list[KnifeFightEvent]


class RankedMove(TypedDict):
    move: str
    grade: str
    loss: float
    note: str


class HintData(TypedDict):
    """What `kibitz.hint` gives."""

    game: str
    loss_unit: str
    best: str
    moves: list[RankedMove]
    against: str | None
    """The move that `reason` sets the best against."""
    theme: str | None
    reason: str


class GradedMove(TypedDict):
    index: int
    seat: int
    round: int
    move: str
    best: str
    loss: float
    grade: str
    skill: str
    theme: str | None
    win_chance: float
    reason: str


class SeatSummary(TypedDict):
    seat: int
    grades: dict[str, int]
    loss: float
    rivals_loss: float | None
    luck: float | None
    result: float | None


class ReviewData(TypedDict):
    """What `kibitz.review` gives, and `kibitz review --json` prints."""

    game: str
    loss_unit: str
    moves: list[GradedMove]
    seats: list[SeatSummary]
