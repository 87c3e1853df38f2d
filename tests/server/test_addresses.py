"""Invitations, proxies, origins, and the flags of `kibitz serve`."""

import click
import pytest
import segno
from databases import only_on
from starlette.requests import HTTPConnection
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from kibitz import KibitzError
from kibitz.server.net.public_address import PublicAddress, likeliest_address
from kibitz.terminal.cli.serve import qr_code, serve

WIZARD = {"game": "wizard"}


def opens(url, origin):
    try:
        with connect(url, origin=origin, proxy=None):
            return True
    except InvalidStatus:
        return False


def test_an_invitation_holds_no_token_and_has_a_qr_code(server, party):
    table = party()
    assert table.url == server.get(table.path)["url"] == f"{server.url}/t/{table.id}"
    picture = server.get(table.path + "/qr.svg")
    assert picture.startswith("<svg")
    assert "style" not in picture
    assert server.post("/api/qr", text=table.url) == picture
    assert server.post("/api/qr", text=table.url + "#code=abc") != picture
    for text in ("hello", f"https://example.org/t/{table.id}", f"{server.url}/t/{'A' * 16}"):
        assert server.request("POST", "/api/qr", {"text": text})[0] in (400, 404)


def test_this_servers_link_to_rules_has_a_qr_code(server):
    url = server.post("/api/rules/share", game="wizard", rules={}, name="Babiččino")["url"]
    assert server.post("/api/qr", text=url).startswith("<svg")
    elsewhere = url.replace(server.url, "https://example.org")
    assert server.request("POST", "/api/qr", {"text": elsewhere})[0] == 400


@pytest.mark.parametrize(
    ("host", "url"),
    [
        ("localhost:8000", "http://192.168.1.5:8000"),
        ("127.0.0.1:8000", "http://192.168.1.5:8000"),
        ("[::1]:8000", "http://192.168.1.5:8000"),
        ("0.0.0.0:8000", "http://192.168.1.5:8000"),
        ("<script>", "http://192.168.1.5:8000"),
        ("kitchen.local:8000", "http://kitchen.local:8000"),
    ],
)
def test_on_a_lan_an_invitation_is_never_loopback(host, url):
    scope = {"type": "http", "scheme": "http", "server": ("127.0.0.1", 8000)}
    request = HTTPConnection(scope | {"headers": [(b"host", host.encode())]})
    assert PublicAddress(lan_url="http://192.168.1.5:8000").url(request) == url


def test_the_home_network_is_preferred_to_containers_and_tunnels():
    useless = [("lo", "127.0.0.1"), ("eth1", "169.254.3.3")]
    virtual = [("docker0", "172.17.0.1"), ("VirtualBox Host-Only", "192.168.56.1")]
    virtual += [("bridge100", "192.168.64.1"), ("vnic0", "192.168.3.2")]
    assert likeliest_address([*useless, *virtual, ("wlan0", "10.0.0.7")]) == "10.0.0.7"
    assert likeliest_address(useless) is None


@pytest.mark.parametrize("encoding", ["utf-8", "ascii"])
def test_the_terminals_qr_code_has_the_right_modules(encoding):
    url = "http://192.168.1.5:8000/"
    lines = qr_code(url, encoding, terminal=False).split("\n")
    if encoding == "ascii":
        drawn = [[letter == " " for letter in line[::2]] for line in lines]
    else:
        drawn = [[letter in dark for letter in line] for line in lines for dark in (" ▄", " ▀")]
    assert [row[2:-2] for row in drawn[2:27]] == [list(row) for row in segno.make_qr(url).matrix]


def test_another_sites_page_is_turned_away(server, party):
    url = server.socket_url(party().id)
    assert opens(url, server.url)
    for origin in ("https://example.org", "null", "http://127.0.0.1:1"):
        assert not opens(url, origin)
        assert server.request("POST", "/api/tables", WIZARD, {"Origin": origin})[0] == 403


def test_links_follow_a_proxys_headers(server):
    headers = {"X-Forwarded-Proto": "https", "X-Forwarded-Host": "example.org"}
    headers |= {"X-Forwarded-Prefix": "/cards", "Origin": "https://example.org"}
    made = server.request("POST", "/api/tables", WIZARD, headers)[1]
    assert made["url"] == f"https://example.org/cards/t/{made['id']}"


def test_a_public_url_works_whether_or_not_the_proxy_takes_off_its_prefix(
    database_kind, new_server, party
):
    with new_server(database_kind, "--public-url", "https://example.org/cards/") as server:
        table = party(on=server)
        assert table.url == f"https://example.org/cards/t/{table.id}"
        assert table.connect(extras=True).table["url"] == table.url
        assert server.get("/cards" + table.path) == server.get(table.path)
        assert server.request("GET", "/cards")[0] == 307
        assert "<html" in server.get(f"/cards/t/{table.id}")
        url = server.socket_url(table.id).replace("/api", "/cards/api")
        assert opens(url, "https://example.org")
        assert not opens(url, "https://example.com")


@only_on("sqlite")
def test_the_calls_are_described_and_a_wrong_address_is_an_error_like_any_other(server):
    assert "/api/tables/{table_id}/seats" in server.get("/api/openapi.json")["paths"]
    assert server.request("GET", "/api/nothing")[1]["code"] == "not_found"


@only_on("sqlite")
@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--limit tabels=5", "tables"),
        ("--limit tables=many", "needs a number"),
        ("--public-url example.org", "https://"),
        ("--db sqlite:///{home}/no/such/folder.db", "unable to open"),
        ("--bot-delay nan", "nan"),
    ],
)
def test_a_wrong_flag_is_refused_with_the_cause(server, home, flags, cause):
    arguments = [flag.format(home=home) for flag in flags.split()]
    with pytest.raises((KibitzError, click.BadParameter), match=cause):
        serve.main([*arguments, "--port", str(server.port)], standalone_mode=False)


@only_on("sqlite")
def test_a_port_that_is_taken_is_named(kibitz_command, server):
    assert f"port {server.port}" in kibitz_command(f"serve --port {server.port}", code=2)
