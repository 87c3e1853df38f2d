"""What differs on Windows. Elsewhere these tests bring its errors about themselves."""

import asyncio
import errno
import io
import os
import socket
import sys
import threading
from contextlib import ExitStack, closing
from pathlib import PurePosixPath, PureWindowsPath

import pytest
from systems import ON_WINDOWS

from kibitz import KibitzError
from kibitz.base import event_loop, held_files
from kibitz.base.files import write_text
from kibitz.base.outputs import filling
from kibitz.base.streams import make_streams_forgiving
from kibitz.store.sql.copying import sqlite_uri

CZECH = "Příliš žluťoučký kůň"


def windows_error(number, code):
    error = OSError(number, f"WinError {code}")
    error.winerror = code
    return error


@pytest.mark.parametrize("code", [64, 10055], ids=["the client left", "no buffers"])
def test_accepting_goes_on_after_an_error_until_the_listener_is_closed(code, monkeypatch):
    monkeypatch.setattr(event_loop, "RETRY_SECONDS", 0)
    failures = [windows_error(errno.EINVAL, code)] * 3

    async def accept(listener):
        if failures:
            raise failures.pop()
        return listener.accept()

    with socket.create_server(("127.0.0.1", 0)) as listener:  # noqa: SIM117
        with socket.create_connection(listener.getsockname()) as client:
            connection, address = asyncio.run(event_loop.next_client(accept, listener))
            with connection:
                assert address == client.getsockname()
                assert connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
    with pytest.raises(OSError, match=r"Bad file descriptor|10038"):
        asyncio.run(event_loop.next_client(accept, listener))


def test_a_listener_outlasts_a_client_that_left_and_serves_more_than_512(monkeypatch, caplog):
    clients, failures = 600 if ON_WINDOWS else 3, [windows_error(errno.EINVAL, 64)] * ON_WINDOWS
    if ON_WINDOWS:
        register = asyncio.IocpProactor._register

        def fail_once(self, overlapped, source, finish):
            def finish_or_fail(*result):
                if failures and finish.__name__ == "finish_accept":
                    raise failures.pop()
                return finish(*result)

            return register(self, overlapped, source, finish_or_fail)

        monkeypatch.setattr(asyncio.IocpProactor, "_register", fail_once)

    async def serve():
        arrived = asyncio.Queue()
        server = await asyncio.start_server(
            lambda _r, writer: arrived.put_nowait(writer), "127.0.0.1"
        )
        with closing(server), ExitStack() as connections:
            address = server.sockets[0].getsockname()
            if failures:
                connections.enter_context(socket.create_connection(address))
            for _client in range(clients):
                client = connections.enter_context(socket.create_connection(address))
                writer = connections.enter_context(closing(await arrived.get()))
                assert writer.get_extra_info("peername") == client.getsockname()

    with asyncio.Runner(loop_factory=event_loop.new_loop) as runner:
        runner.run(asyncio.wait_for(serve(), 120))
    assert not failures
    assert not caplog.records


@pytest.fixture
def scanner(monkeypatch):
    """Holds a file open until Kibitz has waited for it so often."""
    held = {}

    def wait(_seconds):
        if threading.current_thread() is threading.main_thread():
            for path, (file, waits) in list(held.items()):
                held[path] = file, waits - 1
                if waits == 1:
                    held.pop(path)[0].close()

    def refusing(change):
        def refuse_if_held(*paths, **options):
            if {os.path.basename(path) for path in paths} & {path.name for path in held}:
                raise windows_error(errno.EACCES, 32)
            return change(*paths, **options)

        return refuse_if_held

    monkeypatch.setattr(held_files.time, "sleep", wait)
    for name in () if ON_WINDOWS else ("replace", "rename", "remove", "unlink"):
        monkeypatch.setattr(os, name, refusing(getattr(os, name)))
    yield lambda path, waits: held.update({path: (path.open("rb"), waits)})
    while held:
        held.popitem()[1][0].close()


def test_a_file_that_a_scanner_holds_is_replaced_moved_and_removed(scanner, tmp_path):
    write_text(path := tmp_path / "a.json", "old")
    scanner(path, 3)
    write_text(path, "new")
    assert path.read_text() == "new"
    scanner(path, 3)
    held_files.discard(path)
    with filling(tmp_path, "", print) as draft:
        write_text(made := tmp_path / draft / "b.json", "made")
        scanner(made, 3)
    with held_files.scratch_folder(tmp_path) as folder:
        write_text(folder / "c.json", "scratch")
        scanner(folder / "c.json", 3)
    assert os.listdir(tmp_path) == ["b.json"]


def test_a_file_that_stays_held_is_left_whole(scanner, tmp_path):
    write_text(path := tmp_path / "a.json", "old")
    scanner(path, 1000)
    with pytest.raises(KibitzError, match="Permission is denied"):
        write_text(path, "new")
    assert (path.read_text(), os.listdir(tmp_path)) == ("old", ["a.json"])


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\nas\family\a b.db"), "file:////nas/family/a%20b.db"),
        (PureWindowsPath(r"C:\Users\Žofie\#1.db"), "file:///C:/Users/%C5%BDofie/%231.db"),
        (PurePosixPath("/home/100%?.db"), "file:///home/100%25%3F.db"),
    ],
)
def test_sqlite_is_given_no_host(path, uri):
    assert sqlite_uri(path) == uri


@pytest.mark.parametrize("sent_as", ["utf-8", "cp1250"])
def test_pipes_on_windows_carry_czech(sent_as, monkeypatch):
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    printed = io.BytesIO()
    with monkeypatch.context() as patch:
        typed = io.BufferedReader(io.BytesIO(CZECH.encode(sent_as)))
        patch.setattr(sys, "platform", "win32")
        patch.setattr(sys, "stdin", io.TextIOWrapper(typed, "cp1250"))
        patch.setattr(sys, "stdout", io.TextIOWrapper(printed, "cp1252"))
        patch.setattr(sys, "stderr", None)
        make_streams_forgiving()
        print(sys.stdin.read(), "♥", end="", flush=True)
        assert printed.getvalue().decode() == f"{CZECH} ♥"


def test_a_command_reads_and_writes_czech_through_pipes(kibitz_command):
    play = "play knife-fight --plain --language cs"
    shown = kibitz_command(play, "žluťoučký\n", PYTHONIOENCODING="")
    assert "žluťoučký" in shown
