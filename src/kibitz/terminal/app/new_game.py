"""The form that sets up a game. Its fields come from the game's options."""

import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.widget import Widget
from textual.widgets import Button, Input, Label, Select

from kibitz.base.errors import KibitzError
from kibitz.base.text import Joined, _, printable
from kibitz.bots.ladder import LEVELS
from kibitz.core.claims import Sentence
from kibitz.core.game import Game
from kibitz.core.house_rules import form_groups, preset_of, value_in_words
from kibitz.core.options import Option, Subset
from kibitz.core.rules_file import LONGEST_NAME as LONGEST_RULES_NAME
from kibitz.core.rules_file import checked_name, write_rules
from kibitz.matches.levels import ENDS, USUAL_LEVEL, bot_titles
from kibitz.matches.names import HUMAN, LONGEST_NAME
from kibitz.store.files import named_rules
from kibitz.terminal.app.form import Fields, Form
from kibitz.terminal.app.table import TableScreen
from kibitz.terminal.app.widgets import Key, Lines
from kibitz.terminal.levels import suitable_for
from kibitz.terminal.setup import Setup

COACHED = "coached"
KEYS = (
    Key("↑ ↓", _("Choose")),
    Key("← → Enter", _("Change")),
    Key("^R", _("Undo all changes"), "ctrl+r"),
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


class NewGame(Form):
    AUTO_FOCUS = "#start"
    BINDINGS = [Binding("ctrl+r", "back_to_preset")]
    HEADING = _("New game")
    PEOPLE = {HUMAN: _("Person"), COACHED: _("Person, with the coach")}

    def __init__(self, setup: Setup) -> None:
        super().__init__()
        self.shown = setup
        """What the fields were last built from."""
        self.rules_name = ""
        self.replacing = ""
        """The rules file that the user knows to exist."""
        self.suitable_level = USUAL_LEVEL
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
        if kept := named_rules.kept(game.name):
            names = {"": "–"} | {str(path): printable(one.name) for path, one in kept.items()}
            chosen = next((key for key, name in names.items() if name == self.rules_name), "")
            yield self.row(_("Your rules"), self.picklist(names, chosen, "named"))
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
        for title, names_in_group in form_groups(game):
            yield Label(self.plain(title), classes="section")
            for name in names_in_group:
                yield from self.option_rows(self.options[name], rules[name])
        yield Label(self.plain(_("Keep and share")), classes="section")
        field = Input(self.rules_name, id="rules-name", compact=True, max_length=LONGEST_RULES_NAME)
        yield self.row(_("Name of these rules"), field)

    def seat_rows(self) -> Iterator[Widget]:
        for seat in range(len(self.shown.seats)):
            label = _("Seat {number}", number=seat + 1)
            yield self.row(label, self.seat_field(seat), self.name_field(seat))
        yield Button(variant="primary", id="suitable", compact=True)

    def added_seat(self) -> str:
        """Who sits down when the table grows."""
        return next((kind for kind in self.shown.seats[::-1] if kind != HUMAN), USUAL_LEVEL)

    def seat_field(self, seat: int) -> Widget:
        kind = self.shown.seats[seat]
        bots = {bot: _("Computer: {level}", level=level) for bot, level in LEVELS.items()}
        kinds: dict[str, object] = {**self.PEOPLE, **bots}
        kinds.setdefault(kind, bot_titles(self.shown.game).get(kind, kind))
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

    def option_rows(self, option: Option, value: Any) -> Iterator[Widget]:
        id = f"option-{option.name}"
        field: Widget
        if isinstance(option, Subset):
            yield Label(self.plain(option.label))
            for name, label in option.values.items():
                field = self.picklist(
                    {False: _("no"), True: _("yes")}, name in value, f"{id}--{name}"
                )
                yield self.row(Sentence(label), field, Label(classes="mark"))
            return
        if choices := option.choices():
            field = self.picklist(choices, value, id)
        else:
            field = Input(option.spell(value), id=id, compact=True, max_length=400)
        yield self.row(option.label, field, Label(classes="mark"))

    def mark_changes(self) -> None:
        """Beside each field that differs from the preset stands the preset's value."""
        usual = preset_of(self.shown.game)
        for mark in self.query(".mark").results(Label):
            field: Any = mark.siblings[-1]
            name, _dashes, part = field.id.removeprefix("option-").partition("--")
            option, value = self.options[name], usual.rules[name]
            if part:
                is_usual = field.value == (part in value)
                words = _("yes") if part in value else _("no")
            else:
                is_usual = option.convert(field.value) == value
                words = value_in_words(usual, option, value)
            mark.update("" if is_usual else self.plain(_("usually: {value}", value=words)))

    def offer_level(self) -> None:
        """To one person against bots, unless they are all at the level that suits."""
        setup = self.read(self.shown.game)
        people = [setup.names[seat] for seat, kind in enumerate(setup.seats) if kind == HUMAN]
        for button in self.query("#suitable").results(Button):
            suitable = suitable_for(setup.game, people[0]) if len(people) == 1 else None
            button.display = bool(suitable and setup.at_level(suitable.level) != setup)
            if suitable:
                button.label, self.suitable_level = self.plain(suitable.text), suitable.level

    def take_level(self) -> None:
        for seat, kind in enumerate(self.read(self.shown.game).seats):
            if kind != HUMAN:
                self.query_one(f"#seat-{seat}", Picklist).value = self.suitable_level
        self.query_one("#start").focus()

    # Reading the form

    def value(self, id: str, otherwise: object = None) -> Any:
        fields: Iterable[Any] = self.query(f"#{id}")
        return next((field.value for field in fields), otherwise)

    def typed(self, name: str, otherwise: object) -> object:
        if isinstance(option := self.options.get(name), Subset):
            return [part for part in option.values if self.value(f"option-{name}--{part}")]
        return self.value(f"option-{name}", otherwise)

    def read(self, game: Game | None = None) -> Setup:
        """The form as it stands, or with another game in place of its rules."""
        if game is None:
            rules = self.shown.game.rules
            game = type(self.shown.game)({name: self.typed(name, rules[name]) for name in rules})
        seats = [self.value(f"seat-{seat}", self.added_seat()) for seat in range(game.players)]
        names = [self.value(f"name-{seat}", "") for seat in range(game.players)]
        coached = [seat for seat, kind in enumerate(seats) if kind == COACHED]
        seats = [HUMAN if kind == COACHED else kind for kind in seats]
        return Setup(game, seats, names, self.value("series", 1), coached)

    def changed_game(self, id: str, value: Any) -> Game | None:
        """The game that named rules, a preset, a table size or a length make, if it is new."""
        kind, shown = type(self.shown.game), self.shown.game
        if id == "named":
            named = named_rules.kept(shown.name).get(Path(value))
            game = kind(named.rules) if named and named.name != self.rules_name else None
            self.rules_name = named.name if named else ""
            return game
        if id == "preset" and value != shown.rules["preset"]:
            game, self.rules_name = kind({"preset": value, "players": shown.players}), ""
            return game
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
                event.select.value = before.get(id, "")
            self.advise(error.reason, is_warning=True)
            return
        if game is not None:
            await self.rebuild(game, id)
        elif id.startswith("seat-"):
            self.offer_level()
            if event.select.has_focus:
                self.explain_seat(event.value)
        self.mark_changes()

    async def rebuild(self, game: Game, focused: str) -> None:
        self.shown = self.read(game)
        fields = self.query_one(Fields)
        async with fields.batch():
            await fields.remove_children()
            await fields.mount_all(self.rows())
        self.query_one(f"#{focused}").focus()
        self.offer_level()

    async def action_back_to_preset(self) -> None:
        self.rules_name = ""
        await self.rebuild(preset_of(self.shown.game), "start")
        self.mark_changes()

    def on_mount(self) -> None:
        self.offer_level()

    def on_input_changed(self, event: Input.Changed) -> None:
        self.mark_changes()
        if event.input.has_focus and (event.input.id or "").startswith("name-"):
            self.offer_level()
        try:
            game = self.read().game
        except KibitzError:
            return  # Half typed. Start will say what is wrong.
        self.shown = self.shown._replace(game=game)
        for length in self.query("#length").results(Picklist):
            length.value = game.length()

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        id = event.widget.id or ""
        if option := self.options.get(id.removeprefix("option-").partition("--")[0]):
            self.advise(option.help)
        elif id == "rules-name":
            self.advise(_("Enter keeps these rules under this name, for this form and --rules."))
        elif id.startswith("seat-"):
            self.explain_seat(self.value(id))
        elif id == "suitable":
            self.advise(_("Enter puts all bots at this level."))
        elif id:
            self.advise(self.shown.game.summary)

    def explain_seat(self, kind: object) -> None:
        if kind in self.PEOPLE and COACHED in self.PEOPLE:
            self.advise(
                _(
                    "Alone against bots you always have hints and the tutor. "
                    "Among several people, only those with the coach do."
                )
            )
        else:
            self.advise(ENDS)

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
        self.submit({"file": "save", "rules-name": "keep"}.get(event.input.id or "", "start"))

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.submit(event.button.id)

    def submit(self, action: str | None) -> None:
        try:
            if action == "save":
                self.save_rules(os.path.abspath(os.path.expanduser(self.value("file"))))
            elif action == "keep":
                self.keep_rules(checked_name(self.value("rules-name")))
            elif action == "suitable":
                self.take_level()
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
        write_rules(game, path, self.value("rules-name"))
        self.advise(_("Saved in {file}", file=printable(path)))

    def keep_rules(self, name: str) -> None:
        if not name:
            raise KibitzError(_("Give these rules a name first."))
        game = self.read().game
        path = named_rules.path_for(game, name)
        warned, self.replacing = self.replacing, str(path)
        if path.exists() and str(path) != warned:
            raise KibitzError(_("You have rules of this name. Press Enter again to replace them."))
        named_rules.keep(game, name)
        self.advise(_("Saved in {file}", file=printable(str(path))))
