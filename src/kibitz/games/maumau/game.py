"""Mau-Mau as the rest of Kibitz sees it."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from kibitz.base.text import Text, Voice, _
from kibitz.core.cards import SUITS
from kibitz.core.coaching import Coaching
from kibitz.core.encoding import Observer
from kibitz.core.faces import CardName
from kibitz.core.game import Game, Measure
from kibitz.core.log import Event
from kibitz.core.options import Length, Option
from kibitz.core.score_pad import ScorePad
from kibitz.core.scorekeeping import Scorekeeping
from kibitz.core.slips import Slips
from kibitz.core.state import Rules
from kibitz.core.table_layout import Face, Section, TableLayout
from kibitz.core.view import View
from kibitz.games.maumau.bots import encoding, inference
from kibitz.games.maumau.bots.baseline import Baseline
from kibitz.games.maumau.bots.policies import Average, Poor, Smart, is_long_round
from kibitz.games.maumau.bots.rule_features import MauMauRuleFeatures
from kibitz.games.maumau.facts import ViewData, facts_of
from kibitz.games.maumau.notation import FIRST_MORE, MOVES, SUITED_CARDS
from kibitz.games.maumau.options import (
    GROUPS,
    LATER_OPTIONS,
    OPTIONS,
    PRESETS,
    check,
    choices,
    lengths,
)
from kibitz.games.maumau.rules import MauMauState
from kibitz.games.maumau.soundness import soundness
from kibitz.games.maumau.stock import CARDS_DRAWN
from kibitz.games.maumau.words import guide, layout, texts

if TYPE_CHECKING:
    from kibitz.core.position_entry import PositionEntry


class MauMau(Game):
    name = "mau-mau"
    title = _("Mau-Mau")
    own_names = {"prsi": _("Prší"), "crazy-eights": _("Crazy Eights")}
    summary = _("Follow suit or rank, and be the first to get rid of your cards.")
    options = OPTIONS
    presets = PRESETS
    option_groups = GROUPS
    usual_options = ("hand_size", "stack_penalty", "several_cards", "mau_penalty")
    later_options = tuple(option.name for option in LATER_OPTIONS)
    cards = SUITED_CARDS
    moves = MOVES
    showcase = ("7H", "JS", "AD")
    state_class = MauMauState
    facts_type = ViewData
    facts_by_suit = {"suit_room": SUITS}
    features = MauMauRuleFeatures
    learned_options = (
        *("stack_penalty", "answer_skip", "ace_round", "play_drawn", "mau_penalty"),
        *("penalty_cards", "king_penalty", "red_seven_returns", "several_cards", "again_rank"),
        *("last_card_ban", "draw_until_fit", "reverse_skips"),
    )
    practice_values = {
        "players": [2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 6, 8, 12],
        "hand_size": [2, 3, 4, 5, 6, 7, 7, 8, 10, 15],
        "players_per_deck": [3, 4, 6],
        "decks": [1, 2, 2, 3],
        "mau_penalty": [0, 1, 2, 2, 5],
        "points_limit": [10, 20, 50, 100],
        "move_limit": [60, 200, 2000, 2000],
    }
    measures = (Measure("cards_drawn", _("Cards drawn"), CARDS_DRAWN),)
    short_values = {
        "players": [2, 2, 3, 4, 6],
        "decks": [0, 0, 0, 2],
        "players_per_deck": [4, 5],
        "move_limit": [7, 80, 150, 150],
        "points_limit": [0, 0, 12],
    }
    policies = {"poor": Poor, "average": Average, "smart": Smart, "baseline": Baseline}

    @property
    def moves_in_use(self) -> Sequence[str]:
        return MOVES if self._rules["several_cards"] else MOVES[:FIRST_MORE]

    def complete(self, rules: Rules) -> None:
        check(rules)

    def odds(self, view: View) -> dict[int, list[float]]:
        return inference.odds(view)

    def is_one_deal(self) -> bool:
        return not self._rules["points_limit"]

    def alike_suits(self) -> Sequence[str]:
        special = {"S": self._rules["king_penalty"], "H": self._rules["red_seven_returns"]}
        return [suit for suit in SUITS if not special.get(suit)]

    def stalling_moves(self, view: View) -> Sequence[str]:
        """Networks that hoard cards keep each other from going out."""
        if not is_long_round(facts_of(view)["moves_made"], self.players):
            return ()
        idle = [move for move in view.legal if move in ("draw", "pass")]
        return idle if len(idle) < len(view.legal) else ()

    def slips(self) -> Slips:
        from kibitz.games.maumau.bots.slips import MauMauSlips

        return MauMauSlips()

    def coaching(self) -> Coaching:
        from kibitz.games.maumau.coach.coaching import MauMauCoaching

        return MauMauCoaching(self)

    def scorekeeping(self) -> Scorekeeping:
        from kibitz.games.maumau.measures import MauMauScorekeeping

        return MauMauScorekeeping(self)

    def score_pad(self) -> ScorePad:
        from kibitz.games.maumau.pad import MauMauPad

        return MauMauPad(self)

    def position_entry(self) -> "PositionEntry":
        from kibitz.games.maumau.coach.entry import MauMauEntry

        return MauMauEntry(self)

    def lengths(self) -> list[Length]:
        return lengths(self._rules)

    def observer(self) -> Observer:
        return encoding.MauMauObserver(self._rules)

    def soundness(self, view: View) -> dict[str, bool]:
        return soundness(self._rules, facts_of(view))

    def open_cards(self, view: View) -> list[str]:
        return list(facts_of(view)["pile"])

    def refusal(self, view: View, move: str) -> Text | None:
        return texts.refusal(view, move)

    def narrate(self, event: Event) -> Text | None:
        return texts.narrate(self._rules, event)

    def round_note(self, ending: Event) -> Text | None:
        if ending["out"] and not self._rules["points_limit"]:
            return texts.doubling_note(ending)  # The match's result names the winner.
        return texts.round_note(ending)

    def round_detail(self, ending: Event, seat: int) -> str:
        return texts.round_detail(self._rules, ending, seat)

    def choices(self, option: Option) -> Mapping[Any, object] | None:
        return choices(self._rules, option)

    def table(self, view: View) -> TableLayout:
        return layout.table(view)

    def guide(self) -> list[Section]:
        return guide.guide(self._rules)

    def face(self, card: str, voice: Voice) -> Face:
        return CardName(card, either_pack=self._rules["deck_size"] == 32).face(voice)
