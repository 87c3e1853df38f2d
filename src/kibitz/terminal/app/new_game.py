"""The form that sets up a game. Its fields come from the game's options."""

import os
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.widget import Widget
from textual.widgets import Button, Input, Label, Select

from kibitz.base.errors import KibitzError
from kibitz.base.text import Joined, _, printable
from kibitz.bots.ladder import LEVELS
from kibitz.core.game import Game
from kibitz.core.options import Option
from kibitz.core.rules_file import write_rules
from kibitz.matches.names import HUMAN, LONGEST_NAME
from kibitz.table.seating import USUAL_BOT
from kibitz.terminal.app.panels import wrapped
from kibitz.terminal.app.table import TableScreen
from kibitz.terminal.app.widgets import Key, KibitzScreen, Lines
from kibitz.terminal.setup import Setup

COACHED = "coached"
KEYS = (
    Key("↑ ↓", _("Choose")),
    Key("← → Enter", _("Change")),
    Key("Esc", _("Back"), "escape"),
)


class Picklist(Select[Any]):
    """A drop-down that leaves the up and down keys to the form."""

    def __init__(self, choices: Mapping[Any, Any], value: object, id: str) -> None:
        options = [(label, key) for key, label in choices.items()]
        super().__init__(options, value=value, allow_blank=False, compact=True, id=id)
        self.values = list(choices)

    def on_key(self, event: events.Key) -> None:
        if self.expanded or event.key not in ("up", "down", "left", "right"):
            return
        event.stop()
        event.prevent_default()
        if event.key in ("up", "down"):
            _move_focus(self, event.key)
        else:
            step = 1 if event.key == "right" else -1
            self.value = self.values[(self.values.index(self.value) + step) % len(self.values)]


def _move_focus(widget: Widget, key: str) -> None:
    if key in ("down", "right"):
        widget.screen.focus_next()
    else:
        widget.screen.focus_previous()


class Fields(VerticalScroll, can_focus=False, inherit_bindings=False):
    pass


class Form(KibitzScreen):
    """It has lines with the id `advice`."""

    def advise(self, text: object, is_warning: bool = False) -> None:
        advice = self.query_one("#advice", Lines)
        advice.set_class(is_warning, "warning")
        advice.show(wrapped(self.plain(text), self.app.size.width - 2))


class NewGame(Form):
    AUTO_FOCUS = "#start"
    HEADING = _("New game")
    USUAL_SEAT = USUAL_BOT
    PEOPLE = {HUMAN: _("Person"), COACHED: _("Person, with the coach")}

    def __init__(self, setup: Setup) -> None:
        super().__init__()
        self.shown = setup
        """What the fields were last built from."""
        self.replacing = ""
        """The rules file that the user knows to exist."""
        self.options = {option.name: option for option in setup.game.options}

    def compose(self) -> ComposeResult:
        yield Lines([self.plain(Joined([self.HEADING, self.shown.game.title], " · "))], id="title")
        with Horizontal(id="actions"):
            yield Button(self.plain(_("Start")), "success", id="start", compact=True)
            yield Button(self.plain(_("Save rules as")), id="save", compact=True)
            yield Input(f"{self.shown.game.name}-rules.toml", id="file", compact=True)
        yield Fields(*self.rows())
        yield Lines(id="advice")
        yield Lines(self.key_bar(KEYS), id="keys")

    def rows(self) -> Iterator[Widget]:
        game, rules = self.shown.game, self.shown.game.rules
        presets = {name: preset.title for name, preset in game.presets.items()}
        if len(presets) > 1:
            yield self.row(_("Rules"), self.picklist(presets, rules["preset"], "preset"))
        if len(game.table_sizes()) > 1:
            counts = {count: count for count in game.table_sizes()}
            yield self.row(_("Players"), self.picklist(counts, game.players, "players"))
        yield from self.seat_rows()
        lengths: dict[int | None, object] = {
            n: length.title for n, length in enumerate(game.lengths())
        }
        if lengths:
            lengths[None] = _("as the house rules say")
            yield self.row(_("Length"), self.picklist(lengths, game.length(), "length"))
        yield from self.series_rows()
        yield Label(self.plain(_("House rules")), classes="section")
        for option in game.options:
            if option.name != "players":
                yield self.row(option.label, self.field(option, rules[option.name]))

    def seat_rows(self) -> Iterator[Widget]:
        for seat in range(len(self.shown.seats)):
            label = _("Seat {number}", number=seat + 1)
            yield self.row(label, self.seat_field(seat), self.name_field(seat))

    def seat_field(self, seat: int) -> Widget:
        kind = self.shown.seats[seat]
        bots = {bot: _("Computer: {level}", level=level) for bot, level in LEVELS.items()}
        kinds = {**self.PEOPLE, **bots, **({} if kind in (HUMAN, *bots) else {kind: kind})}
        return self.picklist(kinds, COACHED if seat in self.shown.coached else kind, f"seat-{seat}")

    def name_field(self, seat: int) -> Widget:
        name, placeholder = self.shown.names[seat], self.say(_("any name"))
        return Input(name, placeholder, max_length=LONGEST_NAME, id=f"name-{seat}", compact=True)

    def series_rows(self) -> Iterator[Widget]:
        counts = {1: 1, 3: 3, 5: 5, 7: 7, self.shown.best_of: self.shown.best_of}
        series = {n: _("best of {count}", count=n) if n > 1 else _("one match") for n in counts}
        yield self.row(_("Series"), self.picklist(series, self.shown.best_of, "series"))

    def row(self, label: object, *fields: Widget) -> Widget:
        return Horizontal(Label(self.plain(label)), *fields, classes="row")

    def picklist(self, choices: Mapping[Any, object], value: object, id: str) -> Picklist:
        return Picklist({key: self.plain(label) for key, label in choices.items()}, value, id)

    def field(self, option: Option, value: object) -> Widget:
        id = f"option-{option.name}"
        if choices := option.choices():
            return self.picklist(choices, value, id)
        return Input(option.spell(value), id=id, compact=True, max_length=400)

    # Reading the form

    def value(self, id: str, otherwise: object = None) -> Any:
        fields: Iterable[Any] = self.query(f"#{id}")
        return next((field.value for field in fields), otherwise)

    def read(self, game: Game | None = None) -> Setup:
        """The form as it stands, or with another game in place of its rules."""
        if game is None:
            rules = self.shown.game.rules
            typed = {name: self.value(f"option-{name}", value) for name, value in rules.items()}
            game = type(self.shown.game)(typed)
        seats = [self.value(f"seat-{seat}", self.USUAL_SEAT) for seat in range(game.players)]
        names = [self.value(f"name-{seat}", "") for seat in range(game.players)]
        coached = [seat for seat, kind in enumerate(seats) if kind == COACHED]
        seats = [HUMAN if kind == COACHED else kind for kind in seats]
        return Setup(game, seats, names, self.value("series", 1), coached)

    def changed_game(self, id: str, value: Any) -> Game | None:
        """The game that a new preset, table size or length makes. None if it is no change."""
        kind, shown = type(self.shown.game), self.shown.game
        if id == "preset" and value != shown.rules["preset"]:
            return kind({"preset": value, "players": shown.players})
        if id == "length" and value not in (None, shown.length()):
            return kind({**self.read().game.rules, **shown.lengths()[value].values})
        if id == "players" and value != shown.players:
            return self.read().game.resized(value)
        return None

    # Events

    async def on_select_changed(self, event: Select.Changed) -> None:
        id = event.select.id or ""
        try:
            game = self.changed_game(id, event.value)
        except KibitzError as error:
            with self.prevent(Select.Changed):
                before = {**self.shown.game.rules, "length": self.shown.game.length()}
                event.select.value = before[id]
            self.advise(error.reason, is_warning=True)
            return
        if game is not None:
            self.shown = self.read(game)
            fields = self.query_one(Fields)
            async with fields.batch():
                await fields.remove_children()
                await fields.mount_all(self.rows())
            self.query_one(f"#{id}").focus()

    def on_input_changed(self) -> None:
        try:
            game = self.read().game
        except KibitzError:
            return  # Half typed. Start will say what is wrong.
        self.shown = self.shown._replace(game=game)
        for length in self.query("#length").results(Picklist):
            length.value = game.length()

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        id = event.widget.id or ""
        if option := self.options.get(id.removeprefix("option-")):
            self.advise(option.help)
        elif id.startswith("seat-") and COACHED in self.PEOPLE:
            self.advise(
                _(
                    "Alone against bots you always have hints and the tutor. "
                    "Among several people, only those with the coach do."
                )
            )
        elif id:
            self.advise(self.shown.game.summary)

    def on_key(self, event: events.Key) -> None:
        sideways = isinstance(self.focused, Button) and event.key in ("left", "right")
        in_list = any(picklist.expanded for picklist in self.query(Picklist))
        if in_list or not self.is_active:
            return
        if event.key == "down" and self.focused in list(self.query("#actions > *")):
            self.query("Fields Picklist").first().focus()
        elif event.key in ("up", "down") or sideways:
            _move_focus(self.query_one(Fields), event.key)
        elif event.key.lower() in ("escape", "q"):
            self.app.pop_screen()
        else:
            return
        event.stop()  # Or the field that now has the focus would act on the key too.

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.submit("save" if event.input.id == "file" else "start")

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.submit(event.button.id)

    def submit(self, action: str | None) -> None:
        try:
            if action == "save":
                self.save_rules(os.path.abspath(os.path.expanduser(self.value("file"))))
            elif self.is_active:
                self.begin(self.read())
        except KibitzError as error:
            self.advise(error.reason, is_warning=True)

    def begin(self, setup: Setup) -> None:
        self.kibitz.show_over_menu(TableScreen(setup.start(self.kibitz.settings)))

    def save_rules(self, path: str) -> None:
        game, warned, self.replacing = self.read().game, self.replacing, path
        if os.path.exists(path) and path != warned:
            raise KibitzError(_("This file exists. Save again to replace it."))
        write_rules(game, path)
        self.advise(_("Saved in {file}", file=printable(path)))
