"""A new game as the rest of Kibitz sees it: its table and its story, made from its piles."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, cast

from kibitz.base.text import Joined, Name, Text, Voice, _, _n, quoted
from kibitz.core.cards import NUMBER_OF
from kibitz.core.chance import Rng
from kibitz.core.data_types import ViewFacts
from kibitz.core.faces import CardName, Spelled
from kibitz.core.game import Game
from kibitz.core.log import Event
from kibitz.core.policy import Policy
from kibitz.core.stack import Stack
from kibitz.core.state import State
from kibitz.core.table_layout import (
    Action,
    Counter,
    Face,
    Player,
    Section,
    TableLayout,
    Zone,
    stock_zone,
)
from kibitz.core.view import View, dealer_of, facts_of
from kibitz.modding.declaring import worded
from kibitz.modding.mod import SAID, failure, own_section, said
from kibitz.modding.observer import CardObserver
from kibitz.modding.pack import cards_named
from kibitz.modding.places import LAST_TRICK, TRICK
from kibitz.modding.random_play import estimated

if TYPE_CHECKING:
    from kibitz.modding.card_game import CardGame

PERCENT_FOLLOWED = {"poor": 30, "average": 70, "smart": 100, "baseline": 100}
"""In how many moves of a hundred each bot follows the game's rule of thumb."""


class _Facts(ViewFacts):
    piles: dict[str, list[str]]
    stock_size: int
    hand_sizes: list[int]


def _facts_of(view: View) -> _Facts:
    return cast(_Facts, facts_of(view))


class ModPolicy(Policy):
    def __init__(self, percent_followed: int) -> None:
        self.percent_followed = percent_followed

    def choose(self, state: State, seat: int, moves: Stack, rng: Rng) -> int:
        rules = cast("CardGame", state)
        names = [rules.game_class.moves[move] for move in moves.to_list()]
        move = (
            rules.rule_of_thumb(seat, names.copy())
            if rng.below(100) < self.percent_followed
            else None
        )
        if move is None:
            return super().choose(state, seat, moves, rng)
        if move not in names:
            raise failure("rule_of_thumb", _("{move} is not possible now.", move=quoted(move)))
        return rules.game_class.move_numbers[move]


class CardTable(Game):
    def policy(self, name: str) -> Policy:
        has_own = sum("rule_of_thumb" in vars(base) for base in self.state_class.__mro__) > 1
        return (
            ModPolicy(PERCENT_FOLLOWED[name]) if has_own and name in PERCENT_FOLLOWED else Policy()
        )

    def is_one_deal(self) -> bool:
        return estimated(self).is_one_deal

    def observer(self) -> CardObserver:
        return CardObserver(cast("type[CardGame]", self.state_class), self.players)

    def open_cards(self, view: View) -> list[str]:
        return [card for pile in _facts_of(view)["piles"].values() for card in pile]

    def guide(self) -> list[Section]:
        return [own_section(self)]

    def face(self, card: str, voice: Voice) -> Face:
        if card in NUMBER_OF:
            return self._name(card).face(voice)
        return Face(card, "", "black", card)

    def table(self, view: View) -> TableLayout:
        # Any deal will do, and none can give a card away.
        facts, state = _facts_of(view), cast("CardGame", dealer_of(view).deal(Rng(0)))
        zones = [stock_zone(facts["stock_size"])] * bool(facts["stock_size"])
        zones += [_zone(state, name) for name, shown in state.piles.items() if shown]
        zones = [zone for zone in zones if zone.cards or not zone.past]
        players = [
            Player(
                [
                    Counter("cards", _("Cards"), facts["hand_sizes"][seat]),
                    Counter("score", _("Score"), facts["scores"][seat]),
                    *_counters(state.counters(seat)),
                ]
            )
            for seat in range(self.players)
        ]
        prompt = state.prompt(view.seat) if view.seat is not None and view.legal else None
        round_now = _("Round {round}", round=len(facts["sheet"]) + (not facts["over"]))
        actions = [self._action(view, move) for move in view.legal]
        return TableLayout(
            heading=self.presets[self.rules["preset"]].title if self.is_one_deal() else round_now,
            counters=_counters(state.counters(None)),
            zones=zones,
            players=players,
            prompt=worded(str(prompt)) if prompt else _("Your turn"),
            actions=actions,
            hand_note=None if view.seat is None else self._own_note(state, view.seat),
            combines=any(len(action.cards) > 1 for action in actions),
        )

    def _own_note(self, state: "CardGame", seat: int) -> Text | None:
        """What this seat alone sees, besides its hand."""
        notes: list[Text] = [
            Joined([worded(str(label)), self._in_words(value)], ": ")
            for label, value in state.own_data[seat].items()
            if not str(label).startswith("_")
        ]
        if chosen := state.chosen(seat):
            notes.append(_("Your choice: {moves}", moves=self._in_words(chosen)))
        return Joined(notes, " · ") if notes else None

    def _in_words(self, value: Any) -> Text:
        if isinstance(value, list):
            return Joined([*map(self._in_words, value)], ", ")
        return self._spelled(str(value))

    def refusal(self, view: View, move: str) -> Text | None:
        if move in cast(dict[str, Any], facts_of(view)).get("at_once", {}).get("chosen", ()):
            return _("You have already chosen {move}.", move=self._spelled(move))
        return None

    def narrate(self, event: Event) -> Text | None:
        kind, name = event["type"], Name(event.get("seat", 0))
        card = self._spelled(event.get("card", ""))
        if kind == SAID:
            return said(event)
        if kind == "drew" and "cards" in event:
            return _(
                "{name} draws {cards}.", name=name, cards=[*map(self._spelled, event["cards"])]
            )
        if kind == "drew":
            return _n(
                "{name} draws {n} card.", "{name} draws {n} cards.", event["count"], name=name
            )
        if kind == "chose" and "moves" in event:
            moves = self._in_words(event["moves"])
            return _("{name} secretly chooses {moves}.", name=name, moves=moves)
        if kind == "passed" and "cards" in event:
            to, cards = Name(event["to"]), self._in_words(event["cards"])
            return _("{name} passes {cards} to {to}, face down.", name=name, cards=cards, to=to)
        if kind == "passed":
            return _n(
                "{name} passes {n} card to {to}, face down.",
                "{name} passes {n} cards to {to}, face down.",
                event["count"],
                name=name,
                to=Name(event["to"]),
            )
        if kind == "round_over":
            points = [Joined([Name(seat), gained]) for seat, gained in enumerate(event["points"])]
            return _("The round is over. Points: {points}.", points=Joined(points, ", "))
        return {
            "dealt": _("Round {round} is dealt.", round=event.get("round", 0) + 1),
            "moved": Joined([name, event.get("move")], ": "),
            "chose": _("{name} has chosen.", name=name),
            "played": _("{name} plays {card}.", name=name, card=card),
            "took": _("{name} takes {card}.", name=name, card=card),
            "gave": _(
                "{name} gives {card} to {to}.", name=name, card=card, to=Name(event.get("to", 0))
            ),
            "turned_up": _("Turned up: {card}.", card=card),
            "reshuffled": _("A pile is shuffled into a new stock."),
        }.get(kind)

    def _name(self, card: str) -> CardName:
        is_short = all(each in NUMBER_OF and each[0] in "789JQKA1" for each in self.cards)
        return CardName(card, either_pack=is_short and "JK" not in self.card_names)

    def _spelled(self, card: str) -> Text:
        return Spelled(self._name(card), card) if card in NUMBER_OF else worded(card)

    def _action(self, view: View, move: str) -> Action:
        """Cards that a move names are picked from the hand, or else from the table."""
        named = cards_named(move, self.card_names)
        held = [card for card in named if card in view.hand]
        lying = [card for card in named if card not in view.hand]
        label = self._name(move) if move in NUMBER_OF else worded(move.replace(":", " "))
        return Action(move, label, held, target=lying[0] if len(lying) == len(named) == 1 else "")


def _zone(state: "CardGame", name: str) -> Zone:
    cards, laid_by = state.heaps[name], state.laid_by[name]
    seats = [seat for seat in dict.fromkeys(laid_by) if seat is not None]
    if name in (TRICK, LAST_TRICK) and state.has_tricks() and len(seats) == len(cards):
        key = "trick" if name == TRICK else "last_trick"
        return Zone(key, worded(name), cards, seats, past=name == LAST_TRICK)
    return Zone(f"pile{[*state.piles].index(name)}", worded(name), cards[-state.piles[name] :])


def _counters(values: Mapping[str, object]) -> list[Counter]:
    return [
        Counter("own-" + re.sub(r"\W", "", label), worded(label), str(value))
        for label, value in values.items()
    ]
