"""Measures the page's layout: one open page is resized over each screen, in each language."""

import json
import time
from functools import partial
from itertools import product
from pathlib import Path

from clients import Party, finish, mover
from own_devices import Device, owners_link

from kibitz.core.registry import make_game

FAULTS = Path(__file__).with_name("layout_faults.js").read_text(encoding="utf-8")
SMALLEST = [(320, 568), (568, 320)]
SIZES = [*SMALLEST, (375, 553), (360, 740), (667, 375), (820, 1180), (1280, 800)]
LANGUAGES = ["en", "de", "cs"]
NAMES = ["Annemarie", "Ben", "Maximiliane Wunderlich", "Přemysl", "Eva", "Wolfgang"]
GAMES = ["wizard", "mau-mau", "janosch", "knife-fight"]
SEVERAL = {"several_cards": True, "red_seven_returns": True, "king_penalty": 4, "mau_penalty": 2}
TWO_PACKS = {"preset": "yaniv", "decks": 2, "hand_size": 7, "slap_down": True}
PATIENCE = 30
SETTLED = """async () => {
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
}"""
PREFER = """async (changes) => {
    const main = document.querySelector("script[type=module]").src;
    (await import(new URL("device.js", main))).prefer(changes);
}"""
SIZE = "() => [innerWidth, innerHeight]"
# Stamped late, or the page would drop it as the second half of a double tap.
TAP = """(selector) => {
    const click = new MouseEvent("click", { bubbles: true, cancelable: true });
    const value = performance.now() + 1000;
    Object.defineProperty(click, "timeStamp", { value, configurable: true });
    return [...document.querySelectorAll(selector)].at(-1).dispatchEvent(click);
}"""
REPLAY = "dialog.result .buttons button:nth-of-type(2)"
HINT, MENU = ".bar [aria-label$='(H)']", ".bar > :last-child"


def bidding(view):
    return view["legal"][0].startswith("bid")


def last_to_play(view):
    return len(view["trick"]) == len(view["scores"]) - 1


def may_wish(view):
    return any(move.startswith("J") and move[:2] in view["hand"] for move in view["legal"])


def has_many_groups(view):
    return sum(" " in move for move in view["legal"]) >= 4


def has_werewolf(view):
    return "trump:none" in view["legal"]


def may_play_jacks(view):
    return any(move.startswith("J") and move.endswith(":more") for move in view["legal"])


def after(moves):
    seen = iter(range(moves, -1, -1))
    return lambda _view: next(seen) == 0


# The game, its seats and rules, when to stop playing, and what to tap then.
TABLES = {
    "wizard-20-bids": ("wizard", 3, {"rounds": [20]}, lambda: bidding, []),
    "wizard-19-bids": ("wizard", 3, {"rounds": [19]}, lambda: bidding, []),
    "wizard-20-trick": ("wizard", 3, {"rounds": [20]}, lambda: last_to_play, []),
    "wizard-20-hint": ("wizard", 3, {"rounds": [20]}, lambda: bidding, [HINT]),
    "wizard-four": ("wizard", 4, {"rounds": [1, 7]}, lambda: after(20), []),
    "wizard-six-bids": ("wizard", 6, {"rounds": [10]}, lambda: after(5), []),
    "wizard-six-trick": ("wizard", 6, {"rounds": [1, 9]}, lambda: after(29), []),
    "wizard-six-hint": ("wizard", 6, {"rounds": [1, 9]}, lambda: after(29), [HINT]),
    "wizard-six-menu": ("wizard", 6, {"rounds": [10]}, lambda: bidding, [MENU]),
    "wizard-werewolf": (
        "wizard",
        4,
        {"preset": "anniversary", "rounds": [15]},
        lambda: has_werewolf,
        [],
    ),
    "mau-mau-several": (
        "mau-mau",
        4,
        SEVERAL,
        lambda: may_play_jacks,
        [".hand .fits[data-card^=J]"],
    ),
    "mau-mau": ("mau-mau", 2, {}, lambda: after(1), []),
    "mau-mau-six": ("mau-mau", 6, {"preset": "family"}, lambda: after(6), []),
    "mau-mau-20": ("mau-mau", 6, {"hand_size": 20, "decks": 5}, lambda: after(2), []),
    "mau-mau-wish": ("mau-mau", 4, {}, lambda: may_wish, [".hand .fits[data-card^=J]"]),
    "mau-mau-hint": ("mau-mau", 4, {"preset": "family"}, lambda: after(2), [HINT]),
    "janosch-hint": ("janosch", 4, {}, lambda: after(9), [HINT]),
    "janosch-picked": ("janosch", 4, {}, lambda: after(8), [".hand .fits"]),
    "janosch-groups": ("janosch", 4, {}, lambda: has_many_groups, [".hand .fits"]),
    "janosch-suggested": ("janosch", 4, {}, lambda: has_many_groups, []),
    "janosch-two-packs": ("janosch", 4, TWO_PACKS, lambda: has_many_groups, [".hand .fits"]),
    "janosch-draw": ("janosch", 4, {}, lambda: after(9), []),
    "janosch-six": ("janosch", 6, {}, lambda: after(13), []),
    "knife-fight": ("knife-fight", 2, {}, lambda: after(0), []),
    "knife-fight-wounds": ("knife-fight", 2, {}, lambda: after(10), []),
}
# The address, what shows when it is ready, and what to tap then.
OWN_PAGES = {
    "person": ("#me", ".rows li", []),
    "person-link": ("#me", ".rows li", [".person .panel:nth-child(2) .button", "dialog .qr"]),
    "person-device": ("#me", ".rows li", [".person .panel:nth-child(3) > .button", "dialog .qr"]),
    "person-paste": ("?open=link", "dialog", []),
    "pad-setup": ("#pad/new/wizard", ".pad-setup", []),
}
WIZARD_ROUND = [0, 1, 0, 0, 1, 0, 0, 1]
# The game, its rules, the entries so far, and the dialog on top.
PADS = {
    "pad-wizard": ("wizard", {"rounds": [1, 10]}, WIZARD_ROUND, ""),
    "pad-correction": ("wizard", {"rounds": [1, 10]}, WIZARD_ROUND, "round+1+0"),
    "pad-columns": ("wizard", {}, [], "columns"),
    "pad-menu": ("wizard", {}, [], "menu"),
    "pad-finished": ("wizard", {"rounds": [1]}, WIZARD_ROUND, ""),
    "pad-janosch-caller": ("janosch", {}, [], ""),
    "pad-janosch-hand": ("janosch", {}, [2, 4], ""),
    "pad-mau-mau": ("mau-mau", {}, [2, 0], ""),
}
HOST_DIALOGS = ["", "menu", "give", "remove", "host", "invite"]


class Survey:
    """`window` can `open` an address, `run` a function, `resize` itself and `save` a picture."""

    def __init__(self, window, server, sizes=SIZES, languages=LANGUAGES, pictures=None):
        self.window, self.server, self.pictures = window, server, pictures
        self.sizes, self.languages = sizes, languages
        self.faults = []
        self.measured = 0

    def wait(self, selector):
        deadline = time.monotonic() + PATIENCE
        while not self.window.run("(s) => document.querySelector(s) !== null", selector):
            assert time.monotonic() < deadline, f"{selector} never came"
            time.sleep(0.05)

    def measure(self, name, path, ready, taps=(), **stored):
        window = self.window
        for language in self.languages:
            window.open(f"{self.server.url}/api/health")
            window.run("() => localStorage.clear()")
            for key, value in (stored | {"prefs": {"language": language}}).items():
                store = "([key, value]) => localStorage.setItem(key, value)"
                window.run(store, [f"kibitz.{key}", json.dumps(value)])
            window.open(f"{self.server.url}/{path}")
            self.wait(ready)
            for selector in taps:
                self.wait(selector)
                assert window.run(TAP, selector), f"The page dropped the tap on {selector}."
                window.run(SETTLED)
                self.wait("body:not(:has(.thinking, .message))")
            for size, large in product(self.sizes, [False, True]):
                if not large:
                    window.resize(*size)
                window.run(PREFER, {"largeCards": large})
                window.run(SETTLED)
                actual = window.run(SIZE)
                assert actual == list(size), f"The window is {actual}, not {size}."
                where = f"{name}-{language}-{size[0]}x{size[1]}{'-large' * large}"
                self.faults += [f"{where} {fault}" for fault in window.run(FAULTS)]
                self.measured += 1
                if self.pictures:
                    window.save(self.pictures / f"{where}.png")

    def seated(self, name, party, number, ready, taps=(), query=""):
        held = {"token": party.tokens[number], "host": party.host_token}
        self.measure(name, f"t/{party.id}{query}", ready, taps, passes=[[party.id, held]])

    def owned(self, name, device, path, ready, taps=()):
        self.measure(name, path, ready, taps, me={"id": device.id, "device": device.secret})

    def table(self, name):
        game, players, rules, stop, taps = TABLES[name]
        party = Party(self.server, ["human"] * players, game, rules, clock=3600)
        sockets, due = party.seat(*NAMES[:players]), stop()
        if HINT in taps:
            for seat in range(players):
                sockets[0].do("coach", seat=seat)
        while (own := mover(*sockets)) and not due(own.view["view"]):
            own.move()
        if own:
            self.seated(name, party, sockets.index(own), ".asking", taps)
        party.close()
        if not own:  # Chance ended the match early.
            self.table(name)

    def lesson(self, game, key):
        self.measure(f"lesson-{game}-{key}", f"#learn/{game}/lesson/{key}", ".asking")

    def drill(self, game):
        self.measure(f"drill-{game}", f"#learn/{game}/drill/puzzles", ".asking")

    def home(self):
        self.measure("home", "", ".tile")

    def lobby(self):
        party = Party(self.server, ["human"] * 6)
        party.seat(*NAMES[:3])
        party.close()
        self.seated("lobby", party, 0, ".lobby")

    def finished(self, name, taps):
        party = Party(self.server, ["human"] * 6)
        finish(*party.seat(*NAMES))
        self.seated(name, party, 0, "dialog.result", taps)
        party.close()

    def own_page(self, name):
        device = Device(self.server, NAMES[2])
        Device(self.server, code=device.link())
        self.owned(name, device, *OWN_PAGES[name])

    def foreign_link(self):
        path = f"#me/{Device(self.server, NAMES[2]).link(lasting=True)}"
        self.owned("person-merge", Device(self.server, NAMES[0]), path, ".person .button")

    def owner(self, name, taps):
        for each in NAMES:
            Device(self.server, each)
        self.measure(name, owners_link(self.server).lstrip("/"), ".tables .button", taps)

    def pad(self, name):
        game, rules, entries, layer = PADS[name]
        device = Device(self.server, NAMES[0])
        wanted = {"game": game, "rules": rules | {"players": 6}, "names": NAMES}
        pad_id = device.ask("pads", wanted | {"dealer": 5, "own": 0})["id"]
        for entry in entries:
            pad = device.ask(f"pads/{pad_id}")
            change = {"type": "enter", "key": pad["question"]["key"], "entry": entry}
            sent = {"id": f"{pad['n']}", "n": pad["n"], "change": change}
            device.ask(f"pads/{pad_id}/changes", sent)
        query, ready = (f"?open={layer}", "dialog .dialog-body *") if layer else ("", ".pad-desk")
        self.owned(name, device, f"{query}#pad/{pad_id}", ready)

    def one_phone(self, name, starts):
        device = Device(self.server, NAMES[0])
        wanted = {"game": "wizard", "rules": {"rounds": [10]}, "seats": ["human"] * 6}
        table_id = device.sit(device.ask("tables", wanted)["id"])
        socket = device.connect(table_id)
        for guest in NAMES[1 : 6 if starts else 5]:
            socket.do("add_guest", name=guest)
        socket.close()
        query, ready = ("", ".uncover") if starts else ("?open=guests", ".guest")
        self.owned(name, device, f"t/{table_id}{query}", ready)

    def host(self, dialog):
        """The third player's phone has died, and their new one asks for the seat."""
        party = Party(self.server, ["human"] * 6, rules={"rounds": [10]}, clock=3600)
        sockets = party.seat(*NAMES)
        person = sockets[2].table["you"]["person"]
        sockets[2].close()
        while sockets[0].table["seats"][2]["present"]:
            time.sleep(0.05)
        party.connect(party.join(NAMES[2], wait=True, returning=True)).sync()
        layer = {"give": "give+2", "remove": f"remove+{person}"}.get(dialog, dialog)
        query, ready = (f"?open={layer}", "dialog") if dialog else ("", ".button.urgent")
        self.seated(f"host-{dialog or 'asked'}", party, 0, ready, query=query)
        party.close()

    def screens(self):
        """Each screen's name, and the call that measures it."""
        found = {"home": self.home, "lobby": self.lobby}
        found["result"] = partial(self.finished, "result", [])
        found["replay"] = partial(self.finished, "replay", [REPLAY])
        found |= {name: partial(self.table, name) for name in TABLES}
        found |= {name: partial(self.own_page, name) for name in OWN_PAGES}
        found["person-merge"] = self.foreign_link
        found["owner"] = partial(self.owner, "owner", [])
        found["owner-person"] = partial(self.owner, "owner-person", [".tables .button"])
        found |= {name: partial(self.pad, name) for name in PADS}
        found["one-phone-players"] = partial(self.one_phone, "one-phone-players", False)
        found["one-phone-cover"] = partial(self.one_phone, "one-phone-cover", True)
        found |= {f"host-{name or 'asked'}": partial(self.host, name) for name in HOST_DIALOGS}
        for game in GAMES:
            found[f"drill-{game}"] = partial(self.drill, game)
            for lesson in make_game(game, {}).coaching().lessons():
                found[f"lesson-{game}-{lesson.key}"] = partial(self.lesson, game, lesson.key)
        return found


class PlaywrightWindow:
    def __init__(self, page):
        self.page = page
        self.open, self.run = page.goto, page.evaluate

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})

    def save(self, path):
        self.page.screenshot(path=path)
