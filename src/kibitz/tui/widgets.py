"""What all screens are built from."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, cast

from rich.text import Text as Styled
from textual import events
from textual.message import Message
from textual.screen import Screen
from textual.widget import Widget

from kibitz.core.text import Text
from kibitz.tui.cards import clickable

if TYPE_CHECKING:
    from kibitz.tui.app import Kibitz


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
        return Styled(self.say(thing))

    def key_bar(self, keys: Sequence[Key]) -> list[Styled]:
        parts = [Styled.assemble((key.sign, "bold"), " ", self.say(key.meaning)) for key in keys]
        for part, key in zip(parts, keys, strict=True):
            part.stylize(clickable(("key", key.name) if key.name else None))
        return [Styled("   ").join(parts)]
