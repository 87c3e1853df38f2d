"""A plain static web server on loopback, which knows nothing of Kibitz."""

import subprocess
import sys
from contextlib import suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from places import ROOT

PREFIX = "/games/kibitz/"


def build_site(folder):
    command = [sys.executable, ROOT / "scripts" / "site", folder]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr


class StaticHost:
    """Serves `folder` under every prefix of two names. `spoil` may change a file's bytes."""

    def __init__(self, folder):
        self.folder, self.port, self.asked, self._server = folder, 0, [], None
        self.spoil = lambda name, content: content

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}{PREFIX}"

    def start(self):
        host = self

        class Handler(SimpleHTTPRequestHandler):
            def translate_path(self, path):
                self.directory = str(host.folder)
                parts = path.split("/", 3)
                return super().translate_path(f"/{parts[3]}") if parts[3:] else ""

            def copyfile(self, source, output):
                name = self.path.split("/", 3)[3]
                host.asked.append(name)
                with suppress(ConnectionError):
                    output.write(host.spoil(name, source.read()))

            def log_message(self, *_what):
                pass

        class Server(ThreadingHTTPServer):
            request_queue_size = 128

        self._server = Server(("127.0.0.1", self.port), Handler)
        self.port = self._server.server_port
        Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()
        return self

    def stop(self):
        if self._server:
            self._server.shutdown()
            self._server.server_close()
            self._server = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_error):
        self.stop()
