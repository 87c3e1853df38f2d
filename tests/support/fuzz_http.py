"""The fuzzer's targets that are HTTP calls."""

import json
import re
from base64 import b64encode
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from urllib.parse import quote

from clients import finish as play_to_the_end
from fuzz_files import sample
from fuzz_watched import (
    NEW_PAD,
    ONE_TRICK,
    at_table,
    filled,
    fresh_things,
    new_pad,
    raise_refusal,
)
from fuzzing import Target, require
from mutation import as_bytes, mutated
from own_devices import Device, code_of, owners_link
from serving import PATIENCE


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


def _request(server, method, address, data, device):
    """The status, and the last line of an answer in JSON."""
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)) as connection:
        with suppress(ConnectionError):  # A body that is too large is refused before its end.
            connection.request(method, address, data, {"Kibitz-Device": device} if device else {})
        response = connection.getresponse()
        text = response.read().decode()
    is_json = response.headers.get_content_type().endswith("json")
    return response.status, json.loads(text.rstrip().rpartition("\n")[2]) if is_json else text


@contextmanager
def http(server):
    def feed(given):
        method, address, data, device = given
        things = fresh_things(server)
        path, device = (filled(text.encode(), things).decode() for text in (address, device))
        status, answer = _request(server, method, path, data and filled(data, things), device)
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
