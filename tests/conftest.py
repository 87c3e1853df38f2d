import os
import subprocess
import sys

import pytest


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has a data folder of its own, and speaks English."""
    monkeypatch.setenv("KIBITZ_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setenv("LANG", "C.UTF-8")
    return tmp_path / "home"


@pytest.fixture
def kibitz_command(tmp_path):
    """Runs `kibitz ARGUMENTS` as a real process in the test's folder. None may show a traceback."""

    def run(arguments, typed="", code=0, **environment):
        done = subprocess.run(
            [
                sys.executable,
                "-m",
                "kibitz",
                *(arguments.split() if type(arguments) is str else arguments),
            ],
            input=typed,
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            env={**os.environ, "PYTHONIOENCODING": "utf-8", **environment},
            timeout=120,
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == code, done.stderr
        return done.stdout if code == 0 else done.stderr

    return run
