"""What else is installed must not change the loop that a server runs on."""

import pytest
from serving import Server


@pytest.mark.slow
def test_a_server_answers_where_uvloop_is_installed(tmp_path, monkeypatch):
    (tmp_path / "uvloop.py").write_text("def new_event_loop():\n    raise NotImplementedError\n")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with Server(tmp_path / "home") as server:
        assert server.request("GET", "/api/health")[0] == 200
