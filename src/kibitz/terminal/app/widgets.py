"""What all screens are built from."""

import threading
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, TypeVar, cast

from rich.text import Text as Styled
from textual import events
from textual.message import Message
from textual.screen import Screen
from textual.widget import Widget

from kibitz.base.errors import KibitzError
from kibitz.base.text import Text
from kibitz.terminal.app.cards import clickable

if TYPE_CHECKING:
    from kibitz.terminal.app.app import Kibitz

Result = TypeVar("Result")


class Lines(Widget):
    """Styled lines that are cut, never wrapped, and whose parts can be clicked."""

    ALLOW_SELECT = False

    class Clicked(Message):
        def __init__(self, kind: str, value: object) -> None:
            super().__init__()
            self.kind = kind
            self.value = value

    def __init__(self, lines: Sequence[Styled] = (), id: str | None = None) -> None:
        super().__init__(id=id)
        self.lines = lines
        self.centred = False

    def show(self, lines: Sequence[Styled], centred: bool = False) -> None:
        self.lines, self.centred = lines, centred
        self.refresh(layout=True)

    def render(self) -> Styled:
        width, fitted = self.size.width or self.app.size.width, []
        for line in self.lines:
            margin = max(0, width - line.cell_len) // 2 if self.centred else 0
            fitted.append(Styled.assemble(" " * margin, line))
            fitted[-1].truncate(width, overflow="ellipsis")
        return Styled("\n", no_wrap=True).join(fitted)

    def get_content_height(self, *_sizes: object, **_named: object) -> int:
        return len(self.lines)

    def on_click(self, event: events.Click) -> None:
        match event.style.meta.get("target"):
            case ("key", str(key)):
                self.app.simulate_key(key)
            case (str(kind), value):
                self.post_message(self.Clicked(kind, value))


class Key(NamedTuple):
    """`sign` is how it is written, and `name` what Textual calls it, for a click on it."""

    sign: str
    meaning: Text
    name: str = ""


class KibitzScreen(Screen[None]):
    @property
    def kibitz(self) -> "Kibitz":
        return cast("Kibitz", self.app)

    def say(self, thing: object) -> str:
        return self.kibitz.voice(thing)

    def plain(self, thing: object) -> Styled:
        """Words for a Textual widget, which would read a bare string as markup."""
        return thing.copy() if isinstance(thing, Styled) else Styled(self.say(thing))

    def remark(self, thing: object) -> None:
        self.app.clear_notifications()
        self.notify(self.say(thing), timeout=2, markup=False)

    def in_background(
        self,
        work: Callable[[], Result],
        done: Callable[[Result], object],
        failed: Callable[[KibitzError], object],
    ) -> None:
        """Only `work` runs in another thread. A screen that has gone is told nothing."""

        def tell(listener: Callable[[], object]) -> None:
            if self in self.app.screen_stack:
                listener()

        def run() -> None:
            try:
                self.call_later(tell, partial(done, work()))
            except KibitzError as error:
                self.call_later(tell, partial(failed, error))

        # A daemon, so that leaving never waits for the coach.
        threading.Thread(target=run, daemon=True).start()

    def key_bar(self, keys: Sequence[Key]) -> list[Styled]:
        parts = [Styled.assemble((key.sign, "bold"), " ", self.say(key.meaning)) for key in keys]
        for part, key in zip(parts, keys, strict=True):
            part.stylize(clickable(("key", key.name) if key.name else None))
        return [Styled("   ").join(parts)]
