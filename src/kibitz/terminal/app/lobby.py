"""Draws what only a table on a server has: the invitation, who has come, who has the coach."""

from rich.text import Text as Styled

from kibitz.base.text import Joined, Text, Voice, _
from kibitz.bots.ladder import LEVELS
from kibitz.matches.names import HUMAN
from kibitz.seats.address import is_loopback
from kibitz.seats.session import Session
from kibitz.table.commands import Coach
from kibitz.table.updates import SeatInfo, TableInfo
from kibitz.terminal.app.pages import CLOSE, Page
from kibitz.terminal.app.panels import wrapped
from kibitz.terminal.app.widgets import Key
from kibitz.terminal.qr import qr_rows

NARROWEST_LIST = 30


def lobby_lines(
    table: TableInfo, voice: Voice, notice: object, width: int, height: int
) -> list[Styled]:
    link = wrapped(Styled(table.url, "bold"), width)
    height -= len(link) + 1
    code = [] if is_loopback(table.url) else qr_lines(table.url)
    if code and (len(code) > height or code[0].cell_len + NARROWEST_LIST > width):
        code = []  # A part of it would be of no use.
    margin = code[0].cell_len + 3 if code else 0
    advice = _("Scan or share to join")
    if is_loopback(table.url):
        advice = _(
            "Only this computer can open the link. "
            "For phones, start Kibitz with: kibitz serve --lan"
        )
    above = [*wrapped(Styled(voice(advice)), width - margin), Styled()]
    below = [Styled(), *wrapped(Styled(voice(notice)), width - margin)]
    people = [_seat_line(table, number, seat, voice) for number, seat in enumerate(table.seats)]
    people += [
        _remarked(f"    {one.name}", _("Waiting for a seat"), voice) for one in table.waiting
    ]
    room = max(1, height - len(above) - len(below))
    if len(people) > room:
        people[room - 1 :] = [Styled(f"    +{len(people) - room + 1}")]
    beside = [*above, *people, *below]
    rows = [Styled.assemble(line, "   ") for line in code]
    rows += [Styled(" " * margin) for _row in range(len(beside) - len(rows))]
    for row, line in zip(rows, beside, strict=False):
        row.append(line)
    return [*link, Styled(), *rows]


def paragraphs(texts: list[str], width: int) -> list[Styled]:
    return [line for text in texts for line in wrapped(Styled(text), width)]


def coach_page(session: Session) -> Page:
    seats = {str(number): seat for number, seat in enumerate(session.people()[:9], 1)}
    lines = [
        Styled.assemble((key, "bold"), f"  [{'x' if session.may_coach(seat) else ' '}] ")
        + session.names[seat]
        for key, seat in seats.items()
    ]

    def switch(key: str) -> None:
        if key in seats:
            session.seat.send(Coach(seats[key], not session.may_coach(seats[key])))

    keys = [*(Key(key, Joined([]), key) for key in seats), CLOSE]
    title = _("Who may have hints and the tutor? Everybody sees it.")
    return Page(title, lambda _width: lines, keys, switch)


def qr_lines(link: str) -> list[Styled]:
    """In colours of its own, so that any theme will do."""
    return [Styled.assemble((row, "#ffffff on #000000")) for row in qr_rows(link)]


def _seat_line(table: TableInfo, number: int, seat: SeatInfo, voice: Voice) -> Styled:
    start = f"{number + 1:2}  "
    if not seat.name:
        return Styled(start + voice(_("Open seat")), "dim")
    name = voice(_("{name} (you)", name=seat.name)) if number == table.you.seat else seat.name
    state = _("here") if seat.present else _("away")
    if seat.kind != HUMAN:
        state = _("Computer: {level}", level=LEVELS.get(seat.kind, seat.kind))
    coached = _("with the coach") if seat.coached else None
    return _remarked(start + name, Joined([state, coached], ", "), voice)


def _remarked(start: str, remark: Text, voice: Voice) -> Styled:
    return Styled.assemble(start, "  ", (voice(remark), "dim"))
