"""A person at the table: the questions that one move takes, and the moves that the answers mean."""

import asyncio
from collections.abc import Callable

from kibitz.classic.netmaumau import wire
from kibitz.classic.netmaumau.link import Limits, Link
from kibitz.classic.netmaumau.wire import CARDS, ClientError, Field, Meaning
from kibitz.core.match import Match
from kibitz.core.view import View
from kibitz.games.maumau.facts import facts_of

NO_WAY_OUT = "No card is left to draw, so you must play one that fits."


class Player:
    def __init__(self, name: str, picture: bytes, link: Link) -> None:
        self.name = name
        self.picture = picture
        self.link = link
        self._answer: asyncio.Future[bytes] | None = None

    def tell(self, *fields: Field) -> None:
        self.link.send(wire.framed(*fields))

    async def listen(self) -> None:
        """Take answers until the connection is finished. Raises ClientError if it fails first."""
        while not self.link.is_finished:
            data = await self.link.read()
            if self._answer is None or self._answer.done():
                raise ClientError("Nothing was asked.")
            self._answer.set_result(data)

    async def move(
        self, match: Match, seat: int, play: Callable[[str], None], limits: Limits
    ) -> None:
        """Ask until an answer is a move, and `play` it. Raises ClientError if none comes."""
        try:
            async with asyncio.timeout(limits.move):
                for _attempt in range(limits.refused_answers):
                    if await self._try_move(match, seat, play):
                        return
        except TimeoutError:
            raise ClientError(f"No move came within {limits.move:g} seconds.") from None
        raise ClientError(f"{limits.refused_answers} answers in a row were refused.")

    async def _try_move(self, match: Match, seat: int, play: Callable[[str], None]) -> bool:
        view = match.view(seat)
        top, owed = facts_of(view)["pile"][-1], facts_of(view)["owed"]
        if facts_of(view)["phase"] == "wishing":
            play(await self._move_with(top, view))
            return True
        offered = [CARDS[card] for card in _offered(match, view)]
        question: list[Field] = ["OPENCARD", CARDS[top], "PLAYCARD", *offered, "PLAYCARDEND", owed]
        answer = await self._ask(wire.read_play, *question)
        if owed and answer not in _playable(view) and (answer in view.hand or answer not in CARDS):
            # Any answer that does not pass the penalty on takes it, and then still counts.
            play("draw")
            if answer == wire.TAKE_PENALTY or match.over:
                return True
            view = match.view(seat)
        move = await self._meaning(answer, view)
        if move:
            play(move)
        # A penalty that was taken is a move too, and the next one gets its own time.
        return bool(move) or facts_of(view)["owed"] != owed

    async def _meaning(self, answer: str, view: View) -> str | None:
        """The legal move that an answer stands for. If there is none, the client hears why."""
        if answer in _playable(view):
            return await self._move_with(answer, view)
        if answer in CARDS:
            self.tell("CARDREJECTED", self.name, CARDS[answer])
        elif answer == wire.SUSPEND:
            for move in ("draw", "pass"):
                if move in view.legal:
                    return move
            self.tell("MESSAGE", NO_WAY_OUT)
        return None

    async def _move_with(self, card: str, view: View) -> str:
        if card not in view.legal:
            ways = [way.move for way in view.game.table(view).offers() if card in way.cards]
            if len(ways) == 1:  # A jack that ends the game needs no wish.
                return ways[0]
            return f"{card}:{await self._ask(wire.read_wish, 'JACKCHOICE')}"
        if f"{card}:round" in view.legal and await self._ask(wire.read_ace_round, "ACEROUND"):
            return f"{card}:round"
        return card

    async def _ask(self, read: Callable[[bytes], Meaning], *question: Field) -> Meaning:
        self._answer = asyncio.get_running_loop().create_future()
        self.tell(*question)
        return read(await self._answer)


def _playable(view: View) -> set[str]:
    return {move.partition(":")[0] for move in view.legal}


def _offered(match: Match, view: View) -> list[str]:
    """The cards to list, twins each time: the console client counts through its hand by them."""
    playable = _playable(view)
    if facts_of(view)["owed"]:
        # Clients also expect the cards in hand that will fit once the penalty is taken.
        seat, after = facts_of(view)["turn"], match.copy()
        after.play(seat, "draw")
        playable |= _playable(after.view(seat))
    return [card for card in view.hand if card in playable]
