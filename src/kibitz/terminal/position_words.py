"""A question about a position in the reader's own words, and what they type in notation."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import cache, cached_property
from itertools import permutations, product

from kibitz.base.spelling import key_of, squeezed
from kibitz.base.text import Joined, Text, Voice, _, either, quoted
from kibitz.core.game import Game
from kibitz.core.position_entry import form_for
from kibitz.core.position_form import NOTHING, Question, words_in
from kibitz.core.table_layout import Face

SHORTEST_START = 2
"""Of a word in a card's name. With one letter, `7S` could be spades or the German Schellen."""


class Wording:
    def __init__(self, game: Game, voice: Voice, question: Question) -> None:
        self.game, self.voice, self.question = game, voice, question

    def how_to_type(self) -> Text:
        question = self.question
        if question.kind == "numbers":
            return _("A number for each: {names}.", names=Joined(question.labels, ", "))
        if numbered := self._numbered():
            rows = [Joined([f"{at})", question.options[one]]) for at, one in numbered.items()]
            return _("Type a number or a name: {names}", names=Joined(rows, "  "))
        if question.kind == "choice":
            return _("Choose from {names}.", names=either(list(question.options.values())))
        cards = list(question.options)
        some = cards[1 :: len(cards) // 3 + 1][: min(2, question.high)]
        names = Joined([self._face(card).name for card in some], ", ")
        short = Joined([self._short(card) for card in some], ", ")
        how = _("Type cards by name ({names}) or in short ({short}).", names=names, short=short)
        ranks = _("Ranks alone will do.") if question.any_suit else None
        none = None if question.low else _("For none, type {sign}", sign=NOTHING)
        return Joined([how, ranks, none])

    def fault(self) -> Text | None:
        question = self.question
        if question.unread is not None:
            return _("{text} is not one of the possible answers.", text=quoted(question.unread))
        return question.fault

    def shown(self, answer: str) -> str:
        """In words that `read` takes."""
        options = self.question.options
        if self.question.kind == "choice":
            return self.voice(options.get(answer, answer))
        if self.question.kind == "cards" and all(card in options for card in answer.split()):
            return ", ".join(map(self._short, answer.split()))
        return answer

    def read(self, typed: str) -> str:
        """Words that it does not know stay as they are, for the form to refuse."""
        if self.question.kind == "numbers":
            return typed
        return self._choice(typed) if self.question.kind == "choice" else self._cards(typed)

    def _numbered(self) -> dict[str, str]:
        """The choices by their numbers, unless they are numbers themselves."""
        options = self.question.options
        if self.question.kind != "choice" or any(map(str.isdecimal, options)):
            return {}
        return {str(at): value for at, value in enumerate(options, 1)}

    def _choice(self, typed: str) -> str:
        if value := self._numbered().get(typed):
            return value
        wanted, options = _key(typed), self.question.options
        labels = {value: _key(self.voice(label)) for value, label in options.items()}
        if not wanted or (wanted.isdecimal() and wanted in options):
            return typed
        found = [value for value, label in labels.items() if label == wanted]
        found = found or [value for value, label in labels.items() if label.startswith(wanted)]
        # The German G begins two colours, and must not pass as the notation of one.
        return f"{typed}…" if len(found) > 1 else found[0] if found else typed

    def _cards(self, typed: str) -> str:
        known, words, cards = self._spellings, words_in(typed), []
        ranks = {_key(self._face(card).rank) for card in self.question.options}
        if self.question.any_suit and {*map(_key, words)} <= ranks:
            return " ".join(self._by_rank(words))  # Else `J K` would pass as a joker.
        while words:
            fitting = [n for n in range(1, 5) if _key(" ".join(words[:n])) in known]
            length = fitting[0] if fitting else 1
            cards.append(known.get(_key(" ".join(words[:length])), words[0]))
            del words[:length]
        return " ".join(self._by_rank(cards) if self.question.any_suit else cards)

    def _by_rank(self, words: list[str]) -> list[str]:
        """For each rank among the words, a card that is still in the pack."""
        question, cards = self.question, []
        left = question.pack + Counter(() if question.fault else words_in(question.answer or ""))
        left.subtract(words)
        for word in words:
            ranked = [one for one in question.options if _key(self._face(one).rank) == _key(word)]
            cards.append(max(ranked, key=left.__getitem__, default=word))
            left[cards[-1]] -= 1
        return cards

    @cached_property
    def _spellings(self) -> dict[str, str]:
        cards = self.question.options
        ways = {card: _ways_to_name(self._face(card)) for card in cards}
        uses = Counter(way for card in cards for way in ways[card])
        named = {way: card for card in cards for way in ways[card] if uses[way] == 1}
        return named | {_key(card): card for card in cards}

    def _short(self, card: str) -> str:
        """Notation is short for English names. Other readers get the corner's rank and the suit."""
        face, known = self._face(card), self._spellings
        starts = [f"{face.rank} {word[:3]}" for word in _parts(face)]
        fitting = [start for start in starts if known.get(_key(start)) == card and ":" not in card]
        return card if self.voice.language == "en" else next(iter(fitting), card)

    def _face(self, card: str) -> Face:
        return self.game.face(card, self.voice)


def in_notation(game: Game, voice: Voice, given: Mapping[str, str]) -> dict[str, str]:
    """Answers given all at once may be in the words that a single question takes."""
    answers, at = dict(given), 0
    while at < len(questions := form_for(game, answers).questions):
        question, at = questions[at], at + 1
        if question.unread is not None or (question.any_suit and question.key in answers):
            answers[question.key] = Wording(game, voice, question).read(answers[question.key])
    return answers


def _key(text: str) -> str:
    return key_of(squeezed(text))


def _parts(face: Face) -> list[str]:
    return re.findall(r"\w+", face.name)


@cache
def _ways_to_name(face: Face) -> set[str]:
    """The whole name, or any two of its words' starts, the corner's rank and the symbol."""
    ways = {_key(face.name)}
    parts = [
        [word, *(word[:end] for end in range(SHORTEST_START, len(word)))] for word in _parts(face)
    ]
    if len(parts) > 1:
        for pair in permutations([*parts, [face.rank], [face.symbol]], 2):
            ways.update(_key(" ".join(words)) for words in product(*pair))
        # The Czech "pětka" is any five, though it reads as "pět" and the start of "káry".
        ways -= set(map(_key, _parts(face)))
    return ways
