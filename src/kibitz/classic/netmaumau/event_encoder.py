"""Turns one seat's views and events into NetMauMau's messages."""

from collections.abc import Iterator, Sequence

from kibitz.classic.netmaumau.wire import CARDS, SYMBOLS, Field
from kibitz.core.log import Event
from kibitz.core.view import View
from kibitz.games.maumau.facts import facts_of

Fields = Iterator[Field]

MOVE_LIMIT = "The game has gone on too long, and ends as it stands."


class EventEncoder:
    """Knows only what its seat's views show, so it cannot tell a hidden card."""

    def __init__(self, names: Sequence[str], humans: int, view: View) -> None:
        self._names = names
        self._computers = set(range(humans, len(names)))
        self._seat = view.seat
        self._facts = self._before = facts_of(view)
        self._is_ultimate: bool = view.game.rules["play_to_end"]
        self._told = -1
        self._lap = 0
        self._last_turn = 0

    def news(self, view: View) -> Fields:
        """All that has happened since the last view, which must be one move earlier."""
        self._before, self._facts = self._facts, facts_of(view)
        events = [event for event in self._facts["events"] if event["n"] > self._told]
        self._told = events[-1]["n"]
        kinds = [event["type"] for event in events]
        # The engine tells a card's power before its player goes out, and clients expect it after.
        for event in sorted(events, key=lambda event: event["type"] in ("reversed", "skipped")):
            yield from self._tell(event, kinds)
        if self._facts["over"]:
            yield from self._ending("went_out" in kinds)
        elif self._facts["phase"] not in ("wishing", "took_penalty"):
            yield from self._turn_of(self._facts["turn"])

    def _tell(self, event: Event, kinds: list[str]) -> Fields:
        match event["type"]:
            case "dealt":
                yield from _cards_given(self._facts["hand"])
                yield from ("OPENCARD", CARDS[event["card"]], "INITIALCARD", CARDS[event["card"]])
            case "wished":
                yield from ("JACKSUIT", SYMBOLS[event["wish"]])
            case "played":
                yield from self._played(event, "ace_round_closed" in kinds)
            case "drew":
                yield from self._drew(event, "played" in kinds or bool(self._before["owed"]))
            case "reshuffled":
                yield "TALONSHUFFLED"
            case "reversed":
                yield "DIRCHANGE"
            case "skipped":
                yield from self._turn_of(event["seat"])
                yield from ("SUSPENDS", self._names[event["seat"]])
            case "passed":
                yield from ("SUSPENDS", self._names[event["seat"]])
            case "went_out" if not self._facts["over"]:
                yield from ("PLAYERWINS+", self._names[event["seat"]])

    def _turn_of(self, seat: int) -> Fields:
        if not self._lap or (seat - self._last_turn) * self._facts["direction"] <= 0:
            self._lap += 1
            yield from ("TURN", self._lap)
        self._last_turn = seat
        if seat != self._seat and len(self._computers.difference(self._facts["out"])) != 1:
            yield from ("NEXTPLAYER", self._names[seat])

    def _played(self, event: Event, closes_ace_round: bool) -> Fields:
        seat, name, card = event["seat"], self._names[event["seat"]], CARDS[event["card"]]
        if closes_ace_round:
            yield from ("ACEROUNDENDED", name)
        elif self._facts["ace_round_opener"] == seat:
            yield from ("ACEROUNDSTARTED", name)
        if self._before["wish"]:
            yield "JACKMODEOFF"
        yield from self._hand_size(seat)
        if seat == self._seat:
            yield from ("CARDACCEPTED", card)
        yield from ("PLAYEDCARD", name, card)
        if event["wish"] and not self._facts["over"]:
            yield from ("JACKSUIT", SYMBOLS[event["wish"]])

    def _drew(self, event: Event, is_penalty: bool) -> Fields:
        name = self._names[event["seat"]]
        yield from self._hand_size(event["seat"])
        if "cards" in event:
            yield from _cards_given(event["cards"])
        if is_penalty:
            yield from ("PLAYERPICKSCARDS", name, "TAKECOUNT", event["count"])
        else:
            yield from ("PLAYERPICKSCARD", name, "HIDDENCARDTAKEN", "SUSPENDS", name)

    def _hand_size(self, seat: int) -> Fields:
        yield "STATS"
        if seat != self._seat:
            yield from (self._names[seat], self._facts["hand_sizes"][seat])
        yield "ENDSTATS"

    def _ending(self, by_going_out: bool) -> Fields:
        out, winners = self._facts["out"], self._facts["winners"]
        if not by_going_out:
            yield from ("MESSAGE", MOVE_LIMIT)
        if not self._is_ultimate:
            yield from ("PLAYERWINS", self._names[winners[0]])
            return
        for seat, name in enumerate(self._names):
            if seat not in out + winners:
                yield from ("PLAYERLOST", name, self._facts["scores"][seat])
        for seat in out + [seat for seat in winners if seat not in out]:
            if seat not in self._before["out"]:
                yield from ("PLAYERWINS+", self._names[seat])
        yield "BYE"


def _cards_given(cards: Sequence[str]) -> Fields:
    yield from ("GETCARDS", *(CARDS[card] for card in cards), "CARDSGOT")
