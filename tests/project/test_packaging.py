"""A wheel, an sdist and a git address each give a working `kibitz` outside the checkout.

The builds use the tools that scripts/test installs, so they need no network.
"""

import ast
import os
import re
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import version
from pathlib import Path

import pytest
from places import ROOT

import kibitz
from kibitz._native import COMPILED

pytestmark = pytest.mark.slow

BROKEN_COMPILER = {"CC": "false", "LDSHARED": "false"}
OFFLINE = ["--no-build-isolation", "--no-deps", "--no-index", "--no-cache-dir"]
WITHOUT_HEADERS = """
import sysconfig
real = sysconfig.get_path
sysconfig.get_path = lambda name, *a, **k: "nowhere" if name == "include" else real(name, *a, **k)
"""
REPORT = """
import kibitz
from kibitz.base.text import Voice
print(kibitz.__file__, kibitz._native.COMPILED, sep="\\n")
for language in ("en", "de", "cs"):
    print(Voice(language)([1, 2]))
"""

needs_build_tools = pytest.mark.skipif(
    os.environ.get("CI") != "true" and int(version("setuptools").split(".")[0]) < 80,
    reason="setuptools is too old: use scripts/test",
)


def run(*command, cwd, **environment):
    done = subprocess.run(
        [str(word) for word in command],
        cwd=cwd,
        env={**os.environ, "PYTHONUTF8": "1", **environment},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def build(kind, checkout, **environment):
    code = f"from setuptools.build_meta import build_{kind} as build; build('dist')"
    run(sys.executable, "-c", code, cwd=checkout, **environment)
    (built,) = (checkout / "dist").iterdir()
    return built


def install_and_use(requirement, folder, **environment):
    """Install, try the result, and say whether its engine is compiled."""
    site = folder / "site"
    pip = [sys.executable, "-m", "pip", "install", *OFFLINE, "--no-compile", "--target", site]
    run(*pip, requirement, cwd=folder, **environment)
    outside = {"cwd": folder, "PYTHONPATH": str(site), "KIBITZ_HOME": str(folder / "home")}

    location, compiled, *sayings = run(sys.executable, "-c", REPORT, **outside).splitlines()
    assert Path(location).is_relative_to(site)
    assert sayings == ["1 and 2", "1 und 2", "1 a 2"]
    assert (site / "kibitz" / "py.typed").exists()
    assert list(site.glob("kibitz-*.dist-info/licenses/LICENSE"))

    (command,) = site.glob("bin/kibitz*")
    assert kibitz.__version__ in run(command, "--version", **outside)
    bots = ["--players", "smart,random", "--seed", "1", "--plain"]
    run(command, "play", "knife-fight", *bots, "--save", "match.json", **outside)
    assert kibitz.load(folder / "match.json").over
    return compiled == "True"


@pytest.fixture
def checkout(tmp_path):
    """The project's files, with nothing that a build has made but the engine's cache."""
    made = ["*.so", "*.pyd", "*.mo", "*.egg-info", "__pycache__", "build", "dist", "node_modules"]
    ignore = shutil.ignore_patterns(".git", ".venv*", ".*_cache", *made)
    checkout = shutil.copytree(ROOT, tmp_path / "checkout", ignore=ignore)
    if (ROOT / "build" / "engine").exists():  # Spares compiling the same sources again.
        shutil.copytree(ROOT / "build" / "engine", checkout / "build" / "engine")
    return checkout


@needs_build_tools
@pytest.mark.skipif(not COMPILED, reason="the engine is not compiled")
def test_a_wheel_holds_the_compiled_engine_and_takes_the_example_mods(checkout, tmp_path):
    wheel = build("wheel", checkout)
    assert not wheel.name.endswith("-none-any.whl")
    assert install_and_use(wheel, tmp_path)
    assert "Mypy" in (tmp_path / "site/kibitz/ENGINE-LICENCES.txt").read_text(encoding="utf-8")
    install_example_mods(checkout, tmp_path)


def install_example_mods(checkout, folder):
    site = folder / "site"
    pip = [sys.executable, "-m", "pip", "install", *OFFLINE, "--target", site]
    run(*pip, checkout / "examples", cwd=folder)
    (command,) = site.glob("bin/kibitz*")
    for name in ("royal-tax", "sedma"):
        report = run(command, "check", name, "--games", "3", cwd=folder, PYTHONPATH=str(site))
        assert report.startswith("ok")


@needs_build_tools
def test_an_sdist_installs_as_pure_python_without_pythons_headers(checkout, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(WITHOUT_HEADERS, encoding="utf-8")
    assert not install_and_use(build("sdist", checkout), tmp_path, PYTHONPATH=str(tmp_path))
    (description,) = tmp_path.glob("site/kibitz-*.dist-info/WHEEL")
    assert "Tag: py3-none-any" in description.read_text()
    assert "The engine is not compiled" in slow_command_complains(tmp_path)


def slow_command_complains(folder):
    command = [sys.executable, "-m", "kibitz", "check", "knife-fight", "--games", "1"]
    ours = {**os.environ, "PYTHONPATH": str(folder / "site"), "KIBITZ_PURE": ""}
    return subprocess.run(command, cwd=folder, env=ours, capture_output=True, text=True).stderr


@needs_build_tools
@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
def test_a_git_address_installs_compiled_though_the_systems_compiler_is_broken(checkout, tmp_path):
    # The engine is compiled anew here. Optimising it would take a minute, and others test that.
    recipe = checkout / "scripts" / "tooling" / "compiling.py"
    recipe.write_bytes(recipe.read_bytes().replace(b'"-O3"', b'"-O0"'))
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for arguments in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Test"]):
        run(*git, *arguments, cwd=checkout)
    assert install_and_use("git+" + checkout.as_uri(), tmp_path, **BROKEN_COMPILER)


def test_a_compiler_that_does_not_run_leaves_the_engine_uncompiled(monkeypatch, tmp_path):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    from tooling import compiling

    (tmp_path / "kibitz").mkdir()
    (tmp_path / "kibitz" / "__native_engine.c").write_text("no C")
    monkeypatch.setattr(compiling, "engine_in_c", lambda: tmp_path)
    native, target = {"binary_name": str, "SOURCES": []}, compiling.this_python()
    with pytest.raises(compiling.CannotCompileError, match="does not run"):
        compiling._compile(native, target._replace(triple="no-such-system"), tmp_path)


def test_an_extra_without_a_wheel_is_refused_in_one_line(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    from tooling import environment

    monkeypatch.setattr(environment, "program", lambda name: sys.executable)
    for setting in ("PIP_NO_INDEX", "PIP_IGNORE_INSTALLED", "PIP_DRY_RUN"):
        monkeypatch.setenv(setting, "1")
    with pytest.raises(environment.SetUpError) as raised:
        environment._install("train", interrupted=False)
    assert re.fullmatch(
        "the extra train needs jax, of which pip finds no wheel.*", str(raised.value)
    )


def names(requirements):
    return {re.split(r"[^\w-]", line)[0].lower().replace("-", "_") for line in requirements}


@pytest.fixture
def settings():
    return tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))


def declared(settings):
    project = settings["project"]
    extras = [line for extra in project["optional-dependencies"].values() for line in extra]
    return names(project["dependencies"] + extras)


def test_every_imported_library_is_declared(settings):
    imported = set()
    for path in (ROOT / "src").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                imported |= names(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.level == 0:
                imported |= names([node.module])
    assert imported - names(sys.stdlib_module_names) - {"kibitz"} <= declared(settings)


def test_every_requirement_is_pinned_for_the_scripts(settings):
    groups = [settings["build-system"]["requires"], *settings["dependency-groups"].values()]
    needed = declared(settings).union(*map(names, groups))
    lines = (ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines()
    assert needed <= names(line for line in lines if "==" in line)
