"""A real server on loopback for the fuzzer, and the things on it that inputs name."""

import re
import secrets
import time
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path

import psutil
from clients import Party
from fuzzing import Cost, require
from own_devices import Device
from serving import Server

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


def filled(data, things):
    return re.sub(
        "|".join(things).encode(), lambda found: things[found[0].decode()]().encode(), data
    )


def raise_refusal(answer, place):
    is_error = isinstance(answer, dict) and answer.get("type") == "error"
    require(is_error and answer["code"] not in ("coach_failed", "unavailable"), place, answer)
    raise KibitzError(answer["message"])
