"""The questions about a position, and their answers, which are short texts as people type them."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from kibitz.base.errors import KibitzError
from kibitz.base.spelling import find, squeezed, whole_number
from kibitz.base.text import Joined, Text, _, _n, either, quoted

if TYPE_CHECKING:
    from kibitz.core.game import Game

LONGEST_ANSWER = 500
MOST_ANSWERS = 40
NOTHING = "-"
"""How to type that there are no cards."""


@dataclass
class Question:
    """`low` and `high` bound each number, or how many cards there are."""

    kind: Literal["cards", "choice", "numbers"]
    key: str
    label: Text
    help: Text | None
    default: str | None
    """None if it must be answered."""
    low: int = 0
    high: int = 0
    options: Mapping[str, object] = field(default_factory=dict)
    """Each choice with its label, or each card on offer with the card of the pack that it is."""
    like: Mapping[str, str] = field(default_factory=dict)
    """For a choice that is a suit, one of its cards."""
    labels: Sequence[object] = ()
    """One for each number."""
    pack: Counter[str] = field(default_factory=Counter)
    """The cards that no answer has used. Questions about the same pack share it."""
    any_suit: bool = False
    """Whether suits do not matter, so that a rank names a card."""
    answer: str | None = None
    """In the usual spelling, unless it has a fault."""
    fault: Text | None = None
    unread: str | None = None
    """The text that the fault is about, if that is no choice and no card at all."""

    @property
    def is_open(self) -> bool:
        return self.fault is not None or (self.answer is None and self.default is None)


class Form:
    """Each call asks a question and gives its answer: an empty one while that is open."""

    def __init__(self, game: "Game", given: object) -> None:
        if not isinstance(given, Mapping) or len(given) > MOST_ANSWERS:
            raise KibitzError(_("These are not the answers of a position."))
        for key, text in given.items():
            if not isinstance(key, str) or not isinstance(text, str) or len(text) > LONGEST_ANSWER:
                raise KibitzError(_("The answer {name} is no short text.", name=quoted(key)))
        self.game = game
        self.given: Mapping[str, str] = given
        self.questions: list[Question] = []
        self.any_suit = False

    @property
    def answers(self) -> dict[str, str]:
        """Those that belong to a question."""
        return {one.key: one.answer for one in self.questions if one.answer is not None}

    def first_open(self) -> Question | None:
        return next((one for one in self.questions if one.is_open), None)

    def choice(
        self,
        key: str,
        label: Text,
        options: Mapping[str, object],
        help: Text | None = None,
        default: str | None = None,
        like: Mapping[str, str] | None = None,
    ) -> str:
        question = Question("choice", key, label, help, default, options=options, like=like or {})
        if (text := self._ask(question)) is None:
            return ""
        by_label = {str(name): value for value, name in options.items()}
        found = find(squeezed(text), options) or by_label.get(find(text, by_label) or "")
        if found is None:
            question.fault = _("Choose from {names}.", names=either(list(options)))
            question.unread = text
            return ""
        return self._keep(question, [found])[0]

    def numbers(
        self,
        key: str,
        label: Text,
        labels: Sequence[object],
        span: range,
        help: Text | None = None,
        default: int | None = None,
    ) -> list[int]:
        usual = None if default is None else " ".join([str(default)] * len(labels))
        question = Question("numbers", key, label, help, usual, span[0], span[-1], labels=labels)
        if (text := self._ask(question)) is None:
            return []
        numbers = [whole_number(word) for word in words_in(text)]
        if len(numbers) != len(labels) or any(n is None or n not in span for n in numbers):
            question.fault = _n(
                "Give {n} number from {low} to {high}.",
                "Give {n} numbers from {low} to {high}.",
                len(labels),
                low=span[0],
                high=span[-1],
            )
            return []
        return [int(word) for word in self._keep(question, [str(n) for n in numbers])]

    def cards(
        self,
        key: str,
        label: Text,
        pack: Counter[str],
        count: range,
        help: Text | None = None,
        optional: bool = False,
        offered: Sequence[str] | None = None,
    ) -> list[str]:
        """Takes them out of `pack`. An `offered` card may say what it counts as, as `JU:R` does."""
        options = {card: card.partition(":")[0] for card in offered or pack}
        default = "" if optional else None
        question = Question("cards", key, label, help, default, count[0], count[-1], options)
        question.pack, question.any_suit = pack, self.any_suit
        if (text := self._ask(question)) is None:
            return []
        try:
            cards = self._read_cards(text, question)
            _check_count(len(cards), count)
            used = Counter(options[card] for card in cards)
            for card in used - pack:
                reason = _("{card} is named more often than the pack has it.", card=card)
                raise KibitzError(reason)
        except KibitzError as error:
            question.fault = Joined([error.reason])
            return []
        pack.subtract(used)
        return self._keep(question, cards)

    def card(
        self,
        key: str,
        label: Text,
        pack: Counter[str],
        help: Text | None = None,
        optional: bool = False,
    ) -> str:
        return "".join(self.cards(key, label, pack, range(not optional, 2), help, optional))

    def _ask(self, question: Question) -> str | None:
        self.questions.append(question)
        question.answer = self.given.get(question.key)
        return question.default if question.answer is None else question.answer

    def _keep(self, question: Question, words: list[str]) -> list[str]:
        if question.answer is not None:
            question.answer = " ".join(words)
        return words

    def _read_cards(self, text: str, question: Question) -> list[str]:
        options = {card: str(plain) for card, plain in question.options.items()}
        spelled = {squeezed(card): card for card in options}
        words, cards = [] if text.strip() == NOTHING else words_in(text), []
        while words:
            # "R 13" and "7 ♥" are one card each.
            length = 1 if squeezed(words[0]) in spelled else 2
            if (card := spelled.get(squeezed(" ".join(words[:length])))) is None:
                question.unread = words[0] if self.game.read_card(words[0]) is None else None
                raise KibitzError(self._no_card(words[0], options))
            cards.append(card)
            del words[:length]
        return cards

    def _no_card(self, word: str, options: Mapping[str, str]) -> Text:
        number = self.game.read_card(word)
        if number is None:
            some = Joined(self.game.showcase, ", ")
            return _("{card} is no card. Write cards like {cards}.", card=quoted(word), cards=some)
        card = self.game.cards[number]
        if ways := [way for way, plain in options.items() if plain == card]:
            return _("Say how {card} was played: {ways}.", card=card, ways=either(ways))
        return _("Under these rules {card} cannot be there.", card=card)


def read_answers(line: str) -> dict[str, str]:
    """From a line such as "hand=R13 Z trump=G"."""
    before, *parts = re.split(r"(?<!\w)(\w+) ?=", line)
    if before.strip():
        raise KibitzError(_("Write each answer as NAME=VALUE, not {text}.", text=quoted(before)))
    keys = [key.lower() for key in parts[::2]]
    for key in Counter(keys) - Counter(set(keys)):
        raise KibitzError(_("{name} is answered twice.", name=quoted(key)))
    return {key: text.strip(" ,;") for key, text in zip(keys, parts[1::2], strict=True)}


def words_in(text: str) -> list[str]:
    return re.findall(r"[^\s,;]+", text)


def _check_count(cards: int, count: range) -> None:
    if cards > count[-1]:
        raise KibitzError(_n("Name at most {n} card.", "Name at most {n} cards.", count[-1]))
    if cards < count[0]:
        raise KibitzError(_n("Name at least {n} card.", "Name at least {n} cards.", count[0]))
