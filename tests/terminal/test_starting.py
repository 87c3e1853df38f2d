"""The double-click, the welcome page, and what Kibitz says where an install lacks something."""

import os
import platform
import socket
import subprocess
import sys
import sysconfig
import time
from contextlib import contextmanager
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import pytest
import segno
from driving import in_a_loop
from serving import PATIENCE, Server

from kibitz import _native
from kibitz.terminal.app.app import Kibitz
from kibitz.terminal.cli import train

NOTICE = "The engine is not compiled"
DOUBLE_CLICK = """
import os, webbrowser
from kibitz.terminal.cli.double_click import main
webbrowser.open = lambda url: os.write(1, f"browser: {url}\\n".encode())
main()
"""


@contextmanager
def double_click(port, log):
    command = [sys.executable, "-c", DOUBLE_CLICK, "--host", "127.0.0.1", "--port", str(port)]
    ours = os.environ | {"LANGUAGE": "de", "PYTHONIOENCODING": "utf-8"}
    with log.open("ab") as output:
        process = subprocess.Popen(command, stdout=output, stderr=output, env=ours)
    try:
        deadline = time.monotonic() + PATIENCE
        while "browser: " not in (said := log.read_text("utf-8")):
            assert time.monotonic() < deadline, said
            time.sleep(0.05)
        yield process, said.partition("browser: ")[2].split()[0]
    finally:
        process.kill()
        process.wait()


@pytest.mark.slow
def test_a_double_click_avoids_a_taken_port_and_a_second_one_shows_the_same_server(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other_program:
        taken = other_program.getsockname()[1]
        with double_click(taken, tmp_path / "first") as (_first, url):
            assert urlsplit(url).port > taken
            with build_opener(ProxyHandler({})).open(url, timeout=PATIENCE) as page:
                assert "An diesem Computer spielen" in page.read().decode()
            with double_click(taken, tmp_path / "second") as (second, same_url):
                assert (second.wait(PATIENCE), same_url) == (0, url)
    said = (tmp_path / "first").read_text("utf-8")
    assert said.index("ob Python dein Netzwerk") < said.index("ist belegt") < said.index("http://")
    assert "läuft schon" in (tmp_path / "second").read_text("utf-8")


@pytest.mark.slow
def test_the_welcome_page_draws_a_code_only_for_an_address_that_phones_can_use(tmp_path):
    with Server(tmp_path) as server:
        alone = server.get("/welcome")
        shared = server.request("GET", "/welcome", headers={"Host": "cards.example:8000"})[1]
    assert "Only this computer can join" in alone
    assert "<svg" not in alone
    drawn = segno.make_qr("http://cards.example:8000/").svg_inline()
    assert drawn.rpartition(" d=")[2] in shared
    assert "firewall" in shared


@pytest.fixture
def uncompiled(monkeypatch):
    monkeypatch.setattr(_native, "COMPILED", False)
    monkeypatch.delenv("KIBITZ_PURE", raising=False)


@pytest.fixture
def complaints(capsys, monkeypatch, tmp_path):
    """What a command writes to standard error."""
    from kibitz.terminal.cli.main import main

    def run(arguments, code=0):
        monkeypatch.chdir(tmp_path)
        with pytest.raises(SystemExit) as ended:
            main(arguments.split())
        assert ended.value.code == code
        return capsys.readouterr().err

    return run


def test_only_slow_commands_say_that_the_engine_is_uncompiled(uncompiled, complaints, monkeypatch):
    slow = "play knife-fight --players smart,random --seed 1 --plain"
    assert complaints(slow).count(NOTICE) == 1
    assert complaints("rules wizard") == complaints("arena --help") == ""
    monkeypatch.setattr(sysconfig, "get_path", lambda name: "nowhere")
    assert "sudo apt install python3-dev" in complaints(slow)
    monkeypatch.setenv("KIBITZ_PURE", "1")
    assert NOTICE not in complaints(slow)


@pytest.mark.slow
def test_the_servers_log_says_that_the_engine_is_uncompiled(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text("import kibitz; kibitz._native.COMPILED = False")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.delenv("KIBITZ_PURE", raising=False)
    with Server(tmp_path) as server:
        assert server.log.count(f"WARNING {NOTICE}") == 1


@pytest.mark.slow
@in_a_loop
async def test_the_app_says_that_the_engine_is_uncompiled(uncompiled):
    async with Kibitz().run_test(size=(80, 24), notifications=True) as pilot:
        await pilot.pause()
        (toast,) = pilot.app.screen.query("Toast")
        assert NOTICE in str(toast.render())


@pytest.mark.parametrize(
    ("processor", "advice"),
    [("x86_64", "not made for this system (macosx-x86_64)"), ("arm64", "Install it: ")],
)
def test_training_advises_installing_jax_only_where_it_exists(
    processor, advice, complaints, monkeypatch
):
    monkeypatch.setattr(sysconfig, "get_platform", lambda: "macosx-10.9-universal2")
    monkeypatch.setattr(platform, "machine", lambda: processor)
    monkeypatch.setattr(train, "find_spec", lambda name: None)
    monkeypatch.setattr("kibitz.base.extras.find_spec", lambda name: None)
    assert advice in complaints("train wizard", code=2)


def test_the_zip_for_windows_says_that_it_has_no_extras(complaints, monkeypatch, tmp_path):
    (tmp_path / "kibitz_start.py").touch()
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    monkeypatch.setattr("kibitz.base.extras.find_spec", lambda name: None)
    assert "the zip for Windows does not have" in complaints("train wizard", code=2)
