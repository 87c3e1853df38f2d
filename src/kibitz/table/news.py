"""What everybody at a table is told when a seat, the host's role or the invitation changes."""

from kibitz.base.text import Text, _
from kibitz.table.state import News, NewsKind, TableState

NEWS_KEPT = 10


def announce(state: TableState, kind: NewsKind, name: str = "", other: str = "") -> None:
    number = state.news[-1].id + 1 if state.news else 1
    state.news = [*state.news, News(number, state.match, kind, name, other)][-NEWS_KEPT:]


def in_words(news: News) -> Text:
    name, other = news.name, news.other
    match news.kind:
        case "host":
            return _("{name} is the host now.", name=name) if name else _("The host is back.")
        case "given" if name == other:
            return _("The host has given the seat of {name} to another device.", name=name)
        case "given":
            return _("The host has given the seat of {name} to {other}.", name=name, other=other)
        case "shared":
            return _("{name} now plays on the device of {other}.", name=name, other=other)
        case "invitation":
            return _("The host has replaced the invitation.")
