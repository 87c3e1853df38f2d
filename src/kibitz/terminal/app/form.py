"""What the screens with fields share."""

from textual.containers import VerticalScroll

from kibitz.terminal.app.panels import wrapped
from kibitz.terminal.app.widgets import KibitzScreen, Lines


class Fields(VerticalScroll, can_focus=False, inherit_bindings=False):
    pass


class Form(KibitzScreen):
    """It has lines with the id `advice`."""

    def advise(self, text: object, is_warning: bool = False) -> None:
        advice = self.query_one("#advice", Lines)
        advice.set_class(is_warning, "warning")
        advice.show(wrapped(self.plain(text), self.app.size.width - 2))
