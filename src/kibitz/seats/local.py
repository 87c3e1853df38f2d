"""A seat at a table on this computer. Its runner has a thread, so a prompt holds up nothing."""

import asyncio
import threading
import time
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from typing import TypeVar

from kibitz.base.errors import KibitzError
from kibitz.bots.ladder import Bot, bot
from kibitz.bots.user import Guarded, is_users
from kibitz.core.match import Match, notes_of, rounds_finished
from kibitz.core.rewinding import after_rounds
from kibitz.core.view import View
from kibitz.matches.helping import NOT_YET
from kibitz.seats.seat import Connection, SeatUpdate
from kibitz.store.files.game_file import GameFile
from kibitz.table.commands import ScreenCommand
from kibitz.table.presence import Turn
from kibitz.table.refusals import as_refusal
from kibitz.table.runner import Runner
from kibitz.table.table import Table
from kibitz.table.viewer import Viewer
from kibitz.workers.programs import load_for_table

Result = TypeVar("Result")


class LocalSeat:
    """All the table's people share it. Every call returns when its updates have been heard."""

    def __init__(self, table: Table, file: GameFile) -> None:
        self.table = table
        self.file = file
        self.way_back = ["play", "--resume"]
        self._bots = _Bots(table)
        self._told = 0
        self._pause = 0.0

    def listen(self, hear: Callable[[SeatUpdate], object]) -> None:
        state = self.table.state
        people = [person.token_hash for person in state.people]
        self._hear, self._viewer = hear, Viewer(self._tell, people, state.host_hash)
        self._all_shown = asyncio.Event()
        self._runner: Runner[Viewer] = Runner(self.table, self.file, self._think)
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="table", daemon=True)
        self._thread.start()
        self._tell(Connection(online=True))
        self._wait_for(self._runner.attach(self._viewer))

    def send(self, command: ScreenCommand) -> None:
        async def submit() -> None:
            try:
                await self._runner.submit(self._viewer, command)
            except KibitzError as error:
                self._tell(as_refusal(error))

        self._wait_for(submit())

    def shown(self, updates: int, pause: float) -> None:
        def note() -> None:
            self._pause = pause
            if updates == self._told:
                self._all_shown.set()
            else:
                self._all_shown.clear()

        if not self._loop.is_closed():
            self._loop.call_soon_threadsafe(note)

    def record(self, match: int) -> Match:
        def reviewable(table: Table) -> Match:
            if table.match.over:
                return table.match.copy()
            if not any(map(table.is_alone, table.state.people)):
                raise KibitzError(NOT_YET)
            return after_rounds(table.match, rounds_finished(table.match))

        return self.read(reviewable)

    def read(self, look: Callable[[Table], Result]) -> Result:
        """Between two moves."""
        return self._wait_for(self._runner.read(look))

    def close(self) -> None:
        async def stop() -> None:
            await self._runner.read(lambda _table: self._runner.close())
            tasks = asyncio.all_tasks() - {asyncio.current_task()}
            await asyncio.gather(*tasks, return_exceptions=True)

        if not self._loop.is_closed():
            self._wait_for(stop())
            self._loop.call_soon_threadsafe(self._loop.stop)
            self._thread.join()
            self._loop.close()
            self._bots.forget()

    def _wait_for(self, work: Coroutine[object, object, Result]) -> Result:
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    def _tell(self, update: SeatUpdate) -> None:
        self._told += 1
        self._all_shown.clear()
        self._hear(update)

    async def _think(self, turn: Turn, view: View) -> str:
        await self._all_shown.wait()
        due = time.monotonic() + self._pause
        move = await asyncio.wrap_future(self._bots.choose(turn, view))
        await asyncio.sleep(due - time.monotonic())
        await self._all_shown.wait()
        return move


class _Bots:
    """They think one at a time, in daemon threads, so that leaving never waits for one."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._thinking = threading.Lock()
        self._match_id: object = None
        self._users_bots: dict[int, Bot] = {}

    def forget(self) -> None:
        """This frees a program for its next match."""
        self._users_bots.clear()

    def choose(self, turn: Turn, view: View) -> "Future[str]":
        answer = Future[str]()

        def think() -> None:
            with self._thinking:
                if not answer.set_running_or_notify_cancel():
                    return
                try:
                    answer.set_result(self._bot_for(turn).choose(view))
                except Exception as error:
                    answer.set_exception(error)

        threading.Thread(target=think, name="bot", daemon=True).start()
        return answer

    def _bot_for(self, turn: Turn) -> Bot:
        if not is_users(turn.bot):
            return bot(turn.bot, turn.seed)
        # A user's bot may remember things, so it is made once for a match.
        if self._match_id != (match_id := notes_of(self._table.match).get("id")):
            self._match_id = match_id
            self.forget()
        if turn.seat not in self._users_bots:
            make = load_for_table(turn.bot)
            self._users_bots[turn.seat] = Guarded(turn.bot, make, turn.seed or 0)
        return self._users_bots[turn.seat]
