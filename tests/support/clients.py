"""Clients of the network protocol, written as an outside program would."""

import json
import random
from contextlib import ExitStack

from websockets.sync.client import connect

PATIENCE = 30
SHORT_WIZARD = {"rounds": [1, 2]}


class Socket:
    """One connection. It keeps all that it heard, and the latest view and table."""

    def __init__(self, server, table_id, **hello):
        self._open = ExitStack()
        url = server.socket_url(table_id)
        self.raw = self._open.enter_context(connect(url, proxy=None, max_queue=None))
        self.heard = []
        self.latest = {}
        self.send("hello", **hello)

    def close(self):
        self._open.close()

    def send(self, kind, **values):
        self.raw.send(json.dumps({"type": kind, **values}))

    def receive(self):
        message = json.loads(self.raw.recv(PATIENCE))
        self.heard.append(message)
        self.latest[message["type"]] = message
        return message

    def expect(self, kind, such=lambda message: True, **values):
        """The next message of this kind that fits. Any other error fails the test."""
        while True:
            message = self.receive()
            if message["type"] == kind and values.items() <= message.items() and such(message):
                return message
            assert message["type"] != "error", message

    def sync(self):
        """Read all that the server has to say so far."""
        self.send("ping")
        self.expect("pong")
        return self

    def do(self, kind, **values):
        self.send(kind, **values)
        return self.sync()

    def refused(self, kind, **values):
        """The code of the error that this message gets."""
        self.send(kind, **values)
        return self.expect("error")["code"]

    @property
    def table(self):
        return self.sync().latest["table"]

    @property
    def view(self):
        return self.sync().latest["view"]

    def move(self):
        view = self.view
        return self.do("move", n=view["n"], move=random.Random(0).choice(view["view"]["legal"]))


class Party:
    """A new table, and the sockets that a test opens to it."""

    def __init__(self, server, seats=("human",) * 3, game="wizard", rules=None, **settings):
        self.server = server
        rules = SHORT_WIZARD if rules is None and game == "wizard" else rules
        made = server.post("/api/tables", game=game, rules=rules, seats=seats, settings=settings)
        self.id, self.url, self.host_token = made["id"], made["url"], made["host_token"]
        self.path = f"/api/tables/{self.id}"
        self.tokens = []
        self.sockets = []

    def close(self):
        for socket in self.sockets:
            socket.close()

    def connect(self, token=None, **hello):
        self.sockets.append(Socket(self.server, self.id, token=token, **hello))
        return self.sockets[-1]

    def join(self, name="", **body):
        self.tokens.append(self.server.post(self.path + "/seats", name=name, **body)["token"])
        return self.tokens[-1]

    def seat(self, *names):
        """Each joins and connects, with extras. The first person at the table is its host."""
        sockets = []
        for name in names:
            host = None if self.tokens else self.host_token
            sockets.append(self.connect(self.join(name, wait=True), host=host, extras=True).sync())
        return sockets


def mover(*sockets):
    """The first of these who must move, once the bots have moved. None when the match is over."""
    while True:
        views = [socket.view for socket in sockets]
        for socket, view in zip(sockets, views, strict=True):
            if view["view"]["legal"]:
                return socket
        if all(view["over"] for view in views):
            return None
        if not set(views[0]["view"]["to_move"]) & {view["view"]["seat"] for view in views}:
            assert views[0]["over"] or sockets[0].expect("view")


def finish(*sockets):
    """Play to the end, and return how many moves each made."""
    made = dict.fromkeys(sockets, 0)
    while socket := mover(*sockets):
        made[socket.move()] += 1
    return list(made.values())
