"""One round's entries, held against the questions that the game asks."""

from typing import NamedTuple

from kibitz.base.text import Joined, Text, _, quoted
from kibitz.core.score_pad import Answers, Question, ScorePad
from kibitz.pad.hands import hand_refusal, number_of
from kibitz.pad.state import Entries, Entry


class Asked(NamedTuple):
    question: Question
    entry: Entry | None
    fault: Text | None
    counts: bool
    """There is an entry, and the round can be scored with it."""


def answers_of(entries: Entries, scorer: ScorePad) -> Answers:
    return {key: number_of(entry, scorer.pack) for key, entry in entries.items()}


def ask(scorer: ScorePad, entries: Entries) -> list[Asked]:
    """For the round that was dealt last."""
    questions = list(scorer.questions(answers_of(entries, scorer)))
    asked = []
    for question in questions:
        entry = entries.get(question.key)
        if entry is None:
            asked.append(Asked(question, None, None, False))
        elif question.choices is None:
            fault = hand_refusal(entry, scorer.pack, other_hands(question, questions, entries))
            fault = fault or question.refusal(number_of(entry, scorer.pack))
            asked.append(Asked(question, entry, fault, fault is None))
        elif isinstance(entry, int) and entry in question.choices:
            fault = question.refusal(entry)
            asked.append(Asked(question, entry, fault, fault is None or question.stands))
        else:
            fault = Joined([question.prompt, _("It cannot be {value}.", value=quoted(entry))])
            asked.append(Asked(question, entry, fault, False))
    return asked


def other_hands(own: Question, questions: list[Question], entries: Entries) -> list[Entry]:
    keys = [one.key for one in questions if one.choices is None and one.key != own.key]
    return [entries[key] for key in keys if key in entries]


def entries_of(asked: list[Asked]) -> Entries:
    return {one.question.key: one.entry for one in asked if one.entry is not None}


def next_question(asked: list[Asked]) -> Question | None:
    return next((one.question for one in asked if one.entry is None), None)


def following(scorer: ScorePad, entries: Entries) -> Entries:
    """The next question's entry, if only one can be."""
    question = next_question(ask(scorer, entries))
    if question is None or question.choices is None:
        return {}
    allowed = [answer for answer in question.choices if question.refusal(answer) is None]
    return {question.key: allowed[0]} if len(allowed) == 1 else {}
