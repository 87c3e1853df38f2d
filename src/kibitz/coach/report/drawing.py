"""Sentences, cards and a seat's position as HTML."""

from collections.abc import Mapping, Sequence

from kibitz.base.text import Name, Voice, _
from kibitz.coach.judge import Verdict
from kibitz.coach.report.markup import Html, joined, tag
from kibitz.core.game import Game
from kibitz.core.prose import pieces
from kibitz.core.table_layout import FACE_DOWN, Counter, Player, TableLayout, Zone
from kibitz.core.view import View

SIGNS = {"played": "✗", "better": "✓"}
# Without it, phones draw the suits as emoji in colours of their own.
_AS_TEXT = "\ufe0e"

Marks = Mapping[str, Sequence[str]]
"""Under each key of SIGNS, the cards that get that sign."""


def sign(kind: str) -> Html:
    return tag("i", SIGNS[kind], class_=f"sign {kind}", aria_hidden="true")


class HtmlWriter:
    def __init__(self, game: Game, voice: Voice) -> None:
        self.game = game
        self.voice = voice

    def prose(self, text: object) -> Html:
        found = pieces(text, self.voice, self.game.card_names)
        drawn = {"card": self._chip, "name": lambda name: tag("bdi", name), "words": joined}
        return joined(*(drawn[kind](piece) for kind, piece in found))

    def say(self, element: str, text: object, class_: str | None = None) -> Html | None:
        return None if text is None else tag(element, self.prose(text), class_=class_)

    def position(self, view: View, verdict: Verdict) -> Html:
        """The table as the seat saw it, with a sign on the cards of both moves."""
        table, moves = self.game.table(view), {"played": verdict.move, "better": verdict.best}
        offered = {action.move: action for action in table.actions}
        held = {kind: offered[move].cards for kind, move in moves.items()}
        taken = {kind: [offered[move].target] for kind, move in moves.items()}
        zones = [self._zone(zone, {} if zone.past else taken) for zone in table.zones if zone.cards]
        return tag(
            "div",
            self._players(table, view.seat, taken),
            tag("p", *map(self._counter, table.counters), class_="counters"),
            tag("div", *zones, class_="zones"),
            self.say("p", table.prompt, "prompt"),
            tag("div", *self._cards(view.hand, held), class_="cards hand"),
            self.say("p", table.hand_note, "prompt"),
            class_="felt",
        )

    def _players(self, table: TableLayout, own: int | None, taken: Marks) -> Html:
        plates = [
            self._player(seat, player, taken if seat == own else None)
            for seat, player in enumerate(table.players)
        ]
        return tag("ul", *plates, class_="plates")

    def _player(self, seat: int, player: Player, own_marks: Marks | None) -> Html:
        zones = [self._zone(zone, own_marks or {}) for zone in player.zones if zone.cards]
        return tag(
            "li",
            tag("p", self.say("b", Name(seat)), " ", self.say("small", player.note)),
            tag("p", *map(self._counter, player.counters), class_="counters"),
            *zones,
            class_=None if own_marks is None else "own",
        )

    def _counter(self, counter: Counter) -> Html:
        suit = self._chip(counter.like, with_rank=False) if counter.like else None
        return tag("span", self.voice(counter.label), " ", suit, self.say("b", counter.value))

    def _zone(self, zone: Zone, marks: Marks) -> Html:
        cards = self._cards(zone.cards, marks, zone.best)
        for place, seat in enumerate(zone.seats):
            cards[place] = tag("span", cards[place], self.say("small", Name(seat)), class_="by")
        size = None if zone.size is None else f" ({zone.size})"
        return tag(
            "figure",
            tag("figcaption", self.voice(zone.label), size),
            tag("div", *cards, class_="cards"),
            self.say("small", zone.note),
            class_="past" if zone.past else None,
        )

    def _cards(self, cards: Sequence[str], marks: Marks, best: int | None = None) -> list[Html]:
        drawn = []
        for place, card in enumerate(cards):
            # Of twin cards, only as many are marked as the move takes.
            twins_before = cards[:place].count(card)
            kinds = [kind for kind, marked in marks.items() if marked.count(card) > twins_before]
            drawn.append(self._card(card, kinds, place == best))
        return drawn

    def _card(self, card: str, kinds: list[str], winning: bool) -> Html:
        if card == FACE_DOWN:
            looks, name, parts = ["back"], self.voice(_("face-down card")), []
        else:
            face = self.game.face(card, self.voice)
            looks, name = [face.ink], face.name
            parts = [tag("b", face.rank), tag("span", face.symbol + _AS_TEXT)]
        looks += ["winning"] * winning + kinds
        classes = " ".join(["card", *looks])
        return tag("span", *parts, *map(sign, kinds), class_=classes, role="img", aria_label=name)

    def _chip(self, card: str, with_rank: bool = True) -> Html:
        face = self.game.face(card, self.voice)
        symbol, classes = face.symbol + _AS_TEXT, f"chip {face.ink}"
        if not with_rank:
            return tag("span", symbol, class_=classes, aria_hidden="true")
        return tag("span", face.rank, symbol, class_=classes, role="img", aria_label=face.name)
