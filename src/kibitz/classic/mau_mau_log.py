"""The game log of `mau-mau`: a line an event, and its names for players and cards."""

from collections.abc import Sequence

from kibitz.base.text import Name, Text, Voice, _, _n
from kibitz.classic.mau_mau_flags import HUMAN
from kibitz.classic.terminal import styled
from kibitz.core.faces import RankName, SuitName
from kibitz.core.log import Event
from kibitz.core.match import Match, ranks_of
from kibitz.games.maumau.notation import packs_in_play
from kibitz.matches.story import Story

_BOLD = 1
_SEAT_COLOURS = (31, 32, 33, 36)


def player_names(seats: Sequence[str]) -> list[Text]:
    """Computers and humans are numbered apart."""
    names = []
    for seat, kind in enumerate(seats):
        number = sum((other == HUMAN) == (kind == HUMAN) for other in seats[: seat + 1])
        by_kind = {
            "smart": _("smart computer{number}", number=number),
            "average": _("average computer{number}", number=number),
            "poor": _("poor computer{number}", number=number),
            HUMAN: _("human{number}", number=number),
        }
        names.append(by_kind[kind])
    return names


def suit_name(suit: str) -> Text:
    return SuitName(suit, either_pack=True)


class Card(Text):
    def __init__(self, notation: str) -> None:
        self.notation = notation

    def say(self, voice: Voice) -> str:
        # In English the command has German suits, but jacks and queens.
        rank = RankName(self.notation[:-1], either_pack=voice.language != "en")
        return voice(_("{rank} {suit}", rank=rank, suit=suit_name(self.notation[-1])))


class GameLog:
    """It follows a spectator's view, so it cannot show a hidden card."""

    def __init__(self, match: Match, voice: Voice, silent: bool) -> None:
        self._match = match
        self._voice = voice
        self._silent = silent
        self._story = Story()
        self._in_play = list(range(match.game.players))
        self._turn_is_open = False
        self._reshuffles = 0

    def catch_up(self) -> None:
        self._story.follow(self._match.view(None))
        for event in self._story.news():
            match event["type"]:
                case "dealt":
                    self._dealt(event)
                case "reshuffled":
                    self._reshuffles += 1  # Told after the draw that caused it.
                case "went_out":
                    self._went_out(event["seat"])
                case "round_over":
                    self._game_over(event)
                case _:
                    self._turn(event)

    def open_turn(self, seat: int) -> None:
        if seat == self._in_play[0] and not self._turn_is_open:
            self._print("-" * 40)
        self._turn_is_open = True

    def _dealt(self, event: Event) -> None:
        rules = self._match.game.rules
        packs = packs_in_play(rules)
        self._print(
            _(
                "Players: {players}, cards: {cards}, packs: {packs}.",
                players=rules["players"],
                cards=packs * rules["deck_size"],
                packs=packs,
            )
        )
        self._print(
            _n(
                "Each player gets {n} card. Turned up: {card}.",
                "Each player gets {n} cards. Turned up: {card}.",
                rules["hand_size"],
                card=Card(event["card"]),
            )
        )

    def _turn(self, event: Event) -> None:
        self.open_turn(event["seat"])
        self._print(self._deed(event), _SEAT_COLOURS[event["seat"] % len(_SEAT_COLOURS)])
        for _reshuffle in range(self._reshuffles):
            self._print(_("The pile is shuffled into a new stock."))
        self._turn_is_open, self._reshuffles = False, 0

    def _deed(self, event: Event) -> Text | None:
        name = Name(event["seat"])
        match event:
            case {"type": "played", "card": card, "wish": None}:
                return _("{name} plays {card}.", name=name, card=Card(card))
            case {"type": "played", "card": card, "wish": wish}:
                card, suit = Card(card), suit_name(wish)
                return _("{name} plays {card} and wishes {suit}.", name=name, card=card, suit=suit)
            case {"type": "drew", "count": 1}:
                return _("{name} draws a card.", name=name)
            case {"type": "drew", "count": 2}:
                return _("{name} takes two cards.", name=name)
        return self._match.game.narrate(event)

    def _went_out(self, seat: int) -> None:
        name, first = Name(seat), len(self._in_play) == self._match.game.players
        self._in_play.remove(seat)
        result = _("{name} has won.", name=name) if first else _("{name} is out.", name=name)
        self._print(result, _BOLD)

    def _game_over(self, event: Event) -> None:
        to_end = self._match.game.rules["play_to_end"]
        if not event["out"] or (to_end and len(self._in_play) > 1):
            self._print(_("The move limit ends the game: the fewer cards, the better."))
        if not event["out"]:
            self._went_out(self._match.winners[0])
        if to_end:
            loser = max(self._in_play, key=ranks_of(self._match).__getitem__)
            self._print(_("{name} has lost.", name=Name(loser)), _BOLD)

    def _print(self, line: object, style: int = 0) -> None:
        if not self._silent:
            text = self._voice(line)
            print(styled(text, style) if style else text)
