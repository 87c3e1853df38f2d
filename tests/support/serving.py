"""A real `kibitz serve` process on loopback, for tests and benchmarks."""

import json
import os
import re
import subprocess
import sys
import time
from http.client import HTTPConnection
from pathlib import Path

PATIENCE = 60
SEEDED = Path(__file__).with_name("seeded_kibitz.py")


class Server:
    """`with Server(folder) as server:` starts one. It keeps its port and database on a restart.

    `db` is a database's URL. The default is a SQLite file in the folder.
    """

    def __init__(self, folder, *flags, db=None, bot_delay=0, **limits):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.database = self.folder / "kibitz.db"
        self.db = db or f"sqlite:///{self.database}"
        self.flags = ["--bot-delay", str(bot_delay), *(["--db", db] if db else []), *flags]
        for name, value in limits.items():
            self.flags += ["--limit", f"{name}={value}"]
        self.port = 0
        self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.kill()
        assert "Traceback" not in self.log, self.log

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def log(self):
        """All that the server has printed, over every start."""
        return (self.folder / "server.log").read_text(encoding="utf-8")

    def socket_url(self, table_id):
        return f"ws://127.0.0.1:{self.port}/api/tables/{table_id}/socket"

    def program(self):
        return [str(SEEDED)] if "KIBITZ_TEST_DEALS" in os.environ else ["-m", "kibitz"]

    def start(self):
        """Returns when the server answers."""
        command = [sys.executable, *self.program(), "serve", "--port", str(self.port), *self.flags]
        ours = {"KIBITZ_HOME": str(self.folder), "LANGUAGE": "en", "PYTHONIOENCODING": "utf-8"}
        with open(self.folder / "server.log", "ab") as log:
            known = len(self.log)
            self.process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, env=os.environ | ours
            )
        try:
            deadline = time.monotonic() + PATIENCE
            while not (found := re.search(r"http://127\.0\.0\.1:(\d+)/", self.log[known:])):
                assert self.process.poll() is None, self.log
                assert time.monotonic() < deadline, self.log
                time.sleep(0.02)
            self.port = int(found[1])
            assert self.request("GET", "/api/health")[0] == 200
        except BaseException:
            self.kill()
            raise
        return self

    def kill(self):
        """Without warning, as `kill -9` does."""
        self.process.kill()
        self.process.wait(PATIENCE)

    def restart(self):
        self.kill()
        self.start()

    def request(self, method, path, body=None, headers=None):
        """The status and the answer, which is parsed if it is JSON."""
        if body is not None and not isinstance(body, bytes):
            body = json.dumps(body).encode()
        connection = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        try:
            connection.request(method, path, body, headers or {})
            response = connection.getresponse()
            text = response.read().decode()
        finally:
            connection.close()
        is_json = response.headers.get_content_type() == "application/json"
        return response.status, json.loads(text) if is_json else text

    def get(self, path):
        status, answer = self.request("GET", path)
        assert status == 200, answer
        return answer

    def post(self, path, **body):
        status, answer = self.request("POST", path, body)
        assert status == 200, answer
        return answer
