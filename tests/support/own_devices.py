"""A device that is a lasting person's, and the owner, as programs."""

import json
import secrets

from clients import SHORT_WIZARD, Socket, finish

from kibitz.server.people_upkeep import owner_link
from kibitz.store.sql.database import open_database


def code_of(link):
    return link.strip().rpartition("/")[2]


def owners_link(server, address=""):
    engine = open_database(server.db)
    try:
        return owner_link(engine, address)
    finally:
        engine.dispose()


class Device:
    """Of a new person with this `name`, or of the one whose link has this `code`."""

    def __init__(self, server, name="", code=None):
        self.server, self.secret = server, secrets.token_hex(24)
        call, body = ("add_device", {"code": code}) if code else ("new", {"name": name})
        self.id = server.post(f"/api/people/{call}", device=self.secret, **body)["id"]

    def request(self, path, body=None):
        method = "GET" if body is None else "POST"
        return self.server.request(method, f"/api/{path}", body, {"Kibitz-Device": self.secret})

    def ask(self, path, body=None):
        status, answer = self.request(path, body)
        assert status == 200, answer
        return answer

    def refused(self, path, body=None):
        status, answer = self.request(path, body)
        assert 400 <= status < 500, answer
        return answer["code"]

    def link(self, lasting=False):
        return code_of(self.ask("people/link", {"lasting": lasting})["url"])

    def keep(self, key, value, **more):
        """The version and the value that are stored then."""
        changed = {"key": key, "value": json.dumps(value), **more}
        item = self.ask("people/sync", {"changed": changed})["items"][key]
        return item["version"], json.loads(item["value"])

    def items(self):
        items = self.ask("people/sync", {})["items"]
        return {key: json.loads(item["value"]) for key, item in items.items()}

    def tables(self):
        return [table["id"] for table in self.ask("people/tables")["tables"]]

    def matches(self):
        return [match["id"] for match in self.ask("scoreboard/matches", {})["matches"]]

    def open_table(self, *seats):
        wanted = {"game": "wizard", "rules": SHORT_WIZARD, "seats": seats}
        return self.sit(self.ask("tables", wanted)["id"])

    def sit(self, table_id):
        self.ask(f"tables/{table_id}/seats", {"name": self.ask("people/sync", {})["name"]})
        return table_id

    def connect(self, table_id):
        return Socket(self.server, table_id, device=self.secret, extras=True).sync()

    def play_a_match(self):
        """Against bots, at a private table."""
        table_id = self.open_table("human", "random", "random")
        socket = self.connect(table_id)
        finish(socket)
        socket.close()
        return table_id
