"""The fuzzer's targets that are real servers on loopback."""

from contextlib import contextmanager
from functools import partial

from fuzz_http import http, person_files
from fuzz_netmaumau import netmaumau
from fuzz_sockets import sockets
from fuzz_watched import WatchedServer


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
