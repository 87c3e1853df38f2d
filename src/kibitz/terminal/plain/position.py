"""Asks, line by line, for what is missing of a position from real cards."""

from collections.abc import Mapping

from kibitz.base.errors import KibitzError
from kibitz.base.text import Joined, _
from kibitz.core.game import Game
from kibitz.core.position_entry import Entered, complaint, enter, form_for
from kibitz.core.position_form import Form, Question, read_answers
from kibitz.terminal.plain.console import Console


def ask_position(console: Console, game: Game, given: Mapping[str, str]) -> Entered:
    """Raises KibitzError if `given` is wrong, or the input ends before the position is whole."""
    form = form_for(game, given)
    for question in form.questions:
        if question.fault:
            raise KibitzError(complaint(question))
    if form.first_open() is None:
        return enter(game, given)
    return change_position(console, game, given)


def change_position(console: Console, game: Game, given: Mapping[str, str]) -> Entered:
    """Asks for what is missing, and then for changes."""
    answers = dict(given)
    try:
        while True:
            form = form_for(game, answers)
            if missing := form.first_open():
                answers[missing.key] = _answer(console, missing)
            elif changes := _changes(console, form):
                answers = form.answers | changes
            else:
                return enter(game, form.answers)
    except EOFError:
        return enter(game, form.answers)


def _answer(console: Console, question: Question) -> str:
    print()
    if question.fault:
        console.say(complaint(question))
    else:
        console.say(question.label)
    console.say(Joined([question.help, question.how_to_type()]), "  ")
    return console.ask(question.key)


def _changes(console: Console, form: Form) -> dict[str, str]:
    """None once the position is possible, and the person has nothing to add."""
    print()
    console.grid([[one.key, one.label, one.answer or one.default or "-"] for one in form.questions])
    refusal: object = None
    try:
        enter(form.game, form.answers)
    except KibitzError as error:
        refusal = error.reason
    keys = [question.key for question in form.questions]
    while True:
        if refusal:
            console.say(refusal)
        console.say(_("To change or add an answer, type its name, as in the first column."))
        line = console.ask("" if refusal else _("Enter: ask the coach"))
        if line.lower() in keys:
            return {line.lower(): _answer(console, form.questions[keys.index(line.lower())])}
        try:
            changes = read_answers(line)
        except KibitzError:
            continue
        if changes.keys() <= set(keys) and (changes or not refusal):
            return changes
