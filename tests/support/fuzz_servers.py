"""The fuzzer's targets that are real servers on loopback, and those of Kibitz's own protocol."""

import json
import re
import secrets
import time
from base64 import b64encode
from contextlib import closing, contextmanager, suppress
from functools import cache, partial
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import quote

import psutil
from clients import Party
from clients import finish as play_to_the_end
from fuzz_files import sample
from fuzz_netmaumau import netmaumau
from fuzzing import Cost, Target, require
from mutation import as_bytes, mutated
from own_devices import Device, code_of, owners_link
from serving import PATIENCE, Server
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from kibitz.base.errors import KibitzError

# The fuzzer is one client, and would otherwise learn only that it asks too fast.
UNHURRIED = dict.fromkeys(
    [
        "new_tables_per_hour",
        "new_people_per_hour",
        "new_pads_per_hour",
        "imports_per_hour",
        "tables",
        "chats_per_minute",
        "coach_per_minute",
        "play_ons_per_minute",
        "scoreboard_per_minute",
    ],
    10**8,
)
ONE_TRICK = {"rounds": [1]}
NEW_PAD = {
    "game": "wizard",
    "names": ["Ann", "Ben", "Cy"],
    "rules": {"players": 3, "rounds": [1, 2]},
    "dealer": 2,
    "own": 0,
}
NOT_TEXT, TOO_LARGE = 1007, 1009


class WatchedServer(Server):
    def __init__(self, folder):
        super().__init__(folder, coach_processes=1, bot_playouts=200, **UNHURRIED)
        self._log_read = 0
        self._family = []

    def __exit__(self, *error):
        self.kill()
        self.check_log()  # Only the rest: earlier tracebacks are laid at their inputs' doors.

    def check_log(self):
        with open(self.folder / "server.log", "rb") as log:
            log.seek(self._log_read)
            news = log.read().decode()
            self._log_read = log.tell()
        if re.search("Traceback| ERROR ", news):
            frames = re.findall(r'kibitz[/\\]([\w/\\]+\.py", line \d+)', news)
            place = frames[-1] if frames else news.strip().rpartition("\n")[2].partition(":")[0]
            require(False, f"the log, {place}", news[-250:])

    @contextmanager
    def cost(self):
        """The time until the answer, and how far the peak memory of its processes rises."""
        if not self._family:
            own = psutil.Process(self.process.pid)
            self._family = [own, *own.children(recursive=True)]
        cost, before, began = Cost(), self._peaks(), time.monotonic()
        yield cost
        cost.seconds = time.monotonic() - began
        cost.mib = max(peak - before.get(pid, peak) for pid, peak in self._peaks().items()) / 2**20

    def _peaks(self):
        peaks = {}
        for process in self._family:
            with suppress(OSError, TypeError, psutil.Error):
                if psutil.LINUX:
                    status = Path(f"/proc/{process.pid}/status").read_text()
                    peaks[process.pid] = 1024 * int(re.search(r"VmHWM:\s*(\d+)", status)[1])
                else:
                    peaks[process.pid] = process.memory_info().rss
        if len(peaks) < len(self._family):
            self._family = []
        return peaks


@contextmanager
def at_table(server, seats=("human", "poor", "poor"), rules=ONE_TRICK, game="wizard"):
    with closing(Party(server, seats, game, rules)) as party:
        yield party, *party.seat("Ann")


def new_pad(keeper):
    """Its first round is over, and the first column is its keeper's."""
    pad_id = keeper.ask("pads", NEW_PAD)["id"]
    for n, entry in enumerate([0, 1, 0, 0, 1]):
        key = keeper.ask(f"pads/{pad_id}")["question"]["key"]
        change = {"type": "enter", "key": key, "entry": entry}
        keeper.ask(f"pads/{pad_id}/changes", {"id": str(n), "n": n, "change": change})
    return pad_id


def fresh_things(server):
    """What each placeholder stands for. It is made anew for each call, which may use it up."""
    asker = cache(lambda: Device(server, "Ann"))
    other = cache(lambda: Device(server, "Ben"))

    @cache
    def table():
        with at_table(server, ("human",) * 3) as (party, ann):
            return party, ann.do("transfer").latest["transfer"]["code"]

    return {
        "_TABLE_": lambda: table()[0].id,
        "_TOKEN_": lambda: table()[0].tokens[0],
        "_HOST_": lambda: table()[0].host_token,
        "_TRANSFER_": lambda: table()[1],
        "_DEVICE_": lambda: asker().secret,
        "_ID_OF_DEVICE_": lambda: asker().ask("people/devices")["devices"][0]["id"],
        "_PERSON_": lambda: asker().id,
        "_OTHER_": lambda: other().id,
        "_LINK_": lambda: other().link(),
        "_SECRET_": lambda: secrets.token_hex(24),
        "_PAD_": lambda: new_pad(asker()),
    }


def own_posts(server):
    """The calls of people, of the owner and of pads."""
    owner = {"code": code_of(owners_link(server))}
    about = owner | {"person": "_PERSON_"}
    progress = json.dumps(sample("progress-1.json"))
    item = {"key": "progress.wizard", "value": progress, "version": 1, "drills": {"bids": [1, 2]}}
    rules = {"key": "rules.wizard", "value": json.dumps(ONE_TRICK)}
    held = {"table": "_TABLE_", "token": "_TOKEN_", "host": "_HOST_", "others": ["gone"]}
    pad = Device(server)
    asked = pad.ask(f"pads/{new_pad(pad)}")
    correct = {"type": "correct", "round": 0, "entries": {"bid.0": 1, "bid.1": 1, "bid.2": 0}}
    correct["entries"] |= {"tricks.0": 1, "tricks.1": 0, "tricks.2": 0}
    changes = [
        {"type": "enter", "key": asked["question"]["key"], "entry": 1},
        {"type": "undo"},
        correct,
        {"type": "strike", "round": 0},
        {"type": "stop", "stopped": True},
        {"type": "rename", "names": ["Di", "Ed", "Flo"]},
    ]
    sent = {"id": "next", "n": asked["n"]}
    return [
        ("/api/people/new", {"name": "Cy", "device": "_SECRET_"}),
        ("/api/people/sync", {"id": "_PERSON_", "known": {"rules.wizard": 1}, "changed": item}),
        ("/api/people/sync", {"name": "Anna", "changed": rules}),
        ("/api/people/adopt", {"passes": [held], "tokens": ["_TOKEN_"]}),
        ("/api/people/end_device", {"id": "_ID_OF_DEVICE_"}),
        ("/api/people/sign_out", {}),
        ("/api/people/link", {"lasting": True}),
        ("/api/people/whose_link", {"code": "_LINK_"}),
        ("/api/people/add_device", {"code": "_LINK_", "device": "_SECRET_"}),
        ("/api/people/merge", {"code": "_LINK_"}),
        ("/api/people/import", sample("person-1.json")),
        ("/api/people/forget", {}),
        ("/api/owner/people", owner),
        ("/api/owner/rename", about | {"name": "Anna"}),
        ("/api/owner/merge", about | {"into": "_OTHER_"}),
        ("/api/owner/remove", about),
        ("/api/owner/link", about),
        ("/api/tables/_TABLE_/seats", {"name": "Cy", "wait": True, "returning": False}),
        ("/api/pads", NEW_PAD),
        *(("/api/pads/_PAD_/changes", sent | {"change": change}) for change in changes),
        ("/api/pads/_PAD_/draft", correct),
        ("/api/pads/_PAD_/claim", {"seat": 0}),
        ("/api/pads/_PAD_/release", {"seat": 0}),
        ("/api/pads/_PAD_/discard", {}),
    ]


def http_samples(server):
    """A valid call of each route: its method, path, query and body.

    The query's `device` is damaged like the rest of it, but sent as the header.
    """
    with at_table(server) as (over, ann):
        play_to_the_end(ann)
    with at_table(server) as (playing, ann):
        view = ann.view
    visitor = {"tokens": over.tokens}
    position = {"hand": "7H KS", "top": "7C", "facing": "2", "others": "3 1"}
    named = {"game": "wizard", "rules": ONE_TRICK, "name": "Ours"}
    stored = server.post("/api/scoreboard/matches", **visitor)["matches"][0]["id"]
    progress = sample("progress-1.json")
    mistake = progress["mistakes"][0]
    learner = {"game": "wizard", "rules": ONE_TRICK, "name": "A", "progress": json.dumps(progress)}
    past = {"table": over.id, "token": over.tokens[0], "match": 1}
    settings = {"public": True, "chat": True, "clock": 900.5, "winner_rules": False}
    new_table = {"game": "mau-mau", "rules": {"preset": "czech", "hand_size": 3}}
    asking = {"table": playing.id, "token": playing.tokens[0], "n": view["n"]}
    answer = {"drill": "mistakes", "view": json.dumps(mistake["view"]), "move": mistake["move"]}
    whole = {"first_round": 0, "everybody": True, "as_page": False, "progress": learner["progress"]}
    link = server.post("/api/coach/board_of_match", **past, move=1)["link"]
    on_board = visitor | {"link": link, "names": ["Ann"]}
    entered = {"game": "wizard", "rules": {}, "answers": {"hand": "Z", "trump": "G", "seat": "1"}}
    posts = [
        ("/api/tables", new_table | {"seats": ["human", "search@20"], "settings": settings}),
        ("/api/tables/_TABLE_/seats", {"name": "Bob", "wait": True}),
        ("/api/qr", {"text": f"{server.url}/t/{over.id}#seat"}),
        ("/api/rules", {"game": "wizard", "rules": ONE_TRICK, "players": 5, "length": 1}),
        ("/api/position", {"game": "mau-mau", "rules": {"players": 3}, "answers": position}),
        ("/api/rules/share", named),
        ("/api/rules/open", {"link": server.post("/api/rules/share", **named)["url"]}),
        ("/api/rules/open", {"file": b64encode(b'game = "wizard"\nrounds = [1]').decode()}),
        ("/api/coach/advice", asking | {"move": view["view"]["legal"][0]}),
        ("/api/coach/overview", learner),
        ("/api/coach/levels", {"games": [learner]}),
        ("/api/coach/result", past | {"progress": learner["progress"]}),
        ("/api/coach/lesson", learner | {"lesson": "tricks", "done": 0, "move": "R5"}),
        ("/api/coach/drill", learner | {"drill": "mistakes"}),
        ("/api/coach/answer", learner | answer),
        ("/api/coach/position", past | {"move": 1}),
        ("/api/coach/position", visitor | {"id": stored, "seat": 0, "move": 1}),
        ("/api/coach/review", past | whole),
        ("/api/coach/play_on", past | {"move": 1, "name": "A"}),
        ("/api/coach/board_of_match", past | {"move": 1}),
        ("/api/coach/board_of_start", {"entered": entered}),
        ("/api/coach/board_of_start", {"view": answer["view"]}),
        ("/api/coach/board", on_board | {"step": "forward", "move": None}),
        ("/api/coach/board_advice", on_board),
        ("/api/scoreboard/overview", visitor),
        ("/api/scoreboard/player", visitor | {"player": "Ann"}),
        ("/api/scoreboard/matches", visitor | {"game": "wizard", "player": "Ann", "page": 0}),
        ("/api/scoreboard/match", visitor | {"id": stored}),
        ("/api/scoreboard/record", visitor | {"id": stored}),
        ("/api/scoreboard/replay", visitor | {"id": stored, "move": 2, "seat": 0}),
        ("/api/scoreboard/csv", visitor | {"game": "wizard"}),
        ("/api/tables/_TABLE_/transfers", {"code": "_TRANSFER_"}),
        ("/api/probe", {}),
    ]
    script = re.search(r'static/[^"]+\.js', server.get("/"))[0]
    gets = ["/", "/metrics", f"/t/{over.id}", f"/{script}", over.path, f"{over.path}/qr.svg"]
    gets += [f"/api/{name}" for name in ("health", "tables", "games", "texts", "openapi.json")]
    own_gets = [f"/api/people/{name}" for name in ("tables", "devices", "data")]
    own_gets += [f"/api/pads{rest}" for rest in ("", "/_PAD_", "/_PAD_/csv", "/_PAD_/qr.svg")]
    query = {"language": "de", "suits": "french"}
    own_query = query | {"device": "_DEVICE_"}
    step = query | {"match": 1, "move": 2, "seat": 0}
    calls = [("POST", path, query, body) for path, body in posts]
    calls += [("POST", path, own_query, body) for path, body in own_posts(server)]
    return [
        *calls * 3,
        *(("GET", path, query, None) for path in [*gets, "/welcome"]),
        *(("GET", path, own_query | {"version": 1}, None) for path in own_gets),
        *(("GET", f"{over.path}/{name}", step, None) for name in ("record", "replay") * 2),
    ]


def _in_address(value):
    text = value if isinstance(value, str) else json.dumps(value)
    return quote(text[:5000].encode(errors="surrogatepass"), safe="")


def _call(one, rng=None):
    method, path, query, body = one
    data, kind = None if body is None else json.dumps(body).encode(), rng and rng.random()
    if rng and body is not None and kind < 0.9:
        data = as_bytes(body, rng)
    elif rng and rng.random() < 0.6:
        key = rng.choice([*query])
        query = query | {key: mutated(query[key], rng)}
    elif rng:
        parts = path.split("/")
        at = rng.randrange(1, len(parts))
        path = "/".join([*parts[:at], _in_address(mutated(parts[at], rng)), *parts[at + 1 :]])
    values = {key: _in_address(value) for key, value in query.items()}
    device = values.pop("device", "")
    asked = "&".join(f"{key}={value}" for key, value in values.items())
    return method, f"{path}?{asked}", data, device


def _filled(data, things):
    return re.sub(
        "|".join(things).encode(), lambda found: things[found[0].decode()]().encode(), data
    )


def _request(server, method, address, data, device):
    """The status, and the last line of an answer in JSON."""
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)) as connection:
        with suppress(ConnectionError):  # A body that is too large is refused before its end.
            connection.request(method, address, data, {"Kibitz-Device": device} if device else {})
        response = connection.getresponse()
        text = response.read().decode()
    is_json = response.headers.get_content_type().endswith("json")
    return response.status, json.loads(text.rstrip().rpartition("\n")[2]) if is_json else text


def raise_refusal(answer, place):
    is_error = isinstance(answer, dict) and answer.get("type") == "error"
    require(is_error and answer["code"] not in ("coach_failed", "unavailable"), place, answer)
    raise KibitzError(answer["message"])


@contextmanager
def http(server):
    def feed(given):
        method, address, data, device = given
        things = fresh_things(server)
        path, device = (_filled(text.encode(), things).decode() for text in (address, device))
        status, answer = _request(server, method, path, data and _filled(data, things), device)
        server.check_log()
        place = f"{method} {address.partition('?')[0]:.40}"
        require(status == 200 or 400 <= status < 500, place, (status, answer))
        if status != 200 or (isinstance(answer, dict) and answer.get("type") == "error"):
            raise_refusal(answer, place)

    yield Target(http_samples(server), _call, feed, _call, server.cost)


@contextmanager
def person_files(server):
    """What a new person has imported is then listed, counted and exported."""

    def feed(data):
        device = Device(server)
        status, answer = device.request("people/import", data)
        server.check_log()
        if status != 200:
            raise_refusal(answer, "an import")
        for path in ("scoreboard/overview", "scoreboard/matches", "people/sync"):
            device.ask(path, {})
        device.ask("pads")
        Device(server).ask("people/import", device.ask("people/data"))

    samples = [sample("person-1.json")]
    yield Target(samples, as_bytes, feed, lambda one: json.dumps(one).encode(), server.cost)


# Each goes to a new table that is in this phase, from its host.
MESSAGES = [
    ("hello", {"type": "hello", "token": "TOKEN", "host": "HOST", "language": "cs"}),
    ("hello", {"type": "hello", "token": "TOKEN", "suits": "german", "screen": True}),
    ("hello", {"type": "hello", "device": "_DEVICE_", "extras": True, "closing": True}),
    ("playing", {"type": "move", "n": 0, "move": "bid:1"}),
    ("playing", {"type": "move", "n": 0, "move": "bid:0"}),
    ("playing", {"type": "chat", "text": "Good luck"}),
    ("playing", {"type": "pause", "paused": True}),
    ("playing", {"type": "stop", "stopping": True}),
    ("playing", {"type": "stand_in", "seat": 0}),
    ("playing", {"type": "coach", "seat": 0, "allowed": True}),
    ("playing", {"type": "settings", "public": True, "chat": False, "clock": 30.5}),
    ("playing", {"type": "remove", "person": 1}),
    ("playing", {"type": "assisted"}),
    ("playing", {"type": "uncover", "seat": 0}),
    ("playing", {"type": "leave", "id": 7}),
    ("company", {"type": "make_host", "person": 3}),
    ("company", {"type": "give_seat", "seat": 1, "person": 3}),
    ("company", {"type": "remove", "person": 2, "new_invitation": True}),
    ("lobby", {"type": "add_guest", "name": "Ben"}),
    ("lobby", {"type": "hold", "holding": True}),
    ("lobby", {"type": "new_invitation"}),
    ("lobby", {"type": "transfer"}),
    ("lobby", {"type": "start"}),
    (
        "lobby",
        {"type": "configure", "game": "janosch", "rules": {"penalty": 9}, "seats": [1, "poor"]},
    ),
    ("lobby", {"type": "configure", "seats": ["search@9", 1, "human", "human"]}),
    ("over", {"type": "play_on", "match": 1, "move": 0}),
]


def _bring_company(party, ann):
    """Ben has the second seat but is away, and Cy waits for one."""
    party.join("Ben")
    party.seat("Cy")
    ann.sync()


@contextmanager
def sockets(server):
    def exchange(raw, data):
        """All that comes before the answer to a ping, and the code if the server hangs up."""
        heard = []
        try:
            with suppress(ConnectionClosed):
                raw.send(data, text=len(data) % 8 > 0)
                raw.send('{"type": "ping"}')
            while (message := json.loads(raw.recv(PATIENCE)))["type"] != "pong":
                heard.append(message)
        except ConnectionClosed as closed:
            return heard, closed.rcvd.code if closed.rcvd else 0
        return heard, None

    def feed(given):
        phase, data = given
        seats = ("human", "human" if phase in ("lobby", "company") else "poor", "poor")
        with at_table(server, seats) as (party, ann):
            if phase == "hello":
                data = data.replace(b"TOKEN", party.tokens[0].encode())
                data = data.replace(b"HOST", party.host_token.encode())
                data = _filled(data, fresh_things(server))
                with connect(server.socket_url(party.id), proxy=None) as raw:
                    heard, closed = exchange(raw, data)
            else:
                if phase == "over":
                    play_to_the_end(ann)
                elif phase == "company":
                    _bring_company(party, ann)
                heard, closed = exchange(ann.raw, data)
            urls = [party.url, *(one["url"] for one in heard if one["type"] == "table")]
            status, table = server.request("GET", f"/api/tables/{code_of(urls[-1])}")
        server.check_log()
        require(status == 200, "the table afterwards", table)
        for message in heard:
            if message["type"] == "error" and not (
                message["code"] == "removed" and re.search(b"remove|leave", data)
            ):
                raise_refusal(message, "a socket")
        # A reset can overtake the reason, when much of a message is left unread.
        if closed in (NOT_TEXT, TOO_LARGE) or (closed == 0 and len(data) > 16_384):
            raise KibitzError(f"Closed with {closed}.")
        require(closed is None or heard, "a socket that closes without a reason", closed)

    def damage(one, rng):
        return one[0], as_bytes(one[1], rng)

    yield Target(
        MESSAGES, damage, feed, lambda one: (one[0], json.dumps(one[1]).encode()), server.cost
    )


@contextmanager
def served(target, folder):
    with WatchedServer(folder / "server") as server, target(server) as made:
        yield made


TARGETS = {
    "http": partial(served, http),
    "person": partial(served, person_files),
    "sockets": partial(served, sockets),
    "nmm": netmaumau,
}
