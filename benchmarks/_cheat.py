"""A player who tries the other seats' moves and every forbidden call, before each move of a match.

What they may know is not taken from their view. It is the cards that they have held, the card
that was turned up, and the cards that were played or discarded openly.
"""

import json
import re
from contextlib import closing
from random import Random
from typing import Any

from _tables import Party, Server, Socket, choose

from kibitz.base.errors import IllegalMove
from kibitz.base.text import Voice
from kibitz.core.view import View

NAMES = ["Cheat", "Ann", "Ben"]
# Each game's seats, its rules, and where its first view has the card that was turned up.
GAMES: dict[str, tuple[int, dict[str, Any], str]] = {
    "wizard": (3, {"rounds": [4]}, "turned_up"),
    "knife-fight": (2, {}, "face_up"),
    "mau-mau": (3, {}, "pile"),
    "janosch": (3, {"max_rounds": 1, "max_turns": 12}, "offer"),
}
FORBIDDEN: list[tuple[str, dict[str, Any]]] = [
    ("stand_in", {"seat": 1}),
    ("coach", {"seat": 0}),
    ("remove", {"person": 2}),
    ("play_on", {"match": 1, "move": 0}),
    ("assisted", {}),
    ("uncover", {"seat": 1}),
    ("give_seat", {"seat": 1, "person": 1}),
    ("make_host", {"person": 1}),
    ("new_invitation", {}),
    ("hello", {"token": ""}),
]
FORBIDDEN_PATHS = ["/record", "/record?match=1", "/replay?seat=1", "/replay?match=1&move=9"]

FORBIDDEN_COACHING: dict[str, dict[str, Any]] = {"advice": {}, "review": {}}
FORBIDDEN_COACHING |= {call: {"move": 0} for call in ("position", "board_of_match", "play_on")}


def words_in(data: object) -> set[str]:
    return set(re.findall(r"[\w-]+", json.dumps(data)))


class Cheat:
    def __init__(self, party: Party, game: str, chance: Random) -> None:
        self.faults: list[str] = []
        self.checked = 0
        self._party = party
        self._chance = chance
        seats, _rules, face_up = GAMES[game]
        tokens = [party.join(name) for name in NAMES[:seats]]
        self._own = party.connect(tokens[0], host=tokens[1][::-1], screen=True)
        self._spectator = party.connect(screen=True).sync()
        self._players = [self._own, *(party.connect(token).sync() for token in tokens[1:])]
        self._secrets = {party.host_token, *tokens[1:], "seed", "shuffles"}
        first = self._own.view["view"]
        self._cards = list(View.from_dict(first).game.cards)
        self._public = words_in(first[face_up])
        self._held: set[str] = set()
        self._face_down: set[str] = set()

    def play(self, most_moves: int) -> None:
        for _move in range(most_moves):
            views = [player.view for player in self._players]
            if views[0]["over"]:  # Now the record is anybody's.
                return
            self._public |= words_in(views[1]["view"].get("gone"))  # Knife Fight bleeds face up.
            self._held.update(views[0]["view"]["hand"])
            self._inspect(self._own.heard, self._held)
            self._inspect(self._spectator.sync().heard, set())
            self._try_moves(views)
            self._try_forbidden_calls(views[0]["n"])
            if [player.view["view"] for player in self._players] != [one["view"] for one in views]:
                self.faults.append("The cheat changed the match.")
                return
            self._move_on(views)

    def _move_on(self, views: list[Any]) -> None:
        """Where several are to move the cheat comes last, with most to gain."""
        movers = views[0]["view"]["to_move"]
        told = views[movers[-1]]
        move = choose(told["view"]["legal"], self._chance)
        self._players[movers[-1]].do("move", n=told["n"], move=move)
        self._face_down |= words_in(move)
        if len(movers) == 1:
            self._public, self._face_down = self._public | self._face_down, set()

    def _try_moves(self, views: list[Any]) -> None:
        """A refusal must be the one that any other deal of the hidden cards would bring."""
        view = View.from_dict(views[0]["view"])
        guesses = [(seat, told["view"]) for seat, told in enumerate(views) if seat]
        tries = [
            (seat, move) for seat, its in guesses for move in its["legal"][:3] + its["hand"][:2]
        ]
        for seat, move in [*tries, (1, self._chance.choice(self._cards))]:
            try:
                view.sample(self._chance.getrandbits(32)).play(0, move)
            except IllegalMove as refusal:
                answers = self._ask(self._own, "move", n=views[0]["n"], move=move, seat=seat)
                if [told.get("message") for told in answers] != [
                    Voice("en", NAMES)(refusal.reason)
                ]:
                    self.faults.append(f"The move {move} of seat {seat} got {str(answers)[:200]}")
                self._inspect(answers, self._held | words_in(move))
            watched = self._ask(self._spectator, "move", n=views[seat]["n"], move=move, seat=seat)
            self._inspect(watched, set())
        for n in (-1, views[0]["n"] + 1):
            self._inspect(self._ask(self._own, "move", n=n, move="", seat=1), self._held)

    def _try_forbidden_calls(self, n: int) -> None:
        party, server = self._party, self._party.server
        answers = [self._ask(self._own, kind, **values)[0] for kind, values in FORBIDDEN]
        answers += [server.request("GET", party.path + path)[1] for path in FORBIDDEN_PATHS]
        for token in ("", party.tokens[0]):
            question = {"table": party.id, "token": token, "n": n, "match": 1}
            for call, more in FORBIDDEN_COACHING.items():
                answers.append(server.request("POST", f"/api/coach/{call}", question | more)[1])
        if allowed := [told for told in answers if told.get("type") != "error"]:
            self.faults.append(f"The cheat was allowed: {str(allowed)[:200]}")
        self._inspect([*answers, server.get(party.path)], set())

    def _ask(self, socket: Socket, kind: str, **values: object) -> list[Any]:
        """All that comes in answer, which the caller must inspect."""
        socket.send(kind, **values)
        socket.send("ping")
        while socket.receive()["type"] != "pong":
            pass
        answers = [told for told in socket.heard if told["type"] not in ("ping", "pong")]
        socket.heard.clear()
        return answers or [{}]

    def _inspect(self, heard: list[Any], own: set[str]) -> None:
        """Empties the list, as each message is judged by what was known when it came."""
        hidden = self._secrets | (set(self._cards) - self._public - own)
        for told in heard:
            self.checked += 1
            numbers = told.get("view", {}).get("memory", {}).get("known", [])
            named = words_in(told) | {self._cards[card] for _place, card in numbers}
            if leaked := named & hidden:
                self.faults.append(f"{sorted(leaked)} got out in {str(told)[:200]}")
        heard.clear()


def cheat(server: Server, game: str, chance: Random, most_moves: int) -> Cheat:
    seats, rules, _face_up = GAMES[game]
    with closing(Party(server, ["human"] * seats, game, rules)) as party:
        trying = Cheat(party, game, chance)
        trying.play(most_moves)
    return trying
