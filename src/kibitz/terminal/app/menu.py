"""A numbered list to pick from by digit, arrows and Enter, or the mouse."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from rich.text import Text as Styled
from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from kibitz.base.text import _
from kibitz.core.game import Game
from kibitz.core.registry import game_class, game_names, named_presets
from kibitz.store.files.settings import Settings
from kibitz.terminal.app.panels import wrapped
from kibitz.terminal.app.widgets import Key, KibitzScreen, Lines
from kibitz.terminal.app.words import BACK
from kibitz.terminal.setup import Setup, last_setup

ROWS_FOR_BANNER = 22
WIDEST = 100


class Entry(NamedTuple):
    """With nothing to `do` it is shown, but cannot be picked."""

    label: object
    do: Callable[[], object] | None
    detail: object = ""
    also: tuple[Key, Callable[[], object]] | None = None
    """What another key does while this entry is highlighted."""


def setup_entries(settings: Settings, do: Callable[[Setup], object]) -> list[Entry]:
    """The games, then their presets that have names of their own, each as it was last set up."""

    def pick(kind: type[Game], preset: str | None = None) -> None:
        do(last_setup(settings, kind, preset))

    kinds = [game_class(name) for name in game_names()]
    return [Entry(kind.title, partial(pick, kind), kind.summary) for kind in kinds] + [
        Entry(title, partial(pick, kind, preset), kind.summary)
        for kind in kinds
        for preset, title in named_presets(kind).items()
    ]


class Menu(KibitzScreen):
    """The entries are made afresh whenever the menu comes into view or one was picked."""

    def __init__(
        self,
        title: object,
        entries: Callable[[], Sequence[Entry]],
        banner: Callable[[], Sequence[Styled]] = tuple,
        on_back: Key = BACK,
    ) -> None:
        super().__init__()
        self.heading, self.make_entries, self.banner, self.back = title, entries, banner, on_back
        self.entries: Sequence[Entry] = ()

    def compose(self) -> ComposeResult:
        with Vertical(id="menu"):
            yield Lines(id="banner")
            yield OptionList(markup=False)
        yield Lines(id="keys")

    def on_screen_resume(self) -> None:
        self.fill(None)

    def on_resize(self) -> None:
        self.fill(self.query_one(OptionList).highlighted)

    def fill(self, highlighted: int | None) -> None:
        self.entries = self.make_entries()
        labels = [self.plain(entry.label) for entry in self.entries]
        widest = max(label.cell_len for label in labels)
        options = []
        for number, (entry, label) in enumerate(zip(self.entries, labels, strict=True), 1):
            label.truncate(widest + 2, pad=True)
            key = (f" {number if number < 10 else ' '}  ", "bold")
            room = min(self.app.size.width, WIDEST) - widest - 12
            first, *more = wrapped(Styled(self.say(entry.detail), "dim"), room)
            below = (Styled.assemble("\n" + " " * (widest + 6), line) for line in more)
            prompt = Styled.assemble(key, label, first, *below)
            options.append(Option(prompt, disabled=entry.do is None))
        listed = self.query_one(OptionList).clear_options().add_options(options)
        usable = (index for index, entry in enumerate(self.entries) if entry.do)
        listed.highlighted = next(usable, None) if highlighted is None else highlighted
        banner = self.banner() if self.app.size.height >= ROWS_FOR_BANNER else []
        title = Styled(self.say(self.heading), "bold")
        self.query_one("#banner", Lines).show([*banner, title], centred=True)
        digits = f"1-{min(9, len(options))} ↑ ↓ Enter"
        others = dict.fromkeys(entry.also[0] for entry in self.entries if entry.also)
        keys = [Key(digits, _("Choose")), *others, self.back]
        self.query_one("#keys", Lines).show(self.key_bar(keys))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.pick(event.option_index)

    def on_key(self, event: events.Key) -> None:
        if not self.is_active:
            return
        highlighted = self.query_one(OptionList).highlighted
        also = None if highlighted is None else self.entries[highlighted].also
        if also and event.key.lower() == also[0].name:
            also[1]()
        elif event.key in list("123456789")[: len(self.entries)]:
            self.pick(int(event.key) - 1)
        elif event.key.lower() == "q" or (event.key == "escape" and self.back is BACK):
            self.kibitz.go_back()

    def pick(self, index: int) -> None:
        if self.is_active and (do := self.entries[index].do):
            do()
            if self.is_active:
                self.fill(index)
