"""The form for a position from real cards. Its fields come from the game's questions."""

from collections.abc import Callable, Mapping

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Button, Input, Label

from kibitz.base.errors import KibitzError
from kibitz.base.text import Joined, _
from kibitz.core.game import Game
from kibitz.core.position_entry import Entered, enter, form_for
from kibitz.core.position_form import LONGEST_ANSWER, NOTHING, Question
from kibitz.terminal.app.form import Fields, Form
from kibitz.terminal.app.widgets import Key, Lines
from kibitz.terminal.position_words import Wording

KEYS = (Key("↑ ↓", _("Choose")), Key("Enter", _("Next question")), Key("Esc", _("Back"), "escape"))


class PositionForm(Form):
    """It stays under the screen that `done` opens, so that leaving that leads back here."""

    def __init__(
        self, game: Game, answers: Mapping[str, str], done: Callable[[Entered], object]
    ) -> None:
        super().__init__()
        self.game = game
        self.form = form_for(game, answers)
        self.done = done

    def compose(self) -> ComposeResult:
        title = Joined([_("Enter a position"), self.game.full_title()], " · ")
        yield Lines([self.plain(title)], id="title")
        yield Fields()
        with Horizontal(id="actions"):
            yield Button(self.plain(_("Ask the coach")), "success", compact=True)
        yield Lines(id="advice")
        yield Lines(self.key_bar(KEYS), id="keys")

    async def on_mount(self) -> None:
        await self.go_on()

    async def read_fields(self) -> None:
        """A blank field has no answer. Later questions may come or go with an answer."""
        fields = self.query_one(Fields)
        typed = {field.name or "": field.value.strip() for field in self.query(Input)}
        kept = {key: text for key, text in self.form.given.items() if key not in typed}
        asked = {one.key: self.wording(one) for one in self.form.questions}
        answers = kept | {key: asked[key].read(text) for key, text in typed.items() if text}
        self.form = form_for(self.game, answers)
        if list(typed) != [question.key for question in self.form.questions]:
            await fields.remove_children()
            await fields.mount_all(map(self.row, self.form.questions))

    def wording(self, question: Question) -> Wording:
        return Wording(self.game, self.kibitz.voice, question)

    def row(self, question: Question) -> Horizontal:
        shown, default = self.wording(question).shown, question.default
        usual = "" if default is None else shown(default) or self.say(_("optional"))
        text = "" if question.answer is None else shown(question.answer) or NOTHING
        field = Input(text, usual, name=question.key, compact=True, max_length=LONGEST_ANSWER)
        return Horizontal(Label(self.plain(question.label)), field, classes="row")

    async def go_on(self) -> None:
        """To the first open question, or else to the button."""
        await self.read_fields()
        question = self.form.first_open()
        if question is None:
            self.query_one(Button).focus()
        else:
            self.query(Input)[self.form.questions.index(question)].focus()
        self.explain(question)

    def explain(self, question: Question | None) -> None:
        if question is None:
            try:
                self.advise(Joined(enter(self.game, self.form.answers).assumed))
            except KibitzError as error:
                self.advise(error.reason, True)
        else:
            wording = self.wording(question)
            fault = wording.fault()
            self.advise(Joined([fault or question.help, wording.how_to_type()]), bool(fault))

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        asked = {question.key: question for question in self.form.questions}
        self.explain(asked.get(event.widget.name or ""))

    async def on_input_submitted(self) -> None:
        await self.go_on()

    async def on_button_pressed(self) -> None:
        await self.go_on()
        try:
            entered = enter(self.game, self.form.answers)
        except KibitzError:
            return  # The reason is on show.
        if self.is_active:
            self.done(entered)

    def on_key(self, event: events.Key) -> None:
        if event.key == "escape" and self.is_active:
            self.app.pop_screen()
        elif event.key == "down":
            self.focus_next()
        elif event.key == "up":
            self.focus_previous()
