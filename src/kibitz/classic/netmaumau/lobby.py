"""The one table: it fills, plays a match, and empties."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor

from kibitz.base.text import quoted
from kibitz.bots.ladder import bot
from kibitz.classic.netmaumau import wire
from kibitz.classic.netmaumau.event_encoder import EventEncoder
from kibitz.classic.netmaumau.link import Limits
from kibitz.classic.netmaumau.player import Player
from kibitz.classic.netmaumau.scores import Scoreboard
from kibitz.classic.netmaumau.settings import Settings, is_among
from kibitz.classic.netmaumau.wire import ClientError
from kibitz.core.match import Match, notes_of
from kibitz.core.view import View
from kibitz.games.maumau.facts import facts_of
from kibitz.matches.names import HUMAN
from kibitz.matches.stamps import stamp_start

log = logging.getLogger(__name__)


class NmmLobby:
    def __init__(self, settings: Settings, limits: Limits, scoreboard: Scoreboard) -> None:
        self.players: list[Player] = []
        """In the order of joining, which is that of the seats."""
        self._settings = settings
        self._limits = limits
        self._scoreboard = scoreboard
        self._game = settings.game()
        self._match: Match | None = None
        self._task: asyncio.Task[None] | None = None
        self._bot_thread = ThreadPoolExecutor(1)

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players] + list(self._settings.computers)

    def refusal(self, name: str) -> bytes | None:
        if self._match is not None:
            return b"GR"
        return b"IN" if is_among(name, self.names) else None

    def seat(self, player: Player) -> None:
        log.info("%s joins from %s.", quoted(player.name), player.link.address)
        player.link.is_seated = True
        self.players.append(player)
        self._tell_all("PLAYERJOINED", player.name, player.picture)
        if len(self.players) < self._settings.humans:
            self._turn_to(asyncio.create_task(self._wait_for_more()))
        else:
            self._match = self._game.start()
            self._turn_to(asyncio.create_task(self._host(self._match)))

    def drop(self, player: Player, why: ClientError) -> None:
        """Unless the player only watches, that ends the game for all."""
        if player.link.is_finished:
            return
        log.info("%s is gone: %s", quoted(player.name), why)
        player.link.finish(wire.framed("ERROR", str(why)))
        match, seat = self._match, self.players.index(player)
        if match is None or seat not in facts_of(match.view(None))["out"]:
            self.empty("ERROR", wire.PLAYER_LOST)

    def empty(self, *last_words: str) -> None:
        for player in self.players:
            player.link.finish(wire.framed(*last_words))
        self.players, self._match = [], None
        self._turn_to(None)

    def _turn_to(self, task: asyncio.Task[None] | None) -> None:
        if self._task is not None:
            self._task.cancel()
        self._task = task

    def _tell_all(self, *fields: wire.Field) -> None:
        for player in self.players:
            player.tell(*fields)

    async def _wait_for_more(self) -> None:
        await asyncio.sleep(self._limits.waiting)
        log.info("The table has not filled, and is cleared.")
        self.empty("ERROR", f"Nobody else joined within {self._limits.waiting:g} seconds.")

    async def _host(self, match: Match) -> None:
        log.info("A game begins: %s.", ", ".join(map(quoted, self.names)))
        try:
            await self._play(match)
        except Exception as error:
            log.error("The game has failed: %r", error)
            self.empty("ERROR", "The game has failed on the server.")

    async def _play(self, match: Match) -> None:
        players, names = self.players, self.names
        kinds = [HUMAN] * len(players) + list(self._settings.computers.values())
        stamp_start(match)
        notes_of(match).update({"names": names, "seats": kinds})
        encoders = [
            EventEncoder(names, len(players), match.view(seat)) for seat in range(len(players))
        ]

        def tell_news() -> None:
            for seat, player in enumerate(players):
                player.tell(*encoders[seat].news(match.view(seat)))

        def play(move: str) -> None:
            match.play(match.to_move[0], move)
            if not match.over:
                tell_news()

        tell_news()
        while not match.over:
            seat = match.to_move[0]
            if kinds[seat] != HUMAN:
                play(await self._thought(kinds[seat], match.view(seat)))
                await self._pause(match)
                continue
            try:
                await players[seat].move(match, seat, play, self._limits)
            except ClientError as error:
                self.drop(players[seat], error)
                return
        # Clients ask for the scores, or join again, as soon as they hear the end.
        self._scoreboard.add(match)
        log.info("%s wins.", quoted(names[match.winners[0]]))
        tell_news()
        self.empty()

    async def _thought(self, kind: str, view: View) -> str:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._bot_thread, lambda: bot(kind).choose(view))

    async def _pause(self, match: Match) -> None:
        """After a computer's turn, while anybody is there to follow it."""
        turn_is_over = not match.over and facts_of(match.view(None))["phase"] != "took_penalty"
        if turn_is_over and any(player.link.is_seated for player in self.players):
            await asyncio.sleep(self._settings.delay)
