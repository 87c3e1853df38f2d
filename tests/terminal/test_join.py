"""`kibitz join` and the app's network menu, against real servers on loopback."""

import asyncio
import json
import re
import socket
import threading
from contextlib import closing, contextmanager
from queue import SimpleQueue

import pytest
from driving import shown
from helpers import finish
from places import ROOT
from serving import PATIENCE, Server
from websockets.sync.server import serve

import kibitz
from kibitz.base.errors import KibitzError
from kibitz.base.text import Voice
from kibitz.core.mod_loading import load_file
from kibitz.seats import remote
from kibitz.seats.address import Address, read_link
from kibitz.seats.calls import call
from kibitz.seats.hosting import Hosting
from kibitz.seats.messages import GarbledError, read_object, read_update
from kibitz.seats.remote import RemoteSeat
from kibitz.seats.session import Session
from kibitz.seats.tokens import SeatTokens, take_seat
from kibitz.table.commands import Leave
from kibitz.terminal.app.app import Kibitz
from kibitz.terminal.app.lobby import lobby_lines

pytestmark = pytest.mark.slow

RESULT = "wins!|draw|share"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


def new_table(server, seats="human smart smart"):
    return server.post("/api/tables", game="wizard", rules={"rounds": [1, 2]}, seats=seats.split())


class Guest(Session):
    def __init__(self, tokens):
        super().__init__(RemoteSeat(tokens, "en"))

    def until(self, condition):
        while not condition():
            assert self.take(PATIENCE)


@contextmanager
def pretender(attend):
    """Tokens for a socket that `attend` serves."""
    with serve(attend, "127.0.0.1", 0) as fake:
        threading.Thread(target=fake.serve_forever, daemon=True).start()
        yield SeatTokens(
            Address(f"http://127.0.0.1:{fake.socket.getsockname()[1]}", "abc"), "token"
        )


def test_a_link_keeps_its_scheme_and_prefix():
    address = read_link(" https://Example.org/cards/t/a-B_1/#code ")
    assert address == ("https://example.org/cards", "a-B_1", "code")
    assert address.socket == "wss://example.org/cards/api/tables/a-B_1/socket"


@pytest.mark.parametrize("typed", ["", "http://a", "ftp://a/t/b", "a:99999/t/b", "[:]/t/b"])
def test_what_is_no_link_is_refused(typed):
    with pytest.raises(KibitzError, match="not a table's link"):
        read_link(typed)


def test_a_users_bot_plays_a_match_past_the_environments_proxy(server, kibitz_command, tmp_path):
    (tmp_path / "mine.py").write_text("class Last:\n def choose(self, view): return view.legal[-1]")
    table = new_table(server)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        proxy = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        proxies = {"http_proxy": proxy, "https_proxy": proxy, "no_proxy": "", "NO_PROXY": ""}
        said = kibitz_command(["join", table["url"], "--bot", "mine.py:Last"], **proxies)
    assert re.search(RESULT, said)
    assert server.get(f"/api/tables/{table['id']}/record")["names"][0] == "Last"


def test_an_unknown_bot_takes_no_seat(server, kibitz_command):
    table = new_table(server)
    assert "no bot" in kibitz_command(["join", table["url"], "--bot", "smrt"], code=2)
    assert server.get(f"/api/tables/{table['id']}")["phase"] == "lobby"


def test_a_pipe_plays_in_lines_and_joining_again_returns_to_the_seat(server, kibitz_command):
    url = new_table(server)["url"]
    said = kibitz_command(["join", url, "--name", "North"], "scores\nbid:9\nquit\n")
    assert "Go on with: kibitz join" in said
    said = kibitz_command(["join", url], "1\n" * 9)
    assert "North (you)" in said
    assert re.search(RESULT, said)


def test_whoever_joins_is_told_what_is_unusual_in_lines_and_in_the_app(server, kibitz_command):
    rules = {"preset": "prsi", "hand_size": 6}
    url = server.post("/api/tables", game="mau-mau", rules=rules, seats=["human", "smart"])["url"]
    assert kibitz_command(["join", url, "--name", "North"], "quit\n").count("Cards dealt: 6") == 1

    async def watch():
        seat = RemoteSeat(take_seat(read_link(url), "East", "en"), "en")
        async with Kibitz(opening=seat).run_test() as pilot:
            assert "Cards dealt: 6" in await shown(pilot, "Rules at this table")
            await pilot.press("enter")
            assert "Cards dealt" not in await shown(pilot, "Waiting for a seat")

    asyncio.run(asyncio.wait_for(watch(), PATIENCE))


def test_a_missing_table_and_a_missing_server_are_named(server):
    with pytest.raises(KibitzError, match="does not exist"):
        take_seat(Address(server.url, "gone"), "", "en")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(KibitzError, match="cannot be reached"):
            take_seat(Address(f"http://127.0.0.1:{deaf.getsockname()[1]}", "abc"), "", "en")


def test_a_move_made_while_the_server_is_down_is_played_once(server):
    with closing(Guest(take_seat(read_link(new_table(server)["url"]), "North", "en"))) as guest:
        guest.until(lambda: guest.may_move)
        server.kill()
        guest.until(lambda: not guest.online)
        guest.play("bid:1")
        server.start()
        guest.until(lambda: guest.may_move)
        assert guest.latest.n == 1


def test_a_void_token_ends_the_session_and_is_forgotten(server):
    address = read_link(new_table(server)["url"])
    with closing(Guest(take_seat(address, "North", "en"))) as guest:
        guest.until(lambda: guest.online)
        guest.seat.send(Leave())
        guest.until(lambda: guest.ended)
    assert guest.ended.code == "removed"
    assert take_seat(address, "North", "en").token != guest.seat.tokens.token


def test_a_silent_socket_is_pinged_and_then_replaced(monkeypatch):
    monkeypatch.setattr(remote, "QUIET_SECONDS", 0.3)
    heard = SimpleQueue()

    def listen(client):
        for message in client:
            heard.put(json.loads(message)["type"])

    with pretender(listen) as tokens, closing(Guest(tokens)):
        assert [heard.get(timeout=PATIENCE) for _ in range(3)] == ["hello", "ping", "hello"]


@pytest.mark.parametrize("text", ["<html>", "[]", '{"type": "view"}', '{"type": "table"}'])
def test_a_garbled_server_ends_the_session_with_a_reason(text):
    def babble(client):
        client.recv()
        client.send(text)

    with pretender(babble) as tokens, closing(Guest(tokens)) as guest:
        guest.until(lambda: guest.ended)
    assert "makes no sense" in str(guest.ended.reason)


def test_a_view_with_a_damaged_event_is_garbled():
    view = kibitz.game("wizard").start(1).view(0).to_dict()
    view["events"][0]["n"] = "first"
    with pytest.raises(GarbledError):
        read_update({"type": "view", "n": 0, "match": 1, "view": view})


@pytest.mark.parametrize("name", ["wizard", "mau-mau", "janosch", "knife-fight"])
def test_a_view_whose_winner_has_no_seat_is_garbled(name):
    view = finish(kibitz.game(name).start(1)).view(0).to_dict() | {"winners": [99]}
    with pytest.raises(GarbledError):
        read_update({"type": "view", "n": 0, "match": 1, "view": view})


def test_the_lobby_fits_its_whole_qr_code_and_shows_names_as_text(server):
    table = new_table(server, "human " * 6)
    message = server.get(f"/api/tables/{table['id']}")
    message["url"] = f"http://192.168.178.100:8000/t/{table['id']}"
    message["seats"][0]["name"] = "[/]\x1b[2J"
    lines = lobby_lines(read_update(read_object(json.dumps(message))), Voice("de"), "", 78, 21)
    assert len(lines) <= 21
    assert max(line.cell_len for line in lines) <= 78
    assert lines[2].plain.startswith("█" * 29)
    assert lines[-1].plain.startswith("▀" * 29)
    assert any("[/]?[2J" in line.plain for line in lines)


def test_a_server_that_the_app_starts_has_its_mods():
    load_file(str(ROOT / "examples" / "sedma.py"))
    hosting = Hosting(0, lan=False)
    try:
        assert "sedma" in str(call(hosting.server("en"), "/games", "en"))
    finally:
        hosting.stop()


def test_hosting_uses_the_server_that_runs_on_its_port(server):
    hosting = Hosting(server.port, lan=False)
    assert hosting.server("en") == server.url
    assert hosting.child is None


def test_the_app_hosts_pauses_and_seats_a_bot_and_its_server_ends_with_it():
    async def host():
        app = Kibitz()
        app.hosting = Hosting(0, lan=False)
        async with app.run_test() as pilot:
            await pilot.press("7", "1", "2", "enter")
            url = re.search(r"http://\S+", await shown(pilot, "Open seat"))[0]
            with closing(Guest(take_seat(read_link(url), "[/East", "en"))):
                await shown(pilot, r"\[/East +here")
                await pilot.press("enter")
                await shown(pilot, "P Pause")
            await shown(pilot, r"Away: \[/East")
            await pilot.press("b", "p")
            assert "Played by a bot: [/East" in await shown(pilot, "The game is paused")
            return app.hosting.child

    assert asyncio.run(host()).poll() is not None


def test_the_app_joins_by_link_plays_to_the_end_and_plays_again(server):
    table = new_table(server)

    async def join():
        async with Kibitz().run_test() as pilot:
            await pilot.press("7", "2", "x", "enter")
            await shown(pilot, "not a table's link")
            pilot.app.screen.query_one("#link").value = table["url"]
            await pilot.press("enter", "N", "enter")
            await shown(pilot, "Score sheet")
            session = pilot.app.screen.session
            while not session.over:
                await pilot.press("enter")
            await pilot.press("q")
        async with Kibitz(
            opening=RemoteSeat(session.seat.tokens._replace(host_token=table["host_token"]), "en")
        ).run_test() as pilot:
            assert re.search(RESULT, await shown(pilot, "Wins this evening"))
            await pilot.press("n")
            await shown(pilot, "P Pause")

    asyncio.run(asyncio.wait_for(join(), PATIENCE))
    assert server.get(f"/api/tables/{table['id']}")["match"] == 2


def test_the_host_allows_the_coach_and_the_match_is_reviewed(server):
    table = new_table(server, "human human smart")
    address = read_link(table["url"])
    tokens = take_seat(address, "North", "en")._replace(host_token=table["host_token"])

    async def host(guest):
        async with Kibitz(opening=RemoteSeat(tokens, "en")).run_test() as pilot:
            await shown(pilot, "How many tricks")
            session = pilot.app.screen.session
            await pilot.press("h")
            assert not pilot.app.screen.busy
            await pilot.press("c", "1")
            await shown(pilot, "With the coach: North")
            guest.until(lambda: guest.coached_seats() == [0])
            await pilot.press("h")
            await shown(pilot, "Hint:")
            while not session.over:
                await pilot.press("enter")
                while guest.take():
                    pass
                if guest.may_move:
                    guest.play(guest.view.legal[0])
            await pilot.press("a")
            assert "East" not in await shown(pilot, r"North: \d choices")

    with closing(Guest(take_seat(address, "East", "en"))) as guest:
        asyncio.run(asyncio.wait_for(host(guest), PATIENCE))
    assert server.get(f"/api/tables/{table['id']}/record")["assisted"] == [0]
