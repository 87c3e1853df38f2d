"""Asks, line by line, for what is missing of a position from real cards."""

from collections.abc import Mapping

from kibitz.base.errors import KibitzError
from kibitz.base.text import Joined, _
from kibitz.core.game import Game
from kibitz.core.position_entry import Entered, complaint, enter, form_for
from kibitz.core.position_form import NOTHING, Form, Question, read_answers
from kibitz.terminal.plain.console import Console
from kibitz.terminal.position_words import Wording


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
                answers[missing.key] = _answer(console, game, missing)
            elif changes := _changes(console, form):
                answers = form.answers | changes
            else:
                return enter(game, form.answers)
    except EOFError:
        return enter(game, form.answers)


def _answer(console: Console, game: Game, question: Question) -> str:
    wording = Wording(game, console.voice, question)
    print()
    console.say(wording.fault() or question.label)
    console.say(Joined([question.help, wording.how_to_type()]), "  ")
    return wording.read(console.ask(""))


def _changes(console: Console, form: Form) -> dict[str, str]:
    """None once the position is possible, and the person has nothing to add."""
    print()
    rows, asked = [], {}
    for number, one in enumerate(form.questions, 1):
        answer = Wording(form.game, console.voice, one).shown(one.answer or one.default or "")
        rows.append([f"{number})", one.label, answer or NOTHING])
        asked[one.key] = asked[str(number)] = one
    console.grid(rows)
    refusal: object = None
    try:
        enter(form.game, form.answers)
    except KibitzError as error:
        refusal = error.reason
    keys = {question.key for question in form.questions}
    while True:
        if refusal:
            console.say(refusal)
        console.say(_("To change or add an answer, type its number."))
        line = console.ask("" if refusal else _("Enter: ask the coach"))
        if question := asked.get(line.lower()):
            return {question.key: _answer(console, form.game, question)}
        try:
            changes = read_answers(line)
        except KibitzError:
            continue
        if changes.keys() <= keys and (changes or not refusal):
            return changes
