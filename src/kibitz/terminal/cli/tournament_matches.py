"""Seats the humans of a tournament at their matches."""

from contextlib import suppress

from kibitz.arena.fixture import Fixture
from kibitz.arena.tournament import Tournament
from kibitz.base.text import Joined, _
from kibitz.core.match import Match
from kibitz.seats import local_games
from kibitz.seats.seat import Seat
from kibitz.terminal.cli import messages
from kibitz.terminal.cli.run_file import RunFile
from kibitz.terminal.cli.screen import open_app, wants_screen
from kibitz.terminal.plain.console import has_full_screen
from kibitz.terminal.plain.play import LineTable


def play_with_humans(
    event: Tournament, run_file: RunFile, plain: bool, fixture: Fixture, number: int
) -> Match:
    """Play one match, or go on with it. Leaving it unfinished stops the tournament."""
    run_file.try_to_store(event.store)
    path = run_file.folder / "matches" / f"{event.id:x}-{fixture.record_name(number)}"
    seats = [bot.name for bot in fixture.seated(number)]
    if path.exists():
        seat = local_games.resume(path, seats)
    else:
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
        dealt = event.game.start(fixture.deal(number))
        seat = local_games.seat_at(dealt, seats, fixture.seat_names(number), path)
    match, seat.table.is_rated = seat.table.match, True
    if not match.over:
        _announce(event, fixture, number)
        if wants_screen(plain):
            _play_on_full_screen(seat)
        else:
            LineTable(messages.console(), seat).run()
    if not match.over:
        raise KeyboardInterrupt
    return match


def _announce(event: Tournament, fixture: Fixture, number: int) -> None:
    console = messages.console()
    console.heading(_("Table {table}, match {number}", table=fixture.key, number=number + 1))
    wins = zip(fixture.names, fixture.wins(event.matches(fixture)), strict=True)
    standing = Joined([f"{name} {won}" for name, won in wins], ", ")
    console.say(_("Best of {count}: {wins}", count=fixture.best_of, wins=standing))
    if has_full_screen():
        try:
            console.ask(_("Press Enter to begin"))
        except EOFError:
            raise KeyboardInterrupt from None


def _play_on_full_screen(seat: Seat) -> None:
    from kibitz.terminal.app.app import Kibitz
    from kibitz.terminal.app.menu import Entry, Menu

    def way_back(app: Kibitz) -> Menu:
        return Menu(_("Tournament"), lambda: [Entry(_("Back to the tournament"), app.exit)])

    open_app(seat, way_back)
