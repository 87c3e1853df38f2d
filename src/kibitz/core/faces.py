"""What players call the cards of the four-suit pack, and how those look."""

from kibitz.base.text import Text, Voice, _, _c
from kibitz.core.table_layout import Face

_FRENCH_SUITS = {
    "C": (_c("suit", "clubs"), "♣", "black", "clubs"),
    "S": (_c("suit", "spades"), "♠", "black", "spades"),
    "H": (_c("French suit", "hearts"), "♥", "red", "hearts"),
    "D": (_c("suit", "diamonds"), "♦", "red", "diamonds"),
}
_GERMAN_SUITS = {
    "C": (_c("suit", "acorns"), "♣", "brown", "acorns"),
    "S": (_c("suit", "leaves"), "♠", "green", "leaves"),
    "H": (_c("German suit", "hearts"), "♥", "red", "shaded hearts"),
    "D": (_c("suit", "bells"), "●", "yellow", "bells"),
}
_FRENCH_RANKS = {
    "2": _c("rank", "two"),
    "3": _c("rank", "three"),
    "4": _c("rank", "four"),
    "5": _c("rank", "five"),
    "6": _c("rank", "six"),
    "7": _c("rank", "seven"),
    "8": _c("rank", "eight"),
    "9": _c("rank", "nine"),
    "10": _c("rank", "ten"),
    "J": _c("rank", "jack"),
    "Q": _c("rank", "queen"),
    "K": _c("rank", "king"),
    "A": _c("rank", "ace"),
}
_GERMAN_RANKS = _FRENCH_RANKS | {"J": _c("rank", "unter"), "Q": _c("rank", "ober")}
_FRENCH_FIGURES = {"J": "jack", "Q": "queen", "K": "king"}
_GERMAN_FIGURES = {"J": "jack", "Q": "ober", "K": "king"}
_GERMAN_INDEX = {
    "J": _c("corner index of the unter", "U"),
    "Q": _c("corner index of the ober", "O"),
}


class _InPack(Text):
    """With `either_pack` the reader's taste decides between French and German suits."""

    def __init__(self, notation: str, either_pack: bool = False) -> None:
        self.notation = notation
        self.either_pack = either_pack

    def german(self, voice: Voice) -> bool:
        return self.either_pack and voice.suits == "german"


class Spelled(Text):
    """A card's name, and how to type it."""

    def __init__(self, name: Text, notation: str) -> None:
        self.name = name
        self.notation = notation

    def say(self, voice: Voice) -> str:
        return self.notation if voice.draws_cards else f"{voice(self.name)} ({self.notation})"


class SuitName(_InPack):
    def look(self, voice: Voice) -> tuple[Text, str, str, str]:
        return (_GERMAN_SUITS if self.german(voice) else _FRENCH_SUITS)[self.notation]

    def say(self, voice: Voice) -> str:
        return voice(self.look(voice)[0])


class RankName(_InPack):
    def say(self, voice: Voice) -> str:
        return voice((_GERMAN_RANKS if self.german(voice) else _FRENCH_RANKS)[self.notation])


class CardName(_InPack):
    def say(self, voice: Voice) -> str:
        if voice.draws_cards:
            return self.notation
        if self.notation == "JK":
            return voice(_("joker"))
        rank = RankName(self.notation[:-1], self.either_pack)
        suit = SuitName(self.notation[-1], self.either_pack)
        return voice(_("{rank} of {suit}", rank=rank, suit=suit))

    def face(self, voice: Voice) -> Face:
        if self.notation == "JK":
            return Face("JK", "★", "purple", self.say(voice), "star", "jester")
        rank = self.notation[:-1]
        figure = (_GERMAN_FIGURES if self.german(voice) else _FRENCH_FIGURES).get(rank, "")
        if self.german(voice):
            rank = voice(_GERMAN_INDEX.get(rank, rank))
        _name, symbol, ink, emblem = SuitName(self.notation[-1], self.either_pack).look(voice)
        return Face(rank, symbol, ink, self.say(voice), emblem, figure)
