"""Plays at a table in lines, on this computer or on a server, from the keyboard or by a bot."""

import sys
import time
from contextlib import closing, suppress
from functools import partial

from kibitz.base.errors import KibitzError
from kibitz.base.text import Joined, Name, _
from kibitz.bots.ladder import LEVELS, Bot
from kibitz.core.view import View, facts_of
from kibitz.matches.helping import TUTOR_WATCHES
from kibitz.matches.names import HUMAN
from kibitz.seats.seat import Seat, SeatUpdate
from kibitz.seats.session import Session
from kibitz.table.commands import Start, Uncover
from kibitz.table.refusals import Refusal
from kibitz.table.updates import TableInfo, ViewInfo
from kibitz.terminal.levels import note_result, play_again_at
from kibitz.terminal.plain import saving
from kibitz.terminal.plain.coach import LineCoach
from kibitz.terminal.plain.console import Console, is_terminal
from kibitz.terminal.plain.menu import level_taken
from kibitz.terminal.plain.prompt import Prompt, Stopped, asks_for_review
from kibitz.terminal.plain.table import show_result, tell
from kibitz.terminal.review_scope import scope_at_table
from kibitz.terminal.together import Together, typed_together

BOT_PAUSE_SECONDS = 0.4
EVENTS_ON_RESUMING = 6
RETRY_SECONDS = 1
PASSING_REFUSALS = ("paused", "unavailable", "out_of_step", "not_playing", "server_full")


class _WentBack(Exception):  # noqa: N818
    """The match stands elsewhere now, so the question that was asked is void."""


class LineTable:
    def __init__(
        self, console: Console, seat: Seat, tutor: bool = False, bot: Bot | None = None
    ) -> None:
        self.console = console
        self.session = Session(seat)
        self.coach = LineCoach(tutor)
        self.bot = bot
        self.together = Together()
        self.on_show: int | None = None
        """At a shared keyboard, the seat whose secrets are on the screen."""
        self.notices: list[str] = []
        self.reported_match = 0
        """The last one whose result was shown."""
        self.saw_play = False
        self.greeted = False
        self.warned = False
        self.rounds = 0
        self.first_event = 0

    def run(self) -> None:
        """Until the match or its series ends. At a server's table a person stays for the next."""
        with closing(self.session):
            try:
                while True:
                    with suppress(_WentBack):
                        if not self.step():
                            return
            except (Stopped, EOFError):
                self.part()
            except KeyboardInterrupt:
                self.console.say()
                self.part()
                raise

    def step(self) -> bool:
        """False when there is no more to do."""
        session = self.session
        if session.ended:
            raise session.ended
        # At a shared keyboard the view that covers the last hand is yet to come.
        if session.latest and session.over and self.on_show is None and self.is_unreported():
            self.reported_match = session.latest.match
            return self.end_match(session.latest.view)
        if update := session.take():
            self.report(update)
        elif session.view and session.may_move:
            self.take_turn(session.view)
        elif session.view and (seat := session.pass_to) is not None:
            self.console.say()
            question = _("Pass the keyboard to {name}, then press Enter", name=Name(seat))
            self.prompt(session.view).ask(question)
            self.console.cover()
            session.seat.send(Uncover(seat))
        elif update := self.wait():
            self.report(update)
        return True

    def is_unreported(self) -> bool:
        return self.session.latest is not None and self.session.latest.match != self.reported_match

    def wait(self) -> SeatUpdate | None:
        sys.stdout.flush()
        is_watched = self.session.people() and is_terminal()
        self.session.all_shown(BOT_PAUSE_SECONDS if is_watched else 0)
        update = self.session.take(0.5)  # On Windows, Ctrl-C cannot end a wait that has no limit.
        if update and self.session.people() and not self.bot:
            self.console.drop_typed_ahead()
        return update

    # Moves

    def take_turn(self, view: View) -> None:
        if self.bot:
            self.session.play(self.bot.choose(view))
        elif move := self.together.go_on(view):
            try:
                self.send(move)
            except Refusal as refusal:
                self.report_refusal(refusal)
        else:
            self.together = Together()
            self.prompt(view).take_turn(partial(self.play, view))

    def play(self, view: View, typed: str) -> None:
        """Raises KibitzError if the tutor objects or the move is illegal, and so asks again."""
        move, together = typed_together(view, typed)
        self.coach.check(self.session, view, move)
        self.together = together
        self.send(move)

    def send(self, move: str) -> None:
        session = self.session
        session.play(move)
        while session.pending:
            update = session.take() or self.wait()
            if isinstance(update, Refusal) and update.code in ("illegal_move", "bad_rules"):
                raise update
            if isinstance(update, Refusal) and update.fatal:
                return  # The next step says why.
            if update:
                self.report(update)

    def prompt(self, view: View) -> Prompt:
        session = self.session
        words = self.coach.words(self.console, session, view)
        if session.reviews_rounds:
            words["review"] = self.review_round
        save = partial(saving.save, self.console, session.local) if session.local else None
        return Prompt(self.console, view, save, words)

    # What happens

    def report(self, update: SeatUpdate) -> None:
        session = self.session
        if isinstance(update, Refusal):
            return self.report_refusal(update)
        if session.table is None:
            return None
        self.console = Console(self.console.voice.with_names(session.names))
        if not session.local:
            self.report_table(session.table)
        if isinstance(update, ViewInfo) and session.view:
            self.report_view(session.view)
        return None

    def report_refusal(self, refusal: Refusal) -> None:
        is_final = refusal.fatal or refusal.code == "bot_failed"
        if is_final or (self.bot and refusal.code not in PASSING_REFUSALS):
            raise refusal
        self.console.say(refusal.reason)
        if self.bot:
            time.sleep(RETRY_SECONDS)

    def report_table(self, table: TableInfo) -> None:
        """Who comes and goes at a server's table."""
        session, console = self.session, self.console
        is_held_up = session.view or table.phase == "lobby" or not session.online
        is_waiting = table.you.seat is None
        notices = [
            Joined([table.title, *session.briefing()], "\n"),
            _("At the table: {names}.", names=[seat.name for seat in table.seats if seat.name]),
            _("Every seat is taken. You watch, and wait for one.") if is_waiting else None,
            session.who_is_coached(),
            session.absences(),
            session.hold_up() if is_held_up else None,
        ]
        before, self.notices = self.notices, [console.voice(text) for text in notices if text]
        for notice in self.notices:
            if notice not in before:
                console.say(notice)

    def report_view(self, view: View) -> None:
        session, rounds = self.session, len(facts_of(view)["sheet"])
        if not session.over:
            self.saw_play = True
        if session.local and not self.greeted:
            self.greet(view)
        self.cover_if_passed_on(view)
        if not self.bot:
            news = [event for event in session.story.news() if event["n"] >= self.first_event]
            tell(self.console, view.game, news)
        if rounds > self.rounds and session.reviews_rounds and not session.over:
            self.console.say(_("To go over that round, type review."))
        error = session.local.file.error if session.local else None
        if error and not self.warned:
            self.console.say(error)
        self.rounds, self.warned = rounds, error is not None

    def greet(self, view: View) -> None:
        session, say, facts = self.session, self.console.say, facts_of(view)
        say(view.game.full_title())
        seats = [
            Name(at)
            if seat.kind == HUMAN
            else Joined([Name(at), " (", LEVELS.get(seat.kind, seat.kind), ")"], "")
            for at, seat in enumerate(session.seats)
        ]
        say(_("At the table: {names}.", names=seats))
        for line in filter(None, [session.standing(), session.who_is_coached()]):
            say(line)
        if session.people():
            self.prompt(view).introduce()
            if self.coach.tutor:
                say(TUTOR_WATCHES)
        say()
        self.greeted, self.rounds = True, len(facts["sheet"])
        self.first_event = min(
            (one["n"] for one in facts["events"][-EVENTS_ON_RESUMING:]), default=0
        )

    def cover_if_passed_on(self, view: View) -> None:
        if self.on_show is not None and view.seat is None:
            if is_terminal():
                self.prompt(view).ask(_("Press Enter to cover your cards"))
            self.console.cover()
        is_shared = self.session.local and len(self.session.people()) > 1
        self.on_show = view.seat if is_shared else None

    # The end

    def end_match(self, view: View) -> bool:
        """Whether to stay at the table."""
        session, console = self.session, self.console
        show_result(console, view)
        is_asked = not self.bot and is_terminal() and bool(session.people())
        if session.local is None:
            if is_asked:
                self.offer_review()
                console.say(
                    Joined([session.standing(), _("The host starts the next match.")], "\n")
                )
            # A pipe or a bot plays one match. One that comes between two waits for the next.
            return is_asked or view.seat is None or (bool(self.bot) and not self.saw_play)
        if standing := session.standing():
            console.say(standing)
        saving.say_how_it_ended(console, session.local)
        proposal = note_result(session)
        try:
            plays_on = is_asked and self.offer_review()
            if is_asked and not plays_on and proposal and (level := level_taken(console, proposal)):
                play_again_at(session, level)
                plays_on = True
        except (Stopped, EOFError):
            return False
        if not plays_on and session.series_goes_on:
            session.seat.send(Start())
        elif not plays_on:
            return False
        console.say()
        self.greeted = False
        return True

    def offer_review(self) -> bool:
        """Whether the player has chosen to play on. A pipe is not asked: its lines are moves."""
        try:
            return asks_for_review(self.console) and self.review()
        except KibitzError as error:
            self.console.say(error.reason)
            return False

    def review(self) -> bool:
        from kibitz.terminal.plain.review import review_in_lines

        scope = scope_at_table(self.session)
        moves = review_in_lines(self.console, scope)
        if moves is not None and scope.play_on:
            scope.play_on(moves)
            self.first_event = 0
        return moves is not None

    def review_round(self) -> None:
        if reason := self.session.why_no_review():
            raise KibitzError(reason)
        if self.review():
            raise _WentBack

    def part(self) -> None:
        if self.on_show is not None and is_terminal():
            self.console.cover()
        saving.say_how_to_go_on(self.console, self.session)
