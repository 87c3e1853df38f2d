"""Plays a seat on a server in lines, from the keyboard or by a bot."""

import sys
import time
from contextlib import closing, suppress
from functools import partial
from queue import Empty, SimpleQueue

from kibitz.base.errors import KibitzError
from kibitz.base.text import Joined, _
from kibitz.bots.ladder import Bot
from kibitz.core.view import View
from kibitz.matches.helping import who_is_coached
from kibitz.seats.messages import News, Refused, TableNews
from kibitz.seats.session import Visit
from kibitz.seats.tokens import SeatTokens
from kibitz.terminal.plain.coach import LineCoach
from kibitz.terminal.plain.console import Console, is_terminal
from kibitz.terminal.plain.pasting import to_paste
from kibitz.terminal.plain.prompt import Prompt, Stopped, asks_for_review
from kibitz.terminal.plain.table import show_result, tell

PASSING_REFUSALS = ("paused", "unavailable", "out_of_step", "not_playing", "server_full")
RETRY_SECONDS = 1


class LineVisit:
    def __init__(self, console: Console, ticket: SeatTokens, bot: Bot | None = None) -> None:
        self.console = console
        self.bot = bot
        self.coach = LineCoach()
        self.inbox: SimpleQueue[News] = SimpleQueue()
        self.visit = Visit(ticket, console.voice.language, self.inbox.put)
        self.notices: list[str] = []
        self.result_shown = False
        self.saw_play = False

    def run(self) -> None:
        """A bot or a pipe plays one match. A person at a terminal stays for the next."""
        visit = self.visit
        with closing(visit):
            try:
                while not (self.has_played() and (self.bot or not is_terminal())):
                    if visit.view and visit.may_move and self.inbox.empty():
                        self.take_turn(visit.view)
                    else:
                        self.listen()
            except (Stopped, EOFError):
                command = to_paste("join", visit.ticket.address.link)
                self.console.advise(_("Go on with: {command}", command=command))

    def take_turn(self, view: View) -> None:
        if self.bot:
            self.visit.play(self.bot.choose(view))
        else:
            words = self.coach.words(self.console, self.visit, view)
            Prompt(self.console, view, words=words).take_turn(partial(self.play, view))

    def play(self, view: View, move: str) -> None:
        self.coach.check(self.visit, view, move)
        self.visit.play(move)

    def offer_review(self) -> None:
        if not asks_for_review(self.console):
            return
        from kibitz.terminal.plain.review import review_in_lines

        try:
            review_in_lines(self.console, self.visit.subject())
        except KibitzError as error:
            self.console.say(error.reason)

    def has_played(self) -> bool:
        """A bot that comes between two matches waits for the next."""
        seated = self.visit.view is not None and self.visit.view.seat is not None
        return self.visit.over and seated and (self.saw_play or not self.bot)

    def listen(self) -> None:
        sys.stdout.flush()
        with suppress(Empty):  # On Windows, Ctrl-C cannot end a wait that has no limit.
            news = self.inbox.get(timeout=0.5)
            self.visit.take(news)
            self.saw_play |= self.visit.view is not None and not self.visit.over
            self.console = Console(self.console.voice.with_names(self.visit.names))
            if isinstance(news, Refused):
                self.bear(news)
            elif self.visit.table:
                self.report(self.visit.table)
            if not self.bot:
                self.console.drop_typed_ahead()

    def bear(self, refusal: Refused) -> None:
        if refusal.fatal or (self.bot and refusal.code not in PASSING_REFUSALS):
            raise refusal
        self.console.say(refusal.reason)
        if self.bot:
            time.sleep(RETRY_SECONDS)

    def report(self, table: TableNews) -> None:
        visit, console = self.visit, self.console
        names = [seat.name for seat in table.seats if seat.name]
        notices = [
            table.title,
            _("At the table: {names}.", names=names),
            _("Every seat is taken. You watch, and wait for one.") if table.seat is None else None,
            who_is_coached(visit),
            visit.absences(),
            visit.hold_up() if visit.view or table.phase == "lobby" or not visit.online else None,
        ]
        before, self.notices = self.notices, [console.voice(text) for text in notices if text]
        for notice in self.notices:
            if notice not in before:
                console.say(notice)
        if visit.view and not self.bot:
            tell(console, visit.view.game, visit.story.news())
        if visit.view and visit.over and not self.result_shown:
            show_result(console, visit.view)
            if not self.bot and is_terminal():
                self.offer_review()
                console.say(Joined([visit.tally(), _("The host starts the next match.")], "\n"))
        self.result_shown = visit.over
